"""Puts a worth in Hearts on the state that a batch would leave."""

from collections import Counter

from cogas.polis import goals
from cogas.polis.ledger import MOST_SHARES, Ledger
from cogas.polis.observation import Project, View
from cogas.polis.rules import fuel_runs

from .forecast import Forecast
from .memory import Memory
from .settings import Settings
from .stocks import Stocks


class Evaluator:
    """For one turn. The worth of a batch is its goals, its shares, what it keeps, and the mining it leaves room for."""

    def __init__(self, view: View, memory: Memory, settings: Settings, actions: int) -> None:
        self._view, self._settings = view, settings
        self.stocks = Stocks(view, memory, settings, actions)
        self.forecast = Forecast(view, memory, settings, self.stocks.fuel_within_reach)
        self._purchases: dict[tuple[str, int, float], int] = {}

    def worth(self, ledger: Ledger) -> float:
        commons, you = ledger.commons, ledger.you
        working = Counter(commons.facilities.cells.values())
        projects = commons.active()
        aligned = sum(working[project.id] for project in projects)
        running = min(aligned, fuel_runs(commons))
        fuelled = running / aligned if aligned else 1

        worth = self._goals(ledger) + self.stocks.worth(ledger, running)
        for project in projects:
            hearts, burnt = self.forecast.outcome(project, working[project.id], fuelled)
            hearts += self._haste(project, working[project.id] * fuelled)
            worth += hearts * self.forecast.share_of_payout(you.shares(project), project.shares_outstanding)
            worth -= burnt * self.stocks.fuel_worth
        return worth

    def our_rate(self, project: Project) -> float:
        """Roughly our Hearts for a unit of the project's progress, with the shares that we hold now."""
        part = self.forecast.share_of_payout(self._view.you.shares(project), project.shares_outstanding)
        return part * project.payout / max(1, (project.bar + project.remaining) / 2)

    def best_purchase(self, project: Project, cells: int, funds: float) -> int:
        """How many shares are worth their price if `cells` work on the project, leaving Creds for a rise in it."""
        key = project.id, cells, funds
        if key not in self._purchases:
            self._purchases[key] = self._best_purchase(project, cells, funds)
        return self._purchases[key]

    def _best_purchase(self, project: Project, cells: int, funds: float) -> int:
        hearts, _ = self.forecast.outcome(project, cells, 1)
        curve, outstanding = self._view.commons.share_curve, project.shares_outstanding
        rise = curve.slope * self.forecast.rival_purchases(outstanding)

        def worth_with(qty: int) -> float:
            gained = qty and qty + (not project.founder_claimed)
            part = self.forecast.share_of_payout(self._view.you.shares(project) + gained, outstanding + gained)
            return hearts * part + self.stocks.cred_worth(funds - curve.cost(outstanding, qty))

        qty, best = 0, worth_with(0)
        while qty < MOST_SHARES and curve.cost(outstanding, qty + 1) + rise * qty <= funds:
            if (worth := worth_with(qty + 1)) <= best:
                break
            qty, best = qty + 1, worth
        return qty

    def _goals(self, ledger: Ledger) -> float:
        met = [goal for goal in ledger.you.goals if ledger.tally.meet(goal, ledger.you)]
        hearts = sum(goal.hearts * (self._settings.founder_odds if goal.check == goals.FOUND else 1) for goal in met)
        return self._settings.goal_weight * hearts

    def _haste(self, project: Project, progress: float) -> float:
        """What it adds, for all holders, that `progress` is made this turn and not later."""
        haste = self._settings.haste if self._view.turns_left > 1 else 0
        return haste * min(project.remaining, progress) * project.payout / max(1, project.bar)
