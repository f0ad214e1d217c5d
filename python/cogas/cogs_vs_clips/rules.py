"""The words and numbers of Cogs vs Clips (Softmax), mission machina_1. A cell is (row, col), row 0 to the north."""

from enum import IntEnum
from functools import cache
from math import dist

Cell = tuple[int, int]


class Kind(IntEnum):
    UNKNOWN = 0
    FLOOR = 1
    WALL = 2
    HUB = 3
    JUNCTION = 4
    SHIP = 5
    EXTRACTOR = 6
    STATION = 7


class Ground(IntEnum):
    NEUTRAL = 0
    FRIENDLY = 1
    HOSTILE = 2


class Rig(IntEnum):
    NONE = 0
    ALIGNER = 1
    SCRAMBLER = 2
    MINER = 3
    SCOUT = 4


class Owner(IntEnum):
    """One bit for each team, so `owner & Owner.COGS` says whether a junction scores."""

    NEUTRAL = 0
    COGS = 1
    CLIPS = 2
    SHARED = 3


MISSION = "machina_1"
COGS = 8
TICKS = 10_000
DEADLINE = 0.1  # Seconds.
MAP_SIDE = 98
HUB = (48, 48)
COMPOUND = 12  # How far from the hub the ground is the same on every map.
SHIPS = ((6, 6), (6, 91), (91, 6), (91, 91))

ELEMENTS = ("carbon", "oxygen", "germanium", "silicon")
RIG_COSTS = {
    Rig.ALIGNER: (3, 1, 1, 1),
    Rig.SCRAMBLER: (1, 3, 1, 1),
    Rig.MINER: (1, 1, 3, 1),
    Rig.SCOUT: (1, 1, 1, 3),
}
HEART_COST = 7  # Of each element.
MAX_HEARTS = 10
FIRST_STOCK = 24
FIRST_HEARTS = 5
HAND_LOAD = 4
MINER_LOAD = 40

HUB_RANGE = 25  # A junction can be aligned this far from the hub,
JUNCTION_RANGE = 15  # or this far from another of the Cogs'. It is also the ships' reach.
FIRST_WAVE = 100
WAVE_PERIOD = 200


def capacity(rig: int) -> int:
    return MINER_LOAD if rig == Rig.MINER else HAND_LOAD


def steps_apart(a: Cell, b: Cell) -> int:
    """With no walls between."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


@cache
def from_ships(cell: Cell) -> float:
    """The straight distance to the nearest."""
    return min(dist(cell, ship) for ship in SHIPS)


def next_wave(step: int) -> int:
    """The first later step on which a wave shows."""
    return step + WAVE_PERIOD - (step - FIRST_WAVE) % WAVE_PERIOD
