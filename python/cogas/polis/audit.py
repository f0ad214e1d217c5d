"""Counts what happened in a replay. A hosted one cannot be played again, and what its events hold is not known."""

import collections
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from cogas.cogweb import Replay, read_replay
from cogas.game import Counter, Curve, Findings
from cogas.polis import GAME, goals
from cogas.polis.observation import CREDS, GERMANIUM, HEARTS, NANITES, SEATS
from cogas.polis.replay import HOSTED, play_again
from cogas.polis.world import Event

MOST_KINDS = 30  # Of events that get a counter.
# These get one even where they never occur, so that an evaluation can compare the zero.
SEATS_KINDS = ("action", "proposal", "ruling", "score", "vote")
TABLES_KINDS = ("research",)
CURVES = {"hearts": HEARTS, "creds": CREDS, "nanites": NANITES, "germanium": GERMANIUM}
SOURCES = {
    "completed": ("completed_projects", "Hearts from completed projects"),
    "expired": ("expired_projects", "Hearts from projects that missed their deadline"),
    "unfinished": ("unfinished_projects", "Hearts from projects unfinished at the horizon"),
    goals.FOUND: ("founder_goals", "Hearts from founder goals"),
    goals.HALT: ("halt_goals", "Hearts from halt goals"),
    goals.ALIGN: ("align_goals", "Hearts from align goals"),
    goals.BUILD: ("build_goals", "Hearts from build goals"),
    goals.HOLD: ("resource_goals", "Hearts from goals to hold a resource"),
    goals.SAVE: ("credit_goals", "Hearts from goals to hold Creds"),
    goals.AMEND: ("amendment_goals", "Hearts from amendment goals"),
}


def audit(document: Mapping[str, Any]) -> Findings:
    replay = read_replay(document)
    findings = Findings(
        verified=None,
        seed=None,
        steps=len(replay.turns()),
        sides=replay.sides,
        players=replay.players,
        scores=replay.scores,
        counters=replay.counters() | _event_counters(replay),
    )
    if replay.header is None:
        findings.notes.append(HOSTED)
    else:
        _play_again(replay, findings)
    return findings


def _event_counters(replay: Replay) -> dict[str, Counter]:
    counts = collections.Counter((event.kind, event.seat) for event in replay.events)
    kinds = collections.Counter(event.kind for event in replay.events)
    seats, counters = range(len(replay.players)), {}
    for kind in sorted({*SEATS_KINDS, *TABLES_KINDS, *dict(kinds.most_common(MOST_KINDS))}):
        if kind in SEATS_KINDS or kinds[kind] > counts[kind, None]:
            counters[f"events_{kind}"] = replay.counter(
                f"Events of kind {kind}", [counts[kind, seat] for seat in seats]
            )
        if kind in TABLES_KINDS or counts[kind, None]:
            about = f"Events of kind {kind} that belong to no seat: the table's count, shown for each"
            counters[f"table_events_{kind}"] = replay.counter(about, [counts[kind, None] for _ in seats])
    return counters


def _play_again(replay: Replay, findings: Findings) -> None:
    world, findings.seed, rerun = play_again(replay)
    accounts = [[cog.account.copy() for cog in world.cogs] for _ in chain([None], rerun.turns())]
    turns = list(range(len(accounts)))
    findings.verified = rerun.difference is None
    findings.notes += filter(None, [GAME.caveat, rerun.difference])
    findings.counters |= _model_counters(replay, world.events)
    for name, resource in CURVES.items():
        findings.curves[name] = Curve(turns, [[row[seat][resource] for row in accounts] for seat in range(SEATS)])


def _model_counters(replay: Replay, events: Sequence[Event]) -> dict[str, Counter]:
    def count(about: str, kind: str, **data: object) -> Counter:
        found = (e for e in events if e.kind == kind and all(e.data.get(key) == data[key] for key in data))
        return replay.tally(about, ((event.seat, 1) for event in found))

    counters = {
        "actions": count("Actions sent", "action"),
        "failed_actions": count("Actions that failed", "action", ok=False),
        "founder_races_won": count("Founder shares taken", "action", founder=True),
        "founder_races_lost": count("Founder shares that a rival took earlier in the turn", "action", founder=False),
        "proposals": count("Amendments put on the floor", "proposal"),
        "proposals_passed": count("Amendments passed", "ruling", passed=True),
    }
    for source, (name, about) in SOURCES.items():
        paid = ((event.seat, event.data["hearts"]) for event in events if (event.kind, event.text) == ("score", source))
        counters[f"hearts_{name}"] = replay.tally(about, paid)
    return counters
