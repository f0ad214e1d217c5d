"""The work actions and the goal checks, against the rule book's numbers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas.polis import Align, Build, BuyStake, Halt, Ledger, MakeNanites, Mine, Sell, SellStake
from cogas.polis.observation import Curve, Goal
from cogas.polis.rules import WorkError, perform
from polis.tables import observe, project, wire_view

ACCOUNT = {"Carbon": 10, "Germanium": 12, "Nanites": 3, "Creds": 40, "Hearts": 2}


def start(account=ACCOUNT, **commons):
    return observe(
        wire_view(
            account=account,
            stakes={"old": 2},
            projects=[project("old", shares=4), project("new"), project("shut", shares=1, status="completed")],
            cells={"2,4": "old", "0,0": None},
            mines={"Carbon": 1},
            **commons,
        )
    )


@given(st.integers(0, 50), st.integers(1, 50))
def test_the_share_curve(outstanding, qty):
    assert Curve().cost(outstanding, qty) == qty * (2 * outstanding + qty + 4)
    assert Curve().refund(outstanding, qty) == qty * (2 * outstanding - qty + 4)


@pytest.mark.parametrize(
    ("action", "changes"),
    [
        (Mine("Carbon"), {"Carbon": 15}),
        (MakeNanites(2), {"Carbon": 0, "Germanium": 2, "Nanites": 5}),
        (Build(9, 9), {"Nanites": 0}),
        (Align(2, 4, "new"), {"Nanites": 2}),
        (Halt(2, 4), {"Nanites": 2}),
        (BuyStake("old", 2), {"Creds": 12}),
        (BuyStake("new", 1), {"Creds": 35}),
        (SellStake("old", 2), {"Creds": 60}),
        (Sell({"Carbon": 2, "Germanium": 1}), {"Carbon": 8, "Germanium": 11, "Creds": 44.5}),
    ],
)
def test_what_an_action_costs_and_gives(action, changes):
    view = start().view
    perform(action, view.you, view.commons)
    assert view.you.account == ACCOUNT | changes
    assert view.you.has("Creds") + view.commons.has("Creds") == 240


def test_only_the_first_purchase_brings_a_founder_share():
    ledger = Ledger(start())
    assert ledger.do(BuyStake("new", 1))
    assert ledger.do(BuyStake("new", 1))
    assert (ledger.you.stakes["new"], ledger.you.has("Creds")) == (3, 40 - 5 - 9)


@pytest.mark.parametrize(
    "action",
    [
        Mine("Oxygen"),
        Mine("Hearts"),
        MakeNanites(3),
        Build(0, 0),
        Build(10, 0),
        Build(0, -1),
        Align(5, 5, "old"),
        Align(0, 0, "shut"),
        Halt(0, 0),
        BuyStake("old", 3),
        BuyStake("none", 1),
        SellStake("old", 3),
        Sell({"Hearts": 1}),
        Sell({"Carbon": 1, "Germanium": 13}),
    ],
    ids=repr,
)
def test_a_failed_action_changes_nothing(action):
    view = start().view
    with pytest.raises(WorkError):
        perform(action, view.you, view.commons)
    assert view == start().view


@pytest.mark.parametrize("action", [Sell({"Carbon": 10}), SellStake("old", 2)])
def test_the_commons_pays_only_what_it_holds(action):
    view = start().view
    view.commons.account["Creds"] = 14
    with pytest.raises(WorkError, match="cannot pay"):
        perform(action, view.you, view.commons)


def test_a_ledger_keeps_to_the_budget_and_leaves_the_view_alone():
    observation = observe(wire_view(mines={"Oxygen": 9}), actionsPerTurn=3)
    ledger = Ledger(observation)
    assert [ledger.mine("Oxygen") for _ in range(4)] == [True, True, True, False]
    assert observation.view == observe(wire_view(mines={"Oxygen": 9})).view


@pytest.mark.parametrize(
    ("check", "params", "met"),
    [
        ("foundedProjectThisTurn", None, True),
        ("haltsThisTurnGte", {"threshold": 1}, True),
        ("alignsThisTurnGte", {"threshold": 2}, True),
        ("alignsThisTurnGte", {"threshold": 2.5}, False),
        ("facilitiesBuiltGte", {"threshold": 1}, False),
        ("resourceGte", {"resource": "Carbon", "threshold": 10}, True),
        ("resourceGte", {"resource": "Carbon", "threshold": 11}, False),
        ("resourceGte", {"resource": ["Carbon"], "threshold": 1}, False),
        ("creditsGte", {"threshold": 35}, True),
        ("creditsGte", {"threshold": "many"}, False),
        ("amendmentPassedThisTurn", {}, False),
        ("somethingNew", {"threshold": 1}, False),
    ],
)
def test_goal_checks(check, params, met):
    ledger = Ledger(start())
    assert all(map(ledger.do, [BuyStake("new", 1), Halt(2, 4), Align(2, 4, "new"), Align(0, 0, "new")]))
    assert ledger.tally.meet(Goal(check, params=params), ledger.you) is met
