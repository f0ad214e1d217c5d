"""The base of the policies that remember things from turn to turn."""

from abc import ABC, abstractmethod

from cogas.lantern.engine import Action
from cogas.lantern.observation import View


class Steady(ABC):
    """Decides once in each turn. When its order comes late the game asks again, and gets the same one."""

    _decided: tuple[int, Action] | None = None

    def act(self, view: View) -> Action:
        if self._decided is None or self._decided[0] != view.turn:
            self._decided = view.turn, self.decide(view)
        return self._decided[1]

    @abstractmethod
    def decide(self, view: View) -> Action: ...
