"""Carries observations to an isolated seat."""

import pickle
from typing import Any

from msgspec import msgpack

from cogas.cogweb.frames import Observation, View
from cogas.game import Packer


class CogwebPacker(Packer[Observation[View]]):
    """Uses MessagePack, which is several times as fast as pickle. `kind` is the type of the observations."""

    def __init__(self, kind: Any) -> None:
        self._encode, self._decode = msgpack.Encoder().encode, msgpack.Decoder(kind).decode

    def pack(self, observation: Observation[View]) -> bytes:
        try:
            return self._encode(observation)
        except (UnicodeEncodeError, OverflowError):  # It holds neither half characters nor integers past 64 bits.
            return super().pack(observation)

    def unpack(self, packed: bytes) -> Observation[View]:
        return super().unpack(packed) if packed.startswith(pickle.PROTO) else self._decode(packed)
