import numpy as np
import pytest

from cogas.tribal_village import Mirror

pytest.importorskip("pettingzoo")

from pettingzoo.test import parallel_api_test, parallel_seed_test

from cogas.tribal_village.training import parallel_env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"teams": 2, "learning_teams": 1}])
def test_pettingzoos_own_tests_pass(options):
    parallel_api_test(parallel_env(max_ticks=60, **options), num_cycles=100)
    parallel_seed_test(lambda: parallel_env(max_ticks=60, **options))


def test_it_plays_the_mirrors_game_within_its_spaces():
    env, world = parallel_env(max_ticks=300, learning_teams=1), Mirror(6, 3, 300)
    env.reset(seed=6)
    while env.agents:
        actions = world.stock_actions()
        seen, rewards, terminated, truncated, _ = env.step(dict(zip(env.agents, actions[:6], strict=True)))
        assert list(rewards.values()) == world.step(actions)[:6].tolist()
        assert all(env.observation_space(agent).contains(each) for agent, each in seen.items())
        assert (set(terminated.values()), set(truncated.values())) == ({False}, {world.done})
    assert world.done


def test_a_game_in_which_all_die_is_terminated(shared):
    env = parallel_env(teams=2)
    env.reset(seed=34)
    for actions in np.load(shared / "tribal-village/traces/doom_t2_s34.npz")["actions"]:
        _, _, terminated, truncated, _ = env.step(dict(zip(env.agents, actions, strict=True)))
    assert (set(terminated.values()), set(truncated.values()), env.agents) == ({True}, {False}, [])


@pytest.mark.parametrize("seed", [0, 6, 2**40])
def test_a_seed_fixes_the_worlds_that_follow(seed):
    def worlds():
        env = parallel_env()
        return [env.reset(seed=each) and env.world.seed for each in (seed, None, None)]

    assert worlds() == worlds()
    assert len(set(worlds())) == 3


def test_mistakes_are_named():
    env = parallel_env()
    with pytest.raises(ValueError, match="reset"):
        env.step({})
    env.reset()
    with pytest.raises(ValueError, match="unknown agent 'bob'"):
        env.step({"bob": 0})
    with pytest.raises(ValueError, match="0 to 63"):
        env.step({"agent_0": 64})
    with pytest.raises(ValueError, match="learning_teams"):
        parallel_env(learning_teams=4)


def test_a_flat_observation_has_the_window_and_then_the_status():
    env = parallel_env(flat=True)
    seen, parts = env.reset(seed=6)[0]["agent_7"], parallel_env().reset(seed=6)[0]["agent_7"]
    assert seen.tolist() == [*parts["window"].flat, *parts["status"]]
    assert env.observation_space("agent_7").contains(seen)
