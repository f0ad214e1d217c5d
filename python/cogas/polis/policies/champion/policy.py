"""Our best Polis player."""

from dataclasses import dataclass

from cogas.polis.actions import Decision
from cogas.polis.protocol import Observation

from .memory import Memory
from .planner import Planner
from .politics import Politics
from .settings import Numbers


@dataclass
class Champion(Numbers):
    """Prices goals, shares, fuel and minerals in Hearts, and sends the batch that is worth most."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.memory = Memory(self)
        self.politics = Politics()

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase == "amend":
            return self.politics.propose(view)
        if view.phase == "vote":
            return self.politics.vote(view)
        self.memory.learn(view)
        ledger = Planner(observation, self.memory, self).plan()
        self.memory.expect(view, ledger)
        return ledger.work()
