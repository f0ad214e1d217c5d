"""Names as people and leagues spell them."""

import re
from collections.abc import Collection


def spelt(given: object, names: Collection[str]) -> str | None:
    """The one of `names` that is meant, whatever the letter case and separators: `horizonTurns` is `horizon_turns`."""
    if not isinstance(given, str):
        return None
    if given in names:
        return given
    matches = [name for name in names if _plain(name) == _plain(given)]
    return matches[0] if len(matches) == 1 else None


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).casefold()
