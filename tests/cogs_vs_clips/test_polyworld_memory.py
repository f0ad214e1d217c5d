import numpy as np
import pytest
from msgspec.structs import replace

import cogas
from cogas.cogs_vs_clips import Action, Ground, Kind, Memory, Navigator, Owner, Pilot, Prior, Rig
from cogas.cogs_vs_clips.actions import moved
from cogs_vs_clips.matches import Match

pytestmark = pytest.mark.native

WORLDS = [("cooperative", 6), ("four-score", 22)]
SQUARE = [(rows, cols) for rows in range(-6, 7) for cols in range(-6, 7)]


def first_memory(match, slot, prior=Prior.COMPOUND):
    memory = Memory(prior)
    memory.update(match.engine.awaited()[slot])
    return memory


def true_kinds(match):
    kinds = np.where(match.world.walls, Kind.WALL, Kind.FLOOR)
    for kind, row, col, _, _, _, stock, _ in match.world.stations.tolist():
        kinds[row, col] = Kind.FLOOR if kind == Kind.EXTRACTOR and not stock else kind
    return kinds


@pytest.mark.parametrize("prior", Prior)
@pytest.mark.parametrize(("world", "slot"), WORLDS)
def test_what_a_memory_starts_with_is_true(world, slot, prior):
    match = Match({}, seed=20261110, world=world)
    memory, truth = first_memory(match, slot, prior), true_kinds(match)
    assert list(memory.rules.spawns) == match.world.spawns
    assert (set(memory.rules.hubs), set(memory.rules.ships)) == (match.cells(Kind.HUB), match.cells(Kind.SHIP))
    known = np.reshape([memory.kind_at(cell) for cell in np.ndindex(truth.shape)], truth.shape)
    assert ((known == truth) | (known == Kind.UNKNOWN)).all()
    if prior == Prior.MAP:
        junctions = match.cells(Kind.JUNCTION)
        assert len(memory.junctions()) == len(junctions)
        for guess in memory.junctions():
            gap = min(max(abs(row - guess.cell[0]), abs(col - guess.cell[1])) for row, col in junctions)
            assert gap <= (0 if guess.located else 1)


@pytest.mark.parametrize(("world", "slot"), WORLDS)
def test_memory_agrees_with_the_world(world, slot):
    match, memory, grounds = Match({}, "bundled", world=world), Memory(Prior.MAP), set()
    team, side = slot // 8, len(match.world.walls)
    for step in range(700):
        memory.update(match.play_until(step).engine.awaited()[slot])
        me = match.world.cogs[slot]
        assert memory.cell == (me["row"], me["col"])
        assert (memory.hp, memory.energy, memory.hearts, memory.rig) == me[["hp", "energy", "hearts", "rig"]].item()
        assert memory.succeeded == (me["outcome"] in {1, 3, 4, 5, 6, 7, 8}) or memory.hp == 0
        assert (memory.held, tuple(memory.stock)) == (match.held(team), match.bank(team))
        assert memory.rivals_hold == sum(match.held(rival) for rival in range(match.world.seats // 8) if rival != team)
        if step % 20 == 0:
            kinds, owners = true_kinds(match), match.world.territory
            for cell in [(memory.cell[0] + rows, memory.cell[1] + cols) for rows, cols in SQUARE]:
                if min(cell) >= 0 and max(cell) < side:
                    ground = {0: Ground.NEUTRAL, team + 1: Ground.FRIENDLY}.get(owners[cell], Ground.HOSTILE)
                    assert (memory.kind_at(cell), memory.ground_at(cell)) == (kinds[cell], ground)
                    grounds.add(ground)
    assert grounds == set(Ground)
    assert len(memory.junctions()) == len(match.cells(Kind.JUNCTION))
    assert {cog.slot for cog in memory.mates()} == set(range(8 * team, 8 * team + 8))


def test_a_player_is_told_the_rules_of_its_mode():
    for world, side, stock, ships in [("cooperative", 88, 200, 4), ("four-score", 120, 100, 0)]:
        rules = first_memory(Match({}, world=world), 0, Prior.NOTHING).rules
        assert (rules.side, rules.extractor_stock, len(rules.ships)) == (side, stock, ships)
        assert (rules.hp_caps[Rig.SCRAMBLER], rules.energy_caps[Rig.SCOUT]) == (300, 120)
        assert (rules.cargo_caps[Rig.MINER], rules.move_energy) == (44, 4)


def test_a_bump_that_does_nothing_is_no_success_though_the_server_echoes_it():
    match, memory = Match({}), Memory()
    results = []
    for action in [Action.MOVE_SOUTH] * 11:  # A step to the hub, its eight hearts, and two bumps in vain.
        match.engine.step(dict.fromkeys(range(8), 0) | {0: action})
        memory.update(match.engine.awaited()[0])
        results.append(memory.succeeded)
    assert results == [True] * 9 + [False] * 2


def test_what_a_full_list_of_tokens_leaves_out_is_not_taken_for_floor():
    seen = Match({}).engine.awaited()[0]
    count = seen.tokens.index(b"\xff\xff\xff") // 3
    crowded = (b"\xfe\x03\x00" * (515 - count) + seen.tokens)[:1500]
    memory = Memory()
    memory.update(replace(seen, tokens=crowded))
    assert memory.kind_at(memory.station(Rig.ALIGNER)) == Kind.STATION
    assert (memory.seen_at(memory.hub), memory.seen_at(memory.station(Rig.ALIGNER))) == (0, -1)


@pytest.mark.parametrize("start", [10, 100])
def test_spare_hp_counts_the_waits_for_energy(start):
    match, memory, goal = Match({}, world="four-score"), Memory(Prior.MAP), (29, 60)
    match.play_until(start)
    navigator = Navigator(memory, neutral=5)
    memory.update(match.engine.awaited()[0])
    route, expected = navigator.route([goal]), navigator.spare_hp(goal, and_back=False)
    while memory.cell != goal:
        action = next(move for move in range(1, 5) if moved(memory.cell, move) == route[route.index(memory.cell) + 1])
        match.engine.step(dict.fromkeys(range(32), 0) | {0: action})
        memory.update(match.engine.awaited()[0])
    assert memory.hp == expected
    assert memory.hp < (70 if start == 100 else 90)  # By night a step takes four ticks.


@pytest.mark.parametrize(("world", "slot"), WORLDS)
def test_reconciling_makes_the_known_junctions_agree_with_the_scores(world, slot):
    match, memory = Match({}, "bundled", world=world), Memory(Prior.MAP, expects_waves=True)
    for step in range(400):
        memory.update(match.play_until(step).engine.awaited()[slot])
    assert len(memory.owned_by[Owner.COGS]) != memory.held
    memory.reconcile(np.zeros_like(memory.prospects()), horizon=600, contested=0.2, minded=1)
    assert len(memory.owned_by[Owner.COGS]) == memory.held
    assert world == "cooperative" or len(memory.owned_by[Owner.CLIPS]) == memory.rivals_hold
    assert all(each.owner == each.seen_owner for each in memory.junctions() if memory.seen_at(each.cell) == step)


def test_a_pilot_hands_back_on_arrival_and_on_a_stall():
    def ticks_to_end(goal):
        match, memory = Match({}), Memory()
        memory.update(match.engine.awaited()[0])
        pilot = Pilot(memory, Navigator(memory), patience=12)
        action = pilot.start(goal, 100)
        while action is not None:
            match.engine.step(dict.fromkeys(range(8), 0) | {0: action})
            memory.update(match.engine.awaited()[0])
            action = pilot.step()
        return memory.step, pilot.stalled

    assert ticks_to_end((41, 48)) == (5, False)
    ticks, stalled = ticks_to_end((40, 43))  # An idle cog stands there.
    assert stalled
    assert ticks < 50


@pytest.mark.parametrize("name", ["champion", "baseline", "bundled", "starter"])
def test_a_player_goes_on_after_a_frame_from_the_far_future(name):
    def score(glitch):
        match = Match(dict.fromkeys(range(8), name)).play_until(150)
        for seat, seen in match.engine.awaited().items() if glitch else ():
            match.players[seat].act(replace(seen, step=9000))
        return match.play_until(450).held()

    assert score(glitch=True) >= 0.7 * score(glitch=False) > 5


def test_a_memory_that_has_not_started_is_safe_to_ask():
    memory = Memory()
    navigator = Navigator(memory)
    assert (memory.junctions(), memory.nearest_unseen(), memory.next_victims()) == ([], None, [])
    assert navigator.distance((0, 0)) is None
    assert Pilot(memory, navigator, 5).start((0, 0), 1) == Action.NOOP
    assert cogas.policy("cogs-vs-clips").memory.step == -1
