"""A replay turn by turn. A hosted one holds no cog's holdings, and what its events hold is not known."""

from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from cogas import cogweb
from cogas.cogweb import Replay
from cogas.cogweb.replay import TALK
from cogas.cogweb.script import decisions_of
from cogas.cogweb.timeline import table_events
from cogas.game import Column, Event, Timeline
from cogas.polis.drawing import draw
from cogas.polis.observation import HEARTS, Cog
from cogas.polis.replay import PHASES, play_again

States = list[list[dict[str, Any]]]  # By tick and seat.


def timeline(document: Mapping[str, Any]) -> Timeline:
    replay = cogweb.read_replay(document)
    if replay.header is None:
        turns, happened = replay.turns(), [event for event in replay.events if event.kind != TALK]
        states = _public_states(replay, turns)
    else:
        world, _, rerun = play_again(replay)
        states, happened = [list(map(_state, world.cogs))], []
        for events in rerun.turns():
            states.append(list(map(_state, world.cogs)))
            happened += events
        turns = list(range(world.turn))

    def tick_of(turn: int) -> int:
        return max(bisect_right(turns, turn) - 1, 0)

    actions: list[list[dict[str, Any]]] = [[{} for _ in replay.players] for _ in turns]
    failed = np.zeros((len(turns), len(replay.players)), bool)
    for (turn, phase, seat), decided in decisions_of(replay).items():
        actions[tick_of(turn)][seat][PHASES[phase] if phase < len(PHASES) else str(phase)] = decided.decision
        failed[tick_of(turn), seat] |= decided.fell_back
    told = [_event(tick_of(event.turn), event) for event in happened]
    for event in told:
        if event.kind == "failure":
            failed[event.tick, list(event.seats)] = True
    return Timeline(
        states={name: Column.of([state[name] for state in row] for row in states) for name in states[0][0]},
        actions=Column.of(actions),
        failed=failed,
        events=[*table_events(replay, tick_of), *told],
        draw=partial(draw, replay.snapshots, turns),
        unit="Hearts",
        sight="A cog sees the commons, the laws and all Hearts, but no rival's holdings, shares or goals.",
        ticks_per_second=1,
    )


def _state(cog: Cog) -> dict[str, Any]:
    goals = [{"check": goal.check, **(goal.params or {})} for goal in cog.goals]
    holdings = {resource: amount for resource, amount in cog.account.items() if resource != HEARTS}
    return {"score": cog.has(HEARTS), "holdings": holdings, "shares": dict(cog.stakes), "goals": goals}


def _public_states(replay: Replay, turns: list[int]) -> States:
    known = dict(sorted(replay.standings, reverse=True))
    rows = [known.get(turn, ()) for turn in turns] + [tuple(replay.scores)]
    seats = range(len(replay.players))
    return [[{"score": row[seat] if len(row) == len(seats) else None} for seat in seats] for row in rows]


def _in_words(terms: Mapping[Any, Any]) -> str:
    """As "row 3, col 6". A sale's items stand for themselves."""
    return ", ".join(_in_words(term) if isinstance(term, dict) else f"{key} {term}" for key, term in terms.items())


def _event(tick: int, event: cogweb.Event) -> Event:
    data = {}
    with suppress(ValueError):
        data = cogweb.as_sent(event.data, dict)
    kind, who, place = event.kind, f"seat {event.seat}", None
    match kind, data:
        case "action", {"action": {"type": str(verb), **terms}, "ok": bool(ok)}:
            text = f"{who}: {verb} {_in_words(terms)}".rstrip()
            kind, text = (kind, text) if ok else ("failure", f"{text} fails: {event.text}")
            if isinstance(row := terms.get("row"), int) and isinstance(col := terms.get("col"), int):
                place = row, col
        case "proposal", {"id": number, "bid": bid}:
            text = f"{who} proposes amendment {number} with a bid of {bid}"
        case "vote", {"id": number}:
            text = f"{who} votes {event.text} on amendment {number}"
        case "ruling", {"id": number}:
            text = f"amendment {number} of {who} has {event.text}"
        case "research", {"aligned": aligned, "fuelled": fuelled}:
            text = f"{fuelled} of {aligned} aligned datacenters run"
        case "research", {"project": project}:
            kind, text = "project", f"project {project} closes as {event.text}"
        case "score", {"hearts": hearts}:
            text = f"{who} gains {hearts} {'Heart' if hearts == 1 else 'Hearts'}: {event.text}"
        case _:
            text = event.text if event.seat is None else f"{who}: {event.text}"
    return Event(tick, kind, text, () if event.seat is None else (event.seat,), place, data)
