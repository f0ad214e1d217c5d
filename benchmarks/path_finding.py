"""Shortest paths and distance fields beside the fastest libraries, all called from Python with equal answers.

Needs the dependency group `peers`. The real map needs the extra `cogs-vs-clips`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage
from scipy.sparse import coo_array, csgraph

from cogas.cogs_vs_clips import Pathfinder, Router, Settings
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine, missing_engine
from cogas.cogs_vs_clips.rules import Cell
from timing import cpu_seconds, duration, show

Mask = NDArray[np.bool_]


def scattered(side: int, rng: np.random.Generator) -> Mask:
    return rng.random((side, side)) >= 0.25


def maze(side: int, rng: np.random.Generator) -> Mask:
    """Corridors one cell wide, with one way between any two cells."""
    free, stack = np.zeros((side, side), bool), [(1, 1)]
    free[1, 1] = True
    while stack:
        row, col = stack[-1]
        around = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
        if unvisited := [(r, c) for r, c in around if 0 < r < side and 0 < c < side and not free[r, c]]:
            r, c = unvisited[rng.integers(len(unvisited))]
            free[r, c] = free[(r + row) // 2, (c + col) // 2] = True
            stack.append((r, c))
        else:
            stack.pop()
    return free


def real_map() -> Mask:
    free = np.ones((98, 98), bool)
    for thing in MettaGridEngine(0, Settings()).simulation.grid_objects().values():
        free[thing["r"], thing["c"]] = "agent_id" in thing
    return free


def pairs_in(free: Mask, count: int, rng: np.random.Generator, reachable: bool = True) -> list[tuple[Cell, Cell]]:
    """Starts in the largest region; goals there too, or anywhere else."""
    labels, _ = ndimage.label(free)
    largest = labels == np.bincount(labels[free]).argmax()
    cells = np.argwhere(largest)
    pairs = cells[rng.integers(len(cells), size=(count, 2))]
    if not reachable:
        pairs[:, 1] = rng.permutation(np.argwhere(free & ~largest))[:count]
    return [(tuple(start), tuple(goal)) for start, goal in pairs.tolist()]


def time_each(
    solvers: Mapping[str, Callable[..., object]],
    queries: Sequence[tuple[Cell, ...]],
    answer: Callable[[str, Any], ArrayLike],
) -> list[float]:
    """Seconds per query for each solver. `answer` makes their results comparable, outside the timing."""
    answers = [[answer(name, solve(*query)) for query in queries] for name, solve in solvers.items()]
    assert all(np.array_equal(each, answers[0]) for each in answers)

    def run(solve: Callable[..., object]) -> None:
        for query in queries:
            solve(*query)

    return [cpu_seconds(lambda solve=solve: run(solve), 3) / len(queries) for solve in solvers.values()]


def time_paths(free: Mask, pairs: list[tuple[Cell, Cell]]) -> list[float]:
    weights = np.where(free, 1, np.inf).astype(np.float32)
    router = Router(free.astype(np.uint8))
    astar = tcod.path.AStar(free.astype(np.int8), diagonal=0)
    solvers = {
        "Pathfinder": Pathfinder(~free).path,
        "Router": lambda start, goal: router.path(start, [goal]),
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start, goal),
        "tcod": lambda start, goal: astar.get_path(*start, *goal),
    }
    return time_each(solvers, pairs, lambda name, path: 0 if path is None else len(path) - (name != "tcod"))


def time_fields(free: Mask, starts: list[tuple[Cell]]) -> list[float]:
    finder, numbers = Pathfinder(~free), np.arange(free.size).reshape(free.shape)
    down, across = free[:-1] & free[1:], free[:, :-1] & free[:, 1:]
    ends = [numbers[:-1][down], numbers[:, :-1][across]], [numbers[1:][down], numbers[:, 1:][across]]
    tails, heads = map(np.concatenate, ends)
    graph = coo_array((np.ones(len(tails)), (tails, heads)), shape=(free.size, free.size))
    graph = (graph + graph.T).tocsr()
    weights = np.asfortranarray(np.where(free, 1, np.inf), np.float32)
    solvers = {
        "Pathfinder": lambda start: finder.distances([start]),
        "scipy": lambda start: csgraph.dijkstra(graph, indices=numbers[start]),
        "dijkstra3d": lambda start: dijkstra3d.distance_field(weights, start, connectivity=4),
    }
    return time_each(solvers, starts, lambda _, field: np.where(np.isfinite(field), field, -1).ravel())


def row(name: str, times: list[float]) -> list[str]:
    """Ours is the first of the times, and the peers are the last two."""
    return [name, *map(duration, times), f"{min(times[-2:]) / times[0]:,.0f}x"]


def main() -> None:
    maps = {
        "88x88": (lambda rng: scattered(88, rng), 200),
        "256x256": (lambda rng: scattered(256, rng), 200),
        "1024x1024": (lambda rng: scattered(1024, rng), 20),
        "Maze, 255x255": (lambda rng: maze(255, rng), 100),
    }
    if not missing_engine():
        maps["Real map, 98x98"] = (lambda rng: real_map(), 200)
    paths, fields = [], []
    for name, (make, count) in maps.items():
        rng = np.random.default_rng(0)
        free = make(rng)
        pairs = pairs_in(free, count, rng)
        setup = cpu_seconds(lambda free=free: Pathfinder(~free), 3)
        paths.append([*row(name, time_paths(free, pairs)), duration(setup)])
        if name == "256x256":
            cut_off = pairs_in(free, 20, rng, reachable=False)
            paths.append([*row("256x256, no way", time_paths(free, cut_off)), duration(setup)])
        fields.append(row(name, time_fields(free, [pair[:1] for pair in pairs[: count // 10]])))
    show(
        "One shortest path",
        ["Map", "Pathfinder", "Router", "pyastar2d", "tcod", "Lead", "Building a Pathfinder"],
        paths,
    )
    show("One whole distance field", ["Map", "Pathfinder", "scipy", "dijkstra3d", "Lead"], fields)


if __name__ == "__main__":
    main()
