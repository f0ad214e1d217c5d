"""The map of a replay, for its page."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas._core.tribal_village import Mirror, frozen_at
from cogas.game import Bodies, Column, Map, Piece, Style
from cogas.tribal_village.replay import Replay
from cogas.tribal_village.rules import HEIGHT, TEAM_SIZE, WIDTH, Terrain, Thing

FROST_STRIDE = 20  # Ticks between two looks at all frost, each of which takes the mirror milliseconds.
HEADINGS = np.array([270, 90, 180, 0, 225, 315, 135, 45], np.int16)  # By Direction.

STYLES = {
    "water": Style("#27496b"),
    "bridge": Style("#7a6548"),
    "wheat": Style("#857637"),
    "tree": Style("#35603a"),
    "fertile": Style("#57402a"),
    "frost": Style("#8fb4ff55", about="Nothing can be used, planted or sown on it"),
    "wall": Style("#565b66"),
    "tumor": Style("#7d3c98", about="May kill a villager beside it"),
    "spawner": Style("#ff2fb3", "cross", 1.6, "Grows tumors"),
    "mine": Style("#b08d57", "triangle", 1.3, "Gives ore"),
    "converter": Style("#29d3e0", "diamond", 1.3, "Turns ore into a battery"),
    "assembler": Style("#ff7a7a", "hexagon", 1.3, "Holds a village's respawns"),
    "armory": Style("#8fa3ff", "ring", 1.1, "Makes armor"),
    "forge": Style("#ff7b1c", "triangle", 1.1, "Makes a spear"),
    "oven": Style("#f5d9a0", "circle", 1.0, "Bakes bread"),
    "loom": Style("#ffffff", "cross", 1.1, "Weaves a lantern"),
    "lantern": Style(None, "diamond", 1.1),
    "villager": Style(None, "circle", 1.0),
}
_TERRAINS = {int(kind): kind.name.lower() for kind in Terrain if kind is not Terrain.EMPTY}
_THINGS = {int(kind): kind.name.lower() for kind in Thing if kind not in (Thing.VILLAGER, Thing.LANTERN, Thing.NOTHING)}


class _Layer:
    """Puts a piece on the map wherever a grid of codes has changed."""

    def __init__(self, drawn: Map, styles: dict[int, str], blank: int) -> None:
        self._drawn, self._styles = drawn, styles
        self._codes = np.full(WIDTH * HEIGHT, blank, np.uint8)

    def update(self, tick: int, grid: NDArray[Any]) -> None:
        codes = grid.ravel()
        changed = np.flatnonzero(codes != self._codes)
        for cell, code in zip(changed.tolist(), codes[changed].tolist(), strict=True):
            style = self._styles.get(code)
            piece = Piece(style, (cell % WIDTH, cell // WIDTH)) if style else None
            self._drawn.put(tick, (self, cell), piece)
        self._codes = codes


def draw(replay: Replay, positions: NDArray[Any], facing: NDArray[Any], dead: NDArray[Any]) -> Map:
    bodies = Bodies(positions, Column(dead.astype(np.uint8), ["villager", None]), HEADINGS[facing])
    drawn = Map(WIDTH, HEIGHT, STYLES, bodies=bodies)
    terrain = _Layer(drawn, _TERRAINS, Terrain.EMPTY)
    things = _Layer(drawn, _THINGS, Thing.NOTHING)
    frost = _Layer(drawn, {True: "frost"}, False)
    lanterns = np.zeros(0, np.int64)
    for world, frozen in _with_frost(replay):
        lanterns = _move_lanterns(drawn, world, lanterns)
        terrain.update(world.tick, world.terrain)
        things.update(world.tick, world.things)
        frost.update(world.tick, frozen)
    return drawn


def _with_frost(replay: Replay) -> Iterator[tuple[Mirror, NDArray[np.bool_]]]:
    """A second mirror runs a stride ahead, and only the cells whose frost it finds changed are watched on the way."""
    scout = Mirror(replay.seed, replay.teams, replay.max_ticks)
    frozen = scout.frozen.ravel()
    changing = np.zeros(0, np.int64)
    for world in replay.states():
        frozen = frozen.copy()
        frozen[changing] = frozen_at(world, changing)
        if world.tick == scout.tick and not scout.done:
            scout.run(replay.tape[scout.tick : scout.tick + FROST_STRIDE])
            changing = np.flatnonzero(scout.frozen.ravel() != frozen)
        yield world, frozen


def _move_lanterns(drawn: Map, world: Mirror, before: NDArray[np.int64]) -> NDArray[np.int64]:
    """Takes and returns the lanterns' codes, each of a cell and the planter's seat."""
    shape = WIDTH, HEIGHT, world.agents
    codes = np.sort(np.ravel_multi_index(tuple(world.planted.T), shape))
    if not np.array_equal(codes, before):
        standing = set(codes.tolist())
        for code in sorted(standing.symmetric_difference(before.tolist())):
            x, y, seat = map(int, np.unravel_index(code, shape))
            lantern = Piece("lantern", (x, y), seat // TEAM_SIZE, about=f"planted by seat {seat}")
            drawn.put(world.tick, code, lantern if code in standing else None)
    return codes
