"""A blind keeper's wheat and water: its trips for them, and the bed beside the loom where one becomes the other."""

from cogas._core.tribal_village_queries import DistanceField
from cogas.tribal_village.actions import Direction, Verb, action, argument_of
from cogas.tribal_village.rules import FULL_LOAD, HARVEST, LOOM_COOLDOWN, Terrain

from .atlas import Cell, distance, next_cell
from .load import Load
from .reckoning import LIKELY, SIDES, Errand, Pilot

DIAGONALS = Direction.NW, Direction.NE, Direction.SW, Direction.SE
Supply = tuple[Cell, int]  # A cell to harvest or draw from, and the steps of the way to the loom by it.


class Supplies:
    def __init__(self, pilot: Pilot, loom: DistanceField) -> None:
        self.pilot, self.settings, self.loom = pilot, pilot.settings, loom
        self.belief, self.chart = pilot.belief, pilot.chart
        me = self.belief.planned()
        self.wheat, self.water = Load(me.wheat), me.water
        self.wheat.change(-FULL_LOAD, (1 - pilot.sureness()) * LIKELY)  # Off its cell, it may have missed the patch.
        self.field: Cell | None = None  # Where it last harvested.
        self.bed: Cell | None = None  # Where it has left a seed in the ground.

    def lose(self) -> None:
        self.wheat, self.water, self.bed = Load(), 0, None

    def stock(self) -> float:
        return self.wheat.mean() + self.water

    def fetch(self) -> Errand:
        """One trip. Water doubles a load and never freezes, but it is further away and needs a seed."""
        settings, cell = self.settings, self.belief.cell
        self.field, origin, wheat = None, cell, self._supply(Terrain.WHEAT, cell)
        water = self._supply(Terrain.WATER, cell) if self.water < FULL_LOAD else None
        if water and wheat and not self._prefers(water, wheat):
            water = None
        if water and self.pilot.in_yard(self.loom):  # The wheat is then best taken on the road to the river.
            origin, wheat = water[0], self._supply(Terrain.WHEAT, water[0])
        if wheat:
            worth = (FULL_LOAD - self.wheat.mean()) * (1 - self.chart.frost(wheat[0])) * settings.wheat_worth
            if not water or self._lacks_seed() or wheat[1] - self.loom.steps(origin) <= worth:
                yield from self._harvest(wheat[0])
        if water:
            yield from self._fetch_water()
        for _ in range(settings.spare_fields):
            if not self._lacks_seed():
                break
            self.shun_field()
            if wheat := self._supply(Terrain.WHEAT, self.belief.cell):
                yield from self._harvest(wheat[0])

    def shun_field(self) -> None:
        """Wheat that is frozen is so for some way round."""
        if self.field:
            self.chart.forget_wheat(self.field, self.settings.barren_range)

    def spare_seed(self) -> Errand:
        """If the first weave might take its only seed, it makes another first."""
        if self.water and self.wheat.holds(2) < self.settings.sure_of_pair:
            self.pilot.label = "tend"
            yield from self.pilot.walk_to(self.loom.cell)
            if (side := self.chart.bed_beside(self.belief.cell, self.loom.cell)) is not None:
                yield from self._grow(side, self.settings.sprout_odds)

    def tend(self) -> Errand:
        """Harvests the bed, waters it and sows it again. With a seed there, it may weave until the loom refuses."""
        cell, wheat = self.belief.cell, self.wheat
        for _ in range(2):
            side = self.chart.bed_beside(cell, self.loom.cell)
            if not self.water or side is None or (not self.bed and wheat.holds(1) < LIKELY):
                return
            if self.bed and self.bed != next_cell(cell, side):
                yield from self.reap()
                return
            wheat.change(HARVEST if self.bed else 0, self.settings.sprout_odds)
            wheat.change(-1)
            self.pilot.label, self.bed, self.water = "tend", next_cell(cell, side), self.water - 1
            yield from (action(verb, side) for verb in (Verb.USE, Verb.USE, Verb.SOW))
            if wheat.holds(1) >= self.settings.sure_of_next:
                return

    def reap(self) -> Errand:
        if bed := self.bed:
            self.pilot.label, self.bed = "tend", None
            step = yield from self.pilot.walk_to(bed)
            self.wheat.change(HARVEST, self.settings.sprout_odds * self.pilot.sureness())
            yield step

    def _lacks_seed(self) -> bool:
        return self.wheat.holds(1) < self.settings.sure_of_seed

    def _supply(self, terrain: Terrain, origin: Cell) -> Supply | None:
        settings = self.settings
        costs = (0.0, settings.bank_cost) if terrain is Terrain.WATER else (settings.edge_cost, settings.frost_cost)
        return self.chart.supply(terrain, origin, self.loom, *costs, settings.trespass_cost)

    def _prefers(self, water: Supply, wheat: Supply) -> bool:
        """Whether that trip gives more lanterns a step than one for wheat alone, where frost costs the seed too."""
        settings, cell = self.settings, self.belief.cell
        thawed, direct = 1 - self.chart.frost(wheat[0]), self.loom.steps(cell)
        alone = (FULL_LOAD - 1) * thawed**2 / (max(0, wheat[1] - direct) + settings.trip_steps)
        both = (FULL_LOAD + (FULL_LOAD - HARVEST) * thawed) / (max(water[1], wheat[1], direct) - direct + LOOM_COOLDOWN)
        return both * settings.water_liking >= alone

    def _harvest(self, target: Cell) -> Errand:
        """Takes cells of one patch until it is likely to be full. Frost, or being off its cell, spoils them all."""
        pilot, settings, before = self.pilot, self.settings, self.wheat.chances
        pilot.label, found = "fetch wheat", 0.0
        for _ in range(FULL_LOAD):
            step = yield from pilot.walk_to(target)
            yield step
            there = self.belief.chance_facing(Terrain.WHEAT, argument_of(step)) if step else 0
            found = max(found, there)
            self.wheat.change(HARVEST, there / (found or 1) * (1 - settings.reaped_odds))
            self.chart.forget_wheat(target, 0)
            wanted = self.wheat.holds(FULL_LOAD) < settings.sure_of_load
            supply = self._supply(Terrain.WHEAT, self.belief.cell) if wanted else None
            if not supply or distance(supply[0], target) > settings.patch_range:
                break
            target = supply[0]
        self.wheat.mix(before, 1 - found * (1 - self.chart.frost(target)) * (1 - settings.barren_odds))
        self.field = target

    def _fetch_water(self) -> Errand:
        """Walks into the river until it is sure to be at the bank, and fills its hands with wheat there too."""
        settings, belief, wheat = self.settings, self.belief, self.wheat
        self.pilot.label = "fetch water"
        supply = self._supply(Terrain.WATER, belief.cell)
        if not (supply and (yield from self.pilot.walk_to(supply[0]))):
            return

        def wet(way: Direction) -> float:
            return belief.chance_facing(Terrain.WATER, way)

        def bare(way: Direction) -> float:
            return belief.chance_facing(Terrain.EMPTY, way)

        for _ in range(settings.nudges):
            if max(map(wet, Direction)) >= settings.sure_of_bank:
                break
            yield action(Verb.MOVE, max(DIAGONALS, key=wet))
        draw = action(Verb.USE, max(Direction, key=wet))
        yield from self._draw(draw)
        side, before = max(SIDES, key=bare), wheat.chances
        if (works := bare(side) * (1 - self.chart.frost(belief.cell))) >= settings.bank_bed_from:
            while self.water > 1 and wheat.holds(1) - wheat.holds(FULL_LOAD) > LIKELY:
                yield from self._grow(side, 1)
            wheat.mix(before, 1 - works)
            yield from self._draw(draw)

    def _draw(self, draw: int) -> Errand:
        while self.water < FULL_LOAD:
            step = self.pilot.guarded(draw)
            self.water += step == draw
            yield step

    def _grow(self, side: int, chance: float) -> Errand:
        """Waters, sows and harvests, which turns one water into one wheat if it has a seed."""
        self.water -= 1
        self.wheat.change(1, chance, least=1)
        yield from (action(verb, side) for verb in (Verb.USE, Verb.SOW, Verb.USE))
