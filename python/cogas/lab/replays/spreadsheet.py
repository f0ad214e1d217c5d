"""Audits as CSV, with a row for each side of each game."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from cogas.lab.replays.auditing import Audit

# What a spreadsheet would take for a formula, an error, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[-+=@#'\s\x00-\x1f]|[\d.,:/%$€£¥()\s-]+(e[-+]?\d+|t[\d:.]+z?|[ap]m)?$|(true|false)$"
    r"|(\d+[-/. ]*)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/.,\d ]*$",
    re.IGNORECASE,
)
# Where the decimal sign is a comma, a spreadsheet starts a new cell at a semicolon, quoted or not.
_INNER_FORMULA = re.compile(r';(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])')


def as_csv(paths: Sequence[str], audits: Sequence[Audit]) -> bytes:
    counters = list(dict.fromkeys(name for audit in audits for name in audit.counters))
    text = io.StringIO()
    writer = csv.writer(text)
    heads = ["replay", "game", "seed", "verified", "side", "player", "score", "first"]
    writer.writerow([*heads, *map(_as_text, counters)])
    for path, audit in zip(paths, audits, strict=True):
        game = _as_text(path), audit.game, audit.seed, audit.verified
        for side, name in enumerate(audit.side_names()):
            first = side in audit.winners() if audit.winners() else None
            counts = (audit.counters[each].sides[side] if each in audit.counters else None for each in counters)
            writer.writerow([*game, side, _as_text(name), audit.side_scores[side], first, *counts])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8.


def _as_text(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name)  # Some read full-width signs as the usual ones.
    return _INNER_FORMULA.sub(r"\g<0>'", f"'{name}" if _NOT_TEXT.match(plain) else name)
