"""
The world and geometry of Lantern.
"""
from __future__ import annotations
import collections.abc
import numpy
import numpy.typing
import typing
__all__: list[str] = ['Cog', 'HidingPlaces', 'PlainOrders', 'Scene', 'Tally', 'World', 'bearing', 'bumps', 'coverage', 'coverages', 'crate_fits', 'draws', 'noise_jitters', 'noise_radii', 'open_cells', 'shapes', 'walks', 'with_obstacle']
class Cog:
    """
    A copy of one cog's state.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def aim(self) -> int:
        ...
    @property
    def crawling(self) -> bool:
        ...
    @property
    def found(self) -> bool:
        ...
    @property
    def found_by(self) -> int:
        ...
    @property
    def locks_used(self) -> int:
        ...
    @property
    def pixel(self) -> tuple[int, int]:
        ...
    @property
    def position(self) -> tuple[int, int]:
        """
        In 1/256 px, as is the velocity.
        """
    @property
    def streak(self) -> int:
        ...
    @property
    def tagged(self) -> bool:
        ...
    @property
    def velocity(self) -> tuple[int, int]:
        ...
    @property
    def work_crate(self) -> int:
        ...
class Tally:
    """
    A copy of one seat's counts over both halves.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def breaks(self) -> int:
        ...
    @property
    def finds(self) -> int:
        ...
    @property
    def hidden_ticks(self) -> int:
        ...
    @property
    def locks(self) -> int:
        ...
    @property
    def pushes(self) -> int:
        ...
class Scene:
    """
    The walls, crates and door at one moment.
    """
    def __init__(self, crates: typing.Annotated[numpy.typing.ArrayLike, numpy.int64], door_shut: bool) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def clear(self, crate_body: typing.SupportsInt | typing.SupportsIndex) -> numpy.typing.NDArray[numpy.bool]:
        ...
    def exposures(self, points: typing.Annotated[numpy.typing.ArrayLike, numpy.int64], traffic: typing.Annotated[numpy.typing.ArrayLike, numpy.int64], crates: typing.Annotated[numpy.typing.ArrayLike, numpy.int64] | None = None) -> numpy.typing.NDArray[numpy.int64]:
        """
        With `crates`, each point is judged among its own ten.
        """
    def light(self, lanterns: typing.Annotated[numpy.typing.ArrayLike, numpy.int64], points: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.bool]:
        ...
    def lit(self, lanterns: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.int32]:
        ...
    def opaque(self) -> numpy.typing.NDArray[numpy.bool]:
        ...
    def route(self, start: tuple[int, int], goal: tuple[int, int], crate_body: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        ...
    def scan(self, origin: tuple[int, int], towards: bool) -> numpy.typing.NDArray[numpy.bool]:
        ...
    def sight(self, starts: typing.Annotated[numpy.typing.ArrayLike, numpy.int64], ends: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.bool]:
        ...
class World:
    """
    A match's state and ticks.
    """
    def __init__(self, build_ticks: typing.SupportsInt | typing.SupportsIndex, hunt_ticks: typing.SupportsInt | typing.SupportsIndex, crate_body: typing.SupportsInt | typing.SupportsIndex, seed: typing.SupportsInt | typing.SupportsIndex | None) -> None:
        """
        Without a seed, sounds have no jitter.
        """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def clone(self) -> World:
        ...
    def cog(self, slot: typing.SupportsInt | typing.SupportsIndex) -> Cog:
        ...
    def copy_cog(self, slot: typing.SupportsInt | typing.SupportsIndex, other: World) -> None:
        """
        Takes all of a cog's state from another world, in which it has the same role.
        """
    def give(self, slot: typing.SupportsInt | typing.SupportsIndex, order: typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(6)"]) -> tuple[int, int, int, int, int, int]:
        """
        Installs an order and returns it as repaired.
        """
    def heartbeat(self, seeker: typing.SupportsInt | typing.SupportsIndex) -> int:
        ...
    def hides(self, slot: typing.SupportsInt | typing.SupportsIndex) -> bool:
        ...
    def lit_by(self, point: tuple[int, int]) -> int:
        """
        The lowest seeker that lights it, or -1.
        """
    def near_beams(self, hider: typing.SupportsInt | typing.SupportsIndex) -> list[int]:
        ...
    def pixel(self, slot: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int]:
        ...
    def place_cog(self, slot: typing.SupportsInt | typing.SupportsIndex, pixel: tuple[int, int], aim: typing.SupportsInt | typing.SupportsIndex) -> None:
        ...
    def place_crate(self, index: typing.SupportsInt | typing.SupportsIndex, crate: typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(3)"]) -> None:
        ...
    def play(self, orders: collections.abc.Sequence[tuple[typing.SupportsInt | typing.SupportsIndex, typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(6)"]]]) -> bytes:
        """
        Plays a turn by slots' orders. Returns each slot and its order as repaired, in 16-bit integers.
        """
    def record(self, ticks: typing.SupportsInt | typing.SupportsIndex) -> bytes:
        """
        Runs, and returns the controls of those ticks.
        """
    def replay(self, controls: bytes) -> list[tuple[int, int, int, int, tuple[int, int], tuple[int, int], int]]:
        """
        Plays recorded controls. Returns events: kind, tick, slot, subject, at, from, amount.
        """
    def run(self, ticks: typing.SupportsInt | typing.SupportsIndex) -> None:
        ...
    def seekers_seen(self, hider: typing.SupportsInt | typing.SupportsIndex) -> list[int]:
        ...
    def set_found(self, slot: typing.SupportsInt | typing.SupportsIndex, found: bool) -> None:
        ...
    def sounds_at(self, ear: tuple[int, int]) -> list[tuple[int, tuple[int, int], int]]:
        """
        The audible sounds, each as noise, pixel and age.
        """
    def stall_cog(self, slot: typing.SupportsInt | typing.SupportsIndex, eighths: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Makes a cog one that has been stuck for a while, and veers so many eighths of a turn.
        """
    def state_code(self, slot: typing.SupportsInt | typing.SupportsIndex) -> int:
        ...
    def tally(self, slot: typing.SupportsInt | typing.SupportsIndex) -> Tally:
        ...
    def walk(self, slot: typing.SupportsInt | typing.SupportsIndex, order: typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(6)"]) -> None:
        """
        Plays a turn of one cog, while the others stand still. It stops short of the act's end.
        """
    @property
    def act_ticks_left(self) -> int:
        ...
    @property
    def asked(self) -> list[int]:
        """
        The slots that get an order in this turn.
        """
    @property
    def crates(self) -> typing.Annotated[list[tuple[int, int, int]], "FixedSize(10)"]:
        """
        Each as x, y and state.
        """
    @property
    def digest(self) -> int:
        ...
    @property
    def done(self) -> bool:
        ...
    @property
    def half(self) -> int:
        ...
    @property
    def hiders(self) -> typing.Annotated[list[int], "FixedSize(3)"]:
        ...
    @property
    def hiders_left(self) -> int:
        ...
    @property
    def hunting(self) -> bool:
        ...
    @property
    def lit_hiders(self) -> list[tuple[int, int]]:
        """
        The pixels of the unfound hiders that are team-lit.
        """
    @property
    def scene(self) -> Scene:
        ...
    @property
    def seekers(self) -> typing.Annotated[list[int], "FixedSize(3)"]:
        ...
    @property
    def tick(self) -> int:
        ...
class PlainOrders:
    """
    Takes the number of each intent, crate and aim by its name.
    """
    def __init__(self, intents: dict[typing.Any, typing.SupportsInt | typing.SupportsIndex], crates: dict[typing.Any, typing.SupportsInt | typing.SupportsIndex], aims: dict[typing.Any, typing.SupportsInt | typing.SupportsIndex]) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def play(self, world: World, orders: list[typing.Any]) -> bytes | None:
        """
        `World.play` for six wire orders. None, with nothing played, unless all that count need no reading in Python.
        """
class HidingPlaces:
    """
    Up to 256 places where a hider may be, each as x, y and whether it is covered.
    """
    def __init__(self, world: World, places: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def search(self, slot: typing.SupportsInt | typing.SupportsIndex, plans: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.int64]:
        """
        For each plan and place: the ticks until it is reached or -1, the cells left to walk, and the overshoot.
        """
def bearing(start: tuple[int, int], end: tuple[int, int]) -> int:
    ...
def bumps(world: World, slot: typing.SupportsInt | typing.SupportsIndex, order: typing.Annotated[collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex], "FixedSize(6)"], obstacles: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.int64]:
    """
    For each obstacle, where an order would end with a crate fixed there.
    """
def coverage(nook: typing.SupportsInt | typing.SupportsIndex, crate: tuple[int, int]) -> int:
    ...
def coverages(rows: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.int64]:
    """
    For each row of a nook and a crate's x and y.
    """
def crate_fits(centres: typing.Annotated[numpy.typing.ArrayLike, numpy.int64]) -> numpy.typing.NDArray[numpy.bool]:
    """
    Whether the walls leave room for a crate at each centre.
    """
def draws(seed: typing.SupportsInt | typing.SupportsIndex, count: typing.SupportsInt | typing.SupportsIndex) -> list[int]:
    """
    The first outputs of the game's generator.
    """
def noise_jitters() -> typing.Annotated[list[int], "FixedSize(3)"]:
    ...
def noise_radii() -> typing.Annotated[list[int], "FixedSize(3)"]:
    ...
def open_cells() -> numpy.typing.NDArray[numpy.bool]:
    """
    A map of the cells in which the walls leave room for a cog, if only at the edge.
    """
def shapes() -> dict[str, typing.Any]:
    """
    The coordinates of the Vault.
    """
def walks(world: World, slot: typing.SupportsInt | typing.SupportsIndex, plans: typing.Annotated[numpy.typing.ArrayLike, numpy.int64], samples: typing.SupportsInt | typing.SupportsIndex) -> tuple[numpy.typing.NDArray[numpy.int64], numpy.typing.NDArray[numpy.int64]]:
    """
    Walks one cog through each plan. Returns its x, y and aim `samples` times a turn, and the last crates.
    """
def with_obstacle(world: World, centre: tuple[int, int]) -> World:
    """
    A copy of the world with a crate fixed at `centre`.
    """
