"""Audits of local replays, of damaged ones, and of one that stands in for a hosted replay."""

import json
import re

import pytest

import cogas
from cogas.polis import GAME, BuyStake, Mine, Settings, Work
from cogas.polis.policies.champion import Champion
from cogas.polis.policies.idle import Idle
from cogas.polis.policies.marfa import Marfa
from polis.tables import play
from support import cogas_cli


@pytest.fixture(scope="module")
def recorded():
    return play([Champion, Marfa, Idle], 5, Settings(mine_refill=2), record=True).replay(["a", "b", "c"])


@pytest.fixture
def replay(recorded):
    return json.loads(recorded)


def frames(replay, kind):
    return [frame[kind] for frame in replay["frames"] if frame["type"] == kind]


def test_a_local_replay_verifies_and_its_sources_add_up_to_the_scores(replay):
    found = GAME.audit(replay)
    assert (found.verified, found.seed, found.steps) == (True, 5, 20)
    assert found.notes == [GAME.caveat]
    sources = [counter.seats for name, counter in found.counters.items() if name.startswith("hearts_")]
    assert [sum(hearts) for hearts in zip(*sources, strict=True)] == found.scores
    assert [curve[-1] for curve in found.curves["hearts"].sides] == found.scores
    assert found.counters["answered"].seats == [60] * 3


def test_races_failures_and_fallbacks_are_counted():
    class Racer:
        def act(self, observation):
            return Work((BuyStake("p2", 1), Mine("Gold")))  # Also in the amend phase, where it is rejected.

    engine = play([Racer, Racer, Idle], 1, Settings(horizon_turns=1), record=True)
    found = GAME.audit(json.loads(engine.replay("abc")))
    counts = {name: counter.seats for name, counter in found.counters.items()}
    assert found.verified
    assert (counts["founder_races_won"], counts["founder_races_lost"]) == ([1, 0, 0], [0, 1, 0])
    assert counts["failed_actions"] == counts["fallbacks"] == [1, 1, 0]
    assert counts["answered"] == [1, 1, 2]


def test_the_spectator_stream_shows_no_holdings_or_goals(replay):
    assert all("you" not in snapshot["state"] for snapshot in frames(replay, "snapshot"))
    kinds = {event["kind"] for event in frames(replay, "event")}
    assert kinds == {"action", "proposal", "vote", "ruling", "research", "score"}


@pytest.mark.parametrize(
    ("damage", "note"),
    [
        (lambda replay: frames(replay, "status")[-1]["scores"].update({"2": 99}), "give the scores"),
        (lambda replay: replay["cogas"].update(seed=6), "state of turn 0"),
        (lambda replay: replay["cogas"]["settings"].update(horizon_turns=21), "state of turn 0"),
        (lambda replay: frames(replay, "actPrompt")[4].update(seat=0), "lacks a decision|view of|illegal"),
        (lambda replay: frames(replay, "actPrompt")[0]["attempts"][0].update(response="{"), "illegal"),
        (lambda replay: frames(replay, "actPrompt")[0]["attempts"][0].update(response="{}"), "illegal"),
        (lambda replay: frames(replay, "event")[5].update(seat=2), "events of turn 0"),
        (lambda replay: frames(replay, "event")[5].update(text="undone"), "events of turn 0"),
        (lambda replay: frames(replay, "event")[5].update(turn=77), "events of turn 0"),
        (lambda replay: frames(replay, "snapshot")[30]["state"]["commons"].update(mines={}), "state of turn 3"),
    ],
)
def test_a_changed_replay_does_not_verify(replay, damage, note):
    damage(replay)
    found = GAME.audit(replay)
    assert found.verified is False
    assert re.search(note, found.notes[-1])


def test_a_hosted_replay_gives_the_envelope_counts_events_by_kind_and_scores(replay, tmp_path):
    del replay["cogas"]
    for event in frames(replay, "event"):
        event["data"] = ["of some unknown", {"shape": 1}]
    (path := tmp_path / "hosted.replay").write_text(json.dumps(replay))
    found = GAME.audit(replay)
    assert (found.verified, found.steps) == (None, 20)
    assert found.counters["prompts"].seats == [60] * 3
    assert found.counters["events_proposal"].seats[1:] == [20, 0]
    assert found.counters["table_events_research"].seats[0] >= 20
    assert "failed_actions" not in found.counters
    assert cogas.audit(path).side_scores == list(frames(replay, "status")[-1]["scores"].values())
    loaded = cogas.load_replay(path)
    assert [seat.state["score"] for seat in next(loaded.ticks(20)).seats] == found.scores
    assert len(loaded.events) == len(frames(replay, "event"))
    with pytest.raises(cogas.InputError, match="hosted replay"):
        loaded.actions(0)


@pytest.mark.parametrize("command", ["run polis -p idle", "eval polis idle idle --seeds 1-2 --workers 1"])
@pytest.mark.parametrize("form", ["", "--json"])
def test_a_local_score_comes_with_word_that_it_is_a_model(command, form):
    assert "from a model" in " ".join(cogas_cli(*f"{command} {form}".split()).out.split())
