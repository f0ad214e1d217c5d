"""The map of a replay, for its page."""

from itertools import product
from typing import Literal

import numpy as np

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.recording import Recording
from cogas.cogs_vs_clips.rules import ELEMENTS, RULES, Kind, Owner, Rig
from cogas.game import Bodies, Column, Map, Piece, Style

SIGHT = 6
RIG_NAMES = [rig.name.lower() for rig in Rig]

_STATIONS = {
    "wall": Style("#454b57"),
    "carbon extractor": Style("#8a8272", size=0.8),
    "oxygen extractor": Style("#4a8a9e", size=0.8),
    "germanium extractor": Style("#5f8f52", size=0.8),
    "silicon extractor": Style("#a08a3c", size=0.8),
    "aligner station": Style("#12c4b0", "diamond", about="Gives the rig that takes junctions"),
    "scrambler station": Style("#f76b15", "cross", about="Gives the rig that clears a rival's junctions"),
    "miner station": Style("#f2cf3d", "triangle", about="Gives the rig that digs 10 at a time"),
    "scout station": Style("#b9f27c", "hexagon", about="Gives the rig with the most HP"),
    "hub": Style(None, "square", 1.8, "Banks cargo and gives hearts"),
    "neutral junction": Style("#c9ced6", "ring", 1.6),
    "junction": Style(None, "ring", 1.9, "Scores for its side"),
}
_CLIPS = {
    "ship": Style("#e5484d", "hexagon", 2.4, "Takes junctions every 200 ticks"),
    "Clip junction": Style("#e5484d", "ring", 1.9),
}
_SHARED = {"shared junction": Style("#c77dff", "ring", 1.9, "Scores, but its ground is hostile")}
_COG_SHAPES: dict[str, Literal["circle", "diamond", "cross", "triangle", "hexagon"]] = {
    "cog with no rig": "circle",
    "aligner": "diamond",
    "scrambler": "cross",
    "miner": "triangle",
    "scout": "hexagon",
}


def draw(recording: Recording) -> Map:
    mode, outline = recording.mode, _outline(RULES[recording.mode].sight_squared)
    styles = _STATIONS | ({} if mode is Mode.FOUR_SCORE else _CLIPS) | (_SHARED if mode is Mode.METTAGRID else {})
    styles |= {name: Style(None, shape, sight=outline) for name, shape in _COG_SHAPES.items()}
    bodies = Bodies(recording.cells, Column(recording.cogs["rig"], list(_COG_SHAPES)))
    height, width = recording.walls.shape
    drawn = Map(width, height, styles, axes={"row": (0, 1), "col": (1, 0)}, bodies=bodies)
    edges = np.argwhere(np.diff(recording.walls != 0, prepend=False, append=False)).tolist()
    for (row, start), (_, end) in zip(edges[::2], edges[1::2], strict=True):
        drawn.put(0, (row, start), Piece("wall", (row, (start + end - 1) / 2), size=(end - start, 1)))
    _put_stations(drawn, recording)
    return drawn


def _put_stations(drawn: Map, recording: Recording) -> None:
    kinds, rows, cols, elements, rigs, owners, stocks = (
        recording.stations[name].tolist() for name in ("kind", "row", "col", "element", "rig", "owner", "stock")
    )

    def piece(number: int, owner: int, stock: int) -> Piece | None:
        place, side = (rows[number], cols[number]), recording.team_of(owner)
        match kinds[number]:
            case Kind.EXTRACTOR:
                return Piece(f"{ELEMENTS[elements[number]]} extractor", place, about=f"{stock} left") if stock else None
            case Kind.STATION:
                return Piece(f"{RIG_NAMES[rigs[number]]} station", place, about=f"of side {side}")
            case Kind.JUNCTION if side is None:
                return Piece("Clip junction" if owner else "neutral junction", place)
            case Kind.JUNCTION if recording.mode is Mode.METTAGRID and owner == Owner.SHARED:
                return Piece("shared junction", place)
        return Piece(Kind(kinds[number]).name.lower(), place, side)

    for number, (owner, stock) in enumerate(zip(owners, stocks, strict=True)):
        drawn.put(0, number, piece(number, owner, stock))
    changes = (recording.changes[name].tolist() for name in ("tick", "station", "owner", "stock"))
    for tick, number, owner, stock in zip(*changes, strict=True):
        drawn.put(tick, number, piece(number, owner, stock))


def _outline(sight_squared: int) -> list[tuple[float, float]]:
    """Down the east side of the cells in view, and up the west."""
    steps = range(-SIGHT, SIGHT + 1)
    reach = {y: max(x for x in steps if x * x + y * y <= sight_squared) + 0.5 for y in steps}
    east = [(reach[y], y + half) for y, half in product(steps, (-0.5, 0.5))]
    return east + [(-x, y) for x, y in reversed(east)]
