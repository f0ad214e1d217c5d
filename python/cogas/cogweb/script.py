"""The decisions of a replay, for a table to play again."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from cogas.cogweb.frames import Answer, Json, Line, Observation, Talk
from cogas.cogweb.reading import as_sent
from cogas.cogweb.replay import Replay
from cogas.cogweb.table import Table
from cogas.game import Missed, Script, dump_json

Key = tuple[int, int, int]  # The turn, the round within it, and the seat.


class Decided(Struct, frozen=True):
    decision: Json  # None after a fallback, or where the replay does not say.
    fell_back: bool = False
    lines: Sequence[Line] = ()
    view: str = ""  # As JSON text, where the replay has it.


def decisions_of(replay: Replay) -> dict[Key, Decided]:
    rounds, decided = Counter[tuple[int, int]](), {}
    for prompt in replay.prompts:
        view = prompt.attempts[0].prompt if prompt.attempts else ""
        key = prompt.turn, rounds[prompt.turn, prompt.seat], prompt.seat
        decided[key] = Decided(prompt.accepted(), prompt.used_fallback, prompt.lines, view)
        rounds[prompt.turn, prompt.seat] += 1
    return decided


class TableScript(Script[Answer]):
    """A game supplies `read`, and `round` if its turns have several."""

    def __init__(self, seed: int, settings: Any, decided: Mapping[Key, Decided]) -> None:
        super().__init__(seed, settings)
        self.decided = decided

    def round(self, table: Any) -> int:
        return 0

    @abstractmethod
    def read(self, view: Any, decision: Json) -> Any:
        """The decision as a policy gives it."""

    def key(self, table: Table[Any, Any], seat: int) -> Key:
        return table.turn, self.round(table), seat

    def action(self, engine: Table[Any, Any], seat: int) -> Answer | Missed:
        decided = self.decided.get(self.key(engine, seat))
        if decided is None:
            return Answer(engine.payloads.idle(engine.payloads.write_view(engine.view(seat))))
        if decided.fell_back and not decided.lines:
            return Missed.LATE
        return Answer(decided.decision, decided.lines)  # After a fallback the lines are said, and None is rejected.

    def matches(self, engine: Table[Any, Any], seat: int, action: Answer | Missed) -> bool:
        decided = self.decided.get(self.key(engine, seat))
        if decided is None or isinstance(action, Missed):
            return decided is not None and decided.fell_back and not decided.lines
        if _in_public(action.lines) != _in_public(decided.lines):
            return False
        if decided.fell_back:
            return not action.remote and engine.objection(seat, action.decision) is not None
        return bool(as_sent(action.decision, Any) == decided.decision)

    def returned(self, observation: Observation[Any], action: Answer) -> Any:
        decision = None if action.decision is None else self.read(observation.view, action.decision)
        return Talk(decision, action.lines) if action.lines else decision

    def in_words(self, action: Answer) -> str:
        return dump_json(action.decision) + (f", saying {dump_json(action.lines)}" if action.lines else "")


def _in_public(lines: Sequence[Line]) -> list[str]:
    """A hosted replay has no private talk to compare with."""
    return [text for line in lines if line.to is None and (text := line.text.strip())]
