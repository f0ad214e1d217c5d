"""The audit of a replay."""

import base64
import json
import re

import msgspec
import pytest

from cogas.game import InputError
from cogas.lantern import GAME, Match
from cogas.lantern.replay import write_replay


@pytest.fixture(scope="module")
def text():
    match = Match(42)
    while not match.done:
        talker = {"intent": "wait", "say": "<b>hush</b>"} if match.tick == 2400 else "warden"
        match.step([None if match.tick == 0 else "warden", talker, *["warden"] * 4])
    return write_replay(match, list("abcdef"))


@pytest.fixture
def replay(text):
    return json.loads(text)


def test_counters(replay):
    findings = GAME.audit(replay)
    counters, results = findings.counters, replay["results"]
    assert findings.verified
    assert counters["hidden_seconds"].seats == [ticks / 24 for ticks in results["hidden_ticks"]]
    assert counters["finds"].seats == results["finds"]
    assert counters["fallbacks"].seats == [1, 0, 0, 0, 0, 0]
    assert sum("coverage" in note for note in findings.notes) == sum(results["crates_locked"]) == 6
    assert counters["lock_coverage"].seats[0] == 0  # Its crate stands before the opening, but 2 px too far out.
    assert counters["lock_shelter"].seats[0] > 30
    for again, lit in zip(counters["floor_lit_again"].sides, counters["floor_lit"].sides, strict=True):
        assert 30 < again < lit < 100


def test_the_timeline_has_the_recorded_keyframes_orders_and_finds(replay):
    timeline = GAME.timeline(replay)
    for frame in replay["keyframes"]:
        assert timeline.states["position"].at(frame["t"]) == [cog[:2] for cog in frame["cogs"]]
        assert timeline.states["hidden_ticks"].at(frame["t"]) == frame["hid"]
    for order in events(replay, "order"):
        assert timeline.actions.at(order["t"] + 119)[order["seat"]]["target"] == order["target"]
    assert timeline.actions.at(0)[1] is None
    assert timeline.failed[119, 0]
    assert [event.tick for event in timeline.events if event.kind == "find"] == [
        e["t"] for e in events(replay, "found")
    ]
    assert [(e.tick, e.text) for e in timeline.events if e.kind == "talk"] == [(2400, "seat 1 says: <b>hush</b>")]


def events(replay, kind):
    return [event for event in replay["events"] if event["type"] == kind]


@pytest.mark.parametrize(
    ("damage", "note"),
    [
        (lambda replay: replay.update(seed=2), "own config"),
        (lambda replay: (replay.update(seed=2), replay["config"].update(seed=2)), "not give|events are not"),
        (lambda replay: events(replay, "order")[1].update(intent="wait"), "orders of tick 0"),
        (lambda replay: replay["events"].remove(events(replay, "order")[-1]), "orders of tick"),
        (lambda replay: events(replay, "order")[0].update(source="llm"), "llm_turns"),
        (lambda replay: events(replay, "found")[0].update(seeker="Moth-1"), "found events"),
        (lambda replay: replay["events"].remove(events(replay, "crate_lock")[0]), "crate_lock events"),
        (lambda replay: replay["events"].append({"type": "crate_break", "t": 5}), "crate_break events"),
        (lambda replay: events(replay, "end")[0].update(winner=None), "end events"),
        (lambda replay: replay["keyframes"][9]["cogs"][0].reverse(), "state at tick 216"),
        (lambda replay: replay["results"].update(finds=[9] * 6), "for finds"),
        (lambda replay: replay.update(keyframes=[]), "keyframes are missing"),
        (lambda replay: replay.update(events=[]), "events are not"),
        (lambda replay: replay.update(phases=[]), "phases"),
        (lambda replay: [replay["events"].remove(each) for each in events(replay, "order")], "orders of tick 0"),
        (
            lambda replay: replay["events"].append({"type": "fallback", "t": 7, "seat": 0, "cause": ""}),
            "fallback events",
        ),
    ],
)
def test_whatever_the_record_contradicts_does_not_verify(replay, damage, note):
    damage(replay)
    findings = GAME.audit(replay)
    assert findings.verified is False
    assert re.search(note, findings.notes[0])


def test_a_replay_without_the_servers_events_or_with_new_ones_verifies(replay):
    kept = [event for event in replay["events"][3:] if event["type"] not in ("turn_start", "order", "fallback", "end")]
    assert GAME.audit(replay | {"events": [*kept, {"type": "fireworks", "t": 3}]}).verified


def test_empty_results_are_read(replay):
    findings = GAME.audit(replay | {"results": {}})
    assert (findings.verified, findings.scores, findings.players) == (None, replay["results"]["scores"], list("abcdef"))


def test_changed_scores_or_controls_do_not_verify(replay):
    changed = replay | {"results": replay["results"] | {"scores": [0.6, 0.4] * 3}}
    assert not GAME.audit(changed).verified
    controls = bytearray(base64.b64decode(replay["controls_b64"]))
    controls[240] ^= 0x40
    findings = GAME.audit(replay | {"controls_b64": base64.b64encode(controls).decode()})
    assert not findings.verified
    assert "digest at tick 24" in findings.notes[0]


def test_a_match_stopped_by_the_wall_clock_verifies(replay):
    replay |= {"tick_count": 1001, "controls_b64": replay["controls_b64"][: 1001 * 32]}
    replay["results"] = {"scores": [0.5] * 6, "reason": "deadline"}
    assert GAME.audit(replay).verified
    replay["results"]["reason"] = "complete"
    assert not GAME.audit(replay).verified


@pytest.mark.parametrize(
    "damage",
    [
        {"tick_count": 10**9},
        {"tick_count": 5039},
        {"controls_b64": "%%%"},
        {"game_version": "3"},
        {"config": {"prepTicks": 720, "huntTicks": 1800, "lanternRangePx": 300}},
        {"config": []},
        {"map": {"obstacles": []}},
        {"map": {"hider_spawns": [[600, 300]] * 3}},
        {"turn_ticks": 7},
        {"results": {"scores": [1]}},
        {"seed": -1},
    ],
)
def test_a_damaged_replay_is_refused(replay, damage):
    with pytest.raises((InputError, msgspec.ValidationError)):
        GAME.audit(replay | damage)
