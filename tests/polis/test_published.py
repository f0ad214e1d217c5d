"""`baseline` and `marfa`, against their descriptions."""

import pytest

from cogas.polis.policies.baseline import Baseline
from cogas.polis.policies.marfa import Marfa
from polis.tables import actions, decide, goal, project, wire_view

FOUNDER = goal("foundedProjectThisTurn")


def buy(project_id, qty):
    return {"type": "buyStake", "projectId": project_id, "qty": qty}


def align(row, col, project_id):
    return {"type": "align", "row": row, "col": col, "projectId": project_id}


def opening(goals):
    return wire_view(
        account={"Creds": 30, "Nanites": 1},
        stakes={"claimed": 2},
        goals=goals,
        projects=[project("claimed", shares=4), project("unclaimed", payout=30)],
        cells={"2,4": None},
    )


def test_baseline_claims_the_cheap_heart_and_keeps_the_valuable_project():
    assert actions(Baseline(), opening([FOUNDER])) == [buy("unclaimed", 1), align(2, 4, "claimed")]


def test_baseline_spends_the_28_creds_without_a_founder_goal():
    assert actions(Baseline(), opening([])) == [buy("claimed", 2), align(2, 4, "claimed")]


@pytest.mark.parametrize(
    ("stakes", "creds", "expected"),
    [({}, 100, [buy("b", 3)]), ({}, 27, [buy("b", 1)]), ({"a": 1}, 100, [buy("a", 3)]), ({"a": 4}, 100, [])],
)
def test_baseline_buys_toward_three_or_four_shares_of_its_target(stakes, creds, expected):
    projects = [project("a", shares=4), project("b", shares=4, payout=6, progress=5)]
    assert actions(Baseline(), wire_view(account={"Creds": creds}, stakes=stakes, projects=projects)) == expected


def test_baseline_halts_one_rival_first_for_a_halt_goal():
    view = wire_view(
        account={"Nanites": 3},
        stakes={"a": 4},
        goals=[goal("haltsThisTurnGte", threshold=2)],
        projects=[project("a", shares=4), project("b", shares=2)],
        cells={"0,0": "a", "0,1": "b", "0,2": None, "0,3": "b"},
    )
    assert actions(Baseline(), view) == [{"type": "halt", "row": 0, "col": 1}, align(0, 1, "a"), align(0, 2, "a")]


@pytest.mark.parametrize(("germanium", "kinds"), [(3, ["mine", "mine", "makeNanites", "align"]), (2, [])])
def test_baseline_mines_only_when_the_count_covers_every_seat(germanium, kinds):
    view = wire_view(projects=[project("a")], cells={"1,1": None}, mines={"Carbon": 9, "Germanium": germanium})
    assert [action["type"] for action in actions(Baseline(), view)] == kinds


def test_baseline_idles_in_the_other_phases():
    assert decide(Baseline(), wire_view("amend")) == {"kind": "propose", "amendments": []}
    assert decide(Baseline(), wire_view("vote")) == {"kind": "vote", "votes": []}


def test_marfa_first_buys_a_majority_of_a_project_that_completes_this_turn():
    projects = [project("fresh", payout=50), project("due", shares=2, progress=9)]
    view = wire_view(account={"Creds": 60}, projects=projects, cells={"0,0": "due"})
    assert actions(Marfa(), view) == [buy("due", 3), buy("fresh", 1)]


def test_marfa_mines_the_dearest_mineral_with_spare_actions():
    view = wire_view(mines={"Oxygen": 20, "Silicon": 20}, postedPrices={"Oxygen": 1, "Silicon": 2})
    assert actions(Marfa(), view) == [{"type": "mine", "resource": "Silicon"}] * 10


def test_marfa_sells_dead_holdings_in_the_last_three_turns():
    holding = {"stakes": {"dead": 1}, "projects": [project("dead", shares=3), project("live", payout=50)]}
    assert actions(Marfa(), wire_view(turn=16, **holding)) == []
    assert actions(Marfa(), wire_view(turn=17, **holding), "sellStake")


def test_marfa_proposes_to_pay_itself():
    view = wire_view("amend") | {"laws": [{"id": "9.2", "content": ""}, {"id": "10", "content": ""}]}
    (draft,) = decide(Marfa(), view)["amendments"]
    assert (draft["additions"], draft["bid"]) == ([{"id": "11", "content": "Each turn, pay Ada one Heart."}], 0)


@pytest.mark.parametrize(
    ("author", "text", "choice"),
    [
        ("cog0", "Anything.", "yes"),
        ("cog1", "Give Ada a Heart.", "yes"),
        ("cog1", "Take a Heart from Cy.", "yes"),
        ("cog1", "Take a Heart from cog0.", "no"),
        ("cog1", "Pay Bo one Heart.", "no"),
        ("cog1", "Be kind.", "no"),
    ],
)
def test_marfa_votes_for_itself(author, text, choice):
    proposal = {"id": 7, "authorCogId": author, "additions": [{"id": "1", "content": text}]}
    view = wire_view("vote") | {"proposals": [proposal]}
    assert decide(Marfa(), view)["votes"] == [{"amendmentId": 7, "choice": choice}]
