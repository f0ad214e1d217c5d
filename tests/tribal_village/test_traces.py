"""The mirror against recordings of the real engine."""

from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

from cogas.tribal_village import Mirror

TRACES = Path(__file__).parents[3] / "shared/games/tribal-village/traces"
EPISODES = sorted(path.stem for path in TRACES.glob("*_t*_s*.npz")) or ["absent"]
MAP_PERIOD = 7  # The maps of every tick would take too long; 7 shares no factor with the game's own periods.


ROUGHEST = ("brawl_t8_s22", "chores_t2_s32", "huddle_t8_s43")  # These also run under the sanitizers.


@pytest.fixture(params=[pytest.param(name, marks=[pytest.mark.native] * (name in ROUGHEST)) for name in EPISODES])
def trace(request, shared):
    with np.load(shared / f"tribal-village/traces/{request.param}.npz") as arrays:
        return dict(arrays)


def fresh(trace):
    return Mirror(int(trace["seed"]), int(trace["teams"]), int(trace["max_steps"]))


def test_every_tick_of_an_episode(trace):
    world = fresh(trace)
    states = {"positions": "positions", "hp": "hp", "facing": "orientation", "inventory": "inventory"}
    states |= {"dead": "terminated", "hearts": "hearts"}
    seen = {name: [getattr(world, name)] for name in states}
    stock, rewards, failed = [], [], []
    for actions in trace["actions"]:
        stock.append(world.stock_actions())
        rewards.append(world.step(actions))
        failed.append(world.failed)
        for name, values in seen.items():
            values.append(getattr(world, name))
        if world.tick % MAP_PERIOD == 0:
            assert crc32(world.terrain) == trace["terrain_crc"][world.tick], world
            assert crc32(world.things) == trace["thing_crc"][world.tick], world

    for name, recorded in states.items():
        np.testing.assert_array_equal(seen[name], trace[recorded], name)
    np.testing.assert_array_equal(stock, trace["stock_actions"])
    np.testing.assert_array_equal(np.array(rewards).view(np.uint32), trace["rewards"].view(np.uint32))
    np.testing.assert_array_equal(failed, trace["outcome"] == 2)
    np.testing.assert_array_equal(world.scores, trace["scores"])
    assert world.done


def test_the_maps_and_colours_of_an_episode(trace):
    world = fresh(trace)
    for row, tick in enumerate(trace["grid_ticks"]):
        world.run(trace["actions"][world.tick : tick])
        np.testing.assert_array_equal(world.owners, trace["grid_team"][row])
        np.testing.assert_array_equal(world.frozen, trace["grid_frozen"][row])
        assert crc32(world.colours) == trace["tint_crc"][tick], world


def test_every_recorded_world(shared):
    worlds = dict(np.load(shared / "tribal-village/traces/worlds.npz"))
    for row, (seed, teams) in enumerate(zip(worlds["seed"], worlds["teams"], strict=True)):
        world = Mirror(seed, teams)
        assert crc32(world.terrain) == worlds["terrain_crc"][row], world
        assert crc32(world.things) == worlds["thing_crc"][row], world
        assert crc32(world.colours) == worlds["tint_crc"][row], world
        np.testing.assert_array_equal(world.homes, worlds["homes"][row, :teams])
        np.testing.assert_array_equal(world.positions, worlds["positions"][row, : world.agents])
        np.testing.assert_array_equal(world.facing, worlds["orientation"][row, : world.agents])
