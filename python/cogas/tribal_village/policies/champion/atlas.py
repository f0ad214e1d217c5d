"""What follows from the seed alone."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product

from cogas._core.tribal_village import Mirror
from cogas._core.tribal_village_queries import DistanceField, Scenario
from cogas.tribal_village.rules import Thing

Cell = tuple[int, int]
OFFSETS = (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)  # By direction.


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def next_cell(cell: Cell, direction: int) -> Cell:
    dx, dy = OFFSETS[direction]
    return cell[0] + dx, cell[1] + dy


def heading(cell: Cell, neighbour: Cell) -> int:
    return OFFSETS.index((neighbour[0] - cell[0], neighbour[1] - cell[1]))


class Atlas:
    """The fixed places of one map. Looms and forges are in team order; a nest is where a spawner stood at first."""

    def __init__(self, seed: int, teams: int, max_ticks: int) -> None:
        self.teams, self.max_ticks = teams, max_ticks
        self._stock_game = Mirror(seed, teams, max_ticks)
        self._stock_game.run_stock()
        self.start = start = self.scenario(taped=[])  # It is never played.
        self.field_to = cache(partial(DistanceField, start))
        self.looms = list(map(self.field_to, start.buildings(Thing.LOOM)))
        self.forges = list(map(self.field_to, start.buildings(Thing.FORGE)))
        self.nests = nests = list(map(self.field_to, start.spawners()))
        self.nest_of = cache(lambda cell: min(nests, key=lambda nest: nest.steps(cell)))
        self.battery_round = cache(partial(_battery_round, start, self.field_to))

    def scenario(self, taped: list[int]) -> Scenario:
        """A new world at tick 0, in which these teams play as the bundled player does."""
        return Scenario(self._stock_game, taped)

    def nearest(self, building: Thing, cell: Cell) -> Cell:
        return min(self.start.buildings(building), key=partial(distance, cell))


def _battery_round(start: Scenario, field_to: Callable[[Cell], DistanceField], team: int) -> list[DistanceField]:
    """The mine and the converter that make the shortest round with this team's assembler, and that assembler."""
    home = field_to(start.buildings(Thing.ASSEMBLER)[team])
    pairs = product(start.buildings(Thing.MINE), start.buildings(Thing.CONVERTER))
    mine, converter = min(pairs, key=lambda pair: sum(map(home.steps, pair)) + distance(*pair))
    return [field_to(mine), field_to(converter), home]
