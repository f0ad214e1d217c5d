"""What a seat returns: a wait or one of four moves."""

import operator
from enum import IntEnum
from typing import Any

from cogas.cogs_vs_clips.rules import Cell


class Action(IntEnum):
    """A move into anything but floor is a bump: the cog stays, and uses the thing."""

    NOOP = 0
    MOVE_NORTH = 1
    MOVE_SOUTH = 2
    MOVE_WEST = 3
    MOVE_EAST = 4


ACTION_NAMES = tuple(action.name.lower() for action in Action)
MOVES: dict[int, Cell] = {
    Action.MOVE_NORTH: (-1, 0),
    Action.MOVE_SOUTH: (1, 0),
    Action.MOVE_WEST: (0, -1),
    Action.MOVE_EAST: (0, 1),
}


def checked(action: Any) -> int:
    index = operator.index(action)
    if not 0 <= index < len(ACTION_NAMES):
        raise ValueError(f"an action is 0 to 4, for {', '.join(ACTION_NAMES)}")
    return index


def moved(cell: Cell, action: int) -> Cell:
    rows, cols = MOVES[action]
    return cell[0] + rows, cell[1] + cols
