"""The champion's habits, and a small sample of its margins. `benchmarks/polis_grid.py` has the full measure."""

import pytest

import cogas
from cogas.game import Missed
from cogas.polis import GAME, Settings
from cogas.polis.engine import PolisEngine
from cogas.polis.grid import GRID
from cogas.polis.observation import MINERALS
from cogas.polis.policies.baseline import Baseline
from cogas.polis.policies.champion import Champion
from cogas.polis.policies.idle import Idle
from cogas.polis.policies.marfa import Marfa
from polis.tables import actions, decide, goal, play, project, score, wire_view

FULL_MINES = dict.fromkeys(MINERALS, 40)


@pytest.mark.parametrize(("rival", "multiple"), [(Baseline, 2), (Marfa, 1.25)])
@pytest.mark.parametrize("field", [Baseline, Marfa, Idle])
def test_its_margin_at_the_default_setting(rival, multiple, field):
    ours, theirs = (sum(score(policy, [field] * 2, seed) for seed in range(1, 7)) for policy in (Champion, rival))
    assert ours >= multiple * theirs


@pytest.mark.parametrize("name", GRID)
def test_it_leads_both_rivals_in_every_setting(name):
    settings = Settings(**GRID[name])
    ours, *theirs = (
        sum(score(policy, [Baseline, Marfa], seed, settings) for seed in (1, 2, 3))
        for policy in (Champion, Baseline, Marfa)
    )
    assert ours > max(theirs)


def test_it_puts_the_founder_share_first_and_aligning_last():
    view = wire_view(
        account={"Creds": 1000, "Nanites": 2},
        goals=[goal("somethingNew"), goal("alignsThisTurnGte", threshold=1), goal("foundedProjectThisTurn")],
        projects=[project("old", shares=2, progress=7, payout=8), project("new")],
        cells={"0,0": "old", "0,1": None, "0,2": None},
        mines=FULL_MINES,
    )
    batch = actions(Champion(), view)
    assert [(action["type"], action["projectId"]) for action in batch[:2]] == [("buyStake", "new"), ("buyStake", "old")]
    assert (len(batch), batch[-1]["type"]) == (10, "align")


def test_it_buys_into_a_project_that_is_about_to_pay_rather_than_a_stalled_one():
    projects = [project("stalled", shares=3), project("due", shares=3, progress=8)]
    view = wire_view(account={"Creds": 100}, projects=projects, cells={"0,0": "due", "0,1": "due"})
    bought = {action["projectId"]: action["qty"] for action in actions(Champion(), view, "buyStake")}
    assert bought["due"] >= max(3, 3 * bought.get("stalled", 0))


@pytest.mark.parametrize("commons_creds", [200, 0])
def test_it_keeps_its_datacenters_fuelled_even_when_the_commons_is_broke(commons_creds):
    settings = Settings(commons_fuel=0, commons_creds=commons_creds, mine_stock=12, mine_refill=12)
    events = [event for seed in (1, 2, 3) for event in play([Champion, Idle, Idle], seed, settings).world.events]
    fuelled, aligned = (sum(event.data.get(key, 0) for event in events) for key in ("fuelled", "aligned"))
    assert fuelled >= max(3 * 60, 0.8 * aligned)


def test_it_takes_the_richer_of_two_goals_that_do_not_both_fit():
    goals = [goal("resourceGte", resource=mineral, threshold=40) for mineral in ("Oxygen", "Silicon")]
    for richer in goals:
        view = wire_view(goals=[each | {"hearts": 3 if each is richer else 2} for each in goals], mines=FULL_MINES)
        assert actions(Champion(), view).count({"type": "mine", "resource": richer["params"]["resource"]}) >= 8


@pytest.mark.parametrize(("payout", "halts"), [(40, 0), (1, 1)])
def test_it_gives_up_a_goal_that_would_cost_more_in_production(payout, halts):
    view = wire_view(
        turn=19,
        account={"Nanites": 1},
        stakes={"a": 5},
        goals=[goal("haltsThisTurnGte", threshold=1)],
        projects=[project("a", shares=5, payout=payout)],
        cells={"0,0": "a"},
    )
    assert len(actions(Champion(), view, "halt")) == halts


@pytest.mark.parametrize(("refill", "lost_turns"), [(0, ()), (0, (0, 2)), (3, ()), (40, ())])
def test_it_learns_whether_mines_refill_even_if_batches_are_lost(refill, lost_turns):
    engine, seats = PolisEngine(1, Settings(mine_refill=refill)), [Champion(), Idle(), Idle()]
    while engine.turn < 8:
        ((seat, seen),) = engine.awaited().items()
        answer = GAME.checked(seats[seat].act(seen))
        engine.step({seat: Missed.LATE if seen.turn in lost_turns else answer})
    learnt = max(seats[0].memory.refill.values())
    assert min(refill, 3) <= learnt <= refill


def test_it_learns_that_deadlines_count_down():
    for counts_down in (False, True):
        champion = Champion()
        play(
            [lambda champion=champion: champion, Idle, Idle],
            1,
            Settings(horizon_turns=3, deadline_counts_down=counts_down),
        )
        assert champion.memory.deadlines_count_down is counts_down


def test_it_proposes_only_for_a_goal():
    assert decide(Champion(), wire_view("amend"))["amendments"] == []
    assert decide(Champion(), wire_view("amend", goals=[goal("amendmentPassedThisTurn")]))["amendments"]


def test_it_raises_its_bid_only_until_a_draft_reaches_the_floor():
    champion, view = Champion(), wire_view("amend", account={"Creds": 50}, goals=[goal("amendmentPassedThisTurn")])

    def bids():
        return [decide(champion, view)["amendments"][0]["bid"] for _ in range(3)]

    assert bids() == [0, 4, 8]
    decide(champion, wire_view("vote") | {"proposals": [{"id": 0, "authorCogId": "cog0"}]})
    assert bids() == [8, 8, 8]


@pytest.mark.parametrize(("field", "min_bid"), [(Idle, 0), (Marfa, 0), (Idle, 7)])
def test_its_amendments_pass_and_its_rivals_do_not(field, min_bid):
    world = play([Champion, field, field], 1, Settings(goals_held=6, min_bid=min_bid)).world
    rulings = [(event.seat, event.data["passed"]) for event in world.events if event.kind == "ruling"]
    assert all(passed == (seat == 0) for seat, passed in rulings)
    assert rulings.count((0, True)) >= 8


@pytest.mark.parametrize("setting", ["patience=1.5", "unseen_mining=-3"])
def test_a_number_out_of_range_is_refused_by_name(setting):
    with pytest.raises(cogas.InputError, match=setting.partition("=")[0]):
        cogas.policy("polis", f"champion@{setting}")


def test_it_still_moves_datacenters_when_projects_pay_little():
    settings = {"payout": 1, "goals_held": 0, "whole_hearts": False}
    champion, baseline = (
        cogas.run("polis", [name, "idle"], seed=301, settings=settings).scores[0] for name in ("champion", "baseline")
    )
    assert champion > baseline
