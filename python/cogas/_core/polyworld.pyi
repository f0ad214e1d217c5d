"""
An exact copy of Cogs vs Clips on Polyworld.
"""
from __future__ import annotations
import collections.abc
import numpy
import numpy.typing
import typing
__all__: list[str] = ['Batch', 'MOVE_ENERGY', 'Mirror', 'cargo_caps', 'energy_caps', 'hp_caps']
class Mirror:
    """
    One game of Cooperative, whose map is that of `map_seed` or else `seed`, or of FourScore. Every array that it returns is a copy.
    """
    def __copy__(self) -> Mirror:
        ...
    def __deepcopy__(self, memo: typing.Any) -> Mirror:
        ...
    def __getstate__(self) -> list[int]:
        ...
    def __init__(self, seed: typing.SupportsInt | typing.SupportsIndex = 1, map_seed: typing.SupportsInt | typing.SupportsIndex | None = None, four_score: bool = False) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def __repr__(self) -> str:
        ...
    def __setstate__(self, arg0: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex]) -> None:
        ...
    def clone(self) -> Mirror:
        """
        An independent copy.
        """
    def frames(self) -> tuple[list[bytes], tuple[float, ...]]:
        """
        What the server's frames hold now: each seat's tokens as bytes, and each team's score.
        """
    def observations(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[seats, 500, 3], as the server sends them.
        """
    def run(self, tape: typing.Any) -> None:
        """
        Plays uint8[ticks, seats] without the GIL, and builds no observations.
        """
    def step(self, actions: typing.Any) -> None:
        """
        Plays a tick: uint8[seats] or as many bytes, in the wire's order of actions.
        """
    def trace(self, tape: typing.Any) -> dict[str, numpy.ndarray]:
        """
        As `run`. Returns `hashes`, `cogs` and `teams` for the start and after each tick, and the `changes` of stations: tick, station, owner and stock.
        """
    @property
    def cogs(self) -> numpy.ndarray:
        """
        By slot: row, col, facing, rig, hp, energy, carbon, oxygen, germanium, silicon, hearts and outcome.
        """
    @property
    def done(self) -> bool:
        """
        Whether all 10,000 have been played.
        """
    @property
    def four_score(self) -> bool:
        """
        Or Cooperative.
        """
    @property
    def map_seed(self) -> int:
        """
        0 in FourScore.
        """
    @property
    def scores(self) -> numpy.typing.NDArray[numpy.float64]:
        """
        float64[seats], as in the game's results.
        """
    @property
    def seats(self) -> int:
        """
        8 or 32. Slots 8k to 8k + 7 are team k, which is owner k + 1.
        """
    @property
    def seed(self) -> int:
        """
        It decides the order in which the cogs act. Signed, as the game has it.
        """
    @property
    def spawns(self) -> list[tuple[int, int]]:
        """
        Each slot's first cell.
        """
    @property
    def state_hash(self) -> int:
        """
        The game's own.
        """
    @property
    def stations(self) -> numpy.ndarray:
        """
        In the game's order: kind, row, col, owner, element, rig, stock and lane. An empty extractor is floor.
        """
    @property
    def teams(self) -> numpy.ndarray:
        """
        By team: the carbon, oxygen, germanium, silicon and hearts in its hub, and its junctions.
        """
    @property
    def territory(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[rows, cols]: each cell's owner. The Clips are 2; 0 is neutral.
        """
    @property
    def tick(self) -> int:
        """
        The ticks played so far.
        """
    @property
    def walls(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[rows, cols].
        """
class Batch:
    """
    Many games side by side, on the seeds from `seed` on. It plays without the GIL.
    """
    def __init__(self, games: typing.SupportsInt | typing.SupportsIndex, seed: typing.SupportsInt | typing.SupportsIndex = 1, four_score: bool = False, max_ticks: typing.SupportsInt | typing.SupportsIndex = 10000) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def clone(self, game: typing.SupportsInt | typing.SupportsIndex) -> Mirror:
        """
        An independent copy of one game.
        """
    def observe(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        The Mirror's observations, for each game.
        """
    def step(self, actions: typing.Any) -> tuple[numpy.typing.NDArray[numpy.uint8], numpy.typing.NDArray[numpy.float32], numpy.typing.NDArray[numpy.bool]]:
        """
        Plays uint8[games, agents]. Returns the observations, the rewards and, as bool[games], which games ended. Such a game has given way to one on the next unused seed, and its observations are of the new game.
        """
def cargo_caps() -> tuple[int, ...]:
    ...
def energy_caps() -> tuple[int, ...]:
    ...
def hp_caps() -> tuple[int, ...]:
    """
    By rig, as are the other caps.
    """
MOVE_ENERGY: int = 4
