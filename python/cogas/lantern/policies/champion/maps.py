"""Small operations on maps of the floor."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogas.lantern.geometry import CELL, CELL_CENTRES, MAP_SHAPE, Bools, Scene, cells_of
from cogas.lantern.vault import Point

Floats = NDArray[np.float64]

BARE = Scene.bare()
FLOOR = BARE.clear()  # The cells that the walls leave clear.

_X, _Y = CELL_CENTRES[:1, :, 0], CELL_CENTRES[:, :1, 1]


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


def widened(marks: Bools, pixels: int) -> Bools:
    """The cells within this many pixels of a marked one, on both axes."""
    return blurred(marks, pixels) > 1e-9
