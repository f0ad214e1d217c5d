"""Chooses the batch: ranks ideas by what each would gain alone, then keeps those that still gain together."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil, inf

from msgspec.structs import replace

from cogas.polis import goals
from cogas.polis.ledger import MOST_SHARES, Ledger
from cogas.polis.observation import CREDS, Goal, Project
from cogas.polis.protocol import Observation, action_budget
from cogas.polis.rules import MINE_YIELD

from .appraisal import Appraisal
from .batch import Batcher
from .memory import Memory
from .settings import Numbers
from .wishes import Wishes

Idea = Callable[[Wishes], Wishes]

MOST_PROJECTS = 5  # That are weighed in one turn.
MOST_GOALS = 8
MOVES = (0, 1, 2, 4)  # How many datacenters it thinks of bringing to a project, besides as many as would finish it.
REFUELS = (0, 1, 3)  # For how many turns it thinks of fuelling the Commons.


class Planner:
    """For one turn. An idea changes the wishes, the batcher finds a batch for them, and the appraisal judges it."""

    def __init__(self, observation: Observation, memory: Memory, numbers: Numbers) -> None:
        self._observation, self._view = observation, observation.view
        self._appraisal = Appraisal(self._view, memory, numbers, action_budget(observation))
        self._batcher = Batcher(observation, self._appraisal)
        self._projects = {project.id: project for project in self._view.commons.active()}
        self._worths: dict[str, float] = {}

        you, stocks = self._view.you, self._appraisal.stocks
        saleable = stocks.surplus_creds(you) + numbers.mining_for_shares * MINE_YIELD * stocks.dearest_price
        self._funds = you.has(CREDS) + min(saleable, self._view.commons.has(CREDS))

    def plan(self) -> Ledger:
        wishes = self._best_fuelled(Wishes())
        ranked = sorted(((self._worth(idea(wishes)), idea) for idea in self._ideas()), key=lambda pair: -pair[0])
        for alone, idea in ranked:
            if alone > -inf:
                wishes = max(wishes, idea(wishes), key=self._worth)
        wishes = self._best_fuelled(wishes)
        bare = self._batcher.batch(wishes) or Ledger(self._observation)
        return self._batcher.batch(wishes, self._appraisal.stocks.spare_mining(bare)) or bare

    def _worth(self, wishes: Wishes) -> float:
        key = repr(wishes)
        if key not in self._worths:
            ledger = self._batcher.batch(wishes)
            self._worths[key] = -inf if ledger is None else self._appraisal.worth(ledger)
        return self._worths[key]

    def _ideas(self) -> Iterator[Idea]:
        you, working = self._view.you, self._appraisal.forecast.working
        for goal in sorted(you.goals, key=lambda goal: -goal.hearts)[:MOST_GOALS]:
            yield partial(self._meet, goal)
        yield lambda wishes: replace(wishes, sell_surplus=True)
        yield lambda wishes: replace(wishes, builds=max(1, wishes.builds))

        def promise(project: Project) -> float:
            return project.payout * (1 + working[project.id] + you.shares(project)) / project.remaining

        for project in sorted(self._projects.values(), key=promise, reverse=True)[:MOST_PROJECTS]:
            others = len(self._view.commons.facilities.cells) - working[project.id]
            finishing = max(0, ceil(project.remaining) - working[project.id])
            for cells in sorted({min(others, count) for count in (*MOVES, finishing)}):
                yield partial(self._back, project, cells)
            if you.shares(project):
                yield partial(self._dump, project)

    def _meet(self, goal: Goal, wishes: Wishes) -> Wishes:
        count = goals.threshold_of(goal)
        if resource := goals.resource_of(goal):
            return replace(wishes, hold=wishes.hold | {resource: max(count, wishes.hold.get(resource, 0))})
        match goal.check:
            case goals.HALT:
                return replace(wishes, halts=max(count, wishes.halts))
            case goals.ALIGN:
                return replace(wishes, aligns=max(count, wishes.aligns))
            case goals.BUILD:
                return replace(wishes, builds=max(count, wishes.builds))
            case goals.FOUND:
                unclaimed = [project for project in self._projects.values() if not project.founder_claimed]
                if unclaimed and not any(project.id in wishes.buy for project in unclaimed):
                    best = max(unclaimed, key=lambda project: project.payout / project.remaining)
                    return replace(wishes, buy=wishes.buy | {best.id: 1})
        return wishes

    def _back(self, project: Project, cells: int, wishes: Wishes) -> Wishes:
        """Brings `cells` more datacenters to a project, and buys the shares that are then worth buying."""
        if project.id in wishes.dump:
            return wishes
        buy = {project_id: qty for project_id, qty in wishes.buy.items() if project_id != project.id}
        move = {project_id: count for project_id, count in wishes.move.items() if project_id != project.id}
        working = self._appraisal.forecast.working[project.id] + cells
        if qty := self._appraisal.best_purchase(project, working, self._funds - self._cost(buy)):
            buy[project.id] = qty
        if cells:
            move[project.id] = cells
        return replace(wishes, buy=buy, move=move, refuel=max(wishes.refuel, min(1, cells)))

    def _dump(self, project: Project, wishes: Wishes) -> Wishes:
        return wishes if project.id in wishes.buy else replace(wishes, dump=(*wishes.dump, project.id))

    def _best_fuelled(self, wishes: Wishes) -> Wishes:
        options = [replace(wishes, refuel=min(turns, self._view.turns_left)) for turns in REFUELS]
        return max(*options, *(self._fund_commons(option) for option in options if option.refuel), key=self._worth)

    def _fund_commons(self, wishes: Wishes) -> Wishes:
        """If the Commons cannot pay for the fuel, buys shares until it can: the sale brings the Creds straight back."""
        bill = wishes.refuel * self._appraisal.stocks.fuel_bill - self._view.commons.has(CREDS)
        kept = [project for project in self._projects.values() if project.id not in wishes.dump]
        if not kept or self._cost(wishes.buy) >= bill:
            return wishes
        working = self._appraisal.forecast.working
        project = max(kept, key=lambda project: working[project.id] + wishes.move.get(project.id, 0))
        buy = dict(wishes.buy)
        while self._cost(buy) < bill and buy.get(project.id, 0) < MOST_SHARES:
            buy[project.id] = buy.get(project.id, 0) + 1
        return replace(wishes, buy=buy)

    def _cost(self, buy: dict[str, int]) -> float:
        curve = self._view.commons.share_curve
        return sum(curve.cost(self._projects[project_id].shares_outstanding, qty) for project_id, qty in buy.items())
