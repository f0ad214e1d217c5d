"""The game's replay format, `lantern.replay.v1`."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from cogas._core import lantern as native
from cogas.lantern.actions import CRATE_IDS
from cogas.lantern.match import Decision, Match, seating
from cogas.lantern.observation import NOISE_RADII, NOISES
from cogas.lantern.rules import Standing, seconds
from cogas.lantern.settings import Settings
from cogas.lantern.vault import (
    ALIASES,
    BEAM_HALF_ANGLE,
    BEAM_RANGE,
    BUBBLE,
    LOCKS_PER_HIDER,
    SEATS,
    SIDES,
    TICKS_PER_SECOND,
    TURN_TICKS,
    Point,
    replay_map,
)

PROTOCOL = "lantern.replay.v1"
CONTROL_BYTES = 4 * SEATS  # For one tick.
TEAM_COLOURS = {"Moth": "#f2c14e", "Owl": "#4ecdc4"}
SOUND, PUSH, LOCK, PRY, BREAK, SPOT, FOUND, TAGGED = range(8)  # The kinds of the native world's events.

# The parameters that change play, but that no variant changes. The native world has them built in.
FIXED_CONFIG = {
    "num_agents": SEATS,
    "turnTicks": TURN_TICKS,
    "halves": 2,
    "lanternRangePx": BEAM_RANGE,
    "lanternConeBrads": BEAM_HALF_ANGLE,
    "visionBubblePx": BUBBLE,
    "crateCount": len(CRATE_IDS),
    "lockTicks": 24,
    "pryTicks": 72,
    "lockOnTicks": 12,
    "maxLocksPerHider": LOCKS_PER_HIDER,
    "mapPath": "vault",
}
_SERVER_CONFIG = {
    "turnBudgetSeconds": 13.0,
    "wallClockBudgetSeconds": 660.0,
    "playerConnectTimeoutSeconds": 90.0,
    "showPlayerLabels": True,
    "gameOverTicks": 96,
    "shutdownGraceSeconds": 20.0,
}

Json = dict[str, Any]
NativeEvent = tuple[int, int, int, int, Point, Point, int]


def is_replay(replay: Mapping[str, Any]) -> bool:
    return str(replay.get("protocol")).startswith("lantern.replay.")


def write_replay(match: Match, players: Sequence[str]) -> bytes:
    settings, results = match.settings, match.results(players)
    controls = _controls(match)
    events, keyframes = chronicle(match, controls)
    lengths = {"prepTicks": settings.prep_ticks, "huntTicks": settings.hunt_ticks}
    seats = {"seed": match.seed, "players": [{"name": name} for name in players]}
    return msgspec.json.encode(
        {
            "protocol": PROTOCOL,
            "format_version": 1,
            "game_version": str(settings.rules_version),
            "seed": match.seed,
            "config": FIXED_CONFIG | _SERVER_CONFIG | lengths | seats,
            "map": replay_map(),
            "names": {
                "players": players,
                **_picked(results, "aliases", "teams", "policy_kinds"),
                "colors": TEAM_COLOURS,
            },
            "ticks_per_second": TICKS_PER_SECOND,
            "turn_ticks": TURN_TICKS,
            "tick_count": match.tick,
            "phases": list(phases(settings)),
            "controls_b64": base64.b64encode(controls).decode(),
            "keyframes": keyframes,
            "events": events,
            "results": results,
        }
    )


def chronicle(match: Match, controls: bytes) -> tuple[list[Json], list[Json]]:
    """The events and keyframes that these controls and the match's history give. They may stop before its end."""
    keyframes: list[Json] = []
    events = [_event("match_start", 0, seed=match.seed, map="vault", **seating()), *_acts(match, controls, keyframes)]
    if match.done:
        results = _picked(match.results(), "reason", "end_rule", "scores", "team_hidden_frac", "winner")
        events.append(_event("end", match.tick, **results))
    return events, keyframes


def keyframe(world: native.World) -> Json:
    slots = range(SEATS)
    return {
        "t": world.tick,
        "d": world.digest,
        "cogs": [[*world.pixel(slot), world.cog(slot).aim, world.state_code(slot)] for slot in slots],
        "crates": [list(crate) for crate in world.crates],
        "hb": [world.heartbeat(seeker) for seeker in world.seekers],
        "hid": [world.tally(slot).hidden_ticks for slot in slots],
    }


def _controls(match: Match) -> bytes:
    world, turns = match.settings.world(match.seed), []
    for decisions in match.history:
        for each in decisions:
            world.give(each.slot, each.order.row(world.pixel(each.slot)))
        turns.append(world.record(TURN_TICKS))
    return b"".join(turns)


def phases(settings: Settings) -> Iterator[Json]:
    for half in (1, 2):
        start = (half - 1) * settings.half_ticks
        yield {"half": half, "act": "build", "from": start, "to": start + settings.prep_ticks - 1}
        yield {"half": half, "act": "hunt", "from": start + settings.prep_ticks, "to": start + settings.half_ticks - 1}


def _acts(match: Match, controls: bytes, keyframes: list[Json]) -> Iterator[Json]:
    """Plays the controls again for the events between the first and the last, and adds to `keyframes` on the way."""
    settings, world = match.settings, match.settings.world(match.seed)
    for phase in phases(settings):
        start, end, act = phase["from"], phase["to"] + 1, _picked(phase, "half", "act")
        if act["act"] == "build":
            hiders, seekers = ([ALIASES[slot] for slot in team] for team in (world.hiders, world.seekers))
            yield _event("half_start", start, half=world.half, hiders=hiders, seekers=seekers)
        yield _event("act_start", start, **act)
        last_find = None
        for tick in range(start, end, TICKS_PER_SECOND):
            if tick * CONTROL_BYTES >= len(controls):
                return
            keyframes.append(keyframe(world))
            if tick % TURN_TICKS == 0:
                yield from _turn_events(world, settings, act, match.history[tick // TURN_TICKS])
            events = world.replay(controls[tick * CONTROL_BYTES : (tick + TICKS_PER_SECOND) * CONTROL_BYTES])
            for event in events:
                yield _tick_event(event, act["half"], start)
                if event[0] in (FOUND, TAGGED) and event[-1] == 0:  # It is the last event of its tick.
                    last_find = event[1]
                    yield _event("act_end", last_find + 1, **act, reason="all_found")
        if last_find is None:
            yield _event("act_end", end, **act, reason="time")
        if end == settings.half_ticks:
            yield _half_end(world, settings)


def _turn_events(world: native.World, settings: Settings, act: Json, decisions: Sequence[Decision]) -> Iterator[Json]:
    tick, turn = world.tick, world.tick // TURN_TICKS
    hidden = [seconds(ticks) for ticks in Standing(world, settings).hidden_ticks]
    yield _event("turn_start", tick, turn=turn, **act, hidden_s=hidden, hiders_left=world.hiders_left)
    for slot, order, source, failures in map(msgspec.structs.astuple, decisions):
        for attempt, cause in enumerate(failures, 1):
            yield _event("fallback", tick, turn=turn, seat=slot, attempt=attempt, cause=cause, detail="")
        seat = {"seat": slot, "alias": ALIASES[slot], "role": "hider" if world.hides(slot) else "seeker"}
        yield _event("order", tick, turn=turn, **seat, source=source, latency_ms=0, **msgspec.structs.asdict(order))


def _tick_event(event: NativeEvent, half: int, act_start: int) -> Json:
    kind, tick, slot, subject, at, origin, amount = event
    if kind == SOUND:
        return _event("sound", tick, kind=NOISES[subject], pos=at, radius=NOISE_RADII[NOISES[subject]])
    if kind == SPOT:
        return _event("spot", tick, seeker=ALIASES[slot], hider=ALIASES[subject], dist=amount)
    if kind in (FOUND, TAGGED):
        find = {
            "half": half,
            "hider": ALIASES[subject],
            "seeker": ALIASES[slot],
            "mode": "tag" if kind == TAGGED else "beam",
        }
        return _event("found", tick, **find, hidden_s=seconds(tick - act_start), hiders_left=amount)
    work = {"seat": slot, "alias": ALIASES[slot], "crate": CRATE_IDS[subject]}
    if kind == PUSH:
        return _event("crate_push", tick, **work, **{"from": origin, "to": at})
    if kind == PRY:
        return _event("crate_pry", tick, **work, pct=amount)
    return _event("crate_lock" if kind == LOCK else "crate_break", tick, **work, pos=at)


def _half_end(world: native.World, settings: Settings) -> Json:
    standing = Standing(world, settings)
    each = [{"alias": ALIASES[slot], "hidden_s": seconds(world.tally(slot).hidden_ticks)} for slot in SIDES[0]]
    team = {"hidden_frac": standing.hidden_fractions[0], "hidden_s": seconds(standing.hidden_ticks[0])}
    return _event("half_end", world.tick, half=1, **team, per_hider=each)


def _event(name: str, tick: int, /, **fields: object) -> Json:
    return {"type": name, "t": tick, **fields}


def _picked(source: Json, *keys: str) -> Json:
    return {key: source[key] for key in keys}
