"""Small operations on maps of the floor."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogas._core import lantern as native
from cogas.lantern.geometry import CELL, CELL_CENTRES, MAP_SHAPE, Bools, Integers, Scene, cells_of
from cogas.lantern.observation import BROKEN
from cogas.lantern.vault import CRATE_BODY, CRATE_HALF, PEN, TURN_TICKS, Point

Floats = NDArray[np.float64]

BARE = Scene.bare()
FLOOR = native.open_cells()
DOOR = PEN[0] + PEN[2] // 2, PEN[1]  # The middle of the pen's.
PUSH_STEP = 6  # A hider moves a crate this far in a tick.
TOUCHING = CRATE_HALF + CRATE_BODY[2]  # A cog meets a crate this far from its centre.

_X, _Y = CELL_CENTRES[:1, :, 0], CELL_CENTRES[:, :1, 1]


def looks_in_turn(most: int) -> int:
    """The greatest number of evenly spaced ticks in a turn, up to this."""
    return max(looks for looks in range(1, most + 1) if TURN_TICKS % looks == 0)


def grid(reach: int, step: int) -> Integers:
    """Offsets from -reach to reach on both axes, as [n, 2]."""
    steps = np.arange(-reach, reach + 1, step)
    return np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)


def walls_against(centres: Integers) -> Integers:
    """On how many axes a wall would stop a crate at each of these centres from being pushed one more step."""
    steps = centres[:, None] + PUSH_STEP * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    stopped: Integers = (~native.crate_fits(steps.reshape(-1, 2))).reshape(-1, 2, 2).any(axis=2).sum(axis=1)
    return stopped


def without_crates(world: native.World) -> native.World:
    bare = world.clone()
    for index, (x, y, _) in enumerate(world.crates):
        bare.place_crate(index, (x, y, BROKEN))
    return bare


def distances_from(point: Point) -> Floats:
    distances: Floats = np.sqrt((_X - point[0]) ** 2 + (_Y - point[1]) ** 2)
    return distances


def marked(points: ArrayLike) -> Bools:
    """The cells that hold any of these pixels."""
    marks = np.zeros(MAP_SHAPE, bool)
    marks[cells_of(points)] = True
    return marks


def blurred(values: NDArray[Any], pixels: int) -> Floats:
    """Each cell's mean over the square that reaches this far from it. It takes no notice of walls."""
    width = 2 * (pixels // CELL) + 1
    for _ in MAP_SHAPE:
        sums = np.pad(values, ((width // 2 + 1, width // 2), (0, 0))).cumsum(axis=0, dtype=float)
        values = (sums[width:] - sums[:-width]).T / width
    return values.clip(0)


def whims(draw: np.random.Generator, pixels: int) -> Floats:
    """A random map of mean 0 and spread 1, which is much the same over areas of this reach."""
    means = blurred(draw.random(MAP_SHAPE), pixels) / _blurred_ones(pixels)
    scaled: Floats = (means - means.mean()) / means.std()
    return scaled


@cache
def _blurred_ones(pixels: int) -> Floats:
    return blurred(np.ones(MAP_SHAPE), pixels)


def widened(marks: Bools, pixels: int) -> Bools:
    """The cells within this many pixels of a marked one, on both axes."""
    for _ in MAP_SHAPE:
        wider = marks.copy()
        for shift in range(1, pixels // CELL + 1):
            wider[shift:] |= marks[:-shift]
            wider[:-shift] |= marks[shift:]
        marks = wider.T
    return marks
