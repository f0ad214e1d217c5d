"""Where each cell lies from the team's hub and from its opponents."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.rules import Cell, Rules


class Geography(NamedTuple):
    bearings: NDArray[np.float64]  # How far round the hub, from 0 to 1, clockwise from due south.
    from_hub: NDArray[np.float64]  # Straight distances.
    from_threats: NDArray[np.float64]  # To the nearest ship or rival hub.


@cache
def geography(rules: Rules, hub: Cell) -> Geography:
    rows, cols = np.indices((rules.side, rules.side)) - np.reshape(hub, (2, 1, 1))
    ring = np.maximum(np.maximum(abs(rows), abs(cols)), 1)
    down, right = rows / ring, cols / ring  # Bearings are measured along a square, to give equal areas.
    eighths = np.select([right == -1, down == -1, right == 1], [2 - down, 4 + right, 6 + down], 8 - right)
    threats = [_distances(rules.side, cell) for cell in (*rules.ships, *rules.hubs) if cell != hub]
    return Geography(eighths % 8 / 8, _distances(rules.side, hub), np.min(threats, axis=0))


def disc(side: int, centre: Cell, radius: float) -> NDArray[np.bool]:
    """The cells within a straight distance of one."""
    return _distances(side, centre) <= radius


def _distances(side: int, centre: Cell) -> NDArray[np.float64]:
    rows, cols = (np.arange(side) - np.reshape(centre, (2, 1))) ** 2
    return np.asarray(np.sqrt(np.add.outer(rows, cols)))
