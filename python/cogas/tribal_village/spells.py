"""The spells in which a villager gets nowhere. Each function gives a row of seat, first tick and length for each."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

WINDOW = 10  # The ticks for which a villager must be stuck, or loop, to be counted once.


def stalls(cells: NDArray[Any], dead: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Alive on one cell. The arguments have a row for each state, and `cells` has one number for each seat's cell."""
    return _spells((cells[1:] == cells[:-1]) & ~dead[1:])


def loops(cells: NDArray[Any]) -> NDArray[np.intp]:
    """Stepping between two cells."""
    return _spells((cells[2:] == cells[:-2]) & (cells[2:] != cells[1:-1]))


def _spells(holds: NDArray[np.bool_]) -> NDArray[np.intp]:
    edges = np.flatnonzero(np.diff(np.ascontiguousarray(holds.T), prepend=False, append=False))
    starts, lengths = edges[::2], edges[1::2] - edges[::2]
    long = lengths >= WINDOW
    return np.column_stack([*np.divmod(starts[long], len(holds) + 1), lengths[long]])
