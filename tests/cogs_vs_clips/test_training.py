import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cogas
from cogas.cogs_vs_clips import Batch, Mirror
from cogas.cogs_vs_clips.training import parallel_env

both_modes = pytest.mark.parametrize("four_score", [False, True])


@both_modes
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests_pass(four_score):
    tests = pytest.importorskip("pettingzoo.test")
    tests.parallel_api_test(parallel_env(four_score, max_ticks=30), num_cycles=40)
    tests.parallel_seed_test(lambda: parallel_env(four_score, max_ticks=30))


@both_modes
def test_the_environment_plays_the_mirrors_game(tapes, four_score):
    pytest.importorskip("pettingzoo")
    env, world, earned = parallel_env(four_score, max_ticks=200), Mirror(3, four_score=four_score), 0
    env.reset(seed=3)
    for actions in tapes[four_score][:200]:
        seen, rewards, terminated, truncated, _ = env.step(dict(zip(env.agents, actions, strict=True)))
        world.step(actions)
        earned += np.array(list(rewards.values()))
    assert np.array_equal(list(seen.values()), world.observations())
    assert env.observation_space("agent_0").contains(seen["agent_0"])
    assert earned == pytest.approx(world.scores)
    assert earned.any()
    assert (set(terminated.values()), set(truncated.values()), env.agents) == ({False}, {True}, [])


@both_modes
@pytest.mark.native
def test_a_batch_plays_the_mirrors_games_and_renews_them(tapes, four_score):
    batch, earned = Batch(2, seed=2, four_score=four_score, max_ticks=200), 0
    worlds = [Mirror(seed, four_score=four_score) for seed in (2, 3)]
    tokens = batch.observe()
    for tick, actions in enumerate(tapes[four_score][:200]):
        assert np.array_equal(tokens, [world.observations() for world in worlds])
        tokens, rewards, ended = batch.step([actions, actions])
        for world in worlds:
            world.step(actions)
        earned += rewards
        assert ended.tolist() == [tick == 199] * 2
    assert earned == pytest.approx(np.array([world.scores for world in worlds]), rel=1e-4)
    assert batch.clone(1).state_hash == Mirror(5, four_score=four_score).state_hash
    assert np.array_equal(tokens[0], Mirror(4, four_score=four_score).observations())


@pytest.mark.native
def test_a_batch_refuses_what_is_out_of_range_and_plays_nothing():
    for arguments in ({"games": 0}, {"games": 4097}, {"games": 1, "seed": -1}, {"games": 1, "max_ticks": 10_001}):
        with pytest.raises(ValueError, match="must be from"):
            Batch(**arguments)
    batch = Batch(2)
    with pytest.raises(ValueError, match="from 0 to 4"):
        batch.step([[1] * 8, [5] * 8])
    assert batch.clone(0).tick == 0


def test_the_apprentice_learns_and_plays(tmp_path):
    pytest.importorskip("sklearn")
    shutil.copytree(
        Path(__file__).parents[2] / "policies", tmp_path / "policies", ignore=shutil.ignore_patterns("*.npz")
    )
    training = [sys.executable, "-m", "policies.apprentice.train", "--games", "4", "--ticks", "250"]
    subprocess.run(training, cwd=tmp_path, check=True, capture_output=True)
    result = cogas.run("cogs-vs-clips", f"{tmp_path}/policies/apprentice:Apprentice", settings={"max_steps": 300})
    assert not any(result.fallbacks)
    assert result.side_scores[0] > 0
