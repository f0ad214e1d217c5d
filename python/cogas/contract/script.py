"""The actions of a replay, for playing it again."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from cogas.contract.engine import Act, Engine, Missed


class Script(ABC, Generic[Act]):
    """What the seats of a replay did, for an engine that is built with the same seed and settings.

    Its methods get that engine and an awaited seat. The game may have left the recorded course, or outlast it.
    """

    def __init__(self, seed: int, settings: Any) -> None:
        self.seed, self.settings = seed, settings

    @abstractmethod
    def action(self, engine: Any, seat: int) -> Act | Missed:
        """The recorded action, as `Engine.step` takes it."""

    def matches(self, engine: Any, seat: int, action: Act | Missed) -> bool:
        """Whether `action` has the effect of the recorded one."""
        return action == self.action(engine, seat)

    def returned(self, observation: Any, action: Act) -> Any:
        """A recorded action as a policy would return it: the reverse of `Game.checked`."""
        return action

    def in_words(self, action: Act) -> str:
        return action.name if isinstance(action, enum.Enum) else repr(action)


class Tape(Script[Act]):
    """The script of a game in which every seat acts on every tick. After the last row, each plays `rest`."""

    def __init__(self, seed: int, settings: Any, rows: Sequence[Sequence[Act]], rest: Act) -> None:
        super().__init__(seed, settings)
        self._rows, self._rest = rows, rest

    def action(self, engine: Engine[Any, Act], seat: int) -> Act:
        return self._rows[engine.steps][seat] if engine.steps < len(self._rows) else self._rest
