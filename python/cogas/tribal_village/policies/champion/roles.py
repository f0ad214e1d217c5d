"""What one villager does in each role. The council hands the roles out."""

from cogas._core.tribal_village_champion import Beacon, Chart, Scenario, Tactics, Villager, Walker
from cogas.tribal_village.codes import WAIT, Direction, Terrain, Verb, action
from cogas.tribal_village.policies.champion.atlas import Atlas, Cell, distance
from cogas.tribal_village.policies.champion.settings import Settings

FULL_LOAD = 5
HARVEST = 2
WEAVE_TICKS = 15  # A loom's cooldown.


class Role:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.walker = Walker(
            settings.tumor_toll, settings.beside_tumor_toll, settings.villager_toll, settings.doubt_toll
        )


class Keeper(Role):
    """Keeps one loom busy: fetches wheat, weaves and plants. A loom has up to two, who take turns."""

    def __init__(self, settings: Settings, loom: Beacon, *, second: bool) -> None:
        super().__init__(settings)
        self.loom = loom
        self.second = second
        self.fetching = False

    def act(self, chart: Chart, me: Villager, wait: int, *, may_plant: bool = True) -> int:
        """`wait` is the number of ticks that will pass before its next turn at the loom."""
        cell = me.cell
        step = self._fetch(chart, me, wait)
        if me.lantern:
            if step is None:
                step = self.walker.plant(chart, cell, self.loom)
                return WAIT if step is None or (step // 8 == Verb.PLANT and not may_plant) else step
            if may_plant and self.loom.steps(cell) >= self.settings.roadside:
                plot = chart.plot_beside(cell, self.loom.cell)
                return step if plot is None else action(Verb.PLANT, plot)
        if step is None:
            step = self._weed(chart, cell, wait) or self.walker.use(chart, cell, self.loom) or WAIT
            if wait >= WEAVE_TICKS and step // 8 == Verb.USE:
                return WAIT
        return step

    def _fetch(self, chart: Chart, me: Villager, wait: int) -> int | None:
        """Goes for wheat when it must, and tops up when that costs the loom no time."""
        wheat = me.wheat
        self.fetching = not wheat or (self.fetching and wheat < FULL_LOAD)
        if self.fetching and wheat <= FULL_LOAD - HARVEST:
            return self.walker.gather(chart, me.cell, Terrain.WHEAT, self.loom)
        if self.fetching:
            step = self.walker.gather(chart, me.cell, Terrain.WHEAT, self.loom, self.loom.steps(me.cell) + HARVEST)
            self.fetching = step is not None
            return step
        if wheat <= FULL_LOAD - HARVEST and wait > HARVEST:
            return self.walker.gather(chart, me.cell, Terrain.WHEAT, self.loom, wait - me.lantern)
        return None

    def _weed(self, chart: Chart, cell: Cell, wait: int) -> int | None:
        tumor = chart.tumor_near(self.loom.cell, self.settings.weeding)
        if tumor and (wait >= 2 * distance(cell, tumor) or chart.frozen(self.loom.cell)):
            return self.walker.reach(chart, cell, tumor, Verb.ATTACK)
        return None


class Hunter(Role):
    """Takes a spear to one nest, and kills its spawner and every tumor that can still branch."""

    def __init__(self, settings: Settings, atlas: Atlas, nest: Beacon) -> None:
        super().__init__(settings)
        self.atlas = atlas
        self.nest = nest
        self.tactics = Tactics(
            settings.look_ahead,
            settings.kill_worth,
            settings.haste,
            settings.wound_cost,
            settings.death_cost,
            settings.spear_cost,
        )

    def act(self, chart: Chart, me: Villager, scenario: Scenario, slot: int, quarry: list[Cell]) -> int:
        cell = me.cell
        if not me.spear and (step := self._arm(chart, me)):
            return step
        nearest = min(quarry, key=lambda each: distance(cell, each))
        if distance(cell, nearest) <= self.settings.chase_range:
            return scenario.chase(slot, self.tactics)
        if self.nest.steps(cell) > self.nest.steps(nearest) + 2 * self.settings.chase_range:
            return self.walker.use(chart, cell, self.nest) or WAIT
        return self.walker.reach(chart, cell, nearest, Verb.ATTACK) or WAIT

    def _arm(self, chart: Chart, me: Villager) -> int | None:
        cell = me.cell
        forges = map(self.atlas.beacon, self.atlas.forges)
        forge = min(forges, key=lambda each: each.steps(cell) + self.nest.steps(each.cell))
        if forge.steps(cell) + self.nest.steps(forge.cell) - self.nest.steps(cell) > 2 * self.settings.rearm_range:
            return None
        if me.wood:
            return self.walker.use(chart, cell, forge)
        return self.walker.gather(chart, cell, Terrain.TREE, forge)


class Carrier(Role):
    """Makes batteries for the own assembler, where each pays at once and again as a heart."""

    def __init__(self, settings: Settings, atlas: Atlas, team: int) -> None:
        super().__init__(settings)
        self.home = home = atlas.beacon(atlas.homes[team])
        rounds = ((mine, converter) for mine in atlas.mines for converter in atlas.converters)
        self.mine, self.converter = map(
            atlas.beacon, min(rounds, key=lambda pair: sum(map(home.steps, pair)) + distance(*pair))
        )
        self.goal = self.mine

    def act(self, chart: Chart, me: Villager) -> int:
        if me.ore == FULL_LOAD:
            self.goal = self.converter
        elif not me.ore:
            self.goal = self.home if me.battery else self.mine
        return self.walker.use(chart, me.cell, self.goal) or WAIT


def guard(tick: int) -> int:
    """Strikes north, south, west and east in turn, which are the only cells from which a tumor wounds."""
    return action(Verb.ATTACK, Direction(tick % 4))
