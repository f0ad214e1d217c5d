import copy
import json

import hypothesis.strategies as st
import msgspec
import pytest
from hypothesis import given, settings

import cogas
from cogas.cogherence import GAME


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "duel.json"
    result = cogas.run("cogherence", ["champion", "pacer", "baseline"], seed=-5, late=0.05, replay=path)
    return result, json.loads(path.read_text())


def changed(replay, wanted, change):
    """A copy of the replay in which the first frame that is `wanted` has been changed."""
    frames = list(replay["frames"])
    index = next(index for index, frame in enumerate(frames) if wanted(frame))
    frames[index] = copy.deepcopy(frames[index])
    change(frames[index])
    return replay | {"frames": frames}


def test_a_local_game_verifies_and_its_books_balance(duel):
    result, replay = duel
    findings = GAME.audit(replay, True)
    count = {name: counter.seats for name, counter in findings.counters.items()}
    assert (findings.verified, findings.seed) == (True, -5)
    assert findings.scores == count["hearts"] == result.scores
    assert count["fallbacks"] == result.fallbacks != [0] * 4
    assert [turn is not None for turn in count["eliminated_on"]] == [False, True, False, False]
    assert [sum(row) for row in findings.curves["price paid"].sides] == count["spent_on_hearts"]
    assert [row[-1] for row in findings.curves["energy"].sides] == count["energy_left"]
    assert len(findings.film.steps) == 101
    assert json.loads(msgspec.json.encode(findings.curves))["energy"]["steps"][-1] == 100


def test_the_recorded_replay_verifies_with_the_recordings_counts(hosted_replay):
    findings = GAME.audit(hosted_replay, False)
    count = {name: counter.seats for name, counter in findings.counters.items()}
    assert GAME.recognises(hosted_replay)
    assert (findings.verified, findings.scores) == (True, [47, 0, 0, 12])
    assert count["prompts"] == [100] * 4
    assert [count[name][3] for name in ("rejections", "fallbacks", "silent_holds")] == [29, 1, 10]


@pytest.mark.parametrize(
    ("wanted", "change", "note"),
    [
        (
            lambda frame: frame.get("event", {}).get("text") == "cog1 bid",
            lambda frame: frame["event"]["data"]["order"].update(energy=1000),
            "illegal",
        ),
        (
            lambda frame: frame.get("event", {}).get("kind") == "auction",
            lambda frame: frame["event"]["data"].update(price=0),
            "events of turn 1",
        ),
        (
            lambda frame: frame.get("snapshot", {}).get("turn") == 101,
            lambda frame: frame["snapshot"]["state"]["cogs"][0].update(energy=-1),
            "turn 101",
        ),
    ],
)
def test_a_tampered_replay_does_not_verify(duel, wanted, change, note):
    findings = GAME.audit(changed(duel[1], wanted, change), False)
    assert findings.verified is False
    assert note in findings.notes[0]


def test_other_final_scores_do_not_verify(duel):
    last = copy.deepcopy(duel[1]["frames"][-1])
    last["status"]["scores"]["2"] = 50
    findings = GAME.audit(duel[1] | {"frames": [*duel[1]["frames"], last]}, False)
    assert (findings.verified, findings.scores[2]) == (False, 50)


@settings(max_examples=25)
@given(st.data())
def test_a_damaged_replay_is_audited_or_refused(duel, data):
    frames = copy.deepcopy(duel[1]["frames"][:30])
    parent = frames
    key = data.draw(st.integers(0, 29))
    while isinstance(parent[key], dict) and parent[key] and data.draw(st.integers(0, 5)):
        parent, key = parent[key], data.draw(st.sampled_from(sorted(parent[key])))
    parent[key] = data.draw(st.sampled_from([None, -1, 10**30, 0.5, "x", [], {}]))
    try:
        findings = GAME.audit(duel[1] | {"frames": frames + duel[1]["frames"][30:]}, False)
    except (cogas.InputError, msgspec.ValidationError):
        return
    assert findings.scores == duel[0].scores
