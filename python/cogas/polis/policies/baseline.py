"""The published V10 planner, from the co-gas post "Polis: claim the cheap Heart, keep the valuable project"."""

from dataclasses import dataclass

from cogas.polis import goals
from cogas.polis.actions import IDLE, Decision, Work
from cogas.polis.ledger import Ledger
from cogas.polis.observation import NANITES, SEATS, Cog, Project, View
from cogas.polis.protocol import Observation
from cogas.polis.rules import NANITE_RECIPE


@dataclass
class Baseline:
    """Powers one project with a small holding, and takes a founder share when a goal rewards it."""

    founder_shares: int = 2
    opening_shares: int = 3
    full_shares: int = 4

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        return (
            self.plan(view, Ledger(observation)) if view.phase == "plan" and view.commons.active() else IDLE[view.phase]
        )

    def plan(self, view: View, ledger: Ledger) -> Work:
        you, projects = view.you, view.commons.active()
        production = best(you, [project for project in projects if you.shares(project)] or projects)

        unclaimed = [project for project in projects if not project.founder_claimed]
        if unclaimed and goals.goal_of(you, goals.FOUND):
            ledger.buy_toward(best(you, unclaimed), self.founder_shares)
        else:
            ledger.buy_toward(production, self.full_shares if you.shares(production) else self.opening_shares)

        must_halt = goals.goal_of(you, goals.HALT) is not None
        must_halt = spend_nanites(ledger, production, must_halt)
        make_nanites(ledger, len(ledger.cells_off(production)) + must_halt, len(view.standings) or SEATS)
        spend_nanites(ledger, production, must_halt)
        return ledger.work()


def best(you: Cog, projects: list[Project]) -> Project:
    return max(projects, key=lambda project: project.payout * max(1, you.shares(project)) / project.remaining)


def spend_nanites(ledger: Ledger, production: Project, must_halt: bool) -> bool:
    """Halts one rival datacenter if it must, then aligns the others. Returns whether the halt is still owed."""
    rivals = [key for key in ledger.cells_off(production) if ledger.commons.facilities.cells[key] is not None]
    must_halt = must_halt and bool(rivals) and not ledger.halt(rivals[0])
    for key in ledger.cells_off(production)[: ledger.room]:
        ledger.align(key, production)
    return must_halt


def make_nanites(ledger: Ledger, uses: int, participants: int) -> None:
    """Mines for and crafts a Nanite for each use that the batch has room for, and at least one to keep in hand."""
    wanted = max(1, uses) - int(ledger.you.has(NANITES))
    qty = 0
    while qty < wanted:
        short = [mineral for mineral, amount in NANITE_RECIPE.items() if ledger.you.has(mineral) < amount * (qty + 1)]
        actions = len(short) + 1 + qty + 1  # Mining, crafting, and spending each Nanite.
        if (qty and actions > ledger.room) or any(ledger.commons.mines.get(m, 0) < participants for m in short):
            break
        for mineral in short:
            ledger.mine(mineral)
        qty += 1
    ledger.craft(qty)
