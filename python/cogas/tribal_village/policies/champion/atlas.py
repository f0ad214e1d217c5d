"""What follows from the seed alone."""

from functools import cache, partial
from itertools import product

from cogas._core.tribal_village import Mirror
from cogas._core.tribal_village_queries import Beacon, Scenario
from cogas.tribal_village.rules import Thing

Cell = tuple[int, int]


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


class Atlas:
    """The fixed places of one map. Looms and forges are in team order; a nest is where a spawner stood at first."""

    def __init__(self, seed: int, teams: int, max_ticks: int) -> None:
        self.teams = teams
        self._stock_game = Mirror(seed, teams, max_ticks)
        self._stock_game.run_stock()
        start = self.scenario(taped=[])
        self._beacon = cache(partial(Beacon, start))
        self.looms = list(map(self._beacon, start.buildings(Thing.LOOM)))
        self.forges = list(map(self._beacon, start.buildings(Thing.FORGE)))
        self.nests = list(map(self._beacon, start.spawners()))
        self._assemblers = start.buildings(Thing.ASSEMBLER)
        self._supplies = list(product(start.buildings(Thing.MINE), start.buildings(Thing.CONVERTER)))
        self.battery_round = cache(self._battery_round)
        self.nest_of = cache(self._nest_of)

    def scenario(self, taped: list[int]) -> Scenario:
        """A new world at tick 0, in which these teams play as the bundled player does."""
        return Scenario(self._stock_game, taped)

    def _nest_of(self, cell: Cell) -> Beacon:
        return min(self.nests, key=lambda nest: nest.steps(cell))

    def _battery_round(self, team: int) -> tuple[Beacon, Beacon, Beacon]:
        """The mine and the converter that make the shortest round with this team's assembler, and that assembler."""
        home = self._beacon(self._assemblers[team])
        mine, converter = min(self._supplies, key=lambda pair: sum(map(home.steps, pair)) + distance(*pair))
        return self._beacon(mine), self._beacon(converter), home
