"""
What a cog has seen, and its ways through it.
"""
from __future__ import annotations
import collections.abc
import numpy
import numpy.typing
import typing
__all__: list[str] = ['Cog', 'Decoder', 'Extractor', 'Haul', 'Junction', 'Ledger', 'Lookout', 'Memory', 'Navigator', 'Pilot', 'Traffic']
class Cog:
    """
    A cog as it was last seen.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def cargo(self) -> typing.Annotated[list[int], "FixedSize(4)"]:
        """
        The amount of each element.
        """
    @property
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def energy(self) -> int:
        ...
    @property
    def hearts(self) -> int:
        ...
    @property
    def hp(self) -> int:
        ...
    @property
    def load(self) -> int:
        """
        All of its cargo.
        """
    @property
    def moved_at(self) -> int:
        """
        The step on which it was first seen on this cell.
        """
    @property
    def rig(self) -> int:
        ...
    @property
    def seen_at(self) -> int:
        """
        The step, or -1 if it has never been seen.
        """
    @property
    def slot(self) -> int:
        ...
class Junction:
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def in_range(self) -> bool:
        """
        Whether what is known lets it be aligned.
        """
    @property
    def located(self) -> bool:
        """
        Otherwise it is unseen, and may be a step from `cell` each way.
        """
    @property
    def owner(self) -> int:
        """
        As last seen, or as a wave or the score since then suggests.
        """
    @property
    def seen_owner(self) -> int:
        ...
class Extractor:
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def amount(self) -> int:
        ...
    @property
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def element(self) -> int:
        ...
class Haul(Extractor):
    """
    An extractor, with the distances to it and on to a depot.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def back(self) -> float:
        ...
    @property
    def seen_at(self) -> int:
        ...
    @property
    def there(self) -> float:
        ...
class Ledger:
    """
    What the changes in the hub's stock tell of the whole team's work.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def brought(self) -> typing.Annotated[list[int], "FixedSize(4)"]:
        """
        The part of those that teammates made.
        """
    @property
    def deposit_at(self) -> int:
        """
        The last step with any deposit.
        """
    @property
    def deposits(self) -> typing.Annotated[list[int], "FixedSize(4)"]:
        """
        Of each element, since the start.
        """
    @property
    def drilled_at(self) -> typing.Annotated[list[int], "FixedSize(4)"]:
        """
        For each element, the last step with a load from another Miner.
        """
    @property
    def rigs_bought(self) -> typing.Annotated[list[int], "FixedSize(5)"]:
        """
        By rig: those bought on a tick with no other change.
        """
class Lookout:
    """
    A cell from which unseen ground comes into view.
    """
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    @property
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def distance(self) -> float:
        ...
    @property
    def gain(self) -> int:
        """
        The summed interest of the cells it shows that could hold a junction.
        """
class Decoder:
    """
    Reads tokens by the tables of a server's config frame.
    """
    def __init__(self, features: collections.abc.Mapping[str, typing.SupportsInt | typing.SupportsIndex], tags: collections.abc.Sequence[str], centre: tuple[int, int], global_location: typing.SupportsInt | typing.SupportsIndex, empty_location: typing.SupportsInt | typing.SupportsIndex) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
class Memory:
    """
    All that one cog has seen. Whatever it returns is a copy.
    """
    def __init__(self, expects_waves: bool = False) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def cogs(self) -> list[Cog]:
        """
        Every cog by slot, this one included.
        """
    def expect_wave(self) -> None:
        """
        Applies a wave to the junctions, before the step on which it shows.
        """
    def extractors(self) -> list[Extractor]:
        ...
    def ground_at(self, cell: tuple[int, int]) -> int:
        ...
    def is_taken(self, cell: tuple[int, int]) -> bool:
        """
        Whether another cog in view stands there.
        """
    def junction_cells(self, owner: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        ...
    def junctions(self) -> list[Junction]:
        """
        In the order in which they were found.
        """
    def junctions_out_of_range(self) -> list[tuple[int, int]]:
        ...
    def kind_at(self, cell: tuple[int, int]) -> int:
        ...
    def ledger(self) -> Ledger:
        ...
    def mines(self, element: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        """
        The cells of an element's extractors.
        """
    def nearest_depot(self) -> tuple[int, int]:
        """
        The hub, or a junction that scores.
        """
    def nearest_junction(self, owner: typing.SupportsInt | typing.SupportsIndex, in_range: bool = False) -> tuple[int, int] | None:
        """
        With `in_range`, only of those that are near enough to align.
        """
    def nearest_mine(self, element: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int] | None:
        """
        In a straight line, as for all `nearest_` methods.
        """
    def nearest_unseen(self) -> tuple[int, int] | None:
        """
        Inside the map's outermost ring.
        """
    def next_victims(self) -> list[tuple[int, int] | None]:
        """
        For each ship, the known junction that it would scramble next.
        """
    def prospects(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[side, side]: 1 for each unseen cell that could hold a junction.
        """
    def reconcile(self, area: typing.Annotated[numpy.typing.ArrayLike, numpy.uint8], horizon: typing.SupportsInt | typing.SupportsIndex, contested: typing.SupportsFloat | typing.SupportsIndex, minded: typing.SupportsFloat | typing.SupportsIndex) -> None:
        """
        Guesses which junctions out of view have changed hands, so that their count agrees with the scores. One is the likelier the longer it has been unseen, up to `horizon` ticks. `contested` is the factor for a change that takes more than one bump, and `minded` for a gain where `area` is above 0.
        """
    def see(self, tokens: bytes, step: typing.SupportsInt | typing.SupportsIndex, score: typing.SupportsFloat | typing.SupportsIndex, all_scores: typing.SupportsFloat | typing.SupportsIndex) -> bool:
        """
        Takes in an observation. True if a junction or extractor was found, changed or went, or if the cog's own rig, hearts or cargo changed.
        """
    def seen_at(self, cell: tuple[int, int]) -> int:
        """
        The step on which a cell was last in view, or -1.
        """
    def seen_junction_cells(self, owner: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        """
        As `junction_cells`, without those that are only expected or guessed to have that owner.
        """
    def start(self, rules: typing.Any, layout: typing.Any, decoder: Decoder, slot: typing.SupportsInt | typing.SupportsIndex) -> None:
        """
        Call it once, before `see`.
        """
    def station(self, rig: typing.SupportsInt | typing.SupportsIndex) -> tuple[int, int]:
        """
        Where a rig is to be had.
        """
    def unseen_since(self, step: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        """
        The cells of the junctions that were last seen before a step.
        """
    @property
    def capacity(self) -> int:
        """
        The cargo that its rig can hold.
        """
    @property
    def cargo(self) -> typing.Annotated[list[int], "FixedSize(4)"]:
        ...
    @property
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def energy(self) -> int:
        ...
    @property
    def ground(self) -> int:
        ...
    @property
    def hearts(self) -> int:
        ...
    @property
    def held(self) -> int:
        """
        The junctions that score now, anywhere on the map.
        """
    @property
    def hp(self) -> int:
        ...
    @property
    def hub(self) -> tuple[int, int]:
        """
        The cell of its own team's.
        """
    @property
    def hub_hearts(self) -> int:
        """
        The hub's stored hearts, as last seen.
        """
    @property
    def junction_changes(self) -> int:
        """
        Rises whenever `junctions()` changes.
        """
    @property
    def load(self) -> int:
        ...
    @property
    def most_held(self) -> int:
        ...
    @property
    def rig(self) -> int:
        ...
    @property
    def rivals_hold(self) -> int:
        """
        The junctions of all other teams of cogs.
        """
    @property
    def slot(self) -> int:
        ...
    @property
    def step(self) -> int:
        ...
    @property
    def stock(self) -> typing.Annotated[list[int], "FixedSize(4)"]:
        """
        The hub's amount of each element.
        """
    @property
    def succeeded(self) -> bool:
        """
        The last action was a step or an accepted bump.
        """
class Navigator:
    """
    Routes, distances and HP for the cog of a memory. A goal is a cell to stand on or a thing to bump. The tolls are the cost of a step on each kind of ground, and what an unseen cell, a cog in the way or a tick's wait for energy adds. Distances are costs, counted in steps on friendly ground.
    """
    def __init__(self, memory: Memory, friendly: typing.SupportsInt | typing.SupportsIndex = 4, neutral: typing.SupportsInt | typing.SupportsIndex = 4, hostile: typing.SupportsInt | typing.SupportsIndex = 6, unknown: typing.SupportsInt | typing.SupportsIndex = 1, occupied: typing.SupportsInt | typing.SupportsIndex = 5, waiting: typing.SupportsInt | typing.SupportsIndex = 0) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def distance(self, goal: tuple[int, int]) -> float | None:
        """
        To a cell, or to beside a thing. None if there is no way.
        """
    def hauls(self, depots: collections.abc.Sequence[tuple[int, int]], reach: typing.SupportsInt | typing.SupportsIndex) -> list[Haul]:
        """
        The known extractors within `reach` both of the cog and of a depot.
        """
    def lookout(self, interest: typing.Annotated[numpy.typing.ArrayLike, numpy.uint8], overhead: typing.SupportsFloat | typing.SupportsIndex, margin: typing.SupportsInt | typing.SupportsIndex) -> Lookout | None:
        """
        The lookout with the most gain per `distance + overhead` that leaves `margin` HP to spare. `interest` is uint8[side, side].
        """
    def refuge(self) -> tuple[int, int] | None:
        """
        The friendly cell that costs the least HP to reach.
        """
    def route(self, goals: collections.abc.Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """
        The cheapest route to any of the goals, from the cog's own cell on. Empty if there is none.
        """
    def route_hp(self, goals: collections.abc.Sequence[tuple[int, int]]) -> int:
        """
        As `spare_hp`, along `route`.
        """
    def spare_hp(self, goal: tuple[int, int], and_back: bool = True) -> int:
        """
        The HP left after going to the goal and back to friendly ground; 0 or less if the rig would be lost.
        """
    def step(self, goals: collections.abc.Sequence[tuple[int, int]]) -> int | None:
        """
        The first action of `route`; 0 on a goal, and None if there is no way.
        """
class Traffic:
    """
    Gets the cog of a memory past other cogs.
    """
    def __init__(self, memory: Memory) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def dodges(self, action: typing.SupportsInt | typing.SupportsIndex) -> list[int]:
        """
        In place of `steer`: what it would draw from, or nothing if the cog is not held up.
        """
    def open_moves(self) -> list[int]:
        """
        The moves onto floor that no cog stands on.
        """
    def steer(self, action: typing.SupportsInt | typing.SupportsIndex) -> int:
        """
        Passes an action through, but waits or steps aside at random while the cog is held up by another.
        """
class Pilot:
    """
    Takes a cog to a goal until something happens that its policy should think about: the time running out, arrival, a change of rig or hearts, a full or emptied hold, a change to the goal, a refused bump, or a stall of `patience` tries.
    """
    EXTRACTORS: typing.ClassVar[int] = 2
    JUNCTIONS: typing.ClassVar[int] = 1
    STOCK: typing.ClassVar[int] = 4
    def __init__(self, memory: Memory, navigator: Navigator, patience: typing.SupportsInt | typing.SupportsIndex) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def start(self, goal: tuple[int, int], ticks: typing.SupportsInt | typing.SupportsIndex, stop_short: bool = False, heeds: typing.SupportsInt | typing.SupportsIndex = 0) -> int:
        """
        Returns the first action. `heeds` is a sum of JUNCTIONS, EXTRACTORS and STOCK, whose changes end the trip too.
        """
    def step(self) -> int | None:
        """
        The next action, or None if the trip is over. Call it once for each observation.
        """
    @property
    def refusals(self) -> int:
        """
        Bumps of the goal in a row that did nothing.
        """
    @property
    def stalled(self) -> bool:
        ...
