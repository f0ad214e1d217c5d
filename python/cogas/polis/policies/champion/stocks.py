"""What minerals, Nanites, Creds, datacenters and spare actions are worth for the rest of the game."""

from itertools import accumulate
from math import log1p
from statistics import fmean

from cogas.polis.ledger import Ledger
from cogas.polis.observation import CREDS, MINERALS, Cog, Commons, Project, View
from cogas.polis.rules import FUEL, MINE_YIELD, sale_price

from .memory import Memory
from .minerals import Mineral
from .settings import Settings

USUAL_PROJECT = Project("", bar=2, payout=1)  # Sets the scale while none is open.


class Stocks:
    """For one turn, with `actions` in a batch."""

    def __init__(self, view: View, memory: Memory, settings: Settings, actions: int) -> None:
        self._settings, self._prices = settings, view.commons.posted_prices
        later, projects = view.turns_left - 1, view.commons.active() or [USUAL_PROJECT]
        payout = fmean(project.payout for project in projects)
        rate = payout / max(1, fmean(project.bar for project in projects))
        self.minerals = {name: Mineral(name, view, memory, settings, rate) for name in MINERALS}
        self._datacenter_worth = settings.datacenter_worth * rate * later

        contest = min(1, memory.rival_spending / max(1, settings.expected_spending))
        self._cred_worth = settings.cred_worth * payout * (settings.quiet_creds + (1 - settings.quiet_creds) * contest)
        self._cred_worth *= min(1, later / max(1, settings.cred_turns))
        self.saleable = sorted((m for m in MINERALS if self._prices.get(m)), key=lambda m: -self._prices[m])
        self.dearest_price = self._prices[self.saleable[0]] if self.saleable else 0

        self.fuel_within_reach = min(self.minerals[name].within_reach / burn for name, burn in FUEL.items())  # In runs.
        self.fuel_worth = settings.later_fuel * sum(
            self.minerals[name].unit_worth * burn for name, burn in FUEL.items()
        )
        self.fuel_bill = len(view.commons.facilities.cells) * sale_price(FUEL, view.commons)  # Creds for one turn.
        self.fuel_fund = self.fuel_bill * min(later, settings.fund_turns)  # The Creds that the Commons should keep.

        gains = [gain for gain, _ in self._best_mining(view.you, view.commons, actions)]
        self._room_worth = list(accumulate(gains + [0] * (actions - len(gains)), initial=0))

    def worth(self, ledger: Ledger, running: int) -> float:
        """Of all that the batch leaves, after `running` datacenters have burnt their fuel."""
        you, commons, settings = ledger.you, ledger.commons, self._settings
        return (
            self._room_worth[ledger.room]
            + self.cred_worth(you.has(CREDS) + settings.unsold * self.surplus_creds(you))
            + sum(mineral.worth(mineral.supply(you, commons, running)) for mineral in self.minerals.values())
            + self._datacenter_worth * min(len(commons.facilities.cells), settings.enough_datacenters)
        )

    def cred_worth(self, creds: float) -> float:
        return self._cred_worth * log1p(max(0, creds) / max(1, self._settings.petty_creds))

    def surplus_creds(self, you: Cog) -> float:
        """What the minerals that we need not keep would sell for."""
        return sum(max(0, you.has(name) - self.minerals[name].keep) * self._prices[name] for name in self.saleable)

    def spare_mining(self, ledger: Ledger) -> list[str]:
        """The minerals to mine with the actions that a batch leaves over, the best first."""
        return [name for _, name in self._best_mining(ledger.you, ledger.commons, ledger.room)]

    def _best_mining(self, you: Cog, commons: Commons, actions: int) -> list[tuple[float, str]]:
        """Gain and mineral of the best mine actions, in order. What is mined is either kept or sold."""
        funds = you.has(CREDS) + self.surplus_creds(you)
        cred = self._settings.unsold * (self.cred_worth(funds + 1) - self.cred_worth(funds))
        options = [
            (max(kept, MINE_YIELD * self._prices.get(name, 0) * cred), name)
            for name, mineral in self.minerals.items()
            for kept in mineral.mining_gains(mineral.supply(you, commons), actions)
        ]
        return sorted(options, reverse=True)[:actions]
