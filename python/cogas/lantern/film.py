"""The map view of an audit: walls, crates, cogs and beams."""

from collections.abc import Iterator

import numpy as np

from cogas._core.lantern import World
from cogas.game import Film, Shape
from cogas.lantern.actions import CRATE_IDS
from cogas.lantern.observation import BROKEN, CRATE_STATES
from cogas.lantern.replay import TEAM_COLOURS
from cogas.lantern.vault import BEAM_HALF_ANGLE, BEAM_RANGE, BUBBLE, CRATE_HALF, HEIGHT, SEATS, TEAMS, WALLS, WIDTH

COG_RADIUS = 11
LEGEND = {
    "floor": "#171b26",
    "light": "#fff3b055",
    "wall": "#5b6478",
    "loose crate": "#a9713a",
    "locked crate": "#c0453b",
    "found": "#8b8b8b",
    **TEAM_COLOURS,
}

_RAYS = np.r_[
    -BEAM_HALF_ANGLE : BEAM_HALF_ANGLE + 1 : 2, BEAM_HALF_ANGLE + 1 : 256 - BEAM_HALF_ANGLE : 10, 255 - BEAM_HALF_ANGLE
]
_RANGES = np.where(_RAYS <= BEAM_HALF_ANGLE, BEAM_RANGE, BUBBLE)
_STEPS = np.linspace(0, 1, 70)


def blank() -> Film:
    backdrop = [Shape("rect", "floor", (0, 0, WIDTH, HEIGHT)), *(Shape("rect", "wall", wall) for wall in WALLS)]
    return Film(WIDTH, HEIGHT, LEGEND, backdrop)


def shapes(world: World) -> Iterator[Shape]:
    for name, (x, y, state) in zip(CRATE_IDS, world.crates, strict=True):
        if state != BROKEN:
            box = x - CRATE_HALF, y - CRATE_HALF, 2 * CRATE_HALF, 2 * CRATE_HALF
            yield Shape("rect", f"{CRATE_STATES[state]} crate", box, name)
    for slot in range(SEATS):
        cog = world.cog(slot)
        yield Shape("circle", "found" if cog.found else TEAMS[slot % 2], (*cog.pixel, COG_RADIUS), str(slot // 2 + 1))
        if world.hunting and world.hiders_left and not world.hides(slot):
            yield _light(world, slot)


def _light(world: World, seeker: int) -> Shape:
    """The beam and the bubble, each ray cut short where sight first fails."""
    cog = world.cog(seeker)
    angles = (cog.aim + _RAYS) * np.pi / 128
    reach = np.stack([np.cos(angles), -np.sin(angles)], axis=1) * _RANGES[:, None]
    points = np.clip(cog.pixel + reach[:, None] * _STEPS[:, None], 0, (WIDTH - 1, HEIGHT - 1)).astype(np.int64)
    ends = points.reshape(-1, 2)
    seen = world.scene.sight(np.tile(cog.pixel, (len(ends), 1)), ends).reshape(points.shape[:2])
    last = np.logical_and.accumulate(seen, axis=1).sum(axis=1) - 1
    return Shape("polygon", "light", tuple(points[np.arange(len(points)), last].ravel().tolist()))
