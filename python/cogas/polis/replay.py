"""Plays a local replay again, from its seed, settings and decisions."""

from collections.abc import Iterator

from cogas.cogweb import Answer, Replay, load
from cogas.game import Missed
from cogas.polis.engine import PolisEngine


class DivergedError(Exception):
    """The recorded decisions are not those of an episode of the model."""


def play_again(engine: PolisEngine, replay: Replay) -> Iterator[int]:
    """Feeds a fresh engine the recorded decisions, and yields the number of turns played after each turn."""
    for prompt in replay.prompts:
        where = f"turn {prompt.turn}, seat {prompt.seat}"
        if engine.done or (prompt.turn, prompt.seat) != (engine.turn, engine.asking[0]):
            raise DivergedError(f"the decision of {where} is out of order")
        try:
            answer = Missed.LATE if prompt.accepted is None else Answer(load(prompt.accepted), remote=True)
        except ValueError:
            raise DivergedError(f"the decision of {where} is not JSON") from None
        engine.step({prompt.seat: answer})
        if engine.rejections:
            raise DivergedError(f"the decision of {where} is illegal")
        if engine.turn > prompt.turn:
            yield engine.turn
    if not engine.done:
        raise DivergedError(f"the decisions end on turn {engine.turn}")
    if engine.scores() != replay.scores:
        raise DivergedError(f"the decisions give the scores {engine.scores()}")
