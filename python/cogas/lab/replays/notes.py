"""Policies' notes, stored with a replay where the game's own viewer does not look.

They are gzipped lines of `FIRST END SEAT NOTES`: the seat made these notes, a JSON list, on each tick from the first
up to the end. A JSON replay holds them in base64 under one more key. A binary replay has no room, so they go into a
file beside it, whose first line is the replay's SHA-256.
"""

import base64
import hashlib
import logging
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec import Struct

from cogas import files
from cogas.game import InputError, dump_json, parse_json
from cogas.lab.replays import unpacking

KEY = "cogas_notes"
SUFFIX = ".notes"
MAX_BYTES = 64 << 20  # Of one replay's lines.
MAX_LINES = 1 << 20

Noting = tuple[int, int, str, Mapping[str, Any]]  # The engine's step, the seat, the label and the values.

log = logging.getLogger(__name__)


class Note(Struct, frozen=True):
    label: str
    values: dict[str, Any]


class Notebook:
    """A replay's notes by tick and seat. Raises `ValueError` if the text is damaged."""

    def __init__(self, text: str = "") -> None:
        if text.count("\n") > MAX_LINES:
            raise InputError(f"there are more than {MAX_LINES} lines")
        self._runs: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        for line in filter(None, text.split("\n")):
            first, end, seat, notes = line.split(" ", 3)
            self._runs[int(seat)].append((int(first), int(end), notes))

    def at(self, tick: int, seat: int) -> list[Note]:
        runs = self._runs.get(seat, ())
        index = bisect_right(runs, tick, key=lambda run: run[0]) - 1
        return list(_parsed(runs[index][2])) if index >= 0 and tick < runs[index][1] else []

    def lines(self, seat: int) -> str:
        """`FIRST END NOTES` for each of the seat's runs."""
        return "".join([f"{first} {end} {notes}\n" for first, end, notes in self._runs.get(seat, ())])

    def labels(self) -> Counter[tuple[int, str]]:
        """How often each seat noted each label."""
        counts = Counter[tuple[int, str]]()
        for seat, runs in self._runs.items():
            for first, end, notes in runs:
                for note in _parsed(notes):
                    counts[seat, note.label] += end - first
        return counts


@lru_cache(maxsize=256)
def _parsed(notes: str) -> tuple[Note, ...]:
    try:
        parsed: tuple[Note, ...] = parse_json(notes, tuple[Note, ...])
    except ValueError as error:
        raise InputError(f"the replay's notes are damaged: {error}") from None
    return parsed


def write_replay(path: files.StrPath, replay: bytes, notes: Iterable[Noting] = (), step_ticks: int = 1) -> None:
    """Writes an engine's replay with its episode's notes, packed as the games' viewers expect of the file's name."""
    text = "".join(_within_limits(_lines(notes, step_ticks))).encode()
    is_json = replay.startswith(b"{")
    if text and is_json:
        replay = b'%s,"%s":"%s"}' % (replay.rstrip()[:-1], KEY.encode(), base64.b64encode(unpacking.gzipped(text)))
    files.write_whole(path, unpacking.packed_for(path, replay))
    if text and not is_json and Path(path).is_file():
        files.write_whole(f"{path}{SUFFIX}", unpacking.gzipped(_digest(replay) + text))


def read_notes(path: files.StrPath, document: Mapping[str, Any] | bytes) -> Notebook:
    try:
        if not isinstance(document, bytes):
            return Notebook(_unpacked(base64.b64decode(document.get(KEY, ""))).decode())
        beside = Path(f"{path}{SUFFIX}")
        text = _unpacked(beside.read_bytes()) if beside.is_file() else b""
        digest = _digest(document)  # Another means that they were left by an earlier replay of this name.
        return Notebook(text.removeprefix(digest).decode() if text.startswith(digest) else "")
    except (ValueError, TypeError, OSError) as error:
        raise InputError(f"the notes of {path} cannot be read: {error}") from None


def _lines(notes: Iterable[Noting], step_ticks: int) -> Iterator[str]:
    runs: list[list[Any]] = []
    latest: dict[int, list[Any]] = {}
    for (step, seat), group in groupby(sorted(notes, key=_moment), _moment):
        tick, text = step * step_ticks, dump_json([{"label": label, "values": values} for *_, label, values in group])
        run = latest.get(seat)
        if run and run[1] == tick and run[3] == text:
            run[1] += 1
        else:
            latest[seat] = [tick, tick + 1, seat, text]
            runs.append(latest[seat])
    return (f"{first} {end} {seat} {text}\n" for first, end, seat, text in runs)


def _moment(note: Noting) -> tuple[int, int]:
    return note[0], note[1]


def _within_limits(lines: Iterable[str]) -> Iterator[str]:
    size = len(_digest(b""))
    for count, line in enumerate(lines, 1):
        size += len(line.encode())
        if size > MAX_BYTES or count > MAX_LINES:
            limits = f"{MAX_BYTES >> 20} MiB or {MAX_LINES} changes"
            log.warning("The notes from tick %s on are left out: a replay holds at most %s.", line.split()[0], limits)
            return
        yield line


def _unpacked(data: bytes) -> bytes:
    return unpacking.unwrapped(data, MAX_BYTES)


def _digest(replay: bytes) -> bytes:
    return hashlib.sha256(replay).hexdigest().encode() + b"\n"
