import base64
import gzip
import json

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas._core.tribal_village import frozen_at, trace
from cogas.game import InputError
from cogas.tribal_village import GAME, Direction, Mirror, Verb, action
from cogas.tribal_village.replay import write_replay


def replay_of(world):
    return json.loads(write_replay(world, [f"P{seat}" for seat in range(world.agents)], 20.0))


def stock_replay(ticks):
    world = Mirror(6, 3, ticks)
    world.run_stock()
    return replay_of(world)


def as_v1(replay):
    actions = [list(base64.b64decode(row["a"])) for row in replay["ticks"]]
    config = replay["initial"] | {"players": [{"name": name} for name in replay["initial"]["players"]]}
    return {"schema": "tribal-village-replay-v1", "config": config, "actions": actions, "results": replay["results"]}


def test_both_real_replays_verify(shared):
    samples = shared / "tribal-village/samples"
    stock = GAME.audit(json.loads((samples / "replay.json").read_bytes()))
    bundled = GAME.audit(json.loads(gzip.decompress((samples / "bundled_replay.json.gz").read_bytes())))
    assert stock.verified is bundled.verified is True
    assert stock.counters["left_stock_tape"].sides == [None] * 3
    assert None not in bundled.counters["left_stock_tape"].sides
    for name, sides in {"lanterns": [53, 51, 48], "plants": [54, 53, 49], "attacks": [5, 208, 252]}.items():
        assert stock.counters[name].sides == sides


@pytest.mark.parametrize("name", ["brawl_t8_s22", "chores_t2_s32"])
def test_the_counters_agree_with_a_recording(shared, name):
    trace = dict(np.load(shared / f"tribal-village/traces/{name}.npz"))
    world = Mirror(trace["seed"], trace["teams"], trace["max_steps"])
    world.run(trace["actions"])
    findings = GAME.audit(replay_of(world))
    done = trace["outcome"] == 1
    assert findings.verified
    assert findings.counters["failed_actions"].seats == (trace["outcome"] == 2).sum(axis=0).tolist()
    assert findings.counters["lanterns"].seats == (done & (trace["actions"] // 8 == Verb.PLANT)).sum(axis=0).tolist()
    assert findings.counters["deaths"].seats == np.rint(np.minimum(trace["rewards"], 0) / -5).sum(axis=0).tolist()
    assert findings.counters["dead_ticks"].seats == trace["terminated"].sum(axis=0).tolist()


def test_stuck_and_looping_seats_are_told_apart():
    world = Mirror(6, 3, 35)
    for tick in range(35):
        world.step(
            [action(Verb.MOVE, Direction.E if tick % 2 else Direction.W), action(Verb.MOVE, Direction.W)] + [0] * 16
        )
    counters = GAME.audit(replay_of(world)).counters
    assert counters["loop_windows"].seats[:3] == [3, 0, 0]
    assert counters["stuck_windows"].seats[:3] == [0, 0, 3]


def test_every_form_of_a_replay_gives_the_same_findings():
    replay = stock_replay(200)
    bare = replay | {"ticks": [row["a"] for row in replay["ticks"]]}
    findings = GAME.audit(replay)
    assert findings.verified
    assert GAME.recognises(as_v1(replay))
    assert GAME.audit(bare) == findings == GAME.audit(as_v1(replay))


def test_missing_seats_and_unknown_actions_are_waits():
    world = Mirror(6, 3, 3)
    world.run(np.zeros((3, 18), np.uint8))
    findings = GAME.audit(as_v1(replay_of(world)) | {"actions": [[], [64, -1, 2**70], [0] * 19]})
    assert findings.verified
    assert findings.counters["failed_actions"].sides == [0, 0, 0]


def test_a_changed_action_does_not_verify_and_is_found():
    replay = as_v1(stock_replay(200))
    tick = next(tick for tick, row in enumerate(replay["actions"]) if row[7] // 8 == Verb.PLANT)
    replay["actions"][tick][7] = 0
    findings = GAME.audit(replay)
    assert findings.verified is False
    assert "score differently" in findings.notes[0]
    assert findings.counters["left_stock_tape"].sides == [None, tick, None]


@pytest.mark.parametrize("kept", [0, 19])
def test_a_replay_that_stops_early_does_not_verify(kept):
    replay = stock_replay(20)
    findings = GAME.audit(replay | {"ticks": replay["ticks"][:kept]})
    assert findings.verified is False
    assert f"stop at tick {kept}" in findings.notes[0]


@pytest.mark.parametrize("change", [{"team_scores": [1.0, 2.0, 3.0]}, {"team_scores": []}, {"ticks": 19}])
def test_changed_results_do_not_verify(change):
    replay = stock_replay(20)
    assert GAME.audit(replay | {"results": replay["results"] | change}).verified is False


@pytest.mark.parametrize("results", [None, {}])
def test_a_replay_without_results_is_counted_but_not_verified(results):
    replay = stock_replay(20)
    findings = GAME.audit(replay | {"results": results})
    assert (findings.verified, findings.scores) == (None, replay["results"]["scores"])


@given(
    st.sampled_from(["schema", "initial", "ticks", "results", "seed", "max_steps", "team_count", "players", "scores"]),
    st.recursive(st.none() | st.integers(-1, 30) | st.text(max_size=4), st.lists, max_leaves=4),
)
def test_a_damaged_replay_is_refused_or_audited(key, value):
    replay = stock_replay(5)
    next(part for part in (replay, replay["initial"], replay["results"]) if key in part)[key] = value
    try:
        findings = GAME.audit(replay)
    except (InputError, msgspec.ValidationError):
        return
    assert len(findings.scores) == len(findings.players) == 6 * len(findings.sides)


def test_the_curves_end_on_the_last_state():
    world = Mirror(6, 3, 60)
    world.run_stock()
    findings = GAME.audit(replay_of(world))
    assert findings.curves["score"].steps == list(range(61))
    assert [side[-1] for side in findings.curves["lanterns"].sides] == world.lanterns.tolist()
    reach = range(-2, 3)
    lit = {(seat // 6, x + dx, y + dy) for x, y, seat in world.planted.tolist() for dx in reach for dy in reach}
    assert [side[-1] for side in findings.curves["territory"].sides] == [sum(c[0] == n for c in lit) for n in range(3)]


@pytest.mark.native
def test_the_native_readings_refuse_what_does_not_fit():
    world = Mirror(6, 3, 2)
    tape = np.full((5, 18), 255, np.uint8)
    wrong = [
        (trace, tape[:, 1:], 1, 2),
        (trace, tape, 0, 2),
        (trace, tape, 1, 5),
        (frozen_at, [-1]),
        (frozen_at, [21952]),
    ]
    for reading, *arguments in wrong:
        with pytest.raises(ValueError, match="must"):
            reading(world, *arguments)
    assert [trace(world, tape, 1, 2)["sampled"] for _ in range(2)] == [[0, 1, 2], [2]]
