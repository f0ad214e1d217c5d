"""The audit of a replay."""

import base64
import json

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


def test_counters_and_film(replay):
    findings = GAME.audit(replay, True)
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
    assert findings.chat == [(2400, 1, "<b>hush</b>")]
    assert len(findings.film.steps) == 210
    assert {"light", "locked crate", "found"} <= {shape.style for shape, _, _ in findings.film.stretches()}


def test_changed_scores_or_controls_do_not_verify(replay):
    changed = replay | {"results": replay["results"] | {"scores": [0.6, 0.4] * 3}}
    assert not GAME.audit(changed, False).verified
    controls = bytearray(base64.b64decode(replay["controls_b64"]))
    controls[240] ^= 0x40
    findings = GAME.audit(replay | {"controls_b64": base64.b64encode(controls).decode()}, False)
    assert not findings.verified
    assert "digest at tick 24" in findings.notes[0]


def test_a_match_stopped_by_the_wall_clock_verifies(replay):
    replay |= {"tick_count": 1001, "controls_b64": replay["controls_b64"][: 1001 * 32]}
    replay["results"] = {"scores": [0.5] * 6, "reason": "deadline"}
    assert GAME.audit(replay, False).verified
    replay["results"]["reason"] = "complete"
    assert not GAME.audit(replay, False).verified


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
        {"results": {"scores": [1]}},
        {"seed": -1},
    ],
)
def test_a_damaged_replay_is_refused(replay, damage):
    with pytest.raises((InputError, msgspec.ValidationError)):
        GAME.audit(replay | damage, False)
