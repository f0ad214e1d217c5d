"""
What a cog has seen, and its ways through it.
"""
from __future__ import annotations
import collections.abc
import numpy
import numpy.typing
import typing
__all__: list[str] = ['Cog', 'Decoder', 'Extractor', 'Haul', 'Junction', 'Lookout', 'Memory', 'Navigator']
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
    def owner(self) -> int:
        """
        As last seen, or as an expected wave should have left it.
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
    def there(self) -> float:
        ...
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
    def __init__(self) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def cogs(self) -> typing.Annotated[list[Cog], "FixedSize(8)"]:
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
    def mines(self, element: typing.SupportsInt | typing.SupportsIndex) -> list[tuple[int, int]]:
        """
        The cells of an element's extractors.
        """
    def next_victims(self) -> typing.Annotated[list[tuple[int, int] | None], "FixedSize(4)"]:
        """
        For each ship, the known junction that it would scramble next.
        """
    def prospects(self) -> numpy.typing.NDArray[numpy.uint8]:
        """
        uint8[98, 98]: 1 for each unseen cell that could hold a junction.
        """
    def see(self, decoder: Decoder, tokens: bytes, slot: typing.SupportsInt | typing.SupportsIndex, step: typing.SupportsInt | typing.SupportsIndex) -> bool:
        """
        Takes in an observation. True if a junction or extractor was found, changed or went, or if the cog's own rig, hearts or cargo changed.
        """
    def seen_at(self, cell: tuple[int, int]) -> int:
        """
        The step on which a cell was last in view, or -1.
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
    def cell(self) -> tuple[int, int]:
        ...
    @property
    def ground(self) -> int:
        ...
    @property
    def hearts(self) -> int:
        ...
    @property
    def hp(self) -> int:
        ...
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
    def rig(self) -> int:
        ...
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
    Routes, distances and HP for the cog of a memory. A goal is a cell to stand on or a thing to bump. The tolls are the cost of a step on each kind of ground, and what an unseen cell or a cog in the way adds. Distances are costs, counted in steps on friendly ground.
    """
    def __init__(self, memory: Memory, friendly: typing.SupportsInt | typing.SupportsIndex = 4, neutral: typing.SupportsInt | typing.SupportsIndex = 4, hostile: typing.SupportsInt | typing.SupportsIndex = 6, unknown: typing.SupportsInt | typing.SupportsIndex = 1, occupied: typing.SupportsInt | typing.SupportsIndex = 5) -> None:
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
        The lookout with the most gain per `distance + overhead` that leaves `margin` HP to spare. `interest` is uint8[98, 98].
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
