"""Our best Polis player."""

from dataclasses import dataclass

from cogas.polis.decisions import Decision
from cogas.polis.policies.champion.memory import Memory
from cogas.polis.policies.champion.numbers import Numbers
from cogas.polis.policies.champion.planner import Planner
from cogas.polis.policies.champion.politics import Politics
from cogas.polis.protocol import Observation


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
