"""A replay tick by tick: what each cog had and did, and what happened."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cogas.cogs_vs_clips.actions import ACTION_NAMES, moved
from cogas.cogs_vs_clips.drawing import RIG_NAMES, draw
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.reading import Document, read
from cogas.cogs_vs_clips.recording import Outcome, Recording
from cogas.cogs_vs_clips.rules import COGS, ELEMENTS
from cogas.game import Column, Event, Timeline

_DEEDS = {
    Outcome.ALIGNED: ("align", "aligns a junction"),
    Outcome.SCRAMBLED: ("scramble", "scrambles a junction"),
    Outcome.DEPOSITED: ("deposit", "deposits {units} units"),
    Outcome.FITTED: ("rig", "takes the rig of {rig}"),
}


def timeline(document: Document) -> Timeline:
    recording = read(document)
    cogs, by_seat = recording.cogs, partial(np.repeat, repeats=COGS, axis=1)
    held = recording.teams["junctions"]
    shape = "the 121 cells within about 6" if recording.mode is Mode.METTAGRID else "the 13 by 13 square round it"
    return Timeline(
        states={
            "position": Column(recording.cells),
            "score": Column(by_seat(held.cumsum(axis=0) / recording.settings.length)),
            "rig": Column(cogs["rig"], RIG_NAMES),
            **{name: Column(cogs[name]) for name in ("hp", "energy", "hearts", *ELEMENTS)},
            "last_outcome": Column(cogs["outcome"], [outcome.name.lower() for outcome in Outcome]),
            "team_junctions": Column(by_seat(held)),
            "hub_stock": Column(by_seat(np.dstack([recording.teams[element] for element in ELEMENTS]))),
            "hub_hearts": Column(by_seat(recording.teams["hearts"])),
        },
        actions=Column(recording.actions, ACTION_NAMES),
        failed=recording.failed,
        events=[*_deeds(recording), *_setbacks(recording), *_losses(recording)],
        draw=partial(draw, recording),
        unit="junctions",
        sight=f"A cog sees {shape}, through walls. From anywhere it knows its hub's stock and the scores.",
        ticks_per_second=20,
    )


def _deeds(recording: Recording) -> Iterator[Event]:
    """Each is placed on the station that was bumped."""
    for outcome, (kind, text) in _DEEDS.items():
        done = recording.outcomes == outcome
        columns = (recording.cells[:-1], recording.actions, recording.deposited, recording.cogs["rig"][1:])
        rows = zip(np.argwhere(done).tolist(), *(column[done].tolist() for column in columns), strict=True)
        for (tick, seat), cell, action, units, rig in rows:
            values = {"units": units} if units else {"rig": RIG_NAMES[rig]} if outcome is Outcome.FITTED else {}
            place = moved(cell, action) if action else tuple(cell)
            yield Event(tick, kind, f"seat {seat} {text.format(**{'units': 0, **values})}", (seat,), place, values)


def _setbacks(recording: Recording) -> Iterator[Event]:
    def event(tick: int, seat: int, kind: str, text: str, **values: int) -> Event:
        return Event(tick, kind, f"seat {seat} {text}", (seat,), tuple(recording.cells[tick, seat].tolist()), values)

    for tick, seat in np.argwhere(recording.lost_rig).tolist():
        yield event(tick, seat, "death", "loses its rig at 0 HP")
    for seat, tick, length in recording.stalls:
        yield event(tick, seat, "stall", f"makes no progress for {length} ticks", ticks=length)


def _losses(recording: Recording) -> Iterator[Event]:
    rows, cols = recording.stations["row"].tolist(), recording.stations["col"].tolist()
    for tick, station, old, new in recording.handovers:
        place, loser, winner = (rows[station], cols[station]), recording.team_of(old), recording.team_of(new)
        if loser is not None and loser != winner:
            yield Event(tick, "loss", f"side {loser} loses a junction", (), place, {"side": loser})
        if new and winner is None:
            yield Event(tick, "wave", "the Clips capture a junction", (), place)
