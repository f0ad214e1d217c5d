"""The rules that no recording shows, the bundle of orders, and the wire's payloads."""

import hashlib
import itertools
import json
import random
from contextlib import suppress

import hypothesis.strategies as st
import numpy as np
import pytest
from hypothesis import given

from cogas.cogherence import BOARD, GAME, NEIGHBOURS, Hex, IllegalOrderError, Orders
from cogas.cogherence.actions import Abandon, Align, Bid
from cogas.cogherence.board import INDEX, MINERALS, mulberry32, reach
from cogas.cogherence.engine import CogherenceEngine
from cogas.cogherence.protocol import PAYLOADS, is_silent_hold, read_decision
from cogas.cogherence.settings import Settings
from cogas.cogherence.world import World
from cogas.cogweb import RejectedError
from cogas.game import Hosting

HOME = Hex(6, 0)


def play(world, *bundles):
    return world.play([*bundles, *(Orders(world.view(seat)) for seat in range(len(bundles), len(world.land)))])


def any_orders(view, dice):
    """Tries orders of every kind, legal or not, and keeps those that the bundle takes."""
    orders = Orders(view)
    near = [tile for tile in BOARD if view.own and reach(view.own, tile) <= 2] or BOARD
    tries = [
        lambda: orders.align(near[dice(len(near))], dice(4)),
        lambda: orders.abandon(near[dice(len(near))]),
        lambda: orders.exploit(near[dice(len(near))]),
        lambda: orders.transfer(dice(5), MINERALS[dice(4)], dice(20)),
        lambda: orders.bid(dice(5) - 1),
    ]
    for _ in range(dice(6)):
        with suppress(ValueError):
            tries[dice(len(tries))]()
    return orders


@pytest.mark.exact
@pytest.mark.parametrize(
    ("seed", "words"), [(0, [1144304738, 1416247]), (-17, [176083041, 671795031]), (5000000019, [132444656, 607415199])]
)
def test_the_generator(seed, words):
    assert list(itertools.islice(mulberry32(seed), 2)) == words


@pytest.mark.exact
def test_random_games_keep_their_checksum():
    digest = hashlib.sha256()
    for seed in (7, -17, 2**40):
        world, words = World(seed), mulberry32(seed)
        for _ in range(40):
            events = world.play([any_orders(world.view(seat), lambda n, w=words: next(w) % n) for seat in range(4)])
            digest.update(json.dumps([events, world.state()]).encode())
    assert digest.hexdigest()[:16] == "e4cfb5bdb3daf8fe"


@pytest.mark.exact
def test_crowded_games_keep_their_checksum_and_have_every_kind_of_event():
    digest, kinds = hashlib.sha256(), set()
    for seats in (3, 4, 5, 6):
        world, words = World(seats, seats), mulberry32(seats)
        world.energy = [600] * seats
        world.land = [{tile: 5} for tile in sorted(NEIGHBOURS[Hex(0, 0)])[:seats]]
        for _ in range(60):
            bundles = [any_orders(world.view(seat), lambda n, w=words: next(w) % n) for seat in range(seats)]
            events = world.play(bundles)
            kinds |= {event["type"] for event in events}
            digest.update(json.dumps([events, world.state()]).encode())
    assert len(kinds) == 9
    assert digest.hexdigest()[:16] == "f8ebd971743576ef"


@pytest.mark.exact
def test_the_hosts_frames_keep_their_checksum_through_rejections_and_talk():
    engine, words, digest = CogherenceEngine(7, Settings()), mulberry32(1), hashlib.sha256()
    host = GAME.host(engine, Hosting(["remote"] * 4))
    while engine.turn <= 12:
        ((seat, observation),) = engine.awaited().items()
        frame = json.loads(host.ask(seat, observation).frame)
        digest.update(json.dumps(frame, sort_keys=True).encode())
        tile = str(sorted(NEIGHBOURS[next(iter(observation.view.own), HOME)])[next(words) % 3])
        orders = [
            {"type": "align", "tile": tile, "force": next(words) % 12},
            {"type": "bid", "energy": next(words) % 40},
        ]
        talk = [{"to": next(words) % 6, "text": f" line {frame['id']} "}]
        reply = {"type": "reply", "id": frame["id"], "decision": {"orders": orders}, "messages": talk}
        engine.step({seat: host.read(seat, json.dumps(reply)).action})
    assert any(engine.fallbacks)
    assert digest.hexdigest()[:16] == "6b638689061dae80"


@given(st.integers(), st.integers(3, 6))
def test_the_host_accepts_any_bundle_and_a_view_survives_the_wire(seed, seats):
    engine, dice = CogherenceEngine(seed, Settings(seats)), random.Random(seed).randrange
    for _ in range(5 * seats):
        ((seat, observation),) = engine.awaited().items()
        orders = any_orders(observation.view, dice)
        answer = PAYLOADS.checked(orders)
        assert read_decision(json.loads(json.dumps(answer.decision))) == orders.listed
        engine.step({seat: answer})
    assert not any(engine.fallbacks)
    assert min(engine.world.energy) >= 0
    view = engine.view(1)
    assert json.loads(PAYLOADS.dump_view(view)) == PAYLOADS.write_view(view)
    assert PAYLOADS.read_view(json.loads(PAYLOADS.dump_view(view)), 1) == view


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda orders: orders.align(HOME, 0), ValueError, "from 1 to 10"),
        (lambda orders: orders.align(HOME, 1.5), TypeError, "whole number"),
        (lambda orders: orders.align("6,0"), TypeError, "a pair"),
        (lambda orders: orders.align(Hex(9, 9)), IllegalOrderError, "illegal align 9,9"),
        (lambda orders: orders.align(Hex(-6, 0)), IllegalOrderError, "out of reach"),
        (lambda orders: orders.align(HOME, 10), IllegalOrderError, "cannot afford"),
        (lambda orders: orders.abandon(Hex(0, 0)), IllegalOrderError, "illegal abandon"),
        (lambda orders: orders.bid(0), IllegalOrderError, "multiple bids"),
        (lambda orders: orders.transfer(0, "C", 1), IllegalOrderError, "illegal transfer"),
        (lambda orders: orders.transfer(1, "C", 1), IllegalOrderError, "insufficient"),
        (lambda orders: orders.transfer(1, "X", 1), ValueError, "the minerals are"),
    ],
)
def test_a_bad_order_is_refused_and_leaves_the_bundle_as_it_was(call, error, words):
    orders = Orders(World(1).view(0)).bid(5)
    with pytest.raises(error, match=words):
        call(orders)
    assert (orders.listed, orders.spare) == ([Bid(5)], 95)


def test_a_bundle_takes_plain_pairs_and_numpy_integers():
    orders = Orders(World(1).view(0)).align((np.int64(5), 0), np.int32(2)).bid_up_to(float("inf"))
    assert json.dumps(PAYLOADS.write_decision(orders)) == json.dumps(
        {"orders": [{"type": "align", "tile": "5,0", "force": 2}, {"type": "bid", "energy": 95}]}
    )


@pytest.mark.parametrize(
    "bad", [{"type": "align", "tile": "6,0", "force": 11}, {"type": "bid", "energy": 1.5}, {"type": "convert"}, 3]
)
def test_one_malformed_order_is_a_silent_hold(bad):
    decision = {"orders": [{"type": "abandon", "tile": "6,0"}, bad]}
    assert read_decision(decision) == []
    assert is_silent_hold(decision)


@pytest.mark.parametrize("decision", [{}, {"orders": []}, {"orders": [], "bid": 1}, {"thoughts": "wait"}])
def test_a_hold_that_was_meant_is_not_silent(decision):
    assert read_decision(decision) == []
    assert not is_silent_hold(decision)


@pytest.mark.parametrize("decision", [None, "x", [], {"bid": -1}, {"aligns": [{"tile": "6,0", "force": 11}]}])
def test_the_wrong_shape_is_rejected(decision):
    with pytest.raises(RejectedError, match="wrong shape"):
        read_decision(decision)


def test_groups_become_a_list():
    groups = {"bid": 2, "abandons": ["6,0"], "aligns": [{"tile": "5,0", "force": 1}]}
    assert read_decision(groups) == [Align("5,0", 1), Abandon("6,0"), Bid(2)]


def test_strengths_are_not_capped_before_the_subtraction():
    world = World(1)
    world.land[1] = {Hex(4, 0): 1}
    play(world, Orders(world.view(0)).align(HOME, 5), Orders(world.view(1)).align(HOME, 8))
    assert world.land[0] == {HOME: 7}


def test_a_winner_keeps_the_heart_of_its_last_turn_and_bids_no_more():
    world = World(1)
    play(world, Orders(world.view(0)).abandon(HOME).bid(9))
    play(world, Orders(world.view(0)).bid(9))
    assert (world.hearts[0], world.energy[0]) == (1, 109)


def test_a_density_scarred_to_below_one_is_gone():
    world = World(7)
    tile = next(tile for tile in BOARD if 1 < world.deposits[INDEX[tile]].density < 2)
    world.land[0] = {tile: 10}
    play(world, Orders(world.view(0)).exploit(tile).abandon(tile))
    assert (world.view(0).deposit(tile).density, world.energy[0]) == (0, 100)


def test_three_seats_take_every_other_corner():
    assert [list(holding) for holding in World(1, 3).land] == [[(6, 0)], [(0, -6)], [(-6, 6)]]


@given(st.data())
def test_a_damaged_view_is_read_or_refused(data):
    view = PAYLOADS.write_view(World(1).view(0))
    part = data.draw(st.sampled_from([view, view["tiles"][0], view["cogs"][0], view["cogs"][0]["treasury"]]))
    junk = st.none() | st.floats() | st.integers() | st.text(st.characters()) | st.lists(st.integers())
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(junk)
    with suppress(ValueError):
        assert Orders(PAYLOADS.read_view(view, 0)).spare >= 0
