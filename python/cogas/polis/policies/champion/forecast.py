"""What each project is expected to pay, and what part of that a holding gets."""

from collections import Counter

from cogas.polis.observation import Project, View

from .memory import Memory
from .settings import Settings


class Forecast:
    """For one turn. Rivals are taken to go on moving datacenters, toward the projects in which they hold shares."""

    def __init__(self, view: View, memory: Memory, settings: Settings, fuel_to_come: float) -> None:
        """`fuel_to_come` is the progress that all the fuel within our reach would make."""
        self._view, self._memory, self._settings = view, memory, settings
        self.working = Counter(view.commons.facilities.cells.values())
        self._datacenters = len(view.commons.facilities.cells)
        self._fuel_to_come = fuel_to_come
        theirs = {p.id: max(0, p.shares_outstanding - view.you.shares(p)) for p in view.commons.active()}
        pull = memory.churn * self._datacenters / max(1, sum(theirs.values()))
        self._inflow = {project_id: pull * shares for project_id, shares in theirs.items()}
        self._outcomes: dict[tuple[str, int, float], tuple[float, float]] = {}

    def outcome(self, project: Project, cells: int, fuelled: float) -> tuple[float, float]:
        """The Hearts for all holders, and the progress that is burnt for them after this turn.

        `cells` work on the project after our batch, and the Commons can run the part `fuelled` of them this turn.
        """
        key = project.id, cells, fuelled
        if key not in self._outcomes:
            self._outcomes[key] = self._play_out(project, cells, fuelled)
        return self._outcomes[key]

    def share_of_payout(self, shares: int, outstanding: int) -> float:
        """The part of a payout that `shares` will get, once the rivals have bought in."""
        return shares / max(shares, outstanding + self.rival_purchases(outstanding)) if shares else 0

    def rival_purchases(self, outstanding: int) -> float:
        price = max(1, self._view.commons.share_curve.cost(outstanding, 1))
        return min(self._settings.most_dilution, self._settings.dilution * self._memory.rival_spending / price)

    def _play_out(self, project: Project, cells: float, fuelled: float) -> tuple[float, float]:
        settings, churn, inflow = self._settings, self._memory.churn, self._inflow[project.id]
        deadline = self._memory.turns_to_deadline(project, self._view)
        open_turns = int(deadline or self._view.turns_left)
        turns = max(1, min(open_turns, settings.lookahead))
        made = (cells + (inflow - churn * cells) / 2) * fuelled
        burnt, turn = 0.0, 1
        while turn < turns and made < project.remaining:
            cells += inflow - churn * cells
            run = min(cells, self._fuel_to_come - burnt)
            made, burnt, turn = made + run, burnt + run, turn + 1

        done = min(1, (project.progress + made) / max(1, project.bar))
        missing = project.remaining - made
        can_finish = missing <= min((open_turns - turn) * self._datacenters / 2, self._fuel_to_come - burnt)
        if missing > 0 and can_finish:
            done += settings.hope * (1 - done)
        elif missing > 0 and deadline:
            done *= max(settings.late_payout, 1 - missing / (1 + settings.near_miss * churn))
        return project.payout * done * settings.patience ** (turn - 1), burnt
