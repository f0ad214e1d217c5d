"""Carries observations to a policy in another process."""

from msgspec import msgpack

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.tables import TABLES, Tables
from cogas.game import Packer

_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(tuple[int, int, float, bytes, Tables | None, Mode, tuple[float, ...]]).decode


class CogsPacker(Packer[Observation]):
    """The tables go only when they are not those of the observation before."""

    def __init__(self) -> None:
        self._tables = TABLES

    def pack(self, observation: Observation) -> bytes:
        seen = observation
        tables, self._tables = None if seen.tables is self._tables else seen.tables, seen.tables
        return _encode((seen.slot, seen.step, seen.score, seen.tokens, tables, seen.mode, seen.team_scores))

    def unpack(self, packed: bytes) -> Observation:
        slot, step, score, tokens, tables, mode, team_scores = _decode(packed)
        if tables is not None:
            self._tables = tables
        return Observation(slot, step, score, tokens, self._tables, mode, team_scores)
