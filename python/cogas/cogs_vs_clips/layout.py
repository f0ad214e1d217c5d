"""What a cog can know of a map before it has seen any of it."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogas._core.polyworld import Mirror
from cogas.cogs_vs_clips.rules import COOPERATIVE, FOUR_SCORE, Cell, Kind, Rules

# Offsets from a hub.
STATIONS = ((4, -3), (4, -1), (4, 1), (4, 3))  # By `Rig`, from the Aligner's on.
INNER_EXTRACTORS = ((-8, -8), (-8, 8), (8, -8), (8, 8))  # By element.
WALL_RING = 10
GATE = 2  # How far a gate reaches from the middle of its side.
CLEARING = 13  # On a generated map.

# Cooperative has one junction in the compound, and one within a step each way of each lattice point outside it.
INNER_JUNCTION = (47, 43)
LATTICE = range(10, 75, 8)


class Prior(IntEnum):
    """How much a `Memory` starts with."""

    NOTHING = 0  # Only where its own hub and rig stations are.
    COMPOUND = 1  # Also the border, the ships, and the walls and extractors round its hub.
    MAP = 2  # All that is the same in every game: Cooperative's lattice of junctions, and FourScore's whole map.


class Layout(NamedTuple):
    kinds: NDArray[np.uint8]  # Without the junctions and extractors.
    stations: tuple[Cell, ...]
    junctions: tuple[tuple[Cell, bool], ...] = ()  # Each with whether its cell is exact. It is all of them, or none.
    extractors: tuple[tuple[Cell, int, int], ...] = ()  # Each with its element and amount.


@cache
def layout(rules: Rules, hub: Cell, prior: Prior) -> Layout:
    stations = tuple((hub[0] + rows, hub[1] + cols) for rows, cols in STATIONS)
    if prior == Prior.MAP and rules is FOUR_SCORE:
        return _four_score(stations)
    kinds = _compound(rules, hub) if prior else np.zeros((rules.side, rules.side), np.uint8)
    kinds[hub] = Kind.HUB
    for station in stations:
        kinds[station] = Kind.STATION
    kinds.flags.writeable = False
    if not prior:
        return Layout(kinds, stations)
    cells = [(hub[0] + rows, hub[1] + cols) for rows, cols in INNER_EXTRACTORS]
    extractors = tuple((cell, element, rules.extractor_stock) for element, cell in enumerate(cells))
    junctions = _lattice(hub) if prior == Prior.MAP and rules is COOPERATIVE else ()
    return Layout(kinds, stations, junctions, extractors)


def _compound(rules: Rules, hub: Cell) -> NDArray[np.uint8]:
    kinds = np.pad(np.zeros([rules.side - 2 * rules.border] * 2, np.uint8), rules.border, constant_values=Kind.WALL)
    lesser, greater = np.sort(abs(np.indices(kinds.shape) - np.reshape(hub, (2, 1, 1))), axis=0)
    kinds[greater <= (WALL_RING if rules is FOUR_SCORE else CLEARING)] = Kind.FLOOR
    kinds[(greater == WALL_RING) & (lesser > GATE)] = Kind.WALL
    for ship in rules.ships:
        kinds[ship] = Kind.SHIP
    return kinds


def _lattice(hub: Cell) -> tuple[tuple[Cell, bool], ...]:
    points = [(row, col) for row in LATTICE for col in LATTICE if max(abs(row - hub[0]), abs(col - hub[1])) > CLEARING]
    return ((INNER_JUNCTION, True), *((point, False) for point in points))


def _four_score(own_stations: tuple[Cell, ...]) -> Layout:
    """The map is fixed, so any new world has it."""
    world = Mirror(four_score=True)
    kinds = np.where(world.walls, Kind.WALL, Kind.FLOOR).astype(np.uint8)
    junctions, extractors = [], []
    for code, row, col, _, element, _, stock, _ in world.stations.tolist():
        cell, kind = (row, col), Kind(code)
        kinds[cell] = kind
        if kind == Kind.JUNCTION:
            junctions.append((cell, True))
        elif kind == Kind.EXTRACTOR:
            extractors.append((cell, element, stock))
    kinds.flags.writeable = False
    return Layout(kinds, own_stations, tuple(junctions), tuple(extractors))
