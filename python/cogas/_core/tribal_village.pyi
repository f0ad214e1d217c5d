"""
An exact copy of Tribal Village 0.1.30.
"""
from __future__ import annotations
import numpy
import numpy.typing
import typing
__all__: list[str] = ['Batch', 'FULL_LOAD', 'HARVEST', 'HEIGHT', 'LOOM_COOLDOWN', 'MAX_TICKS', 'Mirror', 'TEAM_SIZE', 'WIDTH', 'frozen_at', 'trace']
class Mirror:
    """
    One game, with its stock villagers. Every array that it returns is a copy.
    """
    def __copy__(self) -> Mirror:
        ...
    def __deepcopy__(self, memo: typing.Any) -> Mirror:
        ...
    def __getstate__(self) -> bytes:
        ...
    def __init__(self, seed: typing.SupportsInt | typing.SupportsIndex, teams: typing.SupportsInt | typing.SupportsIndex = 3, max_ticks: typing.SupportsInt | typing.SupportsIndex = 2000) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def __repr__(self) -> str:
        ...
    def __setstate__(self, arg0: bytes) -> None:
        ...
    def clone(self) -> Mirror:
        """
        An independent copy, stock villagers included.
        """
    def observe(self) -> tuple[numpy.typing.NDArray[numpy.uint8], numpy.typing.NDArray[numpy.int16]]:
        """
        Each villager's window, uint8[agents, 11, 11, 4], and status, int16[agents, 17].
        """
    def run(self, tape: typing.Any) -> None:
        """
        Plays uint8[ticks, agents] without the GIL. It stops early if every villager dies.
        """
    def run_stock(self, ticks: typing.SupportsInt | typing.SupportsIndex | None = None) -> None:
        """
        Lets the stock villagers play, without the GIL, to the end or for at most `ticks`.
        """
    def step(self, actions: typing.Any) -> numpy.typing.NDArray[numpy.float32]:
        """
        Plays a tick of uint8[agents] and returns its rewards, float32[agents]. A byte over 63 does nothing.
        """
    def stock_actions(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        What the stock villagers would do now, as uint8[agents]. Asking again in the same tick gives the same answer.
        """
    @property
    def agents(self) -> int:
        """
        The number of villagers. Slots 6k to 6k + 5 are team k.
        """
    @property
    def colours(self) -> numpy.typing.NDArray[numpy.float32]:
        """
        float32[112, 196, 3]. Worked out as `frozen` is.
        """
    @property
    def dead(self) -> numpy.typing.NDArray[numpy.bool]:
        """
        bool[agents]. Most deaths end within their tick.
        """
    @property
    def deaths(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[agents]: the deaths so far.
        """
    @property
    def done(self) -> bool:
        """
        Whether the last tick has been played or every villager is dead.
        """
    @property
    def facing(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[agents], as a Direction.
        """
    @property
    def failed(self) -> numpy.typing.NDArray[numpy.bool]:
        """
        bool[agents]: whether the last action failed. An attack that hits nothing has failed.
        """
    @property
    def frozen(self) -> numpy.typing.NDArray[numpy.bool]:
        """
        bool[112, 196]. Worked out when asked for, which takes milliseconds.
        """
    @property
    def hearts(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[teams]: the respawns left in each assembler.
        """
    @property
    def homes(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[teams, 2]: each assembler's x, y.
        """
    @property
    def hp(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[agents].
        """
    @property
    def inventory(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[agents, 9], indexed by Item.
        """
    @property
    def lanterns(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[teams]: the lanterns planted.
        """
    @property
    def loom_uses(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[teams]: how often anyone has used each village's loom.
        """
    @property
    def max_ticks(self) -> int:
        """
        The length of the game.
        """
    @property
    def on_frost(self) -> numpy.typing.NDArray[numpy.bool]:
        """
        bool[agents]: whether its position is frozen.
        """
    @property
    def owners(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[112, 196]: the team of the villager or lantern on each cell, or 255.
        """
    @property
    def planted(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[lanterns, 3]: each lantern's x and y, and the slot that planted it.
        """
    @property
    def positions(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[agents, 2], as x, y. The dead keep their last position.
        """
    @property
    def scores(self) -> numpy.typing.NDArray[numpy.float64]:
        """
        float64[agents].
        """
    @property
    def seed(self) -> int:
        """
        The seed of the world and of its stock villagers.
        """
    @property
    def tape(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[tick, agents]: every action played so far.
        """
    @property
    def teams(self) -> int:
        """
        The number of villages.
        """
    @property
    def terrain(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[112, 196], as a Terrain. Maps are indexed [y, x].
        """
    @property
    def things(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[112, 196], as a Thing.
        """
    @property
    def tick(self) -> int:
        """
        The ticks played so far.
        """
    @property
    def weaves(self) -> numpy.typing.NDArray[numpy.int16]:
        """
        int16[agents]: the uses of any loom so far.
        """
class Batch:
    """
    Many games side by side, on the seeds from `seed` on. It plays without the GIL.
    """
    def __init__(self, games: typing.SupportsInt | typing.SupportsIndex, seed: typing.SupportsInt | typing.SupportsIndex = 1, teams: typing.SupportsInt | typing.SupportsIndex = 3, max_ticks: typing.SupportsInt | typing.SupportsIndex = 2000) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def clone(self, game: typing.SupportsInt | typing.SupportsIndex) -> Mirror:
        """
        An independent copy of one game.
        """
    def observe(self) -> tuple[numpy.typing.NDArray[numpy.uint8], numpy.typing.NDArray[numpy.int16]]:
        """
        The Mirror's observations, for each game.
        """
    def step(self, actions: typing.Any) -> tuple[numpy.typing.NDArray[numpy.uint8], numpy.typing.NDArray[numpy.int16], numpy.typing.NDArray[numpy.float32], numpy.typing.NDArray[numpy.bool]]:
        """
        Plays uint8[games, agents]. Returns the observations, the rewards and, as bool[games], which games ended. Such a game has given way to one on the next unused seed, and its observations are of the new game.
        """
    def stock_actions(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        What the stock villagers would do now, as uint8[games, agents].
        """
def frozen_at(mirror: Mirror, cells: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.bool]:
    """
    Whether each cell, given as y * 196 + x, is frozen.
    """
def trace(mirror: Mirror, tape: typing.Annotated[numpy.typing.ArrayLike, numpy.uint8], stride: typing.SupportsInt | typing.SupportsIndex, reach: typing.SupportsInt | typing.SupportsIndex) -> dict[str, typing.Any]:
    """
    Plays uint8[ticks, agents] until the game ends, and returns what an audit needs of the states on the way.
    """
FULL_LOAD: int = 5
HARVEST: int = 2
HEIGHT: int = 112
LOOM_COOLDOWN: int = 15
MAX_TICKS: int = 30000
TEAM_SIZE: int = 6
WIDTH: int = 196
