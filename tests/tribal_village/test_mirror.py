"""The mirror as a Python object, and its exactness where the recordings are absent."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from zlib import crc32

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas.tribal_village import Mirror, Thing

pytestmark = pytest.mark.native

STATE = ("scores", "positions", "facing", "hp", "inventory", "dead", "hearts", "terrain", "things", "owners")
seeds, teams = st.integers(1, 2**31 - 1), st.integers(2, 8)


def digest(world, names=STATE):
    return crc32(b"".join(getattr(world, name).tobytes() for name in names))


def play_roughly(world, ticks):
    """Stock play with every third action replaced by a scrambled byte, alike on every platform and numpy."""
    slots = np.arange(world.agents)
    for _ in range(ticks):
        noise = (slots * 7919 + world.tick * 104_729 + world.seed) ** 2 % 1009
        if not world.done:
            world.step(np.where(noise % 3 == 0, noise % 67, world.stock_actions()))
    return world


@pytest.mark.exact
def test_the_stock_game_of_seed_6():
    world = Mirror(seed=6, teams=3, max_ticks=2000)
    world.run_stock()
    assert world.scores.reshape(3, 6).sum(axis=1).tolist() == [1199.7699540283065, 990.6099703011569, 864.296641058987]
    assert world.lanterns.tolist() == [53, 51, 48]
    assert (world.tick, world.done) == (2000, True)


@pytest.mark.exact
@pytest.mark.parametrize(
    ("seed", "teams", "expected"), [(819, 2, 3017304428), (220775, 5, 2913952023), (2**31 - 1, 8, 4046350806)]
)
def test_rough_play_keeps_its_checksum(seed, teams, expected):
    assert digest(play_roughly(Mirror(seed, teams, 600), 600), (*STATE, "colours")) == expected


@given(seeds, teams, st.integers(0, 100))
def test_clones_and_pickles_are_independent_and_go_on_alike(seed, teams, tick):
    world = play_roughly(Mirror(seed, teams, 200), tick)
    before = digest(world)
    copies = [world.clone(), copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    for each in copies:
        each.run_stock()
    assert digest(world) == before
    world.run_stock()
    assert {digest(each) for each in copies} == {digest(world)}


@given(seeds, teams)
def test_a_tape_plays_as_its_steps_did(seed, teams):
    stepped = play_roughly(Mirror(seed, teams, 80), 80)
    world = Mirror(seed, teams, 80)
    world.run(stepped.tape[:31])
    world.run(np.asfortranarray(stepped.tape[31:]))
    assert digest(world) == digest(stepped)


def test_colours_do_not_depend_on_when_they_were_asked_for():
    watched, unwatched = Mirror(4, 8, 400), play_roughly(Mirror(4, 8, 400), 400)
    for ticks in (1, 28, 1, 1, 59, 110, 200):
        x, y = play_roughly(watched, ticks).positions.T
        assert watched.on_frost.tolist() == watched.frozen[y, x].tolist()
        assert watched.colours.shape == (112, 196, 3)
        watched = watched.clone() if ticks == 59 else watched
    assert watched.frozen.any()
    assert digest(watched, ["colours", "frozen"]) == digest(unwatched, ["colours", "frozen"])


def test_asking_for_the_stock_actions_again_changes_nothing():
    nagged, plain = Mirror(3, max_ticks=100), Mirror(3, max_ticks=100)
    plain.run_stock()
    while not nagged.done:
        first = nagged.stock_actions()
        nagged = pickle.loads(pickle.dumps(nagged)) if nagged.tick == 50 else nagged
        assert nagged.stock_actions().tolist() == first.tolist()
        nagged.step(first)
    assert digest(nagged) == digest(plain)


def test_a_pickle_remembers_the_ticks_in_which_the_stock_villagers_were_not_asked():
    world = play_roughly(Mirror(3), 20)
    world.run(np.full((20, 18), 9, np.uint8))
    loaded = pickle.loads(pickle.dumps(world))
    assert digest(play_roughly(loaded, 100)) == digest(play_roughly(world, 100))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol_works(protocol):
    world = play_roughly(Mirror(3), 5)
    assert digest(pickle.loads(pickle.dumps(world, protocol))) == digest(world)


def test_arrays_are_copies():
    world = Mirror(6)
    rewards, before = world.step(world.stock_actions()), digest(world)
    kept = rewards.copy()
    for name in STATE:
        getattr(world, name)[:] = 1
    assert digest(world) == before
    world.run_stock(200)
    assert rewards.tolist() == kept.tolist()


def test_planted_lists_the_lanterns_on_the_map():
    world = Mirror(6)
    world.run_stock(500)
    x, y, planter = world.planted.T
    assert len(x) == world.lanterns.sum() > 0
    assert (world.things[y, x] == Thing.LANTERN).all()
    assert world.owners[y, x].tolist() == (planter // 6).tolist()
    assert world.weaves.sum() == world.loom_uses.sum() >= len(x)


@pytest.mark.parametrize(
    "arguments", [(0,), (-1,), (2**31,), (1, 1), (1, 9), (1, 3, 0), (1, 3, 30_001), (1.5,), ("1",), (None,)]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError if all(type(each) is int for each in arguments) else TypeError):
        Mirror(*arguments)


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        (np.zeros(17, np.uint8), ValueError),
        (np.zeros((1, 18), np.uint8), ValueError),
        (3, ValueError),
        ([256] * 18, ValueError),
        ([-1] * 18, ValueError),
        (np.full(18, 2**63, np.uint64), ValueError),
        ([1.5] * 18, TypeError),
        ([[1], [1, 2]], TypeError),
        ("a" * 18, TypeError),
        (None, TypeError),
    ],
)
def test_bad_actions_are_refused_unplayed(actions, error):
    world = Mirror(1)
    with pytest.raises(error):
        world.step(actions)
    with pytest.raises(error):
        world.run([actions])
    assert world.tick == 0


def test_playing_past_the_end_is_refused():
    world = Mirror(1, max_ticks=5)
    with pytest.raises(ValueError, match="only 5 left"):
        world.run(np.zeros((6, 18), np.uint8))
    with pytest.raises(ValueError, match="ticks"):
        world.run_stock(-1)
    assert world.tick == 0
    world.run_stock(99)
    with pytest.raises(ValueError, match="ended on tick 5"):
        world.step([0] * 18)


@given(st.data())
def test_a_garbled_state_is_refused(data):
    state = play_roughly(Mirror(6, 2), 10).__getstate__()
    start = data.draw(st.integers(0, len(state)))
    garbled = state[:start] + data.draw(st.binary(max_size=8)) + state[data.draw(st.integers(start, len(state))) :]
    if garbled != state:
        world = Mirror.__new__(Mirror)
        with pytest.raises(ValueError, match="damaged"):
            world.__setstate__(garbled)
        with pytest.raises(TypeError):
            world.run_stock()


def test_threads_that_share_a_mirror_take_turns():
    shared, alone = Mirror(6, max_ticks=400), Mirror(6, max_ticks=400)

    def work(_):
        for _ in range(50):
            shared.run_stock(2)
            assert shared.clone().on_frost.shape == shared.stock_actions().shape

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    alone.run_stock()
    assert digest(shared) == digest(alone)
