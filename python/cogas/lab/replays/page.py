"""A replay's page: a debugger in one file. Its scripts, in the templates, unpack what is packed here."""

import base64
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import structs

from cogas.game import Column, Curve, Map, dump_json
from cogas.lab.pages import Chart, render
from cogas.lab.replays.unpacking import gzipped

if TYPE_CHECKING:
    from cogas.lab.replays.viewing import Replay

_INTEGERS = (np.uint8, np.int16, np.int32)


def replay_page(replay: "Replay") -> bytes:
    found, game = replay.audit, replay.source.game
    timeline = replay.timeline if game.timeline else None
    charts = [
        Chart(name, curve.steps, {f"side {side}": values for side, values in enumerate(curve.sides)})
        for name, curve in (found.curves or (_score_curve(replay) if timeline else {})).items()
    ]
    data = timeline and _packed(dump_json(_data(replay)).encode())
    return render("audit.html", title=game.title, audit=found, timeline=timeline, charts=charts, data=data)


def _score_curve(replay: "Replay") -> dict[str, Curve]:
    """For an audit with no curves of its own, over the ticks at which all scores are known."""
    timeline, score = replay.timeline, replay.source.game.side_score
    if "score" not in timeline.states:
        return {}
    rows = enumerate(map(timeline.states["score"].at, range(timeline.ticks + 1)))
    known = {tick: row for tick, row in rows if None not in row}
    sides = [[score([row[seat] for seat in side]) for row in known.values()] for side in replay.audit.sides]
    return {"score": Curve(list(known), sides)} if len(known) > 1 else {}


def _data(replay: "Replay") -> dict[str, Any]:
    timeline = replay.timeline
    with replay.source.blamed("draw"):
        drawn = timeline.draw()
    return {
        "sides": replay.audit.sides,
        "players": replay.audit.players,
        "stepTicks": replay.source.game.step_ticks,
        "sight": timeline.sight,
        "states": {name: _column(column) for name, column in timeline.states.items()},
        "actions": _column(timeline.actions),
        "failed": _column(Column(timeline.failed)),
        "events": [(event.tick, event.kind, event.text, event.seats, event.place) for event in replay.events],
        "notes": [_packed(replay.notebook.lines(seat).encode()) for seat in range(len(replay.audit.players))],
        "map": drawn and _map(drawn, timeline.ticks + 1),
    }


def _map(drawn: Map, states: int) -> dict[str, Any]:
    """A layer for each style and side, from the bottom up."""
    layers = defaultdict(list)
    order = {name: index for index, name in enumerate(drawn.styles)}
    for piece, first, end in drawn.stretches(states):
        row = (first, end, *piece.place, piece.label, piece.about, piece.size)
        key = order[piece.style], -1 if piece.side is None else piece.side
        layers[key].append(row if piece.label or piece.about or piece.size else row[:4])
    bodies = drawn.bodies
    return {
        "size": (drawn.width, drawn.height),
        "origin": drawn.origin,
        "axes": list(drawn.axes.items()),
        "styles": [{"name": name, **structs.asdict(style)} for name, style in drawn.styles.items()],
        "layers": [{"style": style, "side": side, "pieces": layers[style, side]} for style, side in sorted(layers)],
        "bodies": bodies
        and {
            "places": _column(Column(bodies.places)),
            "styles": _column(bodies.styles),
            "headings": None if bodies.headings is None else _column(Column(bodies.headings)),
        },
    }


def _column(column: Column) -> dict[str, Any]:
    """Seat after seat, which packs far better than tick after tick, in the smallest type that holds the values."""
    cells = np.asarray(column.cells)
    kind: Any = np.float32
    if cells.dtype.kind != "f":
        low, high = (int(cells.min()), int(cells.max())) if cells.size else (0, 0)
        kind = next(
            (each for each in _INTEGERS if np.iinfo(each).min <= low and high <= np.iinfo(each).max), np.float64
        )
    return {
        "type": f"{np.dtype(kind).name.capitalize()}Array",
        "rows": len(cells),
        "width": cells.shape[2] if cells.ndim > 2 else 0,
        "table": [False, True] if cells.dtype == bool and column.table is None else column.table,
        "cells": _packed(cells.swapaxes(0, 1).astype(np.dtype(kind).newbyteorder("<")).tobytes()),
    }


def _packed(data: bytes) -> str:
    return base64.b64encode(gzipped(data)).decode()
