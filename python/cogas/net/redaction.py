"""Keeps the tokens in a league's URLs out of logs and files."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import unquote, unquote_plus

# The seat's token is in the socket's query. The artifact URL has one at the end of its path, or a signed query.
_TOKEN = re.compile(r"""(token=|signature=|/player-artifact/\d+/)([^&#?\s"'\\)]+)""", re.IGNORECASE)
_SHORTEST = 6  # A shorter token may be an ordinary word or number, so it is hidden only where it is marked as one.
HIDDEN = "***"

# For the websockets library, which would log each request's path, and so its token.
SILENT = logging.Logger("silent", level=logging.CRITICAL + 1)


class Redactor:
    def __init__(self, urls: Iterable[str | None]) -> None:
        tokens = [match[2] for url in urls if url for match in _TOKEN.finditer(url)]
        spellings = {spell(token) for token in tokens for spell in (str, unquote, unquote_plus)}
        self._tokens = sorted((token for token in spellings if len(token) >= _SHORTEST), key=len, reverse=True)

    def known(self, text: str) -> str:
        """Hides the tokens of the given URLs."""
        for token in self._tokens:
            text = text.replace(token, HIDDEN)
        return text

    def __call__(self, text: str) -> str:
        """Hides those, and whatever else is written like a token."""
        return _TOKEN.sub(rf"\1{HIDDEN}", self.known(text))
