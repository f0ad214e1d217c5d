"""The way of observations and actions between an episode and a seat's process."""

import pickle
from typing import Any, Generic

from msgspec import msgpack

from cogas.contract.engine import Obs


class Packer(Generic[Obs]):
    """Carries one seat's observations to the process of its policy, in order. Each end has its own packer.

    Every decision of an isolated seat pays for this, so a game may offer a quicker way that gives equal values.
    """

    def pack(self, observation: Obs) -> bytes:
        return pickle.dumps(observation, 5)

    def unpack(self, packed: bytes) -> Obs:
        observation: Obs = pickle.loads(packed)
        return observation

    def pack_action(self, action: Any) -> bytes:
        """For the way back. It takes what `Game.checked` returned, unless that is a number."""
        return pickle.dumps(action, 5)

    def unpack_action(self, packed: bytes) -> Any:
        return pickle.loads(packed)


class TypedPacker(Packer[Obs]):
    """For an observation whose values have exactly the types that `kind` declares."""

    def __init__(self, kind: Any) -> None:
        self.pack = msgpack.Encoder().encode  # type: ignore[method-assign,assignment]
        self.unpack = msgpack.Decoder(kind).decode  # type: ignore[method-assign,assignment]
