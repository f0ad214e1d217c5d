import gzip
import hashlib
import json
import platform
import random
import sys

import numpy as np
import pytest

import cogas
from cogas.cogs_vs_clips.audit import capturable
from cogas.cogs_vs_clips.mettagrid import engine as engine_module
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine
from cogas.cogs_vs_clips.mettagrid.replay import Recording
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
    engine = MettaGridEngine(0, Settings())
    digest = digest_of(engine, np.load(recordings / "samples" / "actions-seed0.npz")["actions"].tolist())
    assert digest == "e8d3bcaabfe10217f3bc9f45ff3d7b92b1b0e7a4ffa549ba1cb841a606185833"
    assert engine.scores() == [pytest.approx(10.843556)] * 8


@needs_mettagrid
@as_recorded
def test_a_tape_of_our_own_keeps_its_checksum():
    draw = random.Random(1).random
    tape = [[int(5 * draw()) for _ in range(8)] for _ in range(320)]
    assert digest_of(MettaGridEngine(5, Settings()), tape)[:16] == "a9cf8c58a5bc79fd"


@needs_mettagrid
@pytest.mark.parametrize(("name", "shared_junctions"), [("machina-1", True), ("machina-1-neutral-only", False)])
def test_our_mission_plays_as_the_reference_config(recordings, name, shared_junctions):
    from mettagrid.config.mettagrid_config import MettaGridConfig
    from mettagrid.simulator import Simulation

    config = MettaGridConfig.model_validate_json(gzip.decompress((recordings / f"{name}.config.json.gz").read_bytes()))
    config.game.map_builder.seed = 7
    reference = Simulation(config, seed=7)._c_sim
    engine = MettaGridEngine(7, Settings(max_steps=1000, shared_junctions=shared_junctions))
    team = [cogas.policy("cogs-vs-clips", name) for name in ["champion", "baseline"] * 4]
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
    counts = [capturable([tuple(cell) for cell in np.argwhere(kinds == 3).tolist()]) for kinds in maps["grid"]]
    assert counts == maps["capturable"].tolist()


@needs_mettagrid
@as_recorded
def test_our_replay_of_the_sample_episode_is_the_sample_replay(replay):
    engine = MettaGridEngine(0, Settings(max_steps=600), record=True)
    for actions in np.stack([track.actions for track in Recording(replay).tracks], axis=1).tolist():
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
    engine = MettaGridEngine(3, Settings())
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
        MettaGridEngine(1, Settings())
