"""What one villager does in each role. The planner hands the roles out.

A step that returns None has nothing to do just now, so a chain of `or` is a list of priorities.
"""

from itertools import compress
from typing import Any

from cogas._core.tribal_village_queries import Chart, Chase, DistanceField, Scenario, Villager, Walker
from cogas.tribal_village.actions import WAIT, Verb, action, argument_of, verb_of
from cogas.tribal_village.rules import FULL_LOAD, HARVEST, LOOM_COOLDOWN, Terrain

from .atlas import Atlas, Cell, distance
from .settings import Settings

TENDING_TICKS = 3  # To water, sow and harvest.


def new_walker(settings: Settings, turn: int, **more: Any) -> Walker:
    tolls = settings.tumor_toll, settings.beside_tumor_toll, settings.shore_toll, settings.villager_toll
    return Walker(*tolls, settings.doubt_toll, turn=turn, **more)


class Role:
    label = ""  # What it is doing, for its notes.

    def __init__(self, settings: Settings, turn_toll: int | None = None) -> None:
        self.settings = settings
        self.walker = new_walker(settings, settings.turn_toll if turn_toll is None else turn_toll)


class Carrier(Role):
    """Makes batteries for one assembler. Each pays at once, and at home again as a heart."""

    label = "carrier"

    def __init__(self, settings: Settings, atlas: Atlas, team: int) -> None:
        super().__init__(settings)
        self.mine, self.converter, self.assembler = atlas.battery_round(team)
        self.goal = self.mine

    def act(self, chart: Chart, me: Villager) -> int:
        if me.ore == FULL_LOAD:
            self.goal = self.converter
        elif not me.ore:
            self.goal = self.assembler if me.battery else self.mine
        return self.walker.use(chart, me.cell, self.goal) or WAIT

    def has_delivered(self, me: Villager) -> bool:
        return not me.ore and not me.battery and self.assembler.steps(me.cell) == 1

    def act_in_spare_time(self, chart: Chart, me: Villager, loom: DistanceField, ticks: int) -> int | None:
        """Does what it can of the round and still be at the loom within `ticks`."""
        cell = me.cell
        wanted = me.ore < FULL_LOAD, me.ore and me.battery < FULL_LOAD, me.battery
        spare, goal, nearest = ticks - self.settings.spare_margin, None, ticks + 1
        for each in compress((self.mine, self.converter, self.assembler), wanted):
            if (steps := each.steps(cell)) < nearest and steps + loom.steps(each.cell) <= spare:
                goal, nearest = each, steps
        return None if goal is None or chart.frozen(goal.cell) else self.walker.use(chart, cell, goal)


class Keeper(Role):
    """Keeps one loom busy: fetches wheat, weaves and plants. A loom has up to two, who take turns."""

    label = "keeper"

    def __init__(self, settings: Settings, loom: DistanceField, *, second: bool, sideline: Carrier) -> None:
        super().__init__(settings)
        self.loom, self.loom_cell = loom, loom.cell
        self.second = second
        self.sideline = sideline  # What it does while its mate has the loom.
        self.mate: int | None = None  # The seat of the loom's other keeper.
        self.fetching = self.drawing = self.sowing = self.arriving = False
        self.stays = False  # Whether it makes no batteries, as a long walk without a reward could go far astray.

    def act(self, chart: Chart, me: Villager, wait: int) -> int:
        """`wait` is the number of ticks that will pass before its next turn at the loom."""
        step = self.fetch_wheat(chart, me) or self.fetch_water(chart, me) or self.top_up(chart, me, wait)
        if me.lantern:
            return self.plant(chart, me.cell, step)
        return step or self.weed(chart, me.cell, wait) or self.carry(chart, me, wait) or self.weave(chart, me, wait)

    def fetch_wheat(self, chart: Chart, me: Villager) -> int | None:
        self.fetching = self.fetching or not me.wheat
        if not self.fetching:
            return None
        if me.wheat <= FULL_LOAD - HARVEST:
            return self.walker.gather(chart, me.cell, Terrain.WHEAT, self.loom)
        step = self._on_the_way(chart, me.cell, Terrain.WHEAT, HARVEST) if me.wheat < FULL_LOAD else None
        if step is None:
            self.fetching = False
            self.drawing = self.wants_water(chart)
        return step

    def wants_water(self, chart: Chart) -> bool:
        """Water doubles a load, which pays when the wheat is far."""
        settings = self.settings
        far = settings.water_alone_from if self.mate is None else settings.water_paired_from
        return chart.steps_to(Terrain.WHEAT, self.loom) >= far

    def fetch_water(self, chart: Chart, me: Villager) -> int | None:
        if not self.drawing:
            return None
        detour = self.settings.water_detour
        step = self._on_the_way(chart, me.cell, Terrain.WATER, detour) if me.water < FULL_LOAD else None
        self.drawing = step is not None
        return step

    def _on_the_way(self, chart: Chart, cell: Cell, terrain: Terrain, detour: int) -> int | None:
        return self.walker.gather(chart, cell, terrain, self.loom, self.loom.steps(cell) + detour)

    def top_up(self, chart: Chart, me: Villager, wait: int) -> int | None:
        """Takes any wheat that costs the loom no time."""
        if me.wheat > FULL_LOAD - HARVEST:
            return None
        return self.walker.gather(chart, me.cell, Terrain.WHEAT, self.loom, wait - me.lantern)

    def plant(self, chart: Chart, cell: Cell, errand: int | None) -> int:
        """Near the loom, or by the road if it is off on an errand."""
        if errand is None:
            return self.walker.plant(chart, cell, self.loom) or WAIT
        if self.loom.steps(cell) >= self.settings.roadside:
            plot = chart.plot_beside(cell, self.loom_cell)
            if plot is not None:
                return action(Verb.PLANT, plot)
        return errand

    def weed(self, chart: Chart, cell: Cell, wait: int) -> int | None:
        tumor = chart.tumor_near(self.loom_cell, self.settings.weeding)
        if tumor and (wait >= 2 * distance(cell, tumor) or chart.frozen(self.loom_cell)):
            return self.walker.reach(chart, cell, tumor, Verb.ATTACK)
        return None

    def carry(self, chart: Chart, me: Villager, wait: int) -> int | None:
        if wait >= LOOM_COOLDOWN and not self.stays:
            return self.sideline.act_in_spare_time(chart, me, self.loom, wait)
        return None

    def weave(self, chart: Chart, me: Villager, wait: int) -> int:
        """It tries the loom on every tick of its turn, so that a late action costs nothing."""
        step = self.walker.use(chart, me.cell, self.loom) or WAIT
        if verb_of(step) != Verb.USE:
            self.arriving = True
            return step
        if self.arriving and wait:  # A step into the loom does nothing, or makes up for one that failed unnoticed.
            self.arriving = False
            return action(Verb.MOVE, argument_of(step))
        return self.tend(chart, me, wait) or (step if wait < LOOM_COOLDOWN else WAIT)

    def tend(self, chart: Chart, me: Villager, wait: int) -> int | None:
        """Waters and sows beside the loom. `top_up` then harvests two for the one that was sown."""
        starts = me.water and wait >= TENDING_TICKS and 1 < me.wheat < FULL_LOAD
        step = chart.tend(me.cell, me.water > 0) if starts or (self.sowing and wait) else None
        self.sowing = step is not None and verb_of(step) != Verb.SOW
        return step


class Hunter(Role):
    """Takes a spear to one nest, and kills its spawner and every tumor that can still branch."""

    label = "hunter"

    def __init__(self, settings: Settings, atlas: Atlas, nest: DistanceField) -> None:
        super().__init__(settings, settings.hunter_turn_toll)
        self.atlas = atlas
        self.nest = nest
        self.chase = Chase(
            settings.look_ahead,
            settings.rethink_every,
            settings.ambushes,
            settings.kill_worth,
            settings.haste,
            settings.wound_cost,
            settings.spear_cost,
            settings.change_cost,
            settings.exposure_cost,
        )

    def act(self, chart: Chart, me: Villager, scenario: Scenario, slot: int, targets: list[Cell]) -> int:
        cell = me.cell
        if not me.spear and (step := self.arm(chart, me)):
            return step
        nearest = min(targets, key=lambda each: distance(cell, each))
        if distance(cell, nearest) <= self.settings.chase_range and (step := self.chase.next(scenario, slot)):
            return step
        self.walker.wary = not me.spear or me.hp <= self.settings.wary_from
        if self.nest.steps(cell) > self.nest.steps(nearest) + 2 * self.settings.chase_range:
            return self.walker.use(chart, cell, self.nest) or WAIT
        return self.walker.reach(chart, cell, nearest, Verb.ATTACK) or WAIT

    def arm(self, chart: Chart, me: Villager) -> int | None:
        """Any village's forge will do. With none near its way, it hunts bare-handed."""
        cell = me.cell
        direct = self.nest.steps(cell)
        detours = {forge: forge.steps(cell) + self.nest.steps(forge.cell) - direct for forge in self.atlas.forges}
        forge = min(detours, key=lambda each: detours[each] + self.settings.forge_haste * each.steps(cell))
        if detours[forge] > self.settings.forge_detour or chart.frozen(forge.cell):
            return None
        if me.wood:
            return self.walker.use(chart, cell, forge)
        return self.walker.gather(chart, cell, Terrain.TREE, forge)
