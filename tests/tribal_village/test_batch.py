"""Native observations and batches."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from cogas.tribal_village import Batch, Mirror, Thing

pytestmark = pytest.mark.native

BUILDINGS = [Thing.MINE, Thing.CONVERTER, Thing.ASSEMBLER, Thing.ARMORY, Thing.FORGE, Thing.OVEN, Thing.LOOM]


def around(grid, position, beyond):
    x, y = position
    return np.pad(grid, 5, constant_values=beyond)[y : y + 11, x : x + 11]


@pytest.mark.parametrize("ticks", [0, 150, 1500])
def test_an_observation_is_cut_from_the_maps(ticks):
    world = Mirror(9, 8)
    world.run_stock(ticks)
    windows, statuses = world.observe()
    frozen_buildings = world.frozen & np.isin(world.things, BUILDINGS)
    for slot, (window, position) in enumerate(zip(windows, world.positions, strict=True)):
        terrain, thing, side, detail = np.moveaxis(window, 2, 0)
        owners = around(world.owners, position, 255)
        assert (terrain == around(world.terrain, position, 0)).all()
        assert (thing - 1 == around(world.things, position, Thing.WALL)).all()
        assert (side == np.where(owners == slot // 6, 1, 2))[owners != 255].all()
        assert ((detail == 255) == around(frozen_buildings, position, False)).all()
        assert world.dead[slot] or detail[5, 5] == world.hp[slot]
    home = np.repeat(np.column_stack([world.homes, world.hearts]), 6, axis=0)
    left = np.full(48, 2000 - ticks)
    assert (statuses == np.column_stack([world.inventory, world.hp, world.facing, world.positions, home, left])).all()


def test_a_loom_shows_its_side_and_counts_down():
    world = Mirror(6)
    while not world.weaves.any():
        world.run_stock(1)
    window = world.observe()[0][world.weaves.argmax()]
    assert window[window[..., 1] == Thing.LOOM + 1][:, 2:].tolist() == [[1, 14]]


def test_a_batch_plays_as_its_mirrors_would_and_goes_on_to_new_seeds():
    last_seed = 2**31 - 1
    batch = Batch(2, seed=last_seed - 2, teams=2, max_ticks=30)
    worlds, next_seeds = [Mirror(seed, 2, 30) for seed in (last_seed - 2, last_seed - 1)], iter([last_seed, 1])
    for tick in range(1, 40):
        actions = batch.stock_actions()
        assert actions.tolist() == [world.stock_actions().tolist() for world in worlds]
        *seen, rewards, ended = batch.step(actions)
        assert rewards.tolist() == [world.step(row).tolist() for world, row in zip(worlds, actions, strict=True)]
        assert ended.tolist() == [tick == 30] * 2
        worlds = [Mirror(next(next_seeds), 2, 30) if world.done else world for world in worlds]
        for part, again, *each in zip(seen, batch.observe(), *(world.observe() for world in worlds), strict=True):
            assert np.array_equal(part, each)
            assert np.array_equal(part, again)
    assert (batch.clone(1).seed, batch.clone(1).tick) == (1, 9)


def test_a_batch_refuses_bad_input():
    for arguments in [(0,), (4097,), (1, 0), (1, 1, 9)]:
        with pytest.raises(ValueError, match="must be from"):
            Batch(*arguments)
    with pytest.raises(ValueError, match="shape"):
        Batch(2).step(np.zeros(36, np.uint8))
    with pytest.raises(ValueError, match="game must be"):
        Batch(2).clone(2)


def test_threads_that_share_a_batch_take_turns():
    batch = Batch(2, max_ticks=30)
    with ThreadPoolExecutor(4) as pool:
        ended = list(pool.map(lambda _: batch.step(batch.stock_actions())[3], range(100)))
    assert np.sum(ended, axis=0).tolist() == [3, 3]
    assert batch.clone(0).tick == 10
