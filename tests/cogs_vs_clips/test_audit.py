import contextlib
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas.cogs_vs_clips import GAME
from cogas.cogs_vs_clips.audit import audit
from cogas.cogs_vs_clips.mettagrid import verifying
from cogas.cogs_vs_clips.timeline import timeline
from cogas.game import InputError
from support import needs_mettagrid

ITEMS = ["carbon", "oxygen", "germanium", "silicon", "hp", "heart", "aligner", "scrambler", "miner", "scout"]


def made_up_replay():
    """In 500 ticks, cog 0 deposits, fills up and stalls; cog 1 aligns, walks, and loses its rig."""
    cogs = [{"type_name": "agent", "agent_id": slot, "location": [40 + slot, 40]} for slot in range(8)]
    cogs[0]["inventory"] = [[0, [[0, 40], [8, 1]]], [10, [[8, 1]]], [100, [[1, 40], [8, 1]]]]
    cogs[1]["inventory"] = [[0, [[5, 2], [6, 1]]], [50, [[5, 1], [6, 1]]], [400, []]]
    cogs[1]["location"] = [[tick, [41, 40 + tick % 20]] for tick in range(500) if tick != 50]
    held = {"type_name": "junction", "location": [42, 44], "tag_ids": [[0, []], [50, [0]], [299, [1]]]}
    return {
        "max_steps": 500,
        "action_names": ["noop"],
        "item_names": ITEMS,
        "tags": {"net:cogs": 0, "net:clips": 1},
        "objects": [*cogs, held, {"type_name": "wall", "location": [0, 0]}],
        "infos": {"episode_rewards": [0.0249] * 8},
    }


def test_counters_of_a_made_up_episode():
    findings = audit(made_up_replay())
    seats = {name: counter.seats[:3] for name, counter in findings.counters.items() if counter.seats}
    assert seats == {
        "aligned": [0, 1, 0],
        "scrambled": [0, 0, 0],
        "deposits": [1, 0, 0],
        "deposited": [40, 0, 0],
        "rig_losses": [0, 1, 0],
        "full_cargo_ticks": [410, 0, 0],
        "hearts_taken": [0, 0, 0],
        "failed_actions": [0, 0, 0],
        "stationary_ticks": [499, 1, 499],
        "stalls": [1, 0, 1],
        "stalled_ticks": [400, 0, 500],
    }
    team = {name: counter.sides[0] for name, counter in findings.counters.items()}
    assert (team["junction_hold_ticks"], team["all_held_at"], team["junctions_lost"]) == (249, 51, 1)
    assert findings.verified is None


@needs_mettagrid
def test_the_sample_replay_verifies_and_its_counts_are_the_games_own(replay, recordings):
    assert GAME.recognises(replay)
    findings, totals = audit(replay), replay["infos"]["game"]
    assert findings.verified
    assert findings.scores == json.loads((recordings / "samples" / "results.json").read_bytes())["scores"]
    assert findings.counters["junction_hold_ticks"].sides == [totals["cogs/aligned.junction.held"]]
    assert findings.counters["aligned"].sides == [totals["cogs/aligned.junction.gained"]]
    assert findings.counters["deposited"].sides == [sum(totals[f"cogs/{name}.deposited"] for name in ITEMS[:4])]
    assert findings.players[4] == "Player 5"


def test_a_raised_score_does_not_verify():
    assert audit({**made_up_replay(), "infos": {"episode_rewards": [0.024901] * 8}}).verified is False


def test_without_mettagrid_a_replay_is_still_counted(replay, monkeypatch):
    monkeypatch.setattr(verifying, "missing_engine", lambda: "it is not installed")
    findings = audit(replay)
    assert (findings.verified, findings.counters["junction_hold_ticks"].sides) == (None, [14890])


@pytest.mark.parametrize("other", [{"version": 3}, {"num_agents": 4}, {"map_size": [50, 50]}])
def test_another_version_is_refused_in_plain_words(other):
    with pytest.raises(InputError, match="cogas models only"):
        audit({"mg_config": {}, "objects": []} | other)


def test_events_of_a_made_up_episode():
    events = {(event.tick, event.text) for event in timeline(made_up_replay()).events}
    assert events >= {
        (10, "seat 0 deposits 40 units"),
        (50, "seat 1 aligns a junction"),
        (100, "seat 0 makes no progress for 400 ticks"),
        (299, "side 0 loses a junction"),
        (299, "the Clips capture a junction"),
        (400, "seat 1 loses its rig at 0 HP"),
    }


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 600) | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)
FIELDS = ["location", "inventory", "tag_ids", "action_id", "agent_id", "alive", "type_name", "policy_infos"]


@given(st.sampled_from([0, 1, 8, 9]), st.sampled_from(FIELDS), junk)
def test_a_damaged_replay_is_refused_cleanly(number, field, value):
    replay = made_up_replay()
    replay["objects"][number][field] = value
    with contextlib.suppress(InputError, msgspec.ValidationError):
        assert audit(replay).steps == 500
        assert timeline(replay).draw().stretches(501)
