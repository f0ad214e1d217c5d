import contextlib
import copy
import hashlib
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.recfunctions import structured_to_unstructured as columns

from cogas.cogs_vs_clips import Kind, Mirror, Rig

pytestmark = pytest.mark.native

TRACES = ["coop-1-competent", "coop-2-bundled", "coop-3-chaos", "coop-4-cuts", "coop-5-full-bank", "coop-6-mixed"]
TRACES += ["four-1-bundled", "four-2-cuts", "four-3-chaos", "four-4-crowd"]
RIG_CODES = np.array([0, 2, 3, 1, 4])
both_modes = pytest.mark.parametrize("four_score", [False, True])


def as_upstream(stations, side):
    kind, row, col, owner, element, rig, stock, lane = columns(stations).T
    return np.stack([kind - Kind.HUB, row * side + col, owner, element, RIG_CODES[rig], stock, lane], axis=1)


@pytest.mark.parametrize("name", TRACES)
def test_a_recorded_game_comes_out_exactly(recordings, name):
    trace = dict(np.load(recordings / "polyworld" / "traces" / f"{name}.npz"))
    world = Mirror(int(trace["seed"]), int(trace["map_seed"]), four_score=trace["mode"] == "four-score")
    side, history = len(world.walls), world.clone().trace(trace["actions"])
    assert np.array_equal(world.walls, trace["walls"])
    assert np.array_equal(as_upstream(world.stations, side), trace["stations"])
    assert np.array_equal(history["hashes"], trace["hashes"])
    assert np.array_equal(history["teams"]["junctions"][1:], trace["held"][:, : world.seats // 8])
    digest = hashlib.sha256(world.observations())
    for actions in trace["actions"]:
        world.step(actions)
        digest.update(world.observations())
    assert digest.hexdigest() == trace["observations_sha256"]
    assert np.array_equal(as_upstream(world.stations, side), trace["final_stations"])
    assert np.array_equal(world.territory, trace["final_territory"])
    assert world.scores[::8].tolist() == (trace["points"][: world.seats // 8] / 10_000).tolist()


def test_the_recorded_maps_come_out_exactly(recordings):
    maps = np.load(recordings / "polyworld" / "traces" / "maps.npz")
    for seed, walls, stations, state in zip(
        *(maps[key] for key in ("map_seeds", "walls", "stations", "hashes")), strict=True
    ):
        world = Mirror(1, seed)
        assert np.array_equal(world.walls, walls)
        assert np.array_equal(as_upstream(world.stations, 88), stations)
        assert world.state_hash == state


@pytest.mark.exact
def test_maps_keep_their_checksums():
    assert (Mirror(1, 20261110).state_hash, Mirror(1, four_score=True).state_hash) == (2656733883, 2799058290)
    assert sum(Mirror(seed).state_hash for seed in range(-100, 100)) == 435806186909


@pytest.mark.exact
@pytest.mark.parametrize(("four_score", "checksum"), [(False, "42fd0ef410d9b1ae"), (True, "045d21f4e64341fd")])
def test_a_tape_of_our_own_keeps_its_checksum(tapes, four_score, checksum):
    """The sums were taken from a mirror that matched every recorded game."""
    tape, world, digest = tapes[four_score], Mirror(3, four_score=four_score), hashlib.sha256()
    history = world.clone().trace(tape)
    for actions in tape:
        world.step(actions)
        digest.update(world.observations())
    digest.update(history["hashes"].astype("<u4"))
    assert digest.hexdigest()[:16] == checksum
    assert np.unique(history["cogs"]["outcome"]).tolist() == list(range(10))
    assert (history["cogs"]["hp"] == 0).any()
    assert (world.stations["stock"][world.stations["kind"] == Kind.EXTRACTOR] == 0).any()


def crowd():
    """All 32 cogs beside one hub, as laden Scouts: a saved state, with the hash changed by the game's recurrence."""
    world = Mirror(5, four_score=True)
    saved, first = world.__getstate__(), 6 + 3 * len(world.stations)
    for slot, (row, col) in enumerate(world.spawns):
        down, across = (26, 27, 28, 30)[slot // 8] - row, 25 + slot % 8 - col
        in_save = [128 * down + across, 400, 0, 1, 1, 1, 1, 1, Rig.SCOUT]
        for field, change in enumerate(in_save):
            saved[first + 12 * slot + field] += change
        in_hash = [0, 120 * down + across, 0, RIG_CODES[Rig.SCOUT], 400, 0, 0, 1, 1, 1, 1, 1, 0]
        for later, change in enumerate(reversed(in_hash), 43 + 13 * (31 - slot)):
            saved[-1] = (saved[-1] + int(change) * 33**later) % 2**32
    twin = Mirror.__new__(Mirror)
    twin.__setstate__(saved)
    return twin


@pytest.mark.exact
def test_a_crowd_that_overflows_the_tokens_keeps_its_checksum():
    tokens = crowd().observations()
    assert (tokens[:, -1, 0] != 255).any()
    assert hashlib.sha256(tokens).hexdigest()[:16] == "552525a675d307b8"


@both_modes
@pytest.mark.parametrize("duplicate", [Mirror.clone, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world))])
def test_a_copy_is_independent_and_plays_on_alike(tapes, four_score, duplicate):
    tape, world = tapes[four_score][:1500], Mirror(3, four_score=four_score)
    world.run(tape[:700])
    twin, before = duplicate(world), world.state_hash
    assert np.array_equal(twin.observations(), world.observations())
    twin.run(tape[700:])
    assert world.state_hash == before
    for actions in tape[700:]:
        world.step(actions.tobytes())
    assert (twin.state_hash, repr(twin)) == (world.state_hash, repr(world))
    assert twin.frames() == ([tokens.tobytes() for tokens in world.observations()], tuple(world.scores[::8]))


@given(st.integers(0, 1120), st.integers(-2, 300) | st.integers(-(2**63), 2**63 - 1))
def test_a_damaged_pickle_is_refused_or_safe(position, value):
    saved, twin = Mirror(3).__getstate__(), Mirror.__new__(Mirror)
    saved[position % len(saved)] = value
    with contextlib.suppress(ValueError):
        twin.__setstate__(saved)
        assert twin.state_hash == Mirror(3).state_hash
        twin.run(np.ones((50, 8), np.uint8))


@pytest.mark.parametrize(
    "actions", [[0] * 7, [[0] * 8], [5] * 8, [-1] * 8, [256] * 8, [0.0] * 8, None, b"\0", b"\5" * 8]
)
def test_wrong_actions_are_refused_and_play_nothing(actions):
    world = Mirror()
    for play, given_actions in [(world.step, actions), (world.run, [[1] * 8, actions]), (world.trace, [actions] * 2)]:
        with pytest.raises((TypeError, ValueError), match=r"0 to 4|shape|integers"):
            play(given_actions)
    assert world.state_hash == Mirror().state_hash


@pytest.mark.parametrize(
    "arguments", [{"seed": 2**32}, {"map_seed": -(2**31) - 1}, {"map_seed": 3, "four_score": True}]
)
def test_wrong_seeds_are_refused(arguments):
    with pytest.raises(ValueError, match="seed"):
        Mirror(**arguments)


def test_a_seed_is_read_as_32_bits_and_also_makes_the_map():
    assert Mirror(2**32 - 5).state_hash == Mirror(-5, -5).state_hash != Mirror(-5, 5).state_hash


def test_threads_take_turns_and_the_game_ends():
    world = Mirror()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(world.run, [np.zeros((500, 8), np.uint8)] * 20))
    assert (world.tick, world.done) == (10_000, True)
    with pytest.raises(ValueError, match="0 ticks left"):
        world.step([0] * 8)
