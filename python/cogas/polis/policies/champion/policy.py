"""The champion's turn: learn from the last one, then plan a batch, a proposal or its votes."""

from cogas.game import note
from cogas.polis.actions import Decision
from cogas.polis.protocol import Observation

from .memory import Memory
from .planner import Planner
from .politics import Politics
from .settings import Settings


class Champion(Settings):
    """Prices goals, shares, fuel and minerals in Hearts, and sends the batch that is worth most."""

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self.memory = Memory(self)
        self.politics = Politics(self)

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase == "amend":
            return self.politics.propose(view)
        if view.phase == "vote":
            return self.politics.vote(view)
        self.memory.learn(view)
        intent, ledger = Planner(observation, self.memory, self).plan()
        self.memory.expect(view, ledger)
        goals = [goal.check for goal in view.you.goals if ledger.tally.meet(goal, ledger.you)]
        role = "invest" if intent.buy or intent.move else "chase goals" if goals else "mine"
        note(role, goal=", ".join([*(intent.buy | intent.move), *goals]), refuel=intent.refuel)
        return ledger.work()
