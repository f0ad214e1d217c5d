"""How a blind villager gets about: it walks by its particle filter, searches for buildings and makes sure of its cell.

An errand is a generator. It yields one action for each tick, and may return what came of it.
"""

from collections.abc import Generator, Iterator

from cogas._core.tribal_village_queries import Chart, DistanceField, ParticleFilter, Priors, Scenario, Walker
from cogas.tribal_village.actions import WAIT, Direction, Verb, action, verb_of
from cogas.tribal_village.rules import TEAM_SIZE, Thing

from .atlas import Atlas, Cell, distance
from .rewards import Outcome
from .roles import new_walker
from .settings import MAX_SCATTER, Settings

Errand = Iterator[int]
Search = Generator[int, None, bool]  # Whether the building paid.

LIKELY = 0.5
MAX_TOLL = 100
MOVE, USE = int(Verb.MOVE), int(Verb.USE)
SIDES = Direction.N, Direction.S, Direction.W, Direction.E
SWEEP = [action(Verb.ATTACK, side) for side in SIDES]
PAYS_NEXT = {Thing.MINE: Thing.CONVERTER, Thing.CONVERTER: Thing.ASSEMBLER, Thing.ASSEMBLER: Thing.MINE}


def guard(tick: int) -> int:
    """Strikes north, south, west and east in turn, which are the only cells from which a tumor wounds."""
    return SWEEP[tick % 4]


def new_filter(
    settings: Settings, atlas: Atlas, plan: Scenario, slot: int, known: int, tick: int, suspicion: float
) -> ParticleFilter:
    """For a seat that followed `plan` up to `tick`, and whose last proof of its cell was on tick `known`."""
    chart = Chart(atlas.start, settings.yard, settings.garden, settings.loom_colour)
    chart.expect_tumors([nest.cell for nest in atlas.nests], settings.tumor_rate, settings.tumor_spread, settings.frost)
    chart.suspicion = suspicion
    priors = Priors(
        late=settings.late_odds,
        blocked=settings.blocked_odds,
        jostled=settings.jostled_odds,
        still_blocked=settings.still_blocked_odds,
        charted=settings.charted_odds,
        loose=settings.loose_odds,
        plot_taken=settings.plot_taken_odds,
        still_busy=settings.still_busy_odds,
        busy_again=settings.busy_again_odds,
        on_plan=settings.plan_odds,
        loyalty=settings.loyalty,
        village_radius=settings.village_radius,
        test_ticks=settings.test_ticks,
        particles=settings.particles,
    )
    belief = ParticleFilter(plan, slot, known, tick, chart, priors)
    belief.scatter(1 - (1 - settings.drift_odds) ** (tick - known), settings.astray_range, 1)
    belief.chart.forget_villagers(slot // TEAM_SIZE, settings.rival_stays_odds)
    if suspicion > LIKELY:
        belief.chart.forget_tumors()
    return belief


def _blind_walker(settings: Settings, care: float) -> Walker:
    caution = {"unseen_ahead": care * settings.unseen_ahead_cost, "unseen_beside": care * settings.unseen_beside_cost}
    tolls = {"off_lane": settings.off_lane_toll, "risk": min(MAX_TOLL, round(settings.risk_toll * care**0.5))}
    return new_walker(settings, settings.blind_turn_toll, **tolls, **caution)


class Pilot:
    """Steers one blind villager, whatever its role."""

    def __init__(self, settings: Settings, atlas: Atlas, belief: ParticleFilter, tick: int) -> None:
        self.settings, self.atlas, self.belief, self.chart = settings, atlas, belief, belief.chart
        self.walker = self.usual_walker = _blind_walker(settings, care=1)
        self.tick, self.label = tick, ""
        self.steps = 0  # Its moves so far.
        self.paid = -1  # The last tick on which a building paid it, and so proved its cell.
        self.busy = 1.0  # That the use which it has just sent would fail from the right cell.
        self.misses = 0  # The searches that it has given up since a building paid.
        self.shunned: set[Cell] = set()  # Buildings that may be frozen.
        me = belief.planned()
        # Only the first ore and the first battery are paid for, so the three must be visited in order.
        self.pays = Thing.ASSEMBLER if me.battery else Thing.CONVERTER if me.ore else Thing.MINE

    def update(self, tick: int, sent: int, outcome: Outcome) -> None:
        self.belief.update(sent, outcome, self.busy)
        self.tick, self.busy = tick, 1.0
        self.steps += verb_of(sent) == MOVE
        if outcome is Outcome.WOVE or outcome is Outcome.USED:
            self.paid, self.misses = tick, 0
        if outcome is Outcome.WOVE:
            self.walker = self.usual_walker

    def respawn(self, tick: int) -> None:
        """At home, and with nothing in hand. It has died, so there are tumors, and it has far to go."""
        self.belief.respawn()
        self.chart.suspicion = 1
        self.walker = _blind_walker(self.settings, self.settings.reborn_care)
        self.tick, self.pays, self.misses = tick, Thing.MINE, 0

    def sureness(self) -> float:
        return self.belief.chance_at(self.belief.cell)

    def in_yard(self, loom: DistanceField) -> bool:
        return loom.steps(self.belief.cell) <= self.settings.yard

    def walk_to(self, target: Cell) -> Generator[int, None, int]:
        """Returns the use of the target that it may now make, or WAIT if there is no way there."""
        while (step := self.walker.reach(self.chart, self.belief.cell, target, Verb.USE)) and verb_of(step) != USE:
            yield step
        return step or WAIT

    def guarded(self, step: int) -> int:
        """This action, unless it should first strike at what may wound it where it stands."""
        return self.walker.guard(self.chart, self.belief.cell) or step

    def hold(self, step: int, ticks: int) -> Errand:
        for _ in range(ticks):
            yield self.guarded(step)

    def has_failed(self, unusable: float) -> bool:
        """Whether a search's failures are better explained by the building, which is unusable with this chance."""
        untried = self.belief.untried()
        return untried < LIKELY and (1 - unusable) * untried < self.settings.search_until * unusable

    def widen(self, share: float = 1) -> None:
        """After a search that has failed, it may be where no particle has it. Each time, it looks further afield."""
        settings = self.settings
        self.misses += 1
        radius = min(settings.astray_range * self.misses, MAX_SCATTER)
        self.belief.scatter(settings.astray_odds * share, radius, settings.off_colour_odds if self.misses == 1 else 1)

    def make_sure(self, then: DistanceField, chance: float) -> Errand:
        """Does nothing if it is this sure of its cell."""
        if self.sureness() < chance:
            yield from self.find_corner(then)
        if self.sureness() < chance:
            yield from self.find_fix(then)

    def find_corner(self, then: DistanceField) -> Errand:
        """A walk into a corner ends on one cell wherever it started, and so brings the particles together."""
        settings, self.label = self.settings, "find a corner"
        for way in self.belief.corner(then, settings.wrong_try_cost, settings.corner_tumor_cost, settings.corner_steps):
            while verb_of(step := self.walker.step(self.chart, self.belief.cell, way)) != MOVE:
                yield step
            yield step

    def find_fix(self, then: DistanceField, building: Cell | None = None) -> Generator[int, None, int]:
        """A mine, a converter or an assembler pays for a use, and nobody competes for it. Returns the use that paid."""
        settings, belief, self.label = self.settings, self.belief, "find a fix"
        if not (building := building or self._choose_fix(then)):
            return WAIT
        field, began, step = self.atlas.field_to(building), self.tick, WAIT
        unusable = max(settings.unusable_odds, self.chart.frost(building))
        until = began + 2 * field.steps(belief.cell) + settings.fix_ticks
        belief.begin_search(building)
        while self.paid <= began and self.tick < until and not self.has_failed(unusable):
            step = self.walker.use(self.chart, belief.cell, field) or guard(self.tick)
            if verb_of(step) == USE:
                step = self.guarded(step)
                self.busy = settings.unusable_odds if verb_of(step) == USE else 1.0
            yield step
        belief.end_search(unusable)
        if self.paid > began:
            self.pays = PAYS_NEXT[self.pays]
            return step
        self.shunned.add(building)
        self.widen(1 - unusable)
        return WAIT

    def _choose_fix(self, then: DistanceField) -> Cell | None:
        """A building that is near, on the way to `then`, and likely to work."""
        cell, settings = self.belief.cell, self.settings

        def cost(building: Cell) -> float:
            frost = 1 if building in self.shunned else self.chart.frost(building)
            crowded = any(loom.steps(building) <= settings.village_radius for loom in self.atlas.looms)
            trouble = settings.frozen_fix_cost * frost + settings.crowded_fix_cost * crowded
            return distance(cell, building) + then.steps(building) + trouble

        return min(self.atlas.start.buildings(self.pays), key=cost, default=None)
