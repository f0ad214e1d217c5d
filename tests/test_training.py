"""What the PettingZoo environments of all games share."""

import pickle
from functools import partial

import numpy as np
import pytest

from cogas.cogs_vs_clips import training as cogs
from cogas.tribal_village import training as village

pytest.importorskip("pettingzoo")

MAKERS = [cogs.parallel_env, partial(cogs.parallel_env, four_score=True), village.parallel_env]


@pytest.mark.parametrize("make", MAKERS)
def test_unseeded_copies_play_different_worlds(make):
    original = make()
    original.reset()
    copies = [pickle.loads(pickle.dumps(original)) for _ in range(4)]
    assert len({env.reset() and env.world.seed for env in copies * 2}) == 8


@pytest.mark.parametrize("make", MAKERS)
def test_supersuits_usual_wrappers_take_a_flat_environment(make):
    supersuit = pytest.importorskip("supersuit")
    env = supersuit.normalize_obs_v0(supersuit.dtype_v0(supersuit.flatten_v0(make(max_ticks=3, flat=True)), np.float32))
    env = supersuit.black_death_v3(supersuit.frame_stack_v1(supersuit.agent_indicator_v0(env), 2))
    copies = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    copies.reset(seed=1)
    for _ in range(5):
        seen, *_ = copies.step(np.ones(copies.num_envs, int))
        assert all(map(copies.observation_space.contains, seen))
