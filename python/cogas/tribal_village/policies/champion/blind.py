"""A seat that has lost the forecast, and steers by its own rewards."""

from cogas._core.tribal_village_queries import Beacon, Belief
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.rules import TEAM_SIZE

from .news import News, Outcome
from .roles import FULL_LOAD, HARVEST, WEAVE_TICKS, Keeper, guard
from .settings import Settings

RESERVE = 1  # A weave is the only proof of where it stands, so it never sets out without the wheat for one.
RUN = FULL_LOAD - RESERVE


class BlindKeeper:
    """Keeps a loom by dead reckoning.

    Each loom plants only on its own beat of the clock, so a rise in the lantern count tells which loom it came from.
    That is how a keeper follows its mate's run of weaves, and knows when to take over.
    """

    def __init__(self, settings: Settings, belief: Belief, keeper: Keeper, looms: list[Beacon], tick: int) -> None:
        self.settings = settings
        self.belief = belief
        self.keeper = keeper
        self.beat, self.beats = looms.index(keeper.loom), len(looms)
        self.alone = len(looms) == TEAM_SIZE  # Then no loom has two keepers, and nobody needs a beat.
        self.chart = belief.chart
        if not self.alone:
            self.chart.share(keeper.loom.cell, keeper.second)
        belief.aim_at(keeper.loom.cell)
        self.wove = tick - WEAVE_TICKS
        self.mate_planted = tick  # For all it knows, the mate has just been at the loom.
        self.mate_run = 0  # The mate's plantings since the own last weave.
        self.proven = False  # Whether it has woven since it last went for wheat.
        self.due = self._arrival(tick)  # Its last weave, or before that the tick by which it should reach the loom.

    def is_lost(self, tick: int) -> bool:
        return tick - self.due > self.settings.give_up_after

    def act(self, tick: int) -> int:
        me = self.belief.villager()
        wait = max(0, self.wove + WEAVE_TICKS - tick - 1)
        if self.mate_run % RUN and tick - self.mate_planted <= WEAVE_TICKS + self.beats:
            wait = WEAVE_TICKS  # The mate is in the middle of a run.
        if self.proven and me.wheat <= (FULL_LOAD - HARVEST if self.mate_run else RESERVE):
            self.keeper.fetching = True
            self.proven = False
        step = self.keeper.act(self.chart, me, wait, may_plant=self.alone or self._on_beat(tick + 1))
        return guard(tick) if step == WAIT else step

    def hear(self, tick: int, sent: int, news: News, new_lanterns: int) -> None:
        if news.died:
            self.due = self._arrival(tick)
            return
        self.belief.update(sent, news.outcome, self._chance_busy(tick))
        if news.outcome is Outcome.WOVE:
            self.wove = self.due = tick
            self.mate_run = 0
            self.proven = True
        if new_lanterns > (news.outcome is Outcome.PLANTED) and self._on_beat(tick) and not self.alone:
            self.belief.excuse()
            self.mate_planted = tick
            self.mate_run += 1

    def _on_beat(self, tick: int) -> bool:
        return tick % self.beats == self.beat

    def _chance_busy(self, tick: int) -> float:
        if tick < max(self.wove, self.mate_planted - 1) + WEAVE_TICKS:
            return 1.0
        return self.settings.busy_odds if tick - self.mate_planted <= 2 * WEAVE_TICKS else self.settings.stolen_odds

    def _arrival(self, tick: int) -> int:
        return tick + self.keeper.loom.steps(self.belief.villager().cell)
