"""Where a blind villager is: its particle filter, and two ways to make sure of its cell."""

from collections.abc import Sequence

from cogas._core.tribal_village_queries import Chart, DistanceField, ParticleFilter, Priors, Scenario, Walker
from cogas.tribal_village.actions import Verb, action, verb_of
from cogas.tribal_village.rules import TEAM_SIZE, Thing

from .atlas import Atlas, Cell, distance
from .roles import new_walker
from .settings import MAX_SCATTER, Settings

FIRST_BLOW = action(Verb.ATTACK)


def guard(tick: int) -> int:
    """Strikes north, south, west and east in turn, which are the only cells from which a tumor wounds."""
    return FIRST_BLOW + tick % 4


def blind_walker(settings: Settings, **tolls: int) -> Walker:
    caution = {"strike_ahead": settings.strike_ahead, "strike_beside": settings.strike_beside}
    return new_walker(settings, settings.blind_turn_toll, risk=settings.risk_toll, **caution, **tolls)


def new_filter(
    settings: Settings, atlas: Atlas, plan: Scenario, slot: int, known: int, tick: int, suspicion: float
) -> ParticleFilter:
    """For a seat that followed `plan` up to `tick`, and whose last proof of its cell was on tick `known`."""
    chart = Chart(atlas.start, settings.yard, settings.garden, settings.loom_colour)
    chart.expect_tumors([nest.cell for nest in atlas.nests], settings.tumor_rate, settings.tumor_spread)
    chart.suspicion = suspicion
    priors = Priors(
        late=settings.late_odds,
        blocked=settings.blocked_odds,
        jostled=settings.jostled_odds,
        still_blocked=settings.still_blocked_odds,
        charted=settings.charted_odds,
        loose=settings.loose_odds,
        plot_taken=settings.plot_taken_odds,
        reaped=settings.reaped_odds,
        unreaped=settings.unreaped_odds,
        sprouts=settings.sprout_odds,
        miscounted=settings.miscount_odds,
        still_busy=settings.still_busy_odds,
        unusable=settings.unusable_odds,
        on_plan=settings.plan_odds,
        frost=settings.frost,
        loyalty=settings.loyalty,
        village_radius=settings.village_radius,
        test_ticks=settings.test_ticks,
        particles=settings.particles,
    )
    belief = ParticleFilter(plan, slot, known, tick, chart, priors)
    belief.scatter(1 - (1 - settings.drift_odds) ** (tick - known), settings.astray_range)
    belief.chart.forget_villagers(slot // TEAM_SIZE, settings.rival_stays_odds)
    return belief


class Corner:
    """A walk into a corner ends on one cell wherever it started, and so brings the particles together."""

    def __init__(self, settings: Settings, belief: ParticleFilter, walker: Walker) -> None:
        self.settings, self.belief, self.walker = settings, belief, walker
        self.steps: list[int] = []  # The directions that are left, the next one last.

    def start(self, then: DistanceField) -> bool:
        """Whether there is a walk that shortens the search for `then`."""
        settings = self.settings
        costs = settings.wrong_try_cost, settings.corner_tumor_cost, settings.corner_steps
        self.steps = self.steps or self.belief.corner(then, *costs)[::-1]
        return bool(self.steps)

    def act(self) -> int:
        step = self.walker.step(self.belief.chart, self.belief.cell, self.steps[-1])
        if verb_of(step) == Verb.MOVE:
            self.steps.pop()
        return step


class Fix:
    """A mine, a converter or an assembler pays for a use, and so proves a cell. Nobody competes for them.

    Only the first ore and the first battery are paid for, so the three must be visited in that order.
    """

    def __init__(self, settings: Settings, atlas: Atlas, belief: ParticleFilter) -> None:
        self.settings, self.atlas, self.belief = settings, atlas, belief
        self.walker = blind_walker(settings)
        me = belief.planned()
        self.kind = Thing.ASSEMBLER if me.battery else Thing.CONVERTER if me.ore else Thing.MINE
        self.goal: Cell | None = None  # The building that it is searching for,
        self.until = self.tries = 0  # when it will give that up, and how often it has failed there.
        self.misses = 0  # The searches, for a loom too, that it has given up since a reward last proved its cell.
        self.shunned: set[Cell] = set()  # They may be frozen.

    def start(self, tick: int, then: DistanceField, choices: Sequence[Cell] = ()) -> None:
        """Picks a building that is near, on the way to `then`, and likely to work."""
        cell, settings = self.belief.cell, self.settings

        def cost(building: Cell) -> float:
            frost = 1 if building in self.shunned else settings.frost * self.belief.chart.tumor_density(building)
            crowded = any(loom.steps(building) <= settings.village_radius for loom in self.atlas.looms)
            trouble = settings.frozen_fix_cost * frost + settings.crowded_fix_cost * crowded
            return 2 * distance(cell, building) + then.steps(building) + trouble

        if choices := choices or self.atlas.start.buildings(self.kind):
            self.goal = self.belief.aim = min(choices, key=cost)
            self.until = tick + 2 * self.atlas.field_to(self.goal).steps(cell) + settings.fix_ticks
            self.tries = 0

    def act(self) -> int | None:
        return self.goal and self.walker.reach(self.belief.chart, self.belief.cell, self.goal, Verb.USE)

    def succeed(self) -> None:
        self.kind = {Thing.MINE: Thing.CONVERTER, Thing.CONVERTER: Thing.ASSEMBLER}.get(self.kind, Thing.MINE)
        self.stop()
        self.misses = 0

    def fail(self, tick: int, sent: int) -> None:
        """Takes in a tick of the search that brought no reward. It may give the search up."""
        settings, tried = self.settings, verb_of(sent) == Verb.USE
        self.tries += tried
        if self.goal and (tick >= self.until or (tried and self.belief.untried() < settings.fix_until_untried)):
            self.shunned.add(self.goal)
            self.widen()
        elif tried and self.tries % settings.rescatter_every == 0:
            self.belief.scatter(settings.rescatter_odds, settings.astray_range)

    def widen(self) -> None:
        """The building is frozen, or the villager is where no particle has it. Each time, it looks further afield."""
        settings = self.settings
        self.misses += 1
        self.belief.undo_failures(only_recent=False)
        self.belief.doubt_wheat(settings.astray_odds)
        self.stop()
        self.belief.scatter(settings.astray_odds, min(settings.astray_range * self.misses, MAX_SCATTER))

    def stop(self) -> None:
        self.goal = self.belief.aim = None

    def respawn(self) -> None:
        self.belief.respawn()
        self.stop()
        self.kind, self.misses = Thing.MINE, 0
