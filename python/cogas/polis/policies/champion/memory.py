"""What the champion learns by comparing each view with the state that its last batch should have left."""

from cogas.polis import goals
from cogas.polis.ledger import Ledger
from cogas.polis.observation import MINERALS, Project, View
from cogas.polis.rules import GOODS

from .settings import Settings


class Memory:
    """Of one episode. The rivals' habits are running means for a turn, described in `Settings`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.refill: dict[str, float] = dict.fromkeys(MINERALS, 0)  # The most that each mine has regained in a turn.
        self.rival_mining = dict.fromkeys(MINERALS, settings.expected_mining)
        self.rival_spending = settings.expected_spending
        self.churn = settings.expected_churn
        self.deadlines_count_down = False
        self.goal_stock = 0  # The most of a mineral that a goal has asked us to hold.
        self._last: tuple[View, Ledger] | None = None

    def expect(self, view: View, ledger: Ledger) -> None:
        self._last = view, ledger

    def learn(self, view: View) -> None:
        asked = (goals.threshold_of(goal) for goal in view.you.goals if goals.resource_of(goal) in MINERALS)
        self.goal_stock = max(
            [self.goal_stock, *(amount for amount in asked if amount <= self._settings.most_goal_stock)]
        )
        if self._last is not None:
            last, expected = self._last
            self._learn_mines(view, last, expected)
            self._learn_projects(view, expected)
            self._learn_datacenters(view, expected)

    def turns_to_deadline(self, project: Project, view: View) -> float | None:
        """Counting this one. None if the project has no deadline before the horizon, or has outlived it."""
        if project.deadline is None:
            return None
        turns = 1 + project.deadline - (0 if self.deadlines_count_down else view.turn)
        return turns if 1 <= turns < view.turns_left else None

    def _blend(self, old: float, new: float) -> float:
        return old + self._settings.learning_rate * (new - old)

    def _learn_mines(self, view: View, last: View, expected: Ledger) -> None:
        """If our goods are not as planned, the batch may have been lost, and a count that stood still is no refill."""
        before, planned, now = ([cog.has(good) for good in GOODS] for cog in (last.you, expected.you, view.you))
        landed = before != planned == now
        for mineral in MINERALS:
            left = view.commons.mines.get(mineral, 0)
            change = left - expected.commons.mines.get(mineral, 0)
            regained = change if landed else left - last.commons.mines.get(mineral, 0)
            self.refill[mineral] = max(self.refill[mineral], regained)
            self.rival_mining[mineral] = self._blend(self.rival_mining[mineral], max(0, -change))

    def _learn_projects(self, view: View, expected: Ledger) -> None:
        spent, before = 0.0, {project.id: project for project in expected.commons.active()}
        for project in view.commons.active():
            if old := before.get(project.id):
                theirs = old.shares_outstanding - expected.you.shares(old)
                bought = project.shares_outstanding - view.you.shares(project) - theirs
                spent += view.commons.share_curve.cost(theirs, max(0, bought))
                if project.deadline is not None and old.deadline is not None and project.deadline < old.deadline:
                    self.deadlines_count_down = True
        self.rival_spending = self._blend(self.rival_spending, spent)

    def _learn_datacenters(self, view: View, expected: Ledger) -> None:
        """A datacenter whose project has closed says nothing of the rivals."""
        cells, known = view.commons.facilities.cells, {None} | {project.id for project in view.commons.active()}
        moved = [cells.get(key) != left for key, left in expected.commons.facilities.cells.items() if left in known]
        if moved:
            self.churn = self._blend(self.churn, sum(moved) / len(moved))
