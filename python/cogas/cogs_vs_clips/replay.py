"""Polyworld's binary replay format. It holds seeds, actions and a hash of each state: a reader must simulate."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cogas._core.polyworld import Mirror
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.rules import TICKS
from cogas.game import InputError

SIGNATURE = b"POLYWORLDREPLAY"
ENVELOPE_VERSION = 2
SETUP_VERSION = 1
MAX_BYTES = 2**20  # The longest game takes 440 kB.
MAX_SETTINGS = 4096  # The bytes of unused settings, whose length the format does not give.
UNUSED_SETTINGS = struct.pack("<i13x", 480)
DIRECTIONS = np.array([0, 1, 3, 4, 2], np.uint8)  # The file's code for each Action.


class Edition(NamedTuple):
    name: bytes
    version: int
    content_hash: int  # Of upstream's source. Its viewer asks for it; a reader trusts the hashes of the states instead.


EDITIONS = {
    Mode.COOPERATIVE: Edition(b"cogs_vs_clips", 5, 3992019022),
    Mode.FOUR_SCORE: Edition(b"four_score", 3, 2759213386),
}


class Replay(Struct, frozen=True):
    mode: Mode
    seed: int
    map_seed: int
    players: Sequence[str]
    actions: NDArray[np.uint8]  # [ticks, seats], in the wire's order.
    hashes: NDArray[Any]  # Of the first state, and of that after each tick.

    @classmethod
    def of_game(cls, world: Mirror, tape: bytes, players: Sequence[str]) -> Self:
        """Takes a world, and the actions that it has played."""
        actions = np.frombuffer(tape, np.uint8).reshape(-1, world.seats)
        hashes = Mirror(world.seed, world.map_seed, world.four_score).trace(actions)["hashes"]
        mode = Mode.FOUR_SCORE if world.four_score else Mode.COOPERATIVE
        return cls(mode, world.seed, world.map_seed, players, actions, hashes)

    def start(self) -> Mirror:
        return Mirror(self.seed, self.map_seed, self.mode is Mode.FOUR_SCORE)

    def to_bytes(self) -> bytes:
        name, version, content_hash = EDITIONS[self.mode]
        names = [player.encode(errors="replace") for player in self.players]
        rows = np.empty(len(self.actions), _row_type(self.mode))
        rows["tick"], rows["directions"] = np.arange(1, len(rows) + 1), DIRECTIONS[self.actions]
        parts = [
            SIGNATURE + struct.pack("<HHH", ENVELOPE_VERSION, version, len(name)) + name,
            struct.pack("<HHi", SETUP_VERSION, version, self.seed),
            struct.pack("<i", self.map_seed) if self.mode is Mode.COOPERATIVE else b"",
            struct.pack("<IQQq", TICKS, int(self.hashes[0]), content_hash, len(names)),
            *(struct.pack("<q", len(each)) + each for each in names),
            struct.pack("<ii", self.seed, TICKS) + UNUSED_SETTINGS,
            struct.pack("<q", len(rows)) + rows.tobytes(),
            struct.pack("<q", len(rows)) + self.hashes[1:].astype("<u8").tobytes(),
        ]
        return b"".join(parts)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises `InputError` for a file that is cut, damaged, too large or of a version that is not modelled."""
        if len(data) > MAX_BYTES:
            raise InputError(f"the replay has {len(data):,} bytes, but none of Polyworld's has over {MAX_BYTES:,}")
        reader = _Reader(data)
        mode = _read_envelope(reader)
        reader.expect("<H", SETUP_VERSION, "setup's version")
        reader.expect("<H", EDITIONS[mode].version, "game's version in the setup")
        seed = reader.number("<i", "seed")
        map_seed = reader.number("<i", "map seed") if mode is Mode.COOPERATIVE else 0
        reader.expect("<I", TICKS, "length of a game")
        first_hash = reader.number("<Q", "first hash")
        reader.number("<Q", "content hash")
        reader.expect("<q", mode.seats, "number of players")
        players = [reader.text("players' names") for _ in range(mode.seats)]
        reader.expect("<i", seed, "seed in the settings")
        reader.expect("<i", TICKS, "length of a game in the settings")
        actions = _read_actions(reader, mode)
        reader.expect("<q", len(actions), "number of hashes")
        hashes = np.frombuffer(reader.take(8 * len(actions), "hashes"), "<u8")
        return cls(mode, seed, map_seed, players, actions, np.insert(hashes, 0, first_hash))


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.offset = data, 0

    def take(self, size: int, what: str) -> bytes:
        if not 0 <= size <= len(self.data) - self.offset:
            raise InputError(f"the replay is cut short or damaged in its {what}")
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def number(self, code: str, what: str) -> int:
        return int(struct.unpack(code, self.take(struct.calcsize(code), what))[0])

    def expect(self, code: str, value: int, what: str) -> None:
        if (found := self.number(code, what)) != value:
            raise InputError(f"the replay is damaged: the {what} is {found}, not {value}")

    def text(self, what: str) -> str:
        return self.take(self.number("<q", what), what).decode(errors="replace")


def _row_type(mode: Mode) -> np.dtype[np.void]:
    return np.dtype([("tick", "<u4"), ("directions", "u1", mode.seats)])


def _read_envelope(reader: _Reader) -> Mode:
    if reader.take(len(SIGNATURE), "envelope") != SIGNATURE:
        raise InputError("this is not a replay of Polyworld")
    if (envelope := reader.number("<H", "envelope")) != ENVELOPE_VERSION:
        raise InputError(f"this replay has version {envelope} of Polyworld's format; cogas reads {ENVELOPE_VERSION}")
    version = reader.number("<H", "envelope")
    name = reader.take(reader.number("<H", "envelope"), "envelope")
    for mode, edition in EDITIONS.items():
        if name == edition.name and version == edition.version:
            return mode
        if name == edition.name:
            raise InputError(f"this replay is of version {version} of {name.decode()}; cogas models {edition.version}")
    raise InputError(f"this is a replay of another Polyworld game, {name.decode(errors='replace')!r:.60}")


def _read_actions(reader: _Reader, mode: Mode) -> NDArray[np.uint8]:
    """They start at the first count of ticks that accounts for all of the bytes after it."""
    row = _row_type(mode)
    for skipped in range(MAX_SETTINGS):
        start = reader.offset + skipped
        ticks, spare = divmod(len(reader.data) - start - 16, row.itemsize + 8)
        if ticks >= 1 and not spare and reader.data[start : start + 8] == struct.pack("<q", ticks):
            break
    else:
        raise InputError("the replay is cut short or damaged: its length does not fit its count of ticks")
    if ticks > TICKS:
        raise InputError(f"the replay has {ticks:,} ticks, but a game has at most {TICKS:,}")
    reader.offset = start + 8
    rows = np.frombuffer(reader.take(ticks * row.itemsize, "actions"), row)
    wrong = (rows["tick"] != np.arange(1, ticks + 1)) | (rows["directions"] >= len(DIRECTIONS)).any(axis=1)
    if wrong.any():
        raise InputError(f"the replay is cut short or damaged in the actions of tick {wrong.argmax()}")
    return np.asarray(np.argsort(DIRECTIONS).astype(np.uint8)[rows["directions"]])
