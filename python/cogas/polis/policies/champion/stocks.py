"""What minerals, Nanites, Creds, fuel and spare actions are worth for the rest of the game."""

from itertools import accumulate
from math import log1p
from statistics import fmean

from msgspec import Struct

from cogas.polis.ledger import Ledger
from cogas.polis.policies.champion.memory import Memory
from cogas.polis.policies.champion.numbers import Numbers
from cogas.polis.view import CREDS, GERMANIUM, MINERALS, NANITES, Cog, Commons, View
from cogas.polis.work import FUEL, MINE_YIELD, NANITE_RECIPE, sale_price

UNSOLD = 0.8  # What surplus is worth before it is sold, as a part of its price.


class Mineral(Struct, frozen=True):
    """The outlook for one mineral. Amounts count what is in our Nanites too."""

    need: float  # For all the turns after this one.
    soon: float  # For the next few of them.
    claim: float  # The part of what is in the mine that we would get before the rivals.
    to_come: float  # What we would get of its refills.
    mined_worth: float
    scarce_worth: float

    def within_reach(self, held: float, in_commons: float, mine_left: float) -> float:
        return held + in_commons + self.claim * MINE_YIELD * mine_left + self.to_come

    def worth(self, held: float, in_commons: float, mine_left: float) -> float:
        """Having it saves mining it. Beyond that, each unit is worth more the less of the need can be met."""
        if not self.need:
            return 0
        lack = max(0, self.need - self.within_reach(held, in_commons, mine_left))
        return self.mined_worth * min(held + in_commons, self.soon) - self.scarce_worth * lack * lack / (2 * self.need)


class Stocks:
    """For one turn."""

    def __init__(self, view: View, memory: Memory, numbers: Numbers, actions: int) -> None:
        self._view, self._numbers, self._later = view, numbers, view.turns_left - 1
        projects = view.commons.active()
        payout = fmean(project.payout for project in projects) if projects else 1
        self._rate = payout / max(1, fmean(project.bar for project in projects)) if projects else 0.5
        self._cred_worth = numbers.cred_worth * payout * min(1, self._later / max(1, numbers.cred_turns))
        self._goal_stock = numbers.goal_readiness * memory.goal_stock
        self._commons_share = numbers.commons_share * (1 - numbers.fuel_loss * memory.churn)
        prices, datacenters = view.commons.posted_prices, len(view.commons.facilities.cells)
        self.saleable = sorted((m for m in MINERALS if prices.get(m, 0) > 0), key=prices.__getitem__, reverse=True)
        self.dearest_price = prices[self.saleable[0]] if self.saleable else 0
        self.fuel_bill = datacenters * sale_price(FUEL, view.commons)  # Creds for one turn's fuel.
        self.fuel_fund = self.fuel_bill * min(self._later, numbers.fund_turns)  # What the Commons should keep.
        self._minerals = {mineral: self._outlook(mineral, memory) for mineral in MINERALS}

        start = {mineral: self._amounts(mineral, view.you, view.commons) for mineral in MINERALS}
        self.keep = {mineral: self._keep(mineral, *start[mineral]) for mineral in MINERALS}
        self.fuel_within_reach = min(self._minerals[m].within_reach(*start[m]) / burn for m, burn in FUEL.items())
        self.fuel_price = sum(burn * self._price(mineral, *start[mineral]) for mineral, burn in FUEL.items())
        gains = [gain for gain, _ in self._best_mining(view.you, view.commons, actions)]
        self._room_worth = list(accumulate(gains + [0] * (actions - len(gains)), initial=0))

    def worth(self, ledger: Ledger, running: int) -> float:
        """Of all that the batch leaves, after `running` datacenters have burnt their fuel."""
        you, commons, numbers = ledger.you, ledger.commons, self._numbers
        worth = self._room_worth[ledger.room] + self.cred_worth(you.has(CREDS) + UNSOLD * self.surplus_creds(you))
        for mineral, outlook in self._minerals.items():
            worth += outlook.worth(*self._amounts(mineral, you, commons, running))
        datacenters = min(len(commons.facilities.cells), numbers.enough_datacenters)
        return worth + numbers.datacenter_worth * self._rate * self._later * datacenters

    def cred_worth(self, creds: float) -> float:
        return self._cred_worth * log1p(max(0, creds) / max(1, self._numbers.petty_creds))

    def surplus_creds(self, you: Cog) -> float:
        """What the minerals beyond `keep` would sell for."""
        prices = self._view.commons.posted_prices
        return sum(max(0, you.has(mineral) - keep) * prices.get(mineral, 0) for mineral, keep in self.keep.items())

    def spare_mining(self, ledger: Ledger) -> list[str]:
        """The minerals to mine with the actions that a batch leaves over, the best first."""
        return [mineral for _, mineral in self._best_mining(ledger.you, ledger.commons, ledger.room)]

    def _outlook(self, mineral: str, memory: Memory) -> Mineral:
        numbers = self._numbers
        use: float = FUEL.get(mineral, 0) * min(
            len(self._view.commons.facilities.cells), 2 * numbers.enough_datacenters
        )
        use += NANITE_RECIPE.get(mineral, 0) * numbers.nanites_per_turn
        pace = max(0.1, numbers.mining_pace)
        claim = pace / (pace + memory.rival_mining[mineral] + numbers.rival_doubt)
        return Mineral(
            need=use * self._later,
            soon=use * min(self._later, numbers.stock_turns),
            claim=claim,
            to_come=claim * MINE_YIELD * memory.refill[mineral] * self._later,
            mined_worth=self._rate * numbers.mined_worth,
            scarce_worth=self._rate * numbers.scarce_worth * (1 if mineral == GERMANIUM else numbers.lesser_scarcity),
        )

    def _amounts(self, mineral: str, you: Cog, commons: Commons, running: int = 0) -> tuple[float, float, float]:
        """What we hold, what the Commons will burn for us, and the mine actions that are left."""
        held = you.has(mineral) + NANITE_RECIPE.get(mineral, 0) * you.has(NANITES)
        fuel = commons.has(mineral) - FUEL[mineral] * running if mineral in FUEL else 0
        return held, fuel * self._commons_share, commons.mines.get(mineral, 0)

    def _keep(self, mineral: str, held: float, in_commons: float, mine_left: float) -> float:
        outlook = self._minerals[mineral]
        for_goals = self._goal_stock if self._later and MINE_YIELD * mine_left < 2 * self._goal_stock else 0
        return max(outlook.soon - in_commons, outlook.need - outlook.within_reach(0, in_commons, mine_left), for_goals)

    def _price(self, mineral: str, held: float, in_commons: float, mine_left: float) -> float:
        """What using up one unit costs us."""
        outlook = self._minerals[mineral]
        lack = max(0, 1 - outlook.within_reach(held, in_commons, mine_left) / outlook.need) if outlook.need else 0
        return self._numbers.fuel_cost * (outlook.mined_worth + outlook.scarce_worth * lack)

    def _best_mining(self, you: Cog, commons: Commons, actions: int) -> list[tuple[float, str]]:
        """Gain and mineral of the best mine actions, in order."""
        funds = you.has(CREDS) + self.surplus_creds(you)
        cred = self.cred_worth(funds + 1) - self.cred_worth(funds)
        options = []
        for mineral, outlook in self._minerals.items():
            held, in_commons, left = self._amounts(mineral, you, commons)
            sale = UNSOLD * MINE_YIELD * cred * commons.posted_prices.get(mineral, 0)
            before = outlook.worth(held, in_commons, left)
            for count in range(1, int(min(actions, left)) + 1):
                after = outlook.worth(held + count * MINE_YIELD, in_commons, left - count)
                options.append((max(sale, after - before), mineral))
                before = after
        return sorted(options, reverse=True)[:actions]
