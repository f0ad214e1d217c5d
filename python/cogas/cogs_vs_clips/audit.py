"""What happened in a replay: what each team held, and where each cog's time went."""

from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.reading import Document, read
from cogas.cogs_vs_clips.recording import WINDOW, Outcome, Recording
from cogas.cogs_vs_clips.rules import HUB_RANGE, JUNCTION_RANGE, RULES, Cell, Kind, Owner
from cogas.game import Counter, Curve, Findings

POINTS = 400  # Of a curve.


def audit(document: Document) -> Findings:
    recording = read(document)
    verified, notes = recording.verify()
    return Findings(
        verified=verified,
        seed=recording.seed,
        steps=len(recording.actions),
        sides=recording.settings.sides(),
        players=recording.players,
        scores=recording.scores,
        counters=_team_counters(recording) | _cog_counters(recording),
        curves=_curves(recording),
        notes=notes,
    )


def capturable(hub: Cell, junctions: list[Cell]) -> int:
    """How many of them a chain of alignments from the hub can reach."""
    reached = [cell for cell in junctions if dist(cell, hub) <= HUB_RANGE]
    left = set(junctions).difference(reached)
    for link in reached:
        near = [cell for cell in left if dist(cell, link) <= JUNCTION_RANGE]
        reached += near
        left.difference_update(near)
    return len(reached)


def _curves(recording: Recording) -> dict[str, Curve]:
    ticks = len(recording.actions)
    states = sorted({*range(1, ticks, -(-ticks // POINTS)), ticks})
    curves = {"junctions held": Curve(states, recording.teams["junctions"][states].T.tolist())}
    if recording.mode is not Mode.FOUR_SCORE:
        gains = np.zeros(ticks + 1, int)
        for tick, _, old, new in recording.handovers:
            gains[tick + 1] += (new == Owner.CLIPS) - (old == Owner.CLIPS)
        curves["junctions of the Clips alone"] = Curve(states, [gains.cumsum()[states].tolist()])
    return curves


def _team_counters(recording: Recording) -> dict[str, Counter]:
    stations, team_of = recording.stations, recording.team_of
    cells = np.column_stack([stations["row"], stations["col"]])[stations["kind"] == Kind.JUNCTION]
    junctions = [(row, col) for row, col in cells.tolist()]
    ceilings = [capturable(hub, junctions) for hub in RULES[recording.mode].hubs]
    held = recording.teams["junctions"][1:].T
    pairs = list(zip(held, ceilings, strict=True))
    losers = [team_of(old) for _, _, old, new in recording.handovers if team_of(old) != team_of(new)]
    return {
        "junction_hold_ticks": Counter("Junctions held, summed over the ticks", held.sum(axis=1).tolist()),
        "capturable": Counter("Junctions that a chain of alignments can reach", ceilings),
        "share_held": Counter(
            "Mean junctions held, as a share of those", [float(row.mean() / top) if top else None for row, top in pairs]
        ),
        "most_held": Counter("The most junctions held at once", held.max(axis=1).tolist()),
        "all_held_at": Counter(
            "The first tick with every capturable junction held",
            [int((row >= top).argmax()) + 1 if row.max() >= top else None for row, top in pairs],
        ),
        "junctions_lost": Counter("Times that a junction stopped scoring", list(map(losers.count, range(len(held))))),
    }


def _cog_counters(recording: Recording) -> dict[str, Counter]:
    outcomes, seats = recording.outcomes, recording.mode.seats
    caps = np.array(RULES[recording.mode].cargo_caps)[recording.cogs["rig"][1:]]
    stalls = np.zeros((len(recording.stalls), seats), int)
    for number, (seat, _, length) in enumerate(recording.stalls):
        stalls[number, seat] = length
    amounts: dict[str, tuple[str, NDArray[Any]]] = {  # Each is summed over its rows.
        "aligned": ("Junctions aligned", outcomes == Outcome.ALIGNED),
        "scrambled": ("Junctions scrambled", outcomes == Outcome.SCRAMBLED),
        "deposits": ("Loads deposited", outcomes == Outcome.DEPOSITED),
        "deposited": ("Units deposited", recording.deposited),
        "hearts_taken": ("Hearts taken from the hub", outcomes == Outcome.TOOK_HEART),
        "rig_losses": ("Rigs lost at 0 HP", recording.lost_rig),
        "failed_actions": ("Moves that were blocked, lacked energy or bumped in vain", recording.failed),
        "full_cargo_ticks": ("Ticks with no room for more cargo", recording.load[1:] >= caps),
        "stationary_ticks": ("Ticks after the first without a step, bumps included", outcomes[1:] != Outcome.MOVED),
        "stalls": (f"Stretches of {WINDOW} ticks or more with no progress", stalls > 0),
        "stalled_ticks": ("Ticks in those stretches", stalls),
    }
    sides = recording.settings.sides()
    return {name: Counter.of_seats(about, rows.sum(axis=0).tolist(), sides) for name, (about, rows) in amounts.items()}
