"""What is particular to Cogherence on the wire."""

import json

import numpy as np
import pytest

import cogas
from cogas.cogherence import GAME, Hex, IllegalOrderError, Orders
from cogas.cogherence.actions import Bid
from cogas.cogherence.protocol import PAYLOADS
from cogas.cogherence.world import World
from cogas.cogweb import Line, Talk


def asked(view, protocol=None):
    frame = {"type": "observation", "id": 0, "seat": 0, "turn": view["turn"], "view": view}
    return (protocol or GAME.protocol(None)).decode(json.dumps(frame))


@pytest.fixture
def view():
    return PAYLOADS.write_view(World(1).view(0))


def test_orders_made_for_another_view_are_not_sent(view):
    protocol = GAME.protocol(None)
    stale = GAME.checked(Orders(asked(view).observation.view).bid(100))
    view["cogs"][0]["energy"] = 99
    assert json.loads(protocol.encode(asked(view, protocol), stale))["decision"] == {"orders": []}
    assert protocol.replaced == 1
    assert "cannot afford" in asked(view | {"turn": 2}, protocol).observation.reason


def test_a_malformed_order_is_no_decision():
    with pytest.raises(ValueError, match=">= 0"):
        GAME.checked(Orders.of(World(1).view(0), [Bid(-1)]))


@pytest.mark.parametrize(
    ("decision", "exact"),
    [
        ({"orders": [{"type": "bid", "energy": 1}]}, True),
        ({}, True),
        ({"aligns": [{"tile": "6,0", "force": 1}], "bid": 2}, True),
        ({"orders": [{"type": "bid", "energy": 1.5}]}, False),
        ({"orders": "x"}, False),
        ({"orders": [], "bid": 1}, False),
        ({"aligns": [{"tile": "6,0", "force": 1, "why": ""}]}, False),
        ({"convert": 1}, False),
    ],
)
def test_the_stricter_hosts_take_only_exact_shapes(decision, exact):
    assert (PAYLOADS.wrong_shape(decision) is None) == exact


def test_what_is_unknown_costs_only_itself(view):
    usual = asked(view).observation.view
    view["tiles"][1] |= {"mineral": "Fe", "height": 3}
    view["tiles"][2] |= {"mineral": "\ud83d"}
    view["tiles"][-1] |= {"mineral": {}, "density": "high"}
    view["cogs"][0]["treasury"] |= {"Fe": None}
    view["seed"] = "secret"
    seen = asked(view).observation.view
    assert (seen.land, seen.energy, seen.minerals) == (usual.land, usual.energy, usual.minerals)
    assert [deposit.mineral for deposit in seen.deposits[:3]] == [usual.deposits[0].mineral, "Fe", "\ud83d"]
    assert seen.deposits[3:-1] == usual.deposits[3:-1]


def test_another_board_is_reported_and_a_tile_that_it_lacks_is_never_aligned(view):
    protocol = GAME.protocol(None)
    view["tiles"] = [tile for tile in view["tiles"] if (tile["q"], tile["r"]) != (5, 0)]
    seen = asked(view | {"coherenceMax": 12}, protocol).observation.view
    assert protocol.mismatches == ("The game's coherenceMax is 12, not 10.", "The board has 126 tiles, not 127.")
    with pytest.raises(IllegalOrderError):
        Orders(seen).align(Hex(5, 0))


@pytest.mark.parametrize("policy", ["champion", "pacer"])
def test_a_longer_game_is_played(view, policy):
    orders = cogas.policy("cogherence", policy).act(asked(view | {"turn": 130}).observation)
    assert [type(order).__name__ for order in orders.listed] == ["Align", "Bid"]


def test_observations_reach_an_isolated_seat_whole_and_apart(view):
    sender, receiver = GAME.packer(), GAME.packer()
    plain = asked(view).observation
    view["tiles"][0] |= {"density": 3.5, "mineral": "\ud83d"}
    sent = [plain, plain, asked(view).observation, asked(view | {"seed": 2**70}).observation, plain]
    packed = [sender.pack(observation) for observation in sent]
    received = [receiver.unpack(each) for each in packed]
    assert received == sent
    assert str(next(iter(received[1].view.own))) == "6,0"
    assert len(packed[1]) < len(packed[0]) / 5


def test_numpy_values_are_plain_ones():
    world = World(1)
    world.minerals[0]["Ge"] = 2
    fancy = Orders(world.view(0)).align(np.array([5, 0])).transfer(np.int8(1), np.str_("Ge"), np.uint8(2))
    plain = Orders(world.view(0)).align((5, 0)).transfer(1, "Ge", 2)
    fancy_talk = Talk(fancy.bid_up_to(np.float32(2)), [Line(np.str_("hi"), np.int64(1))])
    assert repr(GAME.checked(fancy_talk)) == repr(GAME.checked(Talk(plain.bid(2), [Line("hi", 1)])))
