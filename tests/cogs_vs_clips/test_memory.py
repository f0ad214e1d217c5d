import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas._core.cogs_vs_clips import Decoder
from cogas.cogs_vs_clips import (
    Action,
    Ground,
    Kind,
    Memory,
    Mode,
    Navigator,
    Observation,
    Owner,
    Pilot,
    Prior,
    Rig,
    Router,
    Traffic,
)
from cogas.cogs_vs_clips.mettagrid.replay import read_mettagrid
from cogas.cogs_vs_clips.protocol import CogsProtocol
from cogas.cogs_vs_clips.rules import METTAGRID
from cogs_vs_clips.scenes import FEATURES, HUB, TABLES, WALL, cog, extractor, junction, scene

pytestmark = pytest.mark.native

EVERYWHERE = np.ones((98, 98), np.uint8)
IN_VIEW = [(row, col) for row in range(-6, 7) for col in range(-6, 7) if row**2 + col**2 <= 37]


def remembering(*observations):
    memory = Memory()
    for observation in observations:
        memory.update(observation)
    return memory


def true_ground(cell, junctions, owners):
    sides = {Owner.NEUTRAL: 0, Owner.COGS: 1, Owner.CLIPS: -1, Owner.SHARED: -1}
    sources = [(HUB, 20, 1), *((ship, 10, -1) for ship in METTAGRID.ships)]
    sources += [(source, 10, sides[owner]) for source, owner in zip(junctions, owners, strict=True)]
    balance = sum(
        side * max(0, 1024 * strength - math.isqrt(1024**2 * ((row - cell[0]) ** 2 + (col - cell[1]) ** 2)))
        for (row, col), strength, side in sources
    )
    return Ground.NEUTRAL if balance == 0 else Ground.FRIENDLY if balance > 0 else Ground.HOSTILE


def test_memory_agrees_with_the_replay_of_the_recorded_frames(frames, replay):
    recording, protocol, memory = read_mettagrid(replay), CogsProtocol(), Memory()
    stations, cogs = recording.stations, recording.cogs
    cells = list(zip(stations["row"].tolist(), stations["col"].tolist(), strict=True))
    owners = {cell: Owner.NEUTRAL for cell, kind in zip(cells, stations["kind"], strict=True) if kind == Kind.JUNCTION}
    protocol.decode(frames[0])
    memory.update(protocol.decode(frames[1]).observation)
    grounds = set()
    for tick, frame in enumerate(frames[3:-1:2]):
        memory.update(protocol.decode(frame).observation)
        owners |= {cells[station]: new for when, station, _, new in recording.handovers if when == tick}
        assert memory.held == recording.teams["junctions"][tick + 1, 0]
        for seen in (seen for seen in memory.cogs() if seen.seen_at == memory.step):
            at = tick + 1, seen.slot
            truth = (
                tuple(recording.cells[at]),
                cogs["hp"][at],
                cogs["hearts"][at],
                cogs["rig"][at],
                recording.load[at],
            )
            assert (seen.cell, seen.hp, seen.hearts, seen.rig, seen.load) == truth
        for seen in (seen for seen in memory.junctions() if memory.seen_at(seen.cell) == memory.step):
            assert seen.owner == owners[seen.cell]
        for rows, cols in IN_VIEW if tick % 25 == 0 else []:
            cell = (memory.cell[0] + rows, memory.cell[1] + cols)
            assert (memory.kind_at(cell) == Kind.WALL) == recording.walls[cell]
            assert memory.ground_at(cell) == true_ground(cell, list(owners), list(owners.values()))
            grounds.add(memory.ground_at(cell))
    assert grounds == set(Ground)
    assert memory.owned_by[Owner.SHARED]


def test_tokens_are_read_by_the_tables_given():
    things = {(30, 32): junction("team:cogs", "team:clips"), (27, 30): extractor("silicon", 70), (31, 30): WALL}
    things[30, 28] = cog(5, "scout", hp=400, heart=2, oxygen=3)
    memory = remembering(scene((30, 30), cog(0, "miner", carbon=40), things, stock=(1, 300, 0, 9000)))
    assert (memory.cell, memory.rig, memory.load, memory.stock) == ((30, 30), Rig.MINER, 40, [1, 300, 0, 9000])
    mate = memory.cogs()[5]
    assert (mate.cell, mate.rig, mate.hp, mate.hearts, mate.cargo) == ((30, 28), Rig.SCOUT, 400, 2, [0, 3, 0, 0])
    assert memory.owned_by[Owner.SHARED] == [(30, 32)]
    assert memory.mines(3) == [(56, 56), (27, 30)]
    assert [memory.kind_at(cell) for cell in [(31, 30), (30, 28), (10, 20)]] == [Kind.WALL, Kind.FLOOR, Kind.UNKNOWN]


def test_an_emptied_extractor_is_news_and_is_forgotten():
    memory = remembering(scene((30, 30), things={(27, 30): extractor("silicon")}))
    assert not memory.update(scene((30, 30), things={(27, 30): extractor("silicon", 10)}, step=11))
    assert memory.update(scene((30, 30), step=12))
    assert (memory.mines(3), memory.kind_at((27, 30))) == ([(56, 56)], Kind.FLOOR)


def test_the_hub_in_view_corrects_the_spawn():
    seen = scene((47, 47))
    assert remembering(Observation(7, 0, 0.0, seen.tokens, TABLES)).cell == (47, 47)


def test_a_wave_takes_the_nearest_junction_in_reach_and_a_shared_one_extends_the_reach():
    things = {(10, 10): junction("team:cogs", "team:clips", "clips:ship:0"), (14, 18): junction("team:cogs")}
    far = {(20, 21): junction("team:cogs")}
    memory = remembering(scene((12, 14), things=things), scene((20, 20), things=far))
    assert memory.next_victims() == [(14, 18), None, None, None]
    memory.expect_wave()
    assert [(each.owner, each.seen_owner) for each in memory.junctions()][1] == (Owner.CLIPS, Owner.COGS)
    assert memory.ground_at((14, 17)) == Ground.HOSTILE
    assert memory.next_victims()[0] == (20, 21)


def test_the_way_back_costs_two_hp_a_tick_on_hostile_ground():
    for ground, drain in [(Ground.NEUTRAL, 1), (Ground.HOSTILE, 2)]:
        navigator = Navigator(remembering(scene((48, 23), cog(0, hp=60), ground=ground)))
        assert navigator.refuge() == (48, 30)
        assert navigator.spare_hp((48, 20), and_back=False) == 60 - 3 * drain
        assert navigator.spare_hp((48, 20)) == navigator.route_hp([(48, 20)]) == 60 - (3 + 9) * drain - 1


def test_a_route_goes_round_a_cog_that_stands_still():
    views = [scene((30, 30), things={(30, 32): cog(1)}, step=step) for step in range(4)]
    assert (30, 32) in Navigator(remembering(views[0])).route([(30, 34)])
    assert (30, 32) not in Navigator(remembering(*views)).route([(30, 34)])


@given(st.integers(0, 2**32))
def test_routes_stay_cheapest_as_walls_come_into_view(seed):
    rng = np.random.default_rng(seed)
    goal, cell = (30, 70), (20, 20)
    walls = dict.fromkeys({*map(tuple, np.argwhere(rng.random((35, 98)) < 0.25).tolist())} - {goal, cell}, WALL)
    memory = Memory()
    navigator = Navigator(memory, friendly=1, neutral=1, hostile=1, unknown=0)
    for step in range(4):
        memory.update(scene(cell, things=walls, step=step))
        if not (route := navigator.route([goal])):
            assert navigator.step([goal]) is None
            return
        assert not any(memory.kind_at(each) == Kind.WALL for each in route)
        assert navigator.distance(goal) == len(route) - 1
        cell = route[1]


def test_distances_are_the_costs_of_the_ground_remembered():
    memory = remembering(scene((20, 20), things={(20, 22): WALL, (21, 22): WALL}, ground=Ground.HOSTILE))
    cells = list(np.ndindex(98, 98))
    kinds = np.reshape([memory.kind_at(cell) for cell in cells], (98, 98))
    grounds = np.reshape([memory.ground_at(cell) for cell in cells], (98, 98))
    costs = (np.choose(grounds, [3, 2, 7]) + 5 * (kinds == Kind.UNKNOWN)) * (kinds <= Kind.FLOOR)
    expected = Router(costs.astype(np.uint8)).distances([(20, 20)])
    navigator = Navigator(memory, friendly=2, neutral=3, hostile=7, unknown=5)
    for goal in [(20, 23), (25, 25), (47, 47), (90, 80)]:
        assert navigator.distance(goal) == expected[goal] / 2
    assert navigator.step([(20, 20)]) == Action.NOOP


def test_a_lookout_shows_what_is_of_interest_and_fits_the_hp():
    interest = np.zeros_like(EVERYWHERE)
    interest[20, 48] = 9
    lookout = Navigator(remembering(scene((45, 48)))).lookout(interest, overhead=1, margin=10)
    assert (lookout.cell, lookout.gain) == ((26, 48), 9)
    assert Navigator(remembering(scene((45, 48)))).lookout(interest, overhead=1, margin=99) is None


tokens = st.tuples(st.integers(0, 253), st.integers(99, 101 + len(FEATURES)), st.integers(0, 30) | st.integers(0, 255))


@given(
    st.lists(st.tuples(st.integers(0, 400), st.lists(tokens, max_size=60)), max_size=4),
    st.binary(max_size=5),
    st.integers(0, 7),
    st.sampled_from(Mode),
    st.sampled_from(Prior),
)
def test_any_tokens_are_safe(views, tail, slot, mode, prior):
    memory = Memory(prior, expects_waves=True)
    navigator = Navigator(memory, waiting=4)
    pilot = Pilot(memory, navigator, 3)
    for step, view in views:
        memory.update(
            Observation(slot, step, 0.0, bytes(byte for token in view for byte in token) + tail, TABLES, mode)
        )
        memory.reconcile(memory.prospects(), 100, 0.5, 0.5)
        assert navigator.step([HUB]) in {None, *Action}
        assert {pilot.step(), pilot.start(memory.hub, 5)} <= {None, *Action}
        assert navigator.refuge() is None or memory.ground_at(navigator.refuge()) == Ground.FRIENDLY
        assert navigator.spare_hp(memory.hub) >= 0
        navigator.hauls([HUB], 50)
        navigator.lookout(np.ones_like(memory.prospects()), 1, 0)


@pytest.mark.parametrize(
    "call",
    [
        lambda *_: Memory().update(Observation(8, 0, 0.0, b"", TABLES)),
        lambda *_: Memory().see(b"", 0, 0.0, 0.0),
        lambda memory, _: memory.update(Observation(0, -1, 0.0, b"", TABLES)),
        lambda memory, _: memory.nearest_junction(4),
        lambda memory, _: memory.reconcile(EVERYWHERE[1:], 1, 1, 1),
        lambda memory, _: Traffic(memory).steer(5),
        lambda memory, navigator: Pilot(memory, navigator, 5).start((98, 0), 1),
        lambda memory, _: memory.kind_at((98, 0)),
        lambda memory, _: memory.ground_at((0, -1)),
        lambda memory, _: memory.station(5),
        lambda memory, _: Navigator(memory, friendly=0),
        lambda memory, _: Navigator(memory, occupied=1000),
        lambda *_: Navigator(None),
        lambda *_: Decoder({"tag": 256}, [], (6, 6), 254, 255),
        lambda _, navigator: navigator.step([(0, 98)]),
        lambda _, navigator: navigator.distance((-1, 0)),
        lambda _, navigator: navigator.spare_hp((200, 0)),
        lambda _, navigator: navigator.hauls([(98, 98)], 5),
        lambda _, navigator: navigator.lookout(EVERYWHERE[1:], 1, 0),
        lambda _, navigator: navigator.lookout(EVERYWHERE, math.nan, 0),
    ],
)
def test_bad_arguments_are_refused(call):
    memory = remembering(scene((45, 48)))
    with pytest.raises((ValueError, TypeError)):
        call(memory, Navigator(memory))
