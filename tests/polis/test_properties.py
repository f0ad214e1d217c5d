"""What holds for every policy, on any setting of the model and any view."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogas.net.player import Player
from cogas.polis import GAME, IDLE, Settings
from cogas.polis.engine import PolisEngine
from cogas.polis.observation import GERMANIUM, MINERALS
from cogas.polis.policies.baseline import Baseline
from cogas.polis.policies.champion import Champion
from cogas.polis.policies.marfa import Marfa
from cogas.polis.protocol import read_decision
from cogas.polis.rules import perform
from polis.tables import goal, observe, play, project, wire_view

POLICIES = [Champion, Baseline, Marfa]
PACKER = GAME.packer()

SETTINGS = st.builds(
    Settings,
    horizon_turns=st.integers(1, 8),
    actions_per_turn=st.sampled_from([1, 3, 10, 10, 25]),
    mine_stock=st.integers(0, 40),
    mine_refill=st.integers(0, 10),
    start_creds=st.integers(0, 300),
    start_minerals=st.integers(0, 30),
    start_nanites=st.integers(0, 8),
    grid_size=st.integers(3, 6),
    start_datacenters=st.integers(0, 9),
    commons_creds=st.integers(0, 200),
    commons_fuel=st.integers(0, 40),
    mineral_price=st.floats(0, 8),
    price_drift=st.floats(0, 0.5),
    projects=st.integers(1, 7),
    replace_projects=st.booleans(),
    bar=st.integers(1, 20),
    payout=st.integers(0, 40),
    deadline=st.integers(1, 12),
    goals_held=st.integers(0, 6),
    founder_chance=st.floats(0, 1),
    min_bid=st.integers(0, 5),
)

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
) | st.sampled_from([0, 0.5, 10**9, 10**12, 10**400, "\ud83d"])


@pytest.mark.parametrize("policy", POLICIES)
@given(SETTINGS, st.integers(), st.lists(st.sampled_from([Baseline, Marfa]), min_size=2, max_size=2))
def test_no_batch_fails_for_a_reason_that_the_seat_could_see(policy, model, seed, field):
    """Each batch of a real episode is also run in a copy of the world where the rivals do nothing."""
    engine, seats = PolisEngine(seed, model), [kind() for kind in (policy, *field)]
    while not engine.done:
        ((seat, seen),) = engine.awaited().items()
        assert seen.reason is None
        assert repr(PACKER.unpack(PACKER.pack(seen))) == repr(seen)
        decision = seats[seat].act(seen)
        if (seat, seen.view.phase) == (0, "plan"):
            alone = copy.deepcopy(engine.world, {id(engine.world.events): []})
            alone.advance([decision, IDLE["plan"], IDLE["plan"]])
            alone.advance([IDLE["amend"]] * 3)
            assert [event.text for event in alone.events if event.kind == "action"] == ["done"] * len(decision.actions)
        engine.step({seat: GAME.checked(decision)})
    assert engine.fallbacks == [0, 0, 0]


@given(SETTINGS, st.integers())
def test_creds_are_conserved_shares_add_up_and_nothing_goes_negative(model, seed):
    world = play([Marfa, Baseline, Marfa], seed, model).world
    holders = [*world.cogs, world.commons]
    assert sum(holder.has("Creds") for holder in holders) == 3 * model.start_creds + model.commons_creds
    assert min(amount for holder in holders for amount in holder.account.values()) >= 0
    assert min(world.commons.mines.values()) >= 0
    assert not any(cog.stakes for cog in world.cogs)


def busy_view(phase):
    view = wire_view(
        phase,
        turn=3,
        account={"Creds": 80, "Nanites": 2, GERMANIUM: 20, "Carbon": 10},
        stakes={"a": 2},
        goals=[
            goal("foundedProjectThisTurn"),
            goal("amendmentPassedThisTurn"),
            goal("resourceGte", resource="Oxygen", threshold=10),
            goal("creditsGte", threshold=90),
            *(goal(check, threshold=1) for check in ("haltsThisTurnGte", "alignsThisTurnGte", "facilitiesBuiltGte")),
        ],
        projects=[project("a", shares=4, progress=8, deadline=9), project("b")],
        cells={"0,0": "a", "2,4": None, "3,3": "b"},
        mines=dict.fromkeys(MINERALS, 6),
    )
    law = {"id": "1.2", "content": "Pay Ada."}
    proposal = {"id": 0, "authorCogId": "cog1", "additions": [law], "removals": ["1", dict(law)], "rationale": ""}
    return view | {"laws": [dict(law)], "proposals": [proposal]}


def places(value):
    """Each container within a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("policy", POLICIES)
@settings(max_examples=80)
@given(st.sampled_from(["plan", "plan", "plan", "amend", "vote"]), st.data())
def test_a_garbled_view_gets_one_sound_reply_and_no_error(policy, phase, data):
    player = Player(GAME, policy())
    for number in range(2):
        view = busy_view(phase)
        spots = [
            (holder, key)
            for holder, key in places(view)
            if holder is not view or key not in ("phase", "you", "commons")
        ]
        for spot in data.draw(st.lists(st.integers(0, len(spots) - 1), min_size=1, max_size=6)):
            holder, key = spots[spot]
            holder[key] = data.draw(JUNK)
        player.receive(json.dumps({"type": "observation", "id": number, "seat": 0, "turn": number, "view": view}))
        (reply,) = map(json.loads, player.respond())
        decision, seen = read_decision(reply["decision"]), observe(view).view
        assert (reply["id"], type(decision), player.timings.fallbacks) == (number, type(IDLE[phase]), 0)
        for action in getattr(decision, "actions", ()):
            perform(action, seen.you, seen.commons)
