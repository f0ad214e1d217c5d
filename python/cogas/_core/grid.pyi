"""
Paths and distance fields on grids.
"""
from __future__ import annotations
import collections.abc
import numpy
import numpy.typing
import typing
__all__: list[str] = ['Pathfinder', 'Router']
class Pathfinder:
    """
    Shortest 4-connected paths among fixed walls, given as bool[rows, cols].
    """
    def __init__(self, walls: typing.Annotated[numpy.typing.ArrayLike, numpy.bool]) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def distances(self, goals: collections.abc.Sequence[tuple[int, int]]) -> numpy.typing.NDArray[numpy.int32]:
        """
        Steps to the nearest goal as int32[rows, cols], or -1 where there is no way. A goal may be a wall.
        """
    def path(self, start: tuple[int, int], goal: tuple[int, int]) -> numpy.typing.NDArray[numpy.int32] | None:
        """
        A shortest path as int32[n, 2], with both ends. None if there is none, as when an end is a wall.
        """
class Router:
    """
    Cheapest paths over uint8[rows, cols]: the cost of a step onto each cell, or 0 where it is blocked. A diagonal is a step like any other, and may cut a corner.
    """
    def __init__(self, costs: typing.Annotated[numpy.typing.ArrayLike, numpy.uint8], diagonals: bool = False) -> None:
        ...
    def __reduce_ex__(self, arg0: typing.Any) -> typing.Any:
        ...
    def distances(self, sources: collections.abc.Sequence[tuple[int, int]]) -> numpy.typing.NDArray[numpy.int32]:
        """
        The cost from the nearest source as int32[rows, cols], or -1. A source may be blocked.
        """
    def path(self, start: tuple[int, int], goals: collections.abc.Sequence[tuple[int, int]], budget: typing.SupportsInt | typing.SupportsIndex | None = None) -> numpy.typing.NDArray[numpy.int32] | None:
        """
        A cheapest path to any goal as int32[n, 2], with both ends; None if none is within the budget. The start costs nothing. A goal may be blocked, and then costs 1.
        """
