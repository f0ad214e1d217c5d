"""What a seat returns: a verb and its argument, packed in one number."""

import operator
from enum import IntEnum
from typing import Any

ACTIONS = 64
WAIT = 0
ACTION_SPACE = {"type": "discrete", "n": ACTIONS, "verb_count": 8, "argument_count": 8}  # As frames state it.


class Verb(IntEnum):
    WAIT = 0
    MOVE = 1
    ATTACK = 2
    USE = 3
    SWAP = 4
    GIVE = 5
    PLANT = 6
    SOW = 7


class Direction(IntEnum):
    N = 0
    S = 1
    W = 2
    E = 3
    NW = 4
    NE = 5
    SW = 6
    SE = 7


def action(verb: Verb, argument: int = 0) -> int:
    """A packed action. The argument is a direction, except that sowing adds 4 for a tree."""
    return 8 * verb + argument


def verb_of(packed: int) -> int:
    return packed // 8


def argument_of(packed: int) -> int:
    return packed % 8


def checked_action(action: Any) -> int:
    packed = operator.index(action)
    if not 0 <= packed < ACTIONS:
        raise ValueError(f"an action is 8 * verb + argument, from 0 to {ACTIONS - 1}")
    return packed
