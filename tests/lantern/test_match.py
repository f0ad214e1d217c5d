"""`Match` and the repair of orders, without the recordings."""

import copy
import json
import zlib

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from cogas.lantern import Match, Order, WardenSettings
from cogas.lantern.actions import INTENTS, read_order
from cogas.lantern.observation import from_wire
from cogas.lantern.replay import write_replay
from cogas.lantern.vault import ALIASES, HEIGHT, WIDTH

pytestmark = pytest.mark.native

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(exclude_categories=())),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xyz"), inner, max_size=3),
    max_leaves=4,
)
wire_orders = st.fixed_dictionaries(
    {"intent": st.sampled_from(INTENTS)},
    optional={
        "target": st.tuples(st.integers(-99, 1400), st.integers(-99, 800)) | json_values,
        **dict.fromkeys(("crate", "aim", "crawl", "note", "say"), json_values),
    },
)


def played(match, players):
    while not match.done:
        match.step(players)
    return match


@pytest.mark.exact
def test_stock_warden_against_itself():
    match = played(Match(42), ["warden"] * 6)
    assert match.scores == [0.461, 0.539] * 3
    assert match.results()["hidden_ticks"] == [509, 619, 132, 439, 1800, 1800]
    assert (match.tick, Match().digest) == (5040, 1269644317)


@pytest.mark.exact
@pytest.mark.parametrize(("version", "digest"), [(2, 681304292), (1, 4138704674)])
def test_the_golden_scenario(version, digest):
    match = Match(42, prep_ticks=240, hunt_ticks=480, rules_version=version)
    assert played(match, ["warden", "moth"] * 3).digest == digest


@pytest.mark.exact
def test_checksum_of_views_and_replays_under_arbitrary_orders():
    checksum = 0
    for seed in range(4):
        match = Match(seed)
        while not match.done:
            checksum = zlib.crc32(json.dumps(match.views(), sort_keys=True).encode(), checksum)
            numbers = [zlib.crc32(bytes([slot]), checksum) for slot in range(6)]
            match.step(
                [
                    {"intent": INTENTS[n % 11], "target": [n % WIDTH, n % HEIGHT], "aim": ("sweep", "track")[n % 2]}
                    for n in numbers
                ]
            )
        checksum = zlib.crc32(write_replay(match, ALIASES), checksum)
    assert checksum == 3815547047


@pytest.mark.parametrize("clone", [Match.clone, copy.copy, copy.deepcopy])
def test_a_clone_is_independent_and_keeps_the_stock_players_memory(clone):
    match = Match(3)
    for _ in range(10):
        match.step(["warden"] * 6)
    twin, digest = clone(match), match.digest
    played(clone(match), ["moth"] * 6)
    assert (match.digest, len(match.history)) == (digest, 10)
    assert played(twin, ["warden"] * 6).results() == played(Match(3), ["warden"] * 6).results()


def test_an_invalid_order_gets_wardens_and_an_unasked_seat_is_ignored():
    match, stock = Match(), Match()
    match.step([{"intent": "dance"}, object(), None, None, "nobody", 7])
    stock.step(["warden"] * 6)
    assert match.digest == stock.digest
    assert [each.source for each in match.history[0]] == ["fallback"] * 3


@pytest.mark.parametrize(
    "call",
    [
        lambda: Match("1"),
        lambda: Match(-1),
        lambda: Match(1.5),
        lambda: Match(prep_ticks=100),
        lambda: Match(hunt_ticks=10**12),
        lambda: Match(rules_version=3),
        lambda: Match(warden=[60, 1, 3]),
        lambda: WardenSettings(locks="many"),
        lambda: Match().step(None),
        lambda: Match().step("warden"),
        lambda: Match().step(["warden"] * 5),
        lambda: Match().results(),
        lambda: played(Match(), ["moth"] * 6).step(["moth"] * 6),
        lambda: Match().world.cog(6),
        lambda: Match().world.give(0, (0, 5, 5, 10, 0, 0)),
        lambda: Match().world.place_cog(0, (-1, 0), 0),
        lambda: Match().world.replay(b"\0" * 23),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises((ValueError, TypeError)):
        call()


@pytest.mark.parametrize(
    ("raw", "order"),
    [
        ({"intent": " PRY\n", "aim": "Track ", "crate": "c07"}, Order("pry", crate="C7", aim="track")),
        ({"intent": "hide", "target": {"x": 203.9, "y": "about 44.5"}}, Order("hide", (203, 44))),
        ({"intent": "hide", "target": ["x-y 30", 10**30, 5]}, Order("hide", (8, 651))),
        ({"intent": "hide", "target": [".5", 20], "crate": "C10", "crawl": "YES"}, Order("hide", crawl=True)),
        ({"intent": "hide", "target": [True, 20], "crate": True, "crawl": 0.5}, Order("hide")),
        ({"intent": "wait", "note": "\ta\nb ", "say": "é" * 40}, Order("wait", note="a b", say="é" * 32)),
        (Order("push", np.array([30.5, 40]), np.int64(3), crawl=np.True_), Order("push", (30, 40), "C3", crawl=True)),
    ],
)
def test_repairs(raw, order):
    assert read_order(raw) == order


@given(wire_orders)
def test_a_repaired_order_survives_the_wire(raw):
    order = read_order(raw)
    again = read_order(json.loads(msgspec.json.encode(order)))
    assert again == msgspec.structs.replace(order, note=order.note.strip(" \v\f"), say=order.say.strip(" \v\f"))


@given(
    st.fixed_dictionaries(
        {"intent": st.sampled_from([*INTENTS, "Hide", None])},
        optional={
            "target": st.lists(st.integers(-99, 1400) | st.integers() | st.booleans(), min_size=2, max_size=2),
            "crate": st.sampled_from([None, "C3", "c3", 3, []]),
            "aim": st.sampled_from([None, "sweep", "up"]),
            "crawl": st.sampled_from([None, True, False, 1]),
            "say": st.sampled_from([None, "", "hello"]),
        },
    )
)
def test_the_native_reader_of_plain_orders_agrees_with_the_full_one(order):
    quick, full = Match(prep_ticks=120), Match(prep_ticks=120)
    for _ in range(2):
        quick.step([order] * 6)
        full.step((order,) * 6)
    assert (quick.history, quick.digest) == (full.history, full.digest)


@given(st.lists(wire_orders | json_values, min_size=6, max_size=12), st.integers(0, 2**31))
def test_any_orders_give_views_that_parse_and_a_replay_that_verifies(orders, seed):
    match = Match(seed, prep_ticks=120, hunt_ticks=240)
    while not match.done:
        assert [from_wire(view) for view in match.views()] == match.observations()
        orders = [*orders[1:], orders[0]]
        match.step(orders[:6])
    assert cogas.lantern.GAME.audit(json.loads(write_replay(match, ALIASES))).verified
    assert sum(match.scores[:2]) == pytest.approx(1)


@given(st.integers(0, 2**32), st.integers(1, 60))
def test_any_control_bytes_leave_every_cog_on_the_floor(seed, hold):
    controls = np.random.default_rng(seed).integers(0, 256, (5040 // hold + 1, 24), np.uint8).repeat(hold, axis=0)
    world = Match().world
    world.replay(controls.tobytes())
    assert world.done
    assert all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in map(world.pixel, range(6)))
