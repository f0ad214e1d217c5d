"""Counts what happened in a replay. A hosted one cannot be played again, and what its events hold is not known."""

import collections
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from cogas.cogweb import Replay, read_replay
from cogas.game import Counter, Curve, Film, Findings, InputError, Shape
from cogas.polis import GAME, goals
from cogas.polis.engine import Header, PolisEngine
from cogas.polis.observation import CREDS, GERMANIUM, HEARTS, NANITES, SEATS, Commons, cell_of
from cogas.polis.replay import DivergedError, play_again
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
LEGEND = {"ground": "#eceae4", "idle datacenter": "#9a9a9a", "progress": "#2f9e62", "working datacenter": "#3d6fd1"}
BAR_WIDTH = 6  # Of a project's progress bar, in cells.


def audit(recording: Mapping[str, Any], film: bool) -> Findings:
    replay = read_replay(recording)
    findings = Findings(
        verified=None,
        seed=None,
        steps=len({prompt.turn for prompt in replay.prompts} or {event.turn for event in replay.events}),
        sides=replay.sides,
        players=replay.players,
        scores=replay.scores,
        counters=replay.counters() | _event_counters(replay),
        chat=replay.chat(),
    )
    if replay.header is None:
        findings.notes.append("This is a hosted replay. No Polis engine is public, so it cannot be played again.")
    else:
        _play_again(replay, msgspec.convert(replay.header, Header), findings, film)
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


def _play_again(replay: Replay, header: Header, findings: Findings, film: bool) -> None:
    if len(replay.players) != SEATS:
        raise InputError(f"a Polis replay has {SEATS} seats, not {len(replay.players)}")
    engine, settings = PolisEngine(header.seed, header.settings), header.settings
    world, turns, accounts = engine.world, [], []
    findings.seed = header.seed
    findings.notes.append(GAME.caveat)
    if film:
        size = settings.grid_size
        ground = Shape("rect", "ground", (0, 0, size, size))
        findings.film = Film(size + 1 + BAR_WIDTH, max(size, settings.projects), LEGEND, [ground])

    def note(turn: int) -> None:
        turns.append(turn)
        accounts.append([cog.account.copy() for cog in world.cogs])
        if findings.film:
            findings.film.shoot(turn, _shapes(world.commons))

    note(0)
    try:
        for turn in play_again(engine, replay):
            note(turn)
        findings.verified = True
    except DivergedError as error:
        findings.verified = False
        findings.notes.append(f"Played again, {error}.")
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


def _shapes(commons: Commons) -> Iterator[Shape]:
    """The grid, with each datacenter named by its project, and a progress bar for each project beside it."""
    for key, project_id in commons.facilities.cells.items():
        if cell := cell_of(key):
            style = "idle datacenter" if project_id is None else "working datacenter"
            yield Shape("rect", style, (cell[1] + 0.05, cell[0] + 0.05, 0.9, 0.9), project_id or "")
    left = commons.facilities.cols + 1
    for row, project in enumerate(commons.active()):
        label = f"{project.id}: {project.progress}/{project.bar}, pays {project.payout}"
        yield Shape("rect", "ground", (left, row + 0.1, BAR_WIDTH, 0.6), label)
        yield Shape("rect", "progress", (left, row + 0.7, BAR_WIDTH * project.progress / project.bar, 0.2))
