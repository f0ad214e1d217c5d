"""Rivals that leave the work to others, and live on shares."""

from collections import Counter
from dataclasses import dataclass

from cogas.polis.actions import IDLE, Decision, Sell, SellStake
from cogas.polis.ledger import Ledger
from cogas.polis.observation import CREDS, MINERALS, Project
from cogas.polis.protocol import Observation


@dataclass
class Raider:
    """Sells whatever it mines, and puts the Creds into any project that is about to complete."""

    turns_ahead: int = 2

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase != "plan":
            return IDLE[view.phase]
        ledger, working = Ledger(observation), Counter(view.commons.facilities.cells.values())
        for project in sorted(view.commons.active(), key=lambda project: -project.payout):
            if working[project.id] * self.turns_ahead >= project.remaining or (
                view.turns_left == 1 and project.progress
            ):
                ledger.buy_toward(project, 2 * project.shares_outstanding + 2)
        mine_and_sell(ledger)
        return ledger.work()


@dataclass
class Speculator:
    """Takes every founder share with its first actions, and sells out once others have pushed the price up."""

    shares: int = 4
    crowd: int = 4  # It sells when others hold so many, unless the project is half done.

    def act(self, observation: Observation) -> Decision:
        view = observation.view
        if view.phase != "plan":
            return IDLE[view.phase]
        ledger = Ledger(observation)
        for project in view.commons.active():
            if not project.founder_claimed:
                ledger.buy_toward(project, self.shares)
            elif self._is_crowded(project, held := view.you.shares(project)):
                ledger.do(SellStake(project.id, held))
        mine_and_sell(ledger)
        return ledger.work()

    def _is_crowded(self, project: Project, held: int) -> bool:
        return held > 0 and project.shares_outstanding - held >= self.crowd and 2 * project.progress < project.bar


def mine_and_sell(ledger: Ledger) -> None:
    """Mines the dearest minerals with the rest of the batch, and sells all that the Commons can pay for."""
    prices, items, purse = ledger.commons.posted_prices, {}, ledger.commons.has(CREDS)
    dearest = sorted((mineral for mineral in MINERALS if prices.get(mineral)), key=lambda mineral: -prices[mineral])
    with ledger.keeping_room(1):
        for mineral in dearest:
            while ledger.mine(mineral):
                pass
    for mineral in dearest:
        if (qty := int(min(ledger.you.has(mineral), purse // prices[mineral]))) > 0:
            items[mineral] = qty
            purse -= qty * prices[mineral]
    if items:
        ledger.do(Sell(items))
