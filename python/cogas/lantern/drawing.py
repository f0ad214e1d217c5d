"""The map of a replay, for its page: walls, crates, cogs and beams."""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas.game import Bodies, Column, Map, Piece, Style
from cogas.lantern.actions import CRATE_IDS
from cogas.lantern.observation import BROKEN, CRATE_STATES, CrateRow
from cogas.lantern.vault import BEAM_HALF_ANGLE, BEAM_RANGE, BUBBLE, CRATE_HALF, HEIGHT, WALLS, WIDTH

BRADS = 256  # To a turn.
COG_SIZE = 22
HIDER_RANGE = 700  # How far a hider sees a seeker.


def _arc(first: int, last: int, reach: int) -> list[tuple[float, float]]:
    angles = (2 * pi * brads / BRADS for brads in range(first, last + 1))
    return [(round(reach * cos(angle), 1), round(reach * sin(angle), 1)) for angle in angles]


_LIGHT = _arc(-BEAM_HALF_ANGLE, BEAM_HALF_ANGLE, BEAM_RANGE) + _arc(BEAM_HALF_ANGLE, BRADS - BEAM_HALF_ANGLE, BUBBLE)
STYLES = {
    "wall": Style("#565b66", opaque=True),
    "loose crate": Style("#a9713a", size=2 * CRATE_HALF, opaque=True),
    "locked crate": Style("#d9dde3", size=2 * CRATE_HALF, about="Only prying moves it", opaque=True),
    "found hider": Style(None, "cross", COG_SIZE),
    "hider": Style(None, "circle", COG_SIZE, sight=_arc(0, BRADS, HIDER_RANGE)),
    "waiting seeker": Style(None, "triangle", COG_SIZE),
    "seeker": Style(None, "diamond", 1.3 * COG_SIZE, "With its light", sight=_LIGHT, shines=True),
}


def draw(pixels: NDArray[Any], aims: NDArray[Any], roles: Column, crates: Sequence[Sequence[CrateRow]]) -> Map:
    bodies = Bodies(pixels, roles, (-360 / BRADS * aims).astype(np.float32))
    drawn = Map(WIDTH, HEIGHT, STYLES, origin=(0, 0), bodies=bodies)
    for wall in WALLS:
        x, y, width, height = wall
        drawn.put(0, wall, Piece("wall", (x + width / 2, y + height / 2), size=(width, height)))
    for tick, rows in enumerate(crates):
        if tick == 0 or rows != crates[tick - 1]:
            for name, (x, y, state) in zip(CRATE_IDS, rows, strict=True):
                crate = Piece(f"{CRATE_STATES[state]} crate", (x, y), label=name, about=name)
                drawn.put(tick, name, None if state == BROKEN else crate)
    return drawn
