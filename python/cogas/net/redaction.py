"""Keeps the tokens in a league's URLs out of logs and files."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote, unquote_plus

# The seat's token is in the socket's query. The artifact URL has one at the end of its path, or a signed query.
_TOKEN = re.compile(r"""(token=|signature=|/player-artifact/\d+/)([^&#?\s"'\\)]+)""", re.IGNORECASE)
_SHORTEST = 6  # A shorter token may be an ordinary word or number, so it is hidden only where it is marked as one.
HIDDEN = "***"


class Redactor:
    def __init__(self, urls: Iterable[str | None]) -> None:
        found = [match.groups() for url in urls if url and "://" in url for match in _TOKEN.finditer(url)]
        hidden: dict[str, str] = {}
        for mark, token in found:
            for spelling in (token, unquote(token), unquote_plus(token), quote(token, safe="")):
                if len(spelling) >= _SHORTEST:
                    hidden[spelling] = re.escape(spelling)
                else:
                    hidden[mark + spelling] = f"(?<={re.escape(mark)}){re.escape(spelling)}(?![A-Za-z0-9])"
        self._secrets = sorted(hidden, key=len, reverse=True)
        self._pattern = re.compile("|".join(hidden[secret] for secret in self._secrets) or "(?!)")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(HIDDEN, text) if any(secret in text for secret in self._secrets) else text

    def unfinished(self, text: str) -> int:
        """How many letters at the end may be the start of a token."""
        starts = (size for secret in self._secrets for size in range(1, len(secret)) if text.endswith(secret[:size]))
        return max(starts, default=0)
