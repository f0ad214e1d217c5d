"""The commons of a replay, for its page: the datacenters, and beside them a progress bar for each project."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cogas.cogweb import Snapshot, salvage
from cogas.game import Map, Piece, Style
from cogas.polis.observation import Commons, cell_of

BAR_WIDTH = 7  # In cells.
LARGEST_SIDE = 64  # Of a grid that is drawn.
STYLES = {
    "empty site": Style("#2c313a", size=0.92),
    "idle datacenter": Style("#7d8590", size=0.92),
    "working datacenter": Style("#8a6fd6", size=0.92, about="Labelled with its project"),
    "project": Style("#414855", about="Its progress, its bar and its payout"),
    "progress": Style("#2f9e62"),
}


def draw(snapshots: Sequence[Snapshot], turns: Sequence[int]) -> Map | None:
    """None if no snapshot shows the commons in the form that a view does."""
    shots: dict[int, Commons] = {}
    for snapshot in snapshots:
        tick = bisect_left(turns, snapshot.turn)
        if tick not in shots and isinstance(snapshot.state, dict):
            with suppress(ValueError):
                shots[tick] = salvage(snapshot.state.get("commons"), Commons)
    if not shots:
        return None
    grid = shots[min(shots)].facilities
    rows, cols = min(grid.rows, LARGEST_SIDE), min(grid.cols, LARGEST_SIDE)
    height = max(1, rows, *(1 + len(commons.active()) for commons in shots.values()))
    drawn = Map(cols + 1 + BAR_WIDTH, height, STYLES, axes={"row": (0, 1), "col": (1, 0)})
    before: set[Piece] = set()
    for tick, commons in sorted(shots.items()):
        pieces = dict.fromkeys([*_sites(commons, rows, cols), *_bars(commons, cols + 0.5)])
        for piece in before.difference(pieces):
            drawn.put(tick, piece, None)
        for piece in pieces:
            drawn.put(tick, piece, piece)
        before = set(pieces)
    return drawn


def _sites(commons: Commons, rows: int, cols: int) -> Iterator[Piece]:
    built = {cell_of(key): project for key, project in commons.facilities.cells.items()}
    for cell in ((row, col) for row in range(rows) for col in range(cols)):
        if project := built.get(cell):
            yield Piece("working datacenter", cell, label=project, about=f"works on project {project}")
        else:
            yield Piece("idle datacenter" if cell in built else "empty site", cell)


def _bars(commons: Commons, left: float) -> Iterator[Piece]:
    for row, project in enumerate(commons.active(), 1):
        label = f"{project.id}: {project.progress:g}/{project.bar:g}, pays {project.payout:g}"
        about = f"{label}; {project.shares_outstanding} shares, deadline {project.deadline}"
        yield Piece("project", (row - 0.1, left + BAR_WIDTH / 2), label=label, about=about, size=(BAR_WIDTH, 0.6))
        if width := BAR_WIDTH * min(project.progress / (project.bar or 1), 1):
            yield Piece("progress", (row + 0.3, left + width / 2), about=about, size=(width, 0.2))
