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
    findings = GAME.audit(replay)
    count = {name: counter.seats for name, counter in findings.counters.items()}
    assert (findings.verified, findings.seed) == (True, -5)
    assert findings.scores == count["hearts"] == result.scores
    assert count["fallbacks"] == result.fallbacks != [0] * 4
    assert [turn is not None for turn in count["eliminated_on"]] == [False, True, False, False]
    assert [sum(row) for row in findings.curves["price paid"].sides] == count["spent_on_hearts"]
    assert [row[-1] for row in findings.curves["energy"].sides] == count["energy_left"]
    assert json.loads(msgspec.json.encode(findings.curves))["energy"]["steps"][-1] == 100


def test_the_recorded_replay_verifies_with_the_recordings_counts(hosted_replay):
    findings = GAME.audit(hosted_replay)
    count = {name: counter.seats for name, counter in findings.counters.items()}
    assert GAME.recognises(hosted_replay)
    assert (findings.verified, findings.scores) == (True, [47, 0, 0, 12])
    assert count["prompts"] == [100] * 4
    assert [count[name][3] for name in ("rejections", "fallbacks", "silent_holds")] == [29, 1, 10]


def test_a_newer_hosts_replay_verifies_and_shows_its_rejections(traces):
    found = cogas.audit(traces / "newer-host/replay.json.gz")
    assert (found.verified, found.counters["rejections"].seats) == (True, [0, 10, 0, 0])


def test_with_no_decisions_recorded_the_orders_are_taken_from_the_events(duel):
    result, replay = duel
    findings = GAME.audit(replay | {"frames": [frame for frame in replay["frames"] if frame["type"] != "actPrompt"]})
    assert (findings.verified, findings.counters["hearts"].seats) == (True, result.scores)


def test_an_auction_shows_every_bid_the_winner_and_the_price(duel):
    result, replay = duel
    auctions = [event for event in GAME.timeline(replay).events if event.kind == "auction"]
    recorded = [frame["event"]["data"] for frame in replay["frames"] if frame.get("event", {}).get("kind") == "auction"]
    assert [sum(each.values["winner"] == seat for each in auctions) for seat in range(4)] == result.scores
    for event, data in zip(auctions, recorded, strict=True):
        assert event.values["price"] == data["price"]
        assert all(f"seat {cog[3:]} bids {bid}" in event.text for cog, bid in data["bids"])


@pytest.mark.parametrize(
    ("wanted", "change", "note"),
    [
        (
            lambda frame: frame.get("event", {}).get("text") == "cog1 bid",
            lambda frame: frame["event"]["data"]["order"].update(energy=1000),
            "events of turn 1",
        ),
        (
            lambda frame: "bid" in str(frame.get("actPrompt")),
            lambda frame: frame["actPrompt"]["attempts"][0].update(response='{"bid": 1000}'),
            "illegal",
        ),
        (
            lambda frame: frame.get("event", {}).get("kind") == "mint",
            lambda frame: frame["event"].update(seat=3),
            "see 'mint'",
        ),
        (
            lambda frame: frame.get("snapshot", {}).get("turn") == 50,
            lambda frame: frame["snapshot"]["state"].update(seed=1),
            "state of turn 50",
        ),
        (
            lambda frame: frame.get("status", {}).get("turn") == 50,
            lambda frame: frame["status"]["scores"].update({"0": 70}),
            "scores of turn 50",
        ),
        (
            lambda frame: frame.get("actPrompt", {}).get("turn") == 9 and not frame["actPrompt"]["usedFallback"],
            lambda frame: frame["actPrompt"]["attempts"][0].update(prompt="{}"),
            "on turn 9",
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
    findings = GAME.audit(changed(duel[1], wanted, change))
    assert findings.verified is False
    assert note in findings.notes[0]


def test_other_final_scores_do_not_verify(duel):
    last = copy.deepcopy(duel[1]["frames"][-1])
    last["status"]["scores"]["2"] = 50
    findings = GAME.audit(duel[1] | {"frames": [*duel[1]["frames"], last]})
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
        findings = GAME.audit(duel[1] | {"frames": frames + duel[1]["frames"][30:]})
    except (cogas.InputError, msgspec.ValidationError):
        return
    assert findings.scores == duel[0].scores
