"""What follows from the seed alone."""

from functools import cache

from cogas._core.tribal_village import Mirror
from cogas._core.tribal_village_champion import Beacon, Scenario
from cogas.tribal_village.codes import Thing

Cell = tuple[int, int]


def distance(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


class Atlas:
    """The fixed places of one map. The lists of house buildings are in team order."""

    def __init__(self, seed: int, teams: int, max_ticks: int) -> None:
        self.teams = teams
        self._stock_game = Mirror(seed, teams, max_ticks)
        self._stock_game.run_stock()
        start = self.scenario(taped=[])
        self.beacon = cache(lambda cell: Beacon(start, cell))
        self.looms = [self.beacon(cell) for cell in start.buildings(Thing.LOOM)]
        self.nests = [self.beacon(cell) for cell in start.spawners()]
        self.homes = start.buildings(Thing.ASSEMBLER)
        self.forges = start.buildings(Thing.FORGE)
        self.mines = start.buildings(Thing.MINE)
        self.converters = start.buildings(Thing.CONVERTER)

    def scenario(self, taped: list[int]) -> Scenario:
        """A new world at tick 0, in which these teams play as the bundled player does."""
        return Scenario(self._stock_game, taped)

    def nest_of(self, cell: Cell) -> Beacon:
        return min(self.nests, key=lambda nest: nest.steps(cell))
