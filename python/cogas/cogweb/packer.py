"""Carries observations to an isolated seat, and its answers back."""

import pickle
from collections.abc import Callable
from typing import Any

from msgspec import msgpack

from cogas.cogweb.frames import Answer, Json, Line, Message, Observation, View
from cogas.game import Packer

_encode = msgpack.Encoder().encode
_decode_answer = msgpack.Decoder(tuple[Json, tuple[Line, ...]]).decode


class CogwebPacker(Packer[Observation[View]]):
    """Sends each line of talk once. All that a policy could change is built afresh for each observation.

    `kind` is the type of the views.
    """

    def __init__(self, kind: Any) -> None:
        parts = tuple[int, int, kind, dict[str, Json], int, tuple[Message, ...], str | None, float | None]
        self._decode = msgpack.Decoder(parts).decode
        self._talk: tuple[Message, ...] = ()

    def pack(self, observation: Observation[View]) -> bytes:
        seen, known = observation, len(self._talk)
        kept = known if seen.messages[:known] == self._talk else 0
        self._talk = seen.messages
        view, new = self.trimmed(seen.view), seen.messages[kept:]
        return _dumps((seen.seat, seen.turn, view, seen.config, kept, new, seen.reason, seen.time_left_ms))

    def unpack(self, packed: bytes) -> Observation[View]:
        seat, turn, view, config, kept, new, reason, clock = _loads(packed, self._decode)
        self._talk = self._talk[:kept] + new
        return Observation(seat, turn, self.restored(view), config, self._talk, reason, clock)

    def pack_action(self, action: Answer) -> bytes:
        return _dumps((action.decision, action.lines))

    def unpack_action(self, packed: bytes) -> Answer:
        return Answer(*_loads(packed, _decode_answer))

    def trimmed(self, view: View) -> View:
        """The view, less any parts that cannot be changed and that the other end has already."""
        return view

    def restored(self, view: View) -> View:
        return view


def _dumps(parts: tuple[Any, ...]) -> bytes:
    """MessagePack is several times as fast as pickle, but holds neither half characters nor integers past 64 bits."""
    try:
        return _encode(parts)
    except (UnicodeEncodeError, OverflowError):
        return pickle.dumps(parts, 5)


def _loads(packed: bytes, decode: Callable[[bytes], Any]) -> Any:
    return pickle.loads(packed) if packed.startswith(pickle.PROTO) else decode(packed)
