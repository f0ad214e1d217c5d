"""Plays a replay's orders and controls again, and compares all that the game would record with what it holds."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from cogas.game import dump_json, parse_json
from cogas.lantern.match import Match
from cogas.lantern.recording import Recording
from cogas.lantern.replay import Json, chronicle, phases
from cogas.lantern.vault import SEATS, TURN_TICKS

# The server adds these events, so a replay that was made without it has only some of them.
_SERVERS = ("match_start", "half_start", "act_start", "turn_start", "order", "fallback", "end")
# A match may have none of these.
_OCCASIONAL = ("spot", "found", "crate_push", "crate_lock", "crate_pry", "crate_break", "fallback")
# What a replay's reader takes on trust, since nothing else in it can bear them out.
_UNCHECKED = ("latency_ms", "detail", "attempt", "names", "policy_kinds")


def faults(recording: Recording, played: Match) -> Iterator[str]:
    """`played` has had the recorded controls, and holds the recorded history. The likeliest cause comes first."""
    events, keyframes = parse_json(dump_json(chronicle(played, recording.controls)))
    if recording.document["config"].get("seed", recording.seed) != recording.seed:
        yield "The recorded seed is not that of the replay's own config."
    acts = list(phases(recording.settings))
    if recording.reason == "complete" and recording.document.get("phases", acts) != acts:
        yield "The recorded phases are not those of the replay's own config."
    if "keyframes" in recording.document:
        yield from _keyframes(recording, keyframes)
    yield from _orders(recording)
    if "events" in recording.document:
        yield from _events(recording, events)
    yield from _results(recording, played)


def _keyframes(recording: Recording, played: list[Json]) -> Iterator[str]:
    frames = (frame for frame in recording.document["keyframes"] if frame["t"] < recording.ticks)
    for recorded, frame in zip_longest(frames, played):
        if not (recorded and frame) or recorded["t"] != frame["t"]:
            yield f"The keyframes are missing or out of place from tick {(frame or recorded)['t']}."
            return
        if key := _differing(recorded, frame):
            part = "digest" if key == "d" else "state"
            yield f"The controls do not lead to the recorded {part} at tick {frame['t']}."
            return


def _orders(recording: Recording) -> Iterator[str]:
    if not any(event.get("type") in ("order", "turn_start") for event in recording.events):
        return  # It was made without the server.
    world = recording.settings.world(recording.seed)
    for decisions in recording.history:
        tick, asked = world.tick, world.asked
        for each in decisions:
            world.give(each.slot, each.order.row(world.pixel(each.slot)))
        controls = world.record(min(TURN_TICKS, recording.ticks - tick))
        if sorted(each.slot for each in decisions) != asked or controls != recording.controls_of(tick, TURN_TICKS):
            yield f"The recorded orders of tick {tick} do not give the recorded controls."
            return


def _events(recording: Recording, played: list[Json]) -> Iterator[str]:
    # What a server records as it cuts a match short is not known.
    end = recording.ticks + (recording.reason == "complete")
    ours, theirs = defaultdict[str, list[Json]](list), defaultdict[str, list[Json]](list)
    for events, by_type in ((played, ours), (recording.events, theirs)):
        for event in events:
            if event["t"] < end:
                by_type[event.get("type", "")].append(event)
    theirs["fallback"].sort(key=lambda event: (event["t"], event["seat"]))  # A server may list them by attempt.
    for kind in sorted({*ours, *_OCCASIONAL}):
        if kind in _SERVERS:
            ticks = {event["t"] for event in theirs[kind]}
            ours[kind] = [event for event in ours[kind] if event["t"] in ticks]
        for recorded, event in zip_longest(theirs[kind], ours[kind]):
            if not (recorded and event) or _differing(recorded, event):
                tick = min(each["t"] for each in (recorded, event) if each)
                yield f"The recorded {kind} events are not those that the controls give, from tick {tick}."
                break


def _results(recording: Recording, played: Match) -> Iterator[str]:
    if recording.scores is None:
        return
    if recording.reason == "complete" and not played.done:
        yield f"The match is recorded as complete, but its controls end at tick {played.tick}."
    scores = [0.5] * SEATS if recording.reason == "fault" else played.scores
    if scores != recording.scores:
        yield f"The controls give the scores {scores}, not the recorded ones."
    elif recording.reason == "complete" and played.done:
        results = played.results()
        if not any(recording.history):
            results = {key: value for key, value in results.items() if not key.startswith(("llm_", "fallback_"))}
        if key := _differing(recording.document["results"], results):
            yield f"The controls give {results[key]} for {key}, not the recorded result."


def _differing(recorded: Json, played: Json) -> str | None:
    """The first key that both have, with different values."""
    keys = (key for key in played if key in recorded and key not in _UNCHECKED)
    return next((key for key in keys if recorded[key] != played[key]), None)
