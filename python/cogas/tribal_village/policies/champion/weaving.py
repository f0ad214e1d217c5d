"""A blind keeper at its loom: it takes turns with a mate that it cannot see, and searches when the loom refuses."""

from cogas.tribal_village.actions import Verb, action, verb_of
from cogas.tribal_village.rules import FULL_LOAD, LOOM_COOLDOWN

from .atlas import distance, heading
from .reckoning import LIKELY, USE, Pilot, Search, guard
from .supplies import Supplies

SURE_ENOUGH = 0.01  # A smaller doubt is not worth a step.


class Weaver:
    def __init__(self, pilot: Pilot, supplies: Supplies) -> None:
        self.pilot, self.settings, self.supplies = pilot, pilot.settings, supplies
        self.belief, self.chart = pilot.belief, pilot.chart
        self.loom, self.loom_cell = supplies.loom, supplies.loom.cell
        self.lantern = bool(self.belief.planned().lantern)
        self.woven = 0  # Since its last trip.
        self.wove = self.mate_planted = pilot.tick - 3 * LOOM_COOLDOWN  # The last such ticks.
        self.tries: list[tuple[int, int]] = []  # Those of this search. Equal ones were made on the same real cell.

    def weave(self) -> Search:
        """Gives up if the loom seems unusable, or if its mate has the loom and its own load is low."""
        settings, pilot, belief, supplies = self.settings, self.pilot, self.belief, self.supplies
        began, searches = pilot.tick, 0
        self._begin()
        while self.wove <= began:
            if self.mate_planted == pilot.tick > began:
                self.tries.clear()
                if self.woven and supplies.stock() < settings.refill_below:
                    belief.end_search(1)
                    return False
                if pilot.in_yard(self.loom) and pilot.sureness() < settings.wait_below:
                    belief.end_search(1)
                    yield from pilot.make_sure(self.loom, settings.wait_below)
                    self._begin()
            if self.tries and (pilot.has_failed(self._unusable()) or len(self.tries) >= settings.search_tries):
                searches += 1
                if not self._widen() or searches >= settings.loom_searches or self.lantern:
                    return False
                self._begin()
            yield self._try()
        belief.end_search(1)
        spilt = len(set(self.tries[:-1]) - set(self.tries[-1:]))  # A try from a wrong cell waters the ground.
        supplies.water = max(0, supplies.water - spilt)
        return True

    def has_woven(self, tick: int) -> None:
        wheat = self.supplies.wheat
        self.wove, self.woven, self.lantern = tick, self.woven + 1, True
        wheat.weigh(0)
        wheat.change(-1)
        wheat.change(-FULL_LOAD, self.settings.miscount_odds)

    def mate_has_planted(self, tick: int) -> None:
        self.mate_planted = tick
        self.belief.undo_failures(self.settings.mate_wait)

    def _begin(self) -> None:
        self.pilot.label = "weave"
        self.tries.clear()
        self.belief.begin_search(self.loom_cell)

    def _unusable(self) -> float:
        """That the loom would refuse it on any cell: for frost, for lack of wheat, or for a lantern still in hand."""
        other = self.settings.held_odds if self.lantern else self.settings.unusable_odds
        return 1 - self.supplies.wheat.holds(1) * (1 - other)

    def _widen(self) -> bool:
        """Ends a search that has failed. Returns whether it still seems to have wheat, and so must be off its cell."""
        settings, wheat = self.settings, self.supplies.wheat
        elsewhere = self.belief.untried() + settings.unusable_odds + (0 if self.woven else settings.astray_odds)
        self.belief.end_search(self._unusable())
        wheat.weigh(1 / elsewhere)
        laden = wheat.holds(1) >= LIKELY
        if not laden:
            self.supplies.shun_field()
        if laden or not self.woven:
            self.pilot.widen()
        return laden

    def _try(self) -> int:
        """It tries on every tick of its turn, so that a late action costs nothing."""
        settings, pilot, cell = self.settings, self.pilot, self.belief.cell
        tick = pilot.tick + 1
        overdue, quiet = tick - self.wove - LOOM_COOLDOWN, tick - self.mate_planted
        telling = overdue >= 0 and quiet >= settings.mate_wait
        if not (telling and distance(cell, self.loom_cell) == 1):  # Only a test is made from its mate's side.
            step = pilot.walker.use(self.chart, cell, self.loom) or guard(tick)
            if verb_of(step) != USE:
                return step
        way = heading(cell, self.loom_cell)
        if overdue < 0 or quiet < settings.yield_ticks:
            return action(Verb.MOVE, way) if self._may_be_short(way) else guard(tick)
        if overdue and (blow := pilot.walker.guard(self.chart, cell)):
            return blow
        if telling:
            idle = min(overdue, quiet) > settings.freeze_ticks
            busy = settings.stolen_odds if self.woven else settings.busy_odds
            pilot.busy = max(busy, self.chart.frost(self.loom_cell) * settings.yard_frost * idle)
            self.tries.append((pilot.steps, way))
        return action(Verb.USE, way)

    def _may_be_short(self, way: int) -> bool:
        """Whether to walk into the loom. That does nothing if it is there, and makes up for a step that failed."""
        behind = self.belief.chance_behind(way)
        return behind >= self.settings.short_share * (1 - self.pilot.sureness() + SURE_ENOUGH)
