"""A player's half of `coworld.player.v1`."""

from itertools import chain
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from cogas.cogs_vs_clips.actions import ACTION_NAMES, Action
from cogas.cogs_vs_clips.observation import Observation, Tables
from cogas.cogs_vs_clips.rules import COGS, DEADLINE
from cogas.game import Ask, End, Missed, Protocol

PADDING = ",[255,255,255]"

Slot = Annotated[int, Meta(ge=0, lt=COGS)]
Step = Annotated[int, Meta(ge=0, le=10**9)]
Score = Annotated[float, Meta(ge=-1e9, le=1e9)]


class ConfigFrame(Struct, tag="player_config"):
    slot: Slot
    observation: Tables


class ObservationFrame(Struct, tag="observation", gc=False):
    slot: Slot
    step: Step
    observation: list[tuple[int, int, int]]
    scores: Annotated[list[Score], Meta(min_length=1)]


class FinalFrame(Struct, tag="final"):
    step: Step
    scores: list[float]
    mission: str = ""


_frames = msgspec.json.Decoder(ConfigFrame | ObservationFrame | FinalFrame)


def _without_padding(frame: str) -> tuple[str, int]:
    """Cuts off the padding that ends a list of tokens, and counts it. It is nine tenths of the frame."""
    start, end = frame.find(PADDING), frame.rfind(PADDING + "]") + len(PADDING)
    count = (end - start) // len(PADDING)
    if 0 < start < end and frame[start:end] == PADDING * count:
        return frame[:start] + frame[end:], count
    return frame, 0


class CogsProtocol(Protocol[Observation, int]):
    real_time = True

    def __init__(self) -> None:
        self._tables: Tables | None = None

    def decode(self, frame: str | bytes) -> Ask[Observation] | End | None:
        frame, padding = _without_padding(frame) if isinstance(frame, str) else (frame, 0)
        match _frames.decode(frame):
            case ObservationFrame(slot, step, triples, scores):
                if self._tables is None:
                    raise ValueError("an observation came before the player_config frame")
                tokens = bytes(chain.from_iterable(triples)) + b"\xff\xff\xff" * padding
                return Ask(Observation(slot, step, scores[0], tokens, self._tables), step, DEADLINE)
            case ConfigFrame(_, tables):
                self._tables = tables
            case FinalFrame(step, scores):
                return End(f"score {scores[0]:.2f} after {step} ticks" if scores else "")
        return None

    def encode(self, ask: Ask[Observation], action: int | Missed) -> str:
        name = ACTION_NAMES[Action.NOOP if isinstance(action, Missed) else action]
        return f'{{"type":"action","action_name":"{name}","request_id":"step-{ask.id}"}}'
