import gzip
import hashlib
import json
import platform
import random
import sys

import numpy as np
import pytest

import cogas
from cogas.cogs_vs_clips.audit import audit, capturable
from cogas.cogs_vs_clips.mettagrid import engine as engine_module
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine
from cogas.cogs_vs_clips.mettagrid.replay import read_mettagrid
from cogas.cogs_vs_clips.rules import METTAGRID
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import InputError, Missed
from support import needs_mettagrid

# The engine shuffles with the C++ standard library, so its episodes differ from one library to another.
as_recorded = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the checksums are those of GNU's library")


def tokens_of(engine):
    return b"".join(observation.tokens for observation in engine.awaited().values())


def digest_of(engine, tape):
    digest = hashlib.sha256(tokens_of(engine))
    for actions in tape:
        engine.step(dict(enumerate(actions)))
        digest.update(tokens_of(engine))
    return digest.hexdigest()


@needs_mettagrid
@as_recorded
def test_the_reference_tape_gives_the_reference_observations(recordings):
    engine = MettaGridEngine(0, Settings(world="mettagrid"))
    digest = digest_of(engine, np.load(recordings / "samples" / "actions-seed0.npz")["actions"].tolist())
    assert digest == "e8d3bcaabfe10217f3bc9f45ff3d7b92b1b0e7a4ffa549ba1cb841a606185833"
    assert engine.scores() == [pytest.approx(10.843556)] * 8


@pytest.mark.exact
@needs_mettagrid
@as_recorded
def test_a_tape_of_our_own_keeps_its_checksum():
    draw = random.Random(1).random
    tape = [[int(5 * draw()) for _ in range(8)] for _ in range(320)]
    assert digest_of(MettaGridEngine(5, Settings(world="mettagrid")), tape)[:16] == "a9cf8c58a5bc79fd"


@needs_mettagrid
@as_recorded
def test_the_baseline_scores_as_in_the_first_release():
    settings = {"max_steps": 400, "horizon": 10_000}
    result = cogas.run("cogs-vs-clips", "baseline", variant="machina-1-daily", seed=5006, settings=settings)
    assert result.scores[0] == pytest.approx(0.3457, abs=1e-5)


@needs_mettagrid
@pytest.mark.parametrize(("name", "shared_junctions"), [("machina-1", True), ("machina-1-neutral-only", False)])
def test_our_mission_plays_as_the_reference_config(recordings, name, shared_junctions):
    from mettagrid.config.mettagrid_config import MettaGridConfig
    from mettagrid.simulator import Simulation

    config = MettaGridConfig.model_validate_json(gzip.decompress((recordings / f"{name}.config.json.gz").read_bytes()))
    config.game.map_builder.seed = 7
    reference = Simulation(config, seed=7)._c_sim
    engine = MettaGridEngine(
        7, Settings(world="mettagrid", max_steps=1000, horizon=10_000, shared_junctions=shared_junctions)
    )
    team = [cogas.policy("cogs-vs-clips", name) for name in ["champion", "baseline", "bundled", "champion"] * 2]
    while not engine.done:
        actions = {seat: team[seat].act(observation) for seat, observation in engine.awaited().items()}
        engine.step(actions)
        reference.actions()[:] = list(actions.values())
        reference.step()
        assert tokens_of(engine) == reference.observations().tobytes()
    assert engine.scores() == reference.get_episode_rewards().tolist()
    for deed in ("aligned", "scrambled"):
        assert any(stats.get(f"junction.{deed}_by_agent") for stats in engine.simulation.episode_stats["agent"])


def test_capturable_junctions_are_those_of_the_reference_maps(recordings):
    maps = np.load(recordings / "maps.npz")
    counts = [
        capturable((48, 48), [tuple(cell) for cell in np.argwhere(kinds == 3).tolist()]) for kinds in maps["grid"]
    ]
    assert counts == maps["capturable"].tolist()


@needs_mettagrid
@as_recorded
def test_our_replay_of_the_sample_episode_is_the_sample_replay(replay):
    engine = MettaGridEngine(0, Settings(world="mettagrid", max_steps=600, horizon=10_000), record=True)
    for actions in read_mettagrid(replay).actions.tolist():
        engine.step(dict(enumerate(actions)))
    ours = json.loads(engine.replay([f"Player {seat + 1}" for seat in range(8)]))
    assert ours.keys() == replay.keys()
    for key in replay.keys() - {"mg_config", "infos", "objects"}:
        assert ours[key] == replay[key], key
    for mine, theirs in zip(ours["objects"], replay["objects"], strict=True):
        # A move that failed is recorded as a wait, and a wait succeeds.
        assert {**mine, "action_success": None} == {**theirs, "action_success": None}
    for key in ("attributes", "episode_rewards"):
        assert ours["infos"][key] == replay["infos"][key]


@needs_mettagrid
def test_a_missed_action_is_a_wait_and_a_fallback():
    engine = MettaGridEngine(3, Settings(world="mettagrid"))
    engine.step(dict.fromkeys(range(8), 1))
    before = {cog["agent_id"]: cog["location"] for cog in engine.objects("agent")}
    engine.step({**dict.fromkeys(range(8), Missed.LATE), 0: 1, 1: Missed.FAILED})
    assert [cog["agent_id"] for cog in engine.objects("agent") if cog["location"] != before[cog["agent_id"]]] == [0]
    assert engine.fallbacks == [0, *[1] * 7]


@pytest.mark.parametrize(("version", "advice"), [((3, 12), r"\.\[cogs-vs-clips\]"), ((3, 13), r"3\.11 or 3\.12")])
def test_without_mettagrid_the_message_says_what_to_do(monkeypatch, version, advice):
    monkeypatch.setattr(engine_module, "find_spec", lambda name: None)
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(InputError, match=advice):
        MettaGridEngine(1, Settings(world="mettagrid"))


@needs_mettagrid
@as_recorded
def test_a_short_game_scores_as_the_real_servers_does(recordings):
    sample = recordings / "samples" / "real-600"
    replay = cogas.load_replay(sample / "replay.json.gz")
    assert (replay.audit.verified, replay.script.settings) == (
        True,
        Settings(world="mettagrid", max_steps=600, shared_junctions=False),
    )
    engine = MettaGridEngine(3, Settings(world="mettagrid", max_steps=600))
    while not engine.done:
        engine.step({seat: replay.script.action(engine, seat) for seat in range(8)})
    assert engine.scores() == replay.audit.scores == json.loads((sample / "results.json").read_bytes())["scores"]


@pytest.fixture(scope="module", params=["machina-1-daily", "neutral-only"])
def recorded(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("mettagrid") / "replay.json"
    settings = {"max_steps": 120, "map_seed": 9}
    return cogas.run("cogs-vs-clips", "baseline", variant=request.param, settings=settings, replay=path), path


@needs_mettagrid
def test_our_replay_verifies_and_gives_back_its_settings(recorded):
    result, path = recorded
    replay = cogas.load_replay(path)
    assert (replay.audit.verified, replay.audit.scores) == (True, result.scores)
    assert replay.script.settings == Settings(**result.settings)
    assert replay.timeline.states["position"].at(0) == [list(cell) for cell in METTAGRID.spawns]
    assert replay.timeline.states["score"].at(120) == pytest.approx(result.scores, abs=1e-4)


def other_hp(replay):
    next(each for each in replay["objects"] if "agent_id" in each)["inventory"][0][1][0][1] -= 1


def other_action(replay):
    next(each for each in replay["objects"] if "agent_id" in each)["action_id"][-1][1] ^= 1


def other_wall(replay):
    next(each for each in replay["objects"] if each["type_name"] == "wall")["location"] = [47, 47]


def other_seed(replay):
    replay["infos"]["attributes"]["seed"] += 1


@needs_mettagrid
@pytest.mark.parametrize("recorded", ["neutral-only"], indirect=True)
@pytest.mark.parametrize("change", [other_hp, other_action, other_wall, other_seed])
def test_a_changed_replay_does_not_verify(recorded, change):
    change(replay := json.loads(recorded[1].read_bytes()))
    findings = audit(replay)
    assert findings.verified is False
    assert findings.notes[0].startswith("Played again")
