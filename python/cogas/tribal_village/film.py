"""The map as shapes, for an audit's page."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cogas._core.tribal_village import Mirror
from cogas.game import Film, Shape
from cogas.tribal_village.rules import HEIGHT, TEAM_SIZE, WIDTH, Terrain, Thing

# The game's own.
TEAM_COLOURS = ("#e86b6b", "#f0a86b", "#f0d56b", "#99d680", "#c763e0", "#6ab8f0", "#dedede", "#ed8fd1")

_LEGEND = {
    "ground": "#3a3630",
    "water": "#27496b",
    "bridge": "#6b5a44",
    "wheat": "#7d6f35",
    "tree": "#33552f",
    "fertile": "#57402a",
    "frozen": "#5b5bd666",
    "wall": "#171614",
    "building": "#9a948a",
    "loom": "#ffffff",
    "tumor": "#8a3fa8",
    "spawner": "#ff2fb3",
}
_CROPS = {"wheat": Terrain.WHEAT, "tree": Terrain.TREE, "fertile": Terrain.FERTILE}
_BUILDINGS = (Thing.MINE, Thing.CONVERTER, Thing.ASSEMBLER, Thing.ARMORY, Thing.FORGE, Thing.OVEN)
VILLAGER_RADIUS = 1.2


def new_film(world: Mirror) -> Film:
    terrain, things = world.terrain, world.things
    backdrop = [
        Shape("rect", "ground", (0, 0, WIDTH, HEIGHT)),
        *_strips("water", terrain == Terrain.WATER),
        *_strips("bridge", terrain == Terrain.BRIDGE),
        *_strips("wall", things == Thing.WALL),
        *_strips("building", np.isin(things, _BUILDINGS)),
        *_strips("loom", things == Thing.LOOM),
    ]
    villages = {_village(team): TEAM_COLOURS[team] for team in range(world.teams)}
    return Film(WIDTH, HEIGHT, _LEGEND | villages, backdrop)


def shapes_of(world: Mirror) -> Iterator[Shape]:
    """All that changes. A lantern is a square in its village's colour, and a villager a disc with its seat's number."""
    terrain, things = world.terrain, world.things
    for style, crop in _CROPS.items():
        yield from _strips(style, terrain == crop)
    yield from _strips("frozen", world.frozen)
    yield from _strips("tumor", things == Thing.TUMOR)
    yield from _strips("spawner", things == Thing.SPAWNER)
    for x, y, planter in world.planted.tolist():
        yield Shape("rect", _village(planter // TEAM_SIZE), (x, y, 1, 1))
    for seat, ((x, y), dead) in enumerate(zip(world.positions.tolist(), world.dead, strict=True)):
        if not dead:
            yield Shape("circle", _village(seat // TEAM_SIZE), (x + 0.5, y + 0.5, VILLAGER_RADIUS), str(seat))


def _village(team: int) -> str:
    return f"village {team}"


def _strips(style: str, cells: NDArray[np.bool_]) -> list[Shape]:
    """One rectangle for each unbroken run of cells in a row."""
    edges = np.flatnonzero(np.diff(cells, axis=1, prepend=False, append=False))
    rows, columns = np.divmod(edges[::2], WIDTH + 1)
    runs = zip(columns.tolist(), rows.tolist(), (edges[1::2] - edges[::2]).tolist(), strict=True)
    return [Shape("rect", style, (x, y, width, 1)) for x, y, width in runs]
