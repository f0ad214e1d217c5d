"""The roles of a seat that has lost the forecast, and goes by dead reckoning."""

from cogas._core.tribal_village_queries import ParticleFilter
from cogas.tribal_village.actions import WAIT, Verb, action, verb_of
from cogas.tribal_village.rules import FULL_LOAD, HARVEST, LOOM_COOLDOWN, TEAM_SIZE, Terrain, Thing

from .atlas import Atlas, Cell
from .planner import Post
from .reckoning import Corner, Fix, blind_walker, guard
from .rewards import Outcome
from .settings import Settings

RESERVE = 1  # A weave is the best proof of where it stands, so it sets out with the wheat for one.
LIKELY = 0.5
NO_LIMIT = 1000
USE, PLANT = int(Verb.USE), int(Verb.PLANT)


def with_verb(verb: Verb, packed: int) -> int:
    """Another action in the same direction."""
    return action(verb, packed - action(Verb(verb_of(packed))))


class BlindKeeper:
    """Fetches wheat, weaves and plants, among tumors that it cannot see.

    Each loom plants only on its own beat of the clock, so a rise in the lantern count tells which loom it came from.
    That is how a keeper follows its mate's run of weaves, and knows when to take over.
    """

    def __init__(self, settings: Settings, atlas: Atlas, belief: ParticleFilter, post: Post, tick: int) -> None:
        self.settings, self.label = settings, "weave"
        self.walker = blind_walker(settings, off_lane=settings.off_lane_toll, edge=settings.edge_toll)
        self.fix, self.corner = Fix(settings, atlas, belief), Corner(settings, belief, self.walker)
        self.atlas, self.belief, self.post, self.chart = atlas, belief, post, belief.chart
        self.loom, self.loom_cell = post.loom, post.loom.cell
        self.alone = post.looms == TEAM_SIZE  # Then no loom has two keepers, and nobody needs a beat.
        self._leave_room()
        me = belief.planned()
        self.fetching = me.wheat <= RESERVE and self.loom.steps(me.cell) > settings.roadside
        self.field: Cell | None = None  # Where it has harvested on this trip.
        self.water_detour = -1  # How far out of its way it will go for water; below 0 if it wants none.
        self.nudges = 0  # The steps into the river that it will yet take, in case it has stopped short.
        self.barren = False  # Whether its last harvest came to little.
        self.woven = 0  # Since it last went for wheat,
        self.sown = 0  # and how much of that wheat came from water.
        self.last_bed: Cell | None = None
        self.tending = True  # Whether it may have water to use.
        self.wove = self.mate_planted = self.doubted = tick - 3 * LOOM_COOLDOWN  # The last such ticks.
        self.due = tick + self.loom.steps(me.cell)  # Its last weave, or when it should first reach the loom.
        self.searched = 0  # Its tries at the loom that have failed, with no mate at work.
        self.tried = 0  # The same since it last wove or thought of a corner, whatever its mate has done.
        self.blow = WAIT  # An action that comes before all else.
        self.tries_left = 0  # If the lantern in its hand is only a guess, the failures to plant that will refute it.
        self._make_sure(tick, settings.fix_below)

    @property
    def goal(self) -> Cell | None:
        return self.fix.goal or self.walker.goal

    def act(self, tick: int) -> int:
        cell = self.belief.cell
        if step := self.blow or self.walker.guard(self.chart, cell):
            self.blow = WAIT
            return step
        errand = (
            (self.corner.steps and self.find_corner(cell))
            or (self.fix.goal and self.find_fix())
            or (self.fetching and self.fetch_wheat(cell))
            or (self.water_detour >= 0 and self.fetch_water(cell))
            or WAIT
        )
        if not errand and self.tending and (step := self.tend(cell)):
            return step
        step = self.plant(cell, tick, errand) if self.belief.lantern else errand or self.weave(tick)
        return step or guard(tick)

    def find_corner(self, cell: Cell) -> int:
        """A corner that is far from the loom is likely to be near wheat, so it fills its load there."""
        self.label, self.belief.aim = "find a corner", None
        step = self.corner.act()
        arrived = not self.corner.steps and self.loom.steps(cell) > self.settings.village_radius
        if arrived and self.belief.lead_holds(FULL_LOAD - 1) < self.settings.sure_of_load:
            self._leave_for_wheat()
        return step

    def find_fix(self) -> int | None:
        self.label = "find a fix"
        return self.fix.act()

    def fetch_wheat(self, cell: Cell) -> int | None:
        """The more it thinks it holds, the less far it goes for more."""
        self.label = "fetch wheat"
        holds, settings = self.belief.lead_holds, self.settings
        if not self.field or holds(RESERVE + 1) < settings.sure_of_reserve:
            detour = NO_LIMIT
        elif holds(FULL_LOAD - 1) < settings.sure_of_load:
            detour = settings.wheat_detour
        else:
            detour = settings.top_up_detour if holds(FULL_LOAD) < settings.top_up_until else -1
        step = self.walker.gather(self.chart, cell, Terrain.WHEAT, self.loom, self.loom.steps(cell) + detour)
        if step is None:
            self.fetching = False
            self.belief.doubt_wheat(settings.miscount_odds)
            self._consider_water(cell)
            if self._is_unsure(settings.corner_laden_below):
                self._consider_corner()
        elif verb_of(step) == USE:
            self.field = cell
        return step

    def fetch_water(self, cell: Cell) -> int | None:
        self.label = "fetch water"
        limit = self.loom.steps(cell) + self.water_detour
        full = self.belief.water >= FULL_LOAD
        step = None if full else self.walker.gather(self.chart, cell, Terrain.WATER, self.loom, limit)
        if step is None:
            self.water_detour = -1
        elif verb_of(step) == USE and self.nudges:
            self.nudges -= 1
            return with_verb(Verb.MOVE, step)
        return step

    def tend(self, cell: Cell) -> int | None:
        """Turns water into wheat. It leaves a seed in the ground, so that it may weave all that it has in hand."""
        belief = self.belief
        if bed := belief.bed:
            if self.woven and belief.water and belief.chance_of_wheat(1) >= LIKELY:
                return None
            self.label, belief.aim = "tend", None
            return self.walker.reach(self.chart, belief.cell, bed, USE)
        needs_seed = self.woven or (not self.sown and belief.lead_holds(RESERVE + 1) < self.settings.sure_of_seed)
        if needs_seed and self.loom.steps(cell) == 1 and belief.lead_holds(1) >= LIKELY:
            step = self.chart.tend(cell, belief.water > 0)
            self.label, self.tending = "tend", step is not None
            return step
        return None

    def plant(self, cell: Cell, tick: int, errand: int) -> int:
        """Near the loom, or by the road if it is off on an errand."""
        on_beat = self.alone or self.post.on_beat(tick + 1)
        if not errand:
            self.label = "plant"
            step = self.walker.plant(self.chart, cell, self.loom) or WAIT
            return step if on_beat or verb_of(step) != PLANT else WAIT
        far = on_beat and self.loom.steps(cell) >= self.settings.roadside
        if far and (plot := self.chart.plot_beside(cell, self.loom_cell)) is not None:
            return action(Verb.PLANT, plot)
        return errand

    def weave(self, tick: int) -> int:
        """It tries the loom on every tick of its turn, so that a late action costs nothing."""
        self.label, self.belief.aim = "weave", self.loom_cell
        step = self.walker.use(self.chart, self.belief.cell, self.loom) or WAIT
        if verb_of(step) != USE:
            return step
        early = tick + 2 < self.wove + LOOM_COOLDOWN or tick - self.mate_planted <= self.settings.mate_wait
        if self._may_be_short(self.settings.short_early if early else self.settings.short_odds):
            return with_verb(Verb.MOVE, step)
        return WAIT if early else step

    def _may_be_short(self, chance: float) -> bool:
        """Whether to walk into the loom. That does nothing if it is there, and makes up for a step that failed."""
        short = self.belief.chance_short()
        return short >= chance and short >= self.settings.short_share * (1 - self.belief.chance_at(self.belief.cell))

    def update(self, tick: int, sent: int, outcome: Outcome, new_lanterns: int) -> None:
        """Takes in the tick that has just been played."""
        belief, verb = self.belief, verb_of(sent)
        busy = self._chance_busy(tick) if verb == USE else 1.0
        belief.update(sent, outcome, busy)
        if outcome:
            self._succeeded(tick, verb, outcome)
        elif self.fix.goal:
            self.fix.fail(tick, sent)
            if not self.fix.goal:
                self._leave_for_wheat()
        elif busy < 1:
            self._failed_to_weave(tick)
            if self.tried >= self.settings.corner_tries and self._is_unsure(self.settings.corner_below):
                self._consider_corner()
        if verb == PLANT and not outcome:
            self.blow = with_verb(Verb.ATTACK, sent)  # It may be a tumor that is in the way.
            self.tries_left -= 1
            belief.lantern = belief.lantern and self.tries_left != 0
        elif verb == Verb.SOW:
            self.sown, self.last_bed = self.sown + 1, belief.bed
        if self.alone:
            return
        if new_lanterns > (outcome is Outcome.PLANTED) and self.post.on_beat(tick):
            self._give_way(tick)
        elif tick - self.mate_planted == self.settings.mate_lost_after:
            self.chart.reclaim_wheat(self.post.second)

    def restart(self, tick: int) -> None:
        """At home, and with nothing in hand. It has died, so there are tumors."""
        self.chart.suspicion = 1
        self.due = tick + self.loom.steps(self.belief.cell)
        self.water_detour = -1
        self.corner.steps.clear()
        self._leave_for_wheat()
        self._make_sure(tick, self.settings.fix_below)

    def _leave_room(self) -> None:
        """Keeps to its own half of the yard and of the wheat, and to the lanes of other yards."""
        settings, chart = self.settings, self.chart
        chart.keep_to_lanes(self.loom_cell)
        chart.keep_clear(settings.near_miss_toll)
        odds = settings.mate_plot_odds, settings.mate_lane_odds, settings.mate_house_odds, settings.mate_range
        for loom in self.atlas.looms:
            if loom is not self.loom:
                chart.share_yard(loom.cell, None, *odds)
        if not self.alone:
            chart.share_yard(self.loom_cell, self.post.second, *odds)
            chart.share_wheat(self.post.second)

    def _succeeded(self, tick: int, verb: int, outcome: Outcome) -> None:
        if outcome is Outcome.WOVE:
            self.wove = self.due = tick
            self.woven += 1
            self.searched = self.tried = self.fix.misses = self.tries_left = 0
            self.fix.stop()
            self.corner.steps.clear()
            if not self._has_wheat(RESERVE + 1, self.settings.sure_of_reserve):
                self._end_run()
        elif outcome is Outcome.USED:
            self.fix.succeed()
            self.searched = 0
            self.fetching |= self.belief.chance_of_wheat(1) < self.settings.sure_of_seed
        elif outcome is Outcome.UNKNOWN and verb in (USE, PLANT):
            self._suppose_lantern(tick)

    def _has_wheat(self, least: int, chance: float) -> bool:
        """In hand, in the ground, or as water with a seed to sow."""
        belief = self.belief
        if belief.bed:
            return True
        if self.tending and belief.water and belief.chance_of_wheat(1) >= LIKELY:
            return True
        return belief.chance_of_wheat(least) >= chance

    def _failed_to_weave(self, tick: int) -> None:
        settings = self.settings
        self.searched, self.tried = self.searched + 1, self.tried + 1
        tired = self.searched > settings.search_tries
        if not self._has_wheat(1, LIKELY if tired else 1 - settings.sure_of_none):
            self.fix.misses += not self.woven
            if self.sown and self.last_bed:  # It may be frozen, or have a lantern on it.
                self.chart.raise_doubt(self.last_bed, LIKELY)
            self._end_run()
            if self.fix.misses > 1:
                self.fix.widen()
            self._make_sure(tick, settings.refix_below)
        elif tired:
            self.searched = 0
            self.fix.widen()
            self._make_sure(tick, 1)
        elif tick - max(self.due, self.doubted) > settings.lost_after:
            self._suppose_lantern(tick)

    def _give_way(self, tick: int) -> None:
        """Its mate has planted. While it waits, it fills its load or makes sure of its cell."""
        belief = self.belief
        self.mate_planted, self.searched = tick, 0
        if belief.aim == self.loom_cell:
            belief.undo_failures(only_recent=True)
            if self.woven and not self._has_wheat(RESERVE + 2, self.settings.sure_of_reserve):
                self._leave_for_wheat()
            elif self.loom.steps(belief.cell) == 1:
                self._make_sure(tick, self.settings.refix_below)

    def _end_run(self) -> None:
        if self.field:
            self.barren = self.woven - self.sown < HARVEST
            if self.barren:
                self.chart.forget_wheat(self.field, self.settings.barren_range)
        self._leave_for_wheat()

    def _consider_water(self, cell: Cell) -> None:
        """Water doubles a load, which pays when the wheat is far. It also never freezes."""
        settings, steps = self.settings, self.loom.steps(cell)
        if self.barren or self.chart.tumor_density(cell) >= settings.water_risk:
            self.water_detour = settings.frost_detour
        elif steps >= settings.blind_water_from:
            self.water_detour = settings.water_detour + steps
        self.nudges = settings.nudges

    def _suppose_lantern(self, tick: int) -> None:
        """With a lantern in hand no weave works, so when in doubt it tries to plant one."""
        self.belief.lantern, self.tries_left, self.doubted = True, self.settings.plant_tries, tick

    def _leave_for_wheat(self) -> None:
        self.fetching = self.tending = True
        self.field = None
        self.fix.stop()
        self.woven = self.sown = self.searched = 0

    def _is_unsure(self, chance: float) -> bool:
        return self.belief.chance_at(self.belief.cell) < chance

    def _make_sure(self, tick: int, chance: float) -> None:
        if self._is_unsure(chance) and not self._consider_corner():
            self.fix.start(tick, self.loom)

    def _consider_corner(self) -> bool:
        self.tried = 0
        if self.fix.goal or not self.corner.start(self.loom):
            return False
        self.searched = 0
        self.fetching |= self.belief.chance_of_wheat(1) < self.settings.sure_of_seed
        return True

    def _chance_busy(self, tick: int) -> float:
        """That a use from the right cell would have failed."""
        settings = self.settings
        if self.belief.aim is None:
            return 1.0
        if self.fix.goal:
            return settings.unusable_odds
        if tick < max(self.wove, self.mate_planted - 1) + LOOM_COOLDOWN:
            return 1.0
        contested = not (self.woven or self.alone) or tick - self.mate_planted <= 2 * LOOM_COOLDOWN
        return settings.busy_odds if contested else settings.stolen_odds


class BlindCarrier:
    """Makes one load of batteries into hearts at home, so that a keeper who has died can afford to die again."""

    label = "make hearts"

    def __init__(self, settings: Settings, fix: Fix, team: int, tick: int) -> None:
        self.settings, self.fix, self.belief = settings, fix, fix.belief
        self.home, self.assembler = fix.atlas.looms[team], fix.atlas.start.buildings(Thing.ASSEMBLER)[team]
        self.hearts = 0
        self.done = False
        self.use, self.use_until = WAIT, 0  # Only the first ore and battery pay, so it goes by the clock for the rest.
        self._go_on(tick)

    @property
    def goal(self) -> Cell | None:
        return self.fix.goal

    def act(self, tick: int) -> int:
        return self.fix.walker.guard(self.belief.chart, self.belief.cell) or self.use or self.fix.act() or guard(tick)

    def update(self, tick: int, sent: int, outcome: Outcome) -> None:
        fix, settings = self.fix, self.settings
        self.belief.update(sent, outcome, settings.unusable_odds if fix.goal else 1.0)
        if outcome is Outcome.USED:
            stay = {Thing.MINE: settings.mine_ticks, Thing.CONVERTER: FULL_LOAD}.get(fix.kind, settings.assembler_ticks)
            self.use, self.use_until = sent, tick + stay
            self.hearts += fix.kind is Thing.ASSEMBLER
            fix.stop()
        elif not self.use:
            fix.fail(tick, sent)
        elif tick >= self.use_until:
            self.use, self.done = WAIT, fix.kind is Thing.ASSEMBLER
            fix.succeed()
        if not (self.use or self.done or fix.goal):
            self._go_on(tick)

    def _go_on(self, tick: int) -> None:
        self.fix.start(tick, self.home, [self.assembler] if self.fix.kind is Thing.ASSEMBLER else [])
        self.done = self.fix.misses > self.settings.carrier_misses or not self.fix.goal
