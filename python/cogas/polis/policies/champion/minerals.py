"""What a mineral is worth: the mining that it saves, and more if it will run out before the game does."""

from itertools import pairwise
from typing import NamedTuple

from cogas.polis.observation import GERMANIUM, NANITES, Cog, Commons, View
from cogas.polis.rules import FUEL, MINE_YIELD, NANITE_RECIPE

from .memory import Memory
from .settings import Settings


class Supply(NamedTuple):
    held: float  # What is in our Nanites too.
    in_commons: float  # What of its stock the Commons will burn for us.
    mine_left: float  # In mine actions.


class Mineral:
    """The outlook for one mineral, for one turn. `rate` is the Hearts that projects pay for a unit of progress."""

    def __init__(self, name: str, view: View, memory: Memory, settings: Settings, rate: float) -> None:
        self._name, self._burn, self._in_nanite = name, FUEL.get(name, 0), NANITE_RECIPE.get(name, 0)
        later = view.turns_left - 1
        datacenters = min(len(view.commons.facilities.cells), 2 * settings.enough_datacenters)
        use = self._burn * datacenters + self._in_nanite * settings.nanites_per_turn
        self._need, self._need_soon = use * later, use * min(later, settings.stock_turns)

        pace = max(0.1, settings.mining_pace)
        self._claim = pace / (pace + memory.rival_mining[name] + settings.unseen_mining)  # Our part of what is mined.
        self._refills = self._claim * MINE_YIELD * memory.refill[name] * later
        self._commons_share = settings.commons_share * (1 - settings.fuel_loss * memory.churn)
        self._mined_worth = rate * settings.mined_worth
        self._scarce_worth = rate * settings.scarce_worth * (1 if name == GERMANIUM else settings.lesser_scarcity)

        now = self.supply(view.you, view.commons)
        self.within_reach = self._reach(now)
        lack = max(0, self._need - self.within_reach)
        self.unit_worth = self._mined_worth + self._scarce_worth * (lack / self._need if lack else 0)
        for_goals = settings.goal_readiness * memory.goal_stock
        self.keep = max(  # What we hold beyond this is surplus.
            self._need_soon - now.in_commons,
            self._need - (self.within_reach - now.held),
            for_goals if later and MINE_YIELD * now.mine_left < 2 * for_goals else 0,
        )

    def supply(self, you: Cog, commons: Commons, running: int = 0) -> Supply:
        """After `running` datacenters have burnt their fuel."""
        fuel = commons.has(self._name) - self._burn * running if self._burn else 0
        held = you.has(self._name) + self._in_nanite * you.has(NANITES)
        return Supply(held, fuel * self._commons_share, commons.mines.get(self._name, 0))

    def worth(self, supply: Supply) -> float:
        """Each unit is worth more the less of our need can be met."""
        if not self._need:
            return 0
        lack = max(0, self._need - self._reach(supply))
        saved_mining = self._mined_worth * min(supply.held + supply.in_commons, self._need_soon)
        return saved_mining - self._scarce_worth * lack * lack / (2 * self._need)

    def mining_gains(self, supply: Supply, actions: int) -> list[float]:
        """What each further mine action would add to `worth`."""
        counts = range(int(min(actions, supply.mine_left)) + 1)
        held, in_commons, left = supply
        worths = [self.worth(Supply(held + count * MINE_YIELD, in_commons, left - count)) for count in counts]
        return [after - before for before, after in pairwise(worths)]

    def _reach(self, supply: Supply) -> float:
        return supply.held + supply.in_commons + self._claim * MINE_YIELD * supply.mine_left + self._refills
