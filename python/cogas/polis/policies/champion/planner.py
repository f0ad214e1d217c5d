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

from .batch import Batcher
from .evaluation import Evaluator
from .intent import Intent
from .memory import Memory
from .settings import Settings

Idea = Callable[[Intent], Intent]

MOST_GOALS = 8  # Weighed in one turn, which bounds the work whatever a server sends.


class Planner:
    """For one turn. An idea changes the intent, the batcher finds a batch for it, and the evaluator scores that."""

    def __init__(self, observation: Observation, memory: Memory, settings: Settings) -> None:
        self._observation, self._view, self._settings = observation, observation.view, settings
        self._evaluator = Evaluator(self._view, memory, settings, action_budget(observation))
        self._batcher = Batcher(observation, self._evaluator, settings)
        self._projects = {project.id: project for project in self._view.commons.active()}
        self._worths: dict[str, float] = {}

        you, stocks = self._view.you, self._evaluator.stocks
        saleable = stocks.surplus_creds(you) + settings.mining_for_shares * MINE_YIELD * stocks.dearest_price
        self._funds = you.has(CREDS) + min(saleable, self._view.commons.has(CREDS))

    def plan(self) -> tuple[Intent, Ledger]:
        intent = self._best_fuelled(Intent())
        ranked = sorted(((self._worth(idea(intent)), idea) for idea in self._ideas()), key=lambda pair: -pair[0])
        for alone, idea in ranked:
            if alone > -inf:
                intent = max(intent, idea(intent), key=self._worth)
        intent = self._best_fuelled(intent)
        bare = self._batcher.batch(intent) or Ledger(self._observation)
        return intent, self._batcher.batch(intent, self._evaluator.stocks.spare_mining(bare)) or bare

    def _worth(self, intent: Intent) -> float:
        key = repr(intent)
        if key not in self._worths:
            ledger = self._batcher.batch(intent)
            self._worths[key] = -inf if ledger is None else self._evaluator.worth(ledger)
        return self._worths[key]

    def _ideas(self) -> Iterator[Idea]:
        you, working = self._view.you, self._evaluator.forecast.working
        for goal in sorted(you.goals, key=lambda goal: -goal.hearts)[:MOST_GOALS]:
            yield partial(self._meet, goal)
        yield lambda intent: replace(intent, sell_surplus=True)
        yield lambda intent: replace(intent, builds=max(1, intent.builds))

        def promise(project: Project) -> float:
            return project.payout * (1 + working[project.id] + you.shares(project)) / project.remaining

        moves = [2**power for power in range(self._settings.most_moves.bit_length())]
        for project in sorted(self._projects.values(), key=promise, reverse=True)[: self._settings.projects_weighed]:
            others = len(self._view.commons.facilities.cells) - working[project.id]
            finishing = max(0, ceil(project.remaining) - working[project.id])
            for cells in sorted({min(others, count) for count in (0, *moves, finishing)}):
                yield partial(self._back, project, cells)
            if you.shares(project):
                yield partial(self._dump, project)

    def _meet(self, goal: Goal, intent: Intent) -> Intent:
        count = goals.threshold_of(goal)
        if resource := goals.resource_of(goal):
            return replace(intent, hold=intent.hold | {resource: max(count, intent.hold.get(resource, 0))})
        match goal.check:
            case goals.HALT:
                return replace(intent, halts=max(count, intent.halts))
            case goals.ALIGN:
                return replace(intent, aligns=max(count, intent.aligns))
            case goals.BUILD:
                return replace(intent, builds=max(count, intent.builds))
            case goals.FOUND:
                unclaimed = [project for project in self._projects.values() if not project.founder_claimed]
                if unclaimed and not any(project.id in intent.buy for project in unclaimed):
                    best = max(unclaimed, key=lambda project: project.payout / project.remaining)
                    return replace(intent, buy=intent.buy | {best.id: 1})
        return intent

    def _back(self, project: Project, cells: int, intent: Intent) -> Intent:
        """Brings `cells` more datacenters to a project, and buys the shares that are then worth buying."""
        if project.id in intent.dump:
            return intent
        buy = {project_id: qty for project_id, qty in intent.buy.items() if project_id != project.id}
        move = {project_id: count for project_id, count in intent.move.items() if project_id != project.id}
        working = self._evaluator.forecast.working[project.id] + cells
        if qty := self._evaluator.best_purchase(project, working, self._funds - self._cost(buy)):
            buy[project.id] = qty
        if cells:
            move[project.id] = cells
        return replace(intent, buy=buy, move=move, refuel=max(intent.refuel, min(1, cells)))

    def _dump(self, project: Project, intent: Intent) -> Intent:
        return intent if project.id in intent.buy else replace(intent, dump=(*intent.dump, project.id))

    def _best_fuelled(self, intent: Intent) -> Intent:
        options = [
            replace(intent, refuel=min(turns, self._view.turns_left)) for turns in (0, 1, self._settings.refuel_turns)
        ]
        return max(*options, *(self._fund_commons(option) for option in options if option.refuel), key=self._worth)

    def _fund_commons(self, intent: Intent) -> Intent:
        """If the Commons cannot pay for the fuel, buys shares until it can: the sale brings the Creds straight back."""
        bill = intent.refuel * self._evaluator.stocks.fuel_bill - self._view.commons.has(CREDS)
        kept = [project for project in self._projects.values() if project.id not in intent.dump]
        if not kept or self._cost(intent.buy) >= bill:
            return intent
        working = self._evaluator.forecast.working
        project = max(kept, key=lambda project: working[project.id] + intent.move.get(project.id, 0))
        buy = dict(intent.buy)
        while self._cost(buy) < bill and buy.get(project.id, 0) < MOST_SHARES:
            buy[project.id] = buy.get(project.id, 0) + 1
        return replace(intent, buy=buy)

    def _cost(self, buy: dict[str, int]) -> float:
        curve = self._view.commons.share_curve
        return sum(curve.cost(self._projects[project_id].shares_outstanding, qty) for project_id, qty in buy.items())
