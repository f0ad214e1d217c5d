import itertools
import logging
import random
from statistics import mean

import hypothesis.strategies as st
import pytest
from hypothesis import given

import cogas
from cogas.cogherence import BOARD, Hex, Orders
from cogas.cogherence.board import free_corners, gap
from cogas.cogherence.fields import FIELDS
from cogas.cogherence.policies.champion import Champion
from cogas.cogherence.policies.champion.forecast import Position
from cogas.cogherence.policies.champion.habits import Habits
from cogas.cogherence.policies.champion.moves import manoeuvres
from cogas.cogherence.policies.triangles import Pacer, Striker
from cogas.cogherence.world import World
from cogas.cogweb import Observation
from cogas.contract.context import SEED
from cogas.contract.tunable import settings_of

EXACT = ["idle", "baseline", "alkonost", "tri3", "tri8", "pacer"]


def hearts(policy, field, **options):
    """The policy's hearts in each seating."""
    scores = []
    for order in dict.fromkeys(itertools.permutations([None, *field])):
        result = cogas.run("cogherence", [each or policy for each in order], **options)
        assert "late" in options or not any(result.fallbacks)
        scores.append(result.scores[order.index(None)])
    return scores


def play(world, policies, turns):
    for _ in range(turns):
        seen = [Observation(seat, world.turn, world.view(seat)) for seat in range(4)]
        world.play([policy.act(each) for policy, each in zip(policies, seen, strict=True)])


def table(*names):
    return [cogas.policy("cogherence", name) for name in names]


@pytest.mark.exact
@pytest.mark.parametrize(
    ("policy", "row"),
    [
        ("idle", [0, 0, 0, 0, 0, 0]),
        ("baseline", [54, 23, 24.5, 0, 0, 0]),
        ("alkonost", [50, 19.75, 21.25, 2.25, 1, 0.25]),
        ("tri3", [100, 100, 96, 25, 0, 0]),
        ("tri8", [100, 100, 97, 100, 25, 0]),
        ("pacer", [100, 100, 100, 100, 48, 25]),
    ],
)
def test_the_exactly_specified_players_score_their_known_means(policy, row):
    assert [mean(hearts(policy, [rival] * 3)) for rival in EXACT] == row


def test_the_striker_takes_most_hearts_from_a_pacer():
    assert mean(hearts("striker", ["pacer", "baseline", "baseline"])) >= 80


@pytest.mark.parametrize(
    ("field", "least"),
    [
        ("baseline baseline baseline", 100),
        ("alkonost alkonost alkonost", 100),
        ("tri3 tri3 tri3", 99),
        ("tri8 tri8 tri8", 65),
        ("pacer pacer pacer", 65),
        ("pacer baseline baseline", 88),
        ("striker baseline baseline", 85),
        ("sniper sniper sniper", 70),
        ("dodger dodger dodger", 33),
        ("flipper flipper flipper", 33),
    ],
)
def test_the_champion_keeps_its_scores(field, least):
    assert mean(hearts("champion", field.split())) >= least


class Ambusher(Striker):
    """Waits at home, and strikes as if its prey never recycled."""

    def board_orders(self, view):
        orders, kept = Pacer.board_orders(self, view)
        for prey in (view.land[seat] for seat in view.rivals):
            if len(prey) > 1 and gap(view.own, prey) <= 2:
                try:
                    strike = Orders(view)
                    for tile, coherence in prey.items():
                        strike.align(tile, coherence)
                    return strike, view.energy
                except ValueError:
                    continue
        return orders, max(kept, self.war_chest)


class Wanderer(Pacer):
    """Grows at random, so the last blows of a hunt cannot be planned."""

    def board_orders(self, view):
        corners = free_corners(view.own, view.land)
        if len(view.own) < 3 and corners and view.energy >= 2:
            return Orders(view).align(random.Random(view.turn).choice(corners)), 10
        return super().board_orders(view)


@pytest.mark.parametrize("rival", [Ambusher, Wanderer])
@pytest.mark.parametrize("seat", [1, 2])
def test_the_champion_beats_rivals_that_depart_from_its_model(rival, seat):
    assert cogas.run("cogherence", ["champion", "baseline"], seats={seat: rival}).scores[0] > 50


def test_the_champion_survives_a_sniper_that_waits_at_home():
    assert cogas.run("cogherence", ["champion", *FIELDS["one-sniper"].rivals]).scores[0] >= 70


def test_the_champions_random_choices_follow_the_seats_seed_and_not_the_public_one():
    def moves(seat_seed, board_seed):
        world, policies, token = World(board_seed), table("champion", "sniper", "idle", "idle"), SEED.set(seat_seed)
        seen = []
        for _ in range(20):
            play(world, policies, 1)
            seen.append(dict(world.land[0]))
        SEED.reset(token)
        return repr(seen)

    assert moves(1, 1) == moves(1, 2)
    assert len({moves(seat_seed, 1) for seat_seed in range(4)}) > 1


@pytest.mark.parametrize(
    ("rival", "kind"), [("pacer", "predictable"), ("dodger@alarm=4", "evades"), ("shuffler", "guards")]
)
def test_the_champion_tells_how_a_rival_moves(rival, kind):
    world, policies = World(1), table("champion@strike=off,guard=off", rival, "idle", "idle")
    world.land[:2] = [{Hex(q, 0): 3, Hex(q, 1): 5, Hex(q + 1, 0): 7} for q in (3, 0)]
    play(world, policies, 12)
    seen = policies[0].memory.rivals[1]
    kinds = {"predictable": seen.predictable, "evades": seen.habits.evades, "guards": seen.habits.guards}
    assert [name for name, holds in kinds.items() if holds] == [kind]


def test_pressure_from_a_tile_that_has_gone_does_not_make_a_rival_seem_to_guard():
    habits, tiles = Habits(Champion()), [Hex(0, 0), Hex(0, 1), Hex(1, 0)]
    now = dict(zip(tiles, (3, 7, 2), strict=True))
    habits.learn(Position(5, {Hex(2, 0): 1}, dict(zip(tiles, (1, 5, 6), strict=True)), frozenset()), now, set(now))
    assert not habits.guards


def test_a_lone_tile_near_a_rival_is_never_left_too_weak_for_one_more_neighbour():
    position = Position(11, {Hex(0, 0): 9}, {Hex(2, 0): 4}, frozenset())
    moves = [move for move in manoeuvres(position, position.prey, False, Champion()) if move.abandons]
    near = [force for move in moves for tile, force in move.aligns if gap([tile], position.prey) <= 2]
    assert min(near) == 2


def test_without_its_guard_the_champion_falls_to_a_striker():
    assert cogas.run("cogherence", ["champion@guard=off,strike=off", "striker", "baseline"]).scores[0] < 20
    assert cogas.run("cogherence", ["champion@strike=off", "striker", "baseline"]).scores[0] > 60


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_champion_plays_with_its_settings_at_their_bounds(end):
    bounds = {name: getattr(each, end) for name, each in settings_of(Champion).items() if each.low is not None}
    world = World(1)
    play(world, [Champion(**bounds | {"least_gain": 0, "patience": 99}), *table("dodger", "shuffler", "sniper")], 6)
    assert world.turn == 7


def test_the_champion_leaves_a_cheap_rival_alone():
    world = World(1)
    play(world, table("champion", "tri3", "tri3", "baseline"), 98)
    assert [len(holding) for holding in world.land] == [3, 3, 3, 1]
    assert world.hearts[0] >= 96


def test_the_champion_tracks_a_rivals_energy():
    world, policies = World(1), table("champion@strike=off", "pacer", "idle", "idle")
    play(world, policies, 60)
    energy = world.energy[1]
    play(world, policies, 1)
    assert policies[0].memory.rivals[1].energy == energy


def test_the_champion_copes_with_lost_turns():
    assert cogas.run("cogherence", ["champion", "pacer", "baseline"], late=0.1).scores[0] >= 65


@pytest.mark.parametrize(("levels", "energy"), [((10, 10), 0), ((4, 1, 4), 1), ((1,), 10), ((5, 4), 2), ((2, 9), 0)])
def test_the_champion_works_its_way_out_of_poverty(levels, energy):
    world = World(1)
    world.land[0], world.energy[0] = dict(zip([Hex(2, 0), Hex(2, 1), Hex(3, 0)], levels, strict=False)), energy
    play(world, table("champion", "idle", "idle", "idle"), 30)
    assert world.hearts[0] >= 15
    assert sorted(world.land[0].values()) == [3, 5, 7]


def test_the_champion_logs_only_what_it_did_not_foresee(caplog):
    caplog.set_level(logging.INFO, "cogas")
    world, policies = World(1), table("champion", "pacer", "baseline", "baseline")
    play(world, policies, 30)
    assert not caplog.records
    world.energy[0] += 25
    play(world, policies, 2)
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert "turn 31" in caplog.text


def test_what_a_distant_rival_can_do_brings_no_warning(caplog):
    world, policies = World(1), table("champion", "baseline", "baseline", "baseline")
    play(world, policies, 1)
    world.land[0][max(world.land[0], key=world.land[0].get)] -= 4
    play(world, policies, 1)
    cogas.run("cogherence", "champion", settings={"seats": 3}, seed=2)
    assert "WARNING" not in caplog.text


@given(st.integers(), st.integers(1, 130), st.integers(1, 127), st.sampled_from([0, 1, 5, 30, 300]))
def test_every_policy_acts_on_any_board(seed, turn, tiles, energy):
    dice, world = random.Random(seed), World(seed)
    world.turn, world.energy, world.land = turn, [energy] * 4, [{} for _ in range(4)]
    for tile in sorted(dice.sample(BOARD[: 2 * tiles], tiles)):
        dice.choice(world.land)[tile] = dice.randint(1, 10)
    play(world, [Champion(), Champion(), *table(dice.choice(EXACT), "striker")], 3)
    assert min(world.energy) >= 0
