"""A short Polis player to start from: `cogas fork polis my_player -p starter`."""

from typing import Annotated

from cogas.game import Tunable, note, setting
from cogas.polis import IDLE, Decision, Ledger, Observation, Sell
from cogas.polis.rules import FUEL, MINE_YIELD, NANITE_RECIPE, fuel_runs


class Starter(Tunable):
    """Backs the project that pays best for the work that it needs. It ignores goals and laws: start there."""

    shares: Annotated[int, setting("The holding that it buys toward.", 1, 12)] = 4
    nanites: Annotated[int, setting("The Nanites that it keeps for moving datacenters.", 0, 4)] = 2
    loyalty: Annotated[float, setting("What each share that it holds adds to a project's appeal.", 0, 2)] = 0.5

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase != "plan" or not view.commons.active():
            return IDLE[view.phase]
        project = max(
            view.commons.active(),
            key=lambda each: each.payout / each.remaining * (1 + self.loyalty * view.you.shares(each)),
        )
        note("invest", goal=project.id)

        ledger = Ledger(observation)  # It leaves out any action that would fail, and returns False.
        ledger.buy_toward(project, self.shares)
        for cell in ledger.cells_off(project):
            ledger.align(cell, project)

        # Datacenters burn the Commons' fuel, and selling it more also pays for shares.
        if fuel_runs(view.commons) < len(view.commons.facilities.cells):
            load = dict.fromkeys(FUEL, 2 * MINE_YIELD)
            for mineral, amount in load.items():
                ledger.mine_up_to(mineral, amount)
            ledger.do(Sell(load))

        missing = self.nanites - int(ledger.you.has("Nanites"))
        with ledger.keeping_room(1):
            for mineral, amount in NANITE_RECIPE.items():
                ledger.mine_up_to(mineral, missing * amount)
        ledger.craft(missing)
        return ledger.work()
