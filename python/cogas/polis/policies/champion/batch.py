"""Turns an intent into a batch: works out the mining, crafting and selling that it needs, and the order."""

from collections.abc import Sequence
from itertools import chain, cycle, islice
from math import ceil

from cogas.polis.actions import BuyStake, MakeNanites, SellStake
from cogas.polis.ledger import Ledger
from cogas.polis.observation import CREDS, MINERALS, NANITES, cell_of
from cogas.polis.protocol import Observation
from cogas.polis.rules import ALIGN_NANITES, BUILD_NANITES, HALT_NANITES, NANITE_RECIPE

from .evaluation import Evaluator
from .intent import Intent
from .sale import sell
from .settings import Settings


class Batcher:
    """For one turn. What rivals race for goes first. Aligning goes last, since the last align counts."""

    def __init__(self, observation: Observation, evaluator: Evaluator, settings: Settings) -> None:
        self._observation, self._stocks = observation, evaluator.stocks
        self._cells_skipped = settings.cells_skipped + observation.seat  # So that two champions differ too.
        commons = observation.view.commons
        self._projects = {project.id: project for project in commons.active()}
        rates = {project.id: evaluator.our_rate(project) for project in commons.active()}
        self._favourite = max(rates, key=rates.__getitem__, default=None)
        # Both in the order of what a datacenter earns us, the least first.
        cells = sorted(commons.facilities.cells.items(), key=lambda cell: rates.get(cell[1] or "", -1))
        self._cells = {key: project_id for key, project_id in cells if cell_of(key)}
        self._working = {
            key: project_id for key, project_id in self._cells.items() if project_id and project_id in rates
        }

    def batch(self, intent: Intent, spare_mining: Sequence[str] = ()) -> Ledger | None:
        """None if the intent cannot be met in full."""
        ledger = Ledger(self._observation)
        align_count = max(intent.aligns, sum(intent.move.values()))
        if (grid_work := intent.builds + intent.halts + align_count) > ledger.room:
            return None
        halts = list(islice(self._working, intent.halts))
        aligns = self._choose_aligns(intent, halts)
        if len(halts) < intent.halts or len(aligns) < align_count:
            return None

        nanites = BUILD_NANITES * intent.builds + HALT_NANITES * len(halts) + ALIGN_NANITES * len(aligns)
        working = len((self._working.keys() - halts) | {key for key, _ in aligns}) if intent.refuel else 0
        with ledger.keeping_room(grid_work):
            if not self._supply(ledger, intent, nanites, intent.refuel * working):
                return None
            for mineral in spare_mining:
                ledger.mine(mineral)
        done = (
            all(ledger.build(self._cells_skipped) for _ in range(intent.builds))
            and all(map(ledger.halt, halts))
            and all(ledger.align(key, self._projects[project_id]) for key, project_id in aligns)
        )
        return ledger if done else None

    def _choose_aligns(self, intent: Intent, halts: list[str]) -> list[tuple[str, str]]:
        """Datacenters with their new projects. Aligns that only a goal asks for secure those that earn us most."""
        aligns = []
        if intent.move:
            others = (
                key for key, project_id in self._cells.items() if project_id not in intent.move and key not in halts
            )
            projects = (project_id for project_id, count in intent.move.items() for _ in range(count))
            aligns = list(zip(chain(halts, others), projects, strict=False))
        if len(aligns) == sum(intent.move.values()) < intent.aligns and self._favourite is not None:
            idle = [(key, self._favourite) for key in islice(self._cells, 1)]
            again = aligns or list(reversed(self._working.items())) or idle
            aligns = aligns + list(islice(cycle(again), intent.aligns - len(aligns)))
        return aligns

    def _supply(self, ledger: Ledger, intent: Intent, nanites: int, runs: int) -> bool:
        """Trades shares, and gets the Nanites, the fuel for `runs` of a datacenter and all that is to be held."""
        you, curve = ledger.you, ledger.commons.share_curve
        purchases = sorted(intent.buy.items(), key=lambda purchase: self._projects[purchase[0]].founder_claimed)
        unpaid = [purchase for purchase in purchases if not ledger.do(BuyStake(*purchase))]
        if not all(ledger.do(SellStake(project_id, you.stakes[project_id])) for project_id in intent.dump):
            return False

        craft = max(0, ceil(nanites + intent.hold.get(NANITES, 0) - you.has(NANITES)))
        for mineral in MINERALS:
            if not ledger.mine_up_to(mineral, intent.hold.get(mineral, 0) + craft * NANITE_RECIPE.get(mineral, 0)):
                return False
        if craft and not ledger.do(MakeNanites(craft)):
            return False

        owed = sum(curve.cost(self._projects[project_id].shares_outstanding, qty) for project_id, qty in unpaid)
        short = owed + intent.hold.get(CREDS, 0) - you.has(CREDS)
        if runs or short > 0 or intent.sell_surplus:
            with ledger.keeping_room(len(unpaid)):
                sell(ledger, intent, self._stocks, runs, short)
        return all(ledger.do(BuyStake(*purchase)) for purchase in unpaid)
