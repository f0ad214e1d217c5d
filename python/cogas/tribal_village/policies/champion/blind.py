"""The roles of a seat that has lost the forecast, and goes by dead reckoning."""

from cogas.tribal_village.actions import Verb, action, argument_of, verb_of
from cogas.tribal_village.rules import FULL_LOAD, HARVEST, TEAM_SIZE, Thing

from .atlas import next_cell
from .planner import Post
from .reckoning import LIKELY, USE, Errand, Pilot, guard
from .rewards import Outcome
from .settings import Settings
from .supplies import Supplies
from .weaving import Weaver

ASSEMBLER_COOLDOWN = 10


class BlindKeeper:
    """Fetches wheat, weaves and plants, among tumors that it cannot see.

    Each loom plants only on its own beat of the clock, so a rise in the lantern count tells which loom it came from.
    That is how a keeper follows its mate's run of weaves, and knows when to take over.
    """

    def __init__(self, settings: Settings, pilot: Pilot, post: Post) -> None:
        self.settings, self.pilot, self.post, self.loom = settings, pilot, post, post.loom
        self.belief, self.chart = pilot.belief, pilot.chart
        self.alone = post.looms == TEAM_SIZE  # Then no loom has two keepers, and nobody needs a beat.
        self._leave_room()
        self.supplies = Supplies(pilot, post.loom)
        self.weaver = Weaver(pilot, self.supplies)
        self._set_out()

    def _set_out(self) -> None:
        self.due = self.pilot.tick + self.loom.steps(self.belief.cell)  # Its last weave, or when it should arrive.
        enough = self.supplies.stock() >= HARVEST or self.pilot.in_yard(self.loom)
        self.stocked: bool = enough and self.supplies.wheat.holds(1) >= LIKELY  # Then it can weave without a trip.
        self.errand: Errand = self.work()

    def act(self) -> int:
        if (step := next(self.errand, None)) is None:
            self.errand = self.work()
            return guard(self.pilot.tick)
        return step

    def work(self) -> Errand:
        """One trip and one run of weaves. It starts again when it ends."""
        settings, pilot, supplies = self.settings, self.pilot, self.supplies
        yield from pilot.make_sure(self.loom, settings.fix_below)
        if pilot.in_yard(self.loom):
            yield from self.plant()
        if not self.stocked:
            yield from supplies.fetch()
            yield from pilot.make_sure(self.loom, settings.refix_below)
        self.weaver.woven = 0
        yield from self.keep()
        self.stocked = not self.weaver.woven and supplies.wheat.holds(1) >= settings.sure_of_stock

    def keep(self) -> Errand:
        """A run of weaves. It saves one wheat, since a weave is the best proof of where it stands after a trip."""
        settings, supplies, weaver = self.settings, self.supplies, self.weaver
        yield from supplies.spare_seed()
        while True:
            if (yield from weaver.weave()):
                yield from supplies.tend()
                if supplies.wheat.holds(1) < settings.reap_below:
                    yield from supplies.reap()
                if not supplies.bed and supplies.wheat.holds(2) < settings.sure_of_reserve:
                    return
                yield from self.plant()
            else:
                goes_on = supplies.bed and weaver.mate_planted < weaver.wove
                yield from supplies.reap()
                if not goes_on:
                    return

    def plant(self) -> Errand:
        """Gives up after a few failures, as the lantern in its hand may be only a guess."""
        pilot, failures = self.pilot, 0
        while self.weaver.lantern and failures < self.settings.plant_tries:
            pilot.label, cell = "plant", self.belief.cell
            if not (step := pilot.walker.plant(self.chart, cell, self.loom)):
                return
            if verb_of(step) != Verb.PLANT:
                yield step
            elif not (self.alone or self.post.on_beat(pilot.tick + 1)):
                yield pilot.guarded(action(Verb.ATTACK, argument_of(step)))
            else:
                yield step
                if self.weaver.lantern:
                    failures += 1
                    self.chart.raise_doubt(next_cell(cell, argument_of(step)), LIKELY)

    def update(self, tick: int, sent: int, outcome: Outcome, new_lanterns: int) -> None:
        """Takes in the tick that has just been played."""
        weaver = self.weaver
        self.pilot.update(tick, sent, outcome)
        if outcome is Outcome.WOVE:
            self.due = tick
            weaver.has_woven(tick)
        elif outcome is Outcome.PLANTED:
            weaver.lantern = False
        elif outcome is Outcome.UNKNOWN:
            weaver.lantern |= verb_of(sent) == USE
        if self.alone:
            return
        if new_lanterns > (outcome is Outcome.PLANTED) and self.post.on_beat(tick):
            weaver.mate_has_planted(tick)
        elif tick - weaver.mate_planted == self.settings.mate_lost_after:
            self.chart.reclaim_wheat(self.post.second)

    def restart(self) -> None:
        """At home after a death, and with nothing in hand."""
        self.supplies.lose()
        self.weaver.lantern = False
        self._set_out()

    def _leave_room(self) -> None:
        """Keeps to its own side of the loom and its own share of the wheat, and to the lanes of other yards."""
        settings, chart, second, cell = self.settings, self.chart, self.post.second, self.loom.cell
        chart.keep_to_lanes(cell)
        chart.keep_clear(settings.near_miss_toll)
        odds = settings.mate_plot_odds, settings.mate_lane_odds, settings.mate_house_odds, settings.mate_range
        for loom in self.pilot.atlas.looms:
            if loom is not self.loom:
                chart.share_yard(loom.cell, None, *odds)
        if not self.alone:
            chart.share_yard(cell, second, *odds)
            chart.share_land(cell, second, settings.land, settings.trespass_toll)
            chart.share_wheat(second)


class BlindCarrier:
    """Makes one load of batteries into hearts at home, so that a keeper who has died can afford to die again."""

    def __init__(self, settings: Settings, pilot: Pilot, team: int) -> None:
        self.settings, self.pilot = settings, pilot
        self.home, self.assembler = pilot.atlas.looms[team], pilot.atlas.start.buildings(Thing.ASSEMBLER)[team]
        self.hearts = 0
        self.errand = self.work()

    def act(self) -> int | None:
        """None once it has finished."""
        step = next(self.errand, None)
        self.pilot.label = "make hearts"
        return step

    def work(self) -> Errand:
        """Only the first ore and battery pay, so it goes by the clock for the rest."""
        pilot, settings = self.pilot, self.settings
        while pilot.pays is not Thing.ASSEMBLER and pilot.misses <= settings.carrier_misses:
            ticks = settings.mine_ticks if pilot.pays is Thing.MINE else FULL_LOAD
            if step := (yield from pilot.find_fix(self.home)):
                yield from pilot.hold(step, ticks)
            else:
                yield guard(pilot.tick)
        while not self.hearts and pilot.misses <= settings.carrier_misses:
            step = yield from pilot.find_fix(self.home, self.assembler)
            while step and pilot.tick - pilot.paid <= ASSEMBLER_COOLDOWN + 1:
                self.hearts += pilot.tick == pilot.paid
                yield step if pilot.tick - pilot.paid >= ASSEMBLER_COOLDOWN - 1 else guard(pilot.tick)
