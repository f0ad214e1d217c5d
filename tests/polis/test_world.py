"""The model's turn, and its parameters."""

import hashlib
from pathlib import Path

import msgspec
import pytest

from cogas.polis import IDLE, Align, Amendment, Ballot, BuyStake, Law, Mine, Propose, Settings, Vote, Work, goals
from cogas.polis.grid import GRID
from cogas.polis.observation import Goal
from cogas.polis.policies.baseline import Baseline
from cogas.polis.policies.idle import Idle
from cogas.polis.policies.marfa import Marfa
from cogas.polis.world import MOST_LAWS, World
from polis.tables import play

DRAFT = Amendment(additions=(Law("1", "Be kind."),))


def plain_world(**settings):
    """No goals, and projects that all need 4 progress and pay 12 Hearts. p1 has no shares and no datacenters."""
    plain = {"goals_held": 0, "project_spread": 0, "bar": 4, "payout": 12, "start_shares": 0, "start_aligned": 0}
    return World(1, Settings(**plain | settings))


def turn(world, batches=((), (), ()), drafts=((), (), ()), votes=((), (), ())):
    world.advance([Work(tuple(batch)) for batch in batches])
    world.advance([Propose(tuple(draft)) for draft in drafts])
    if world.phase == "vote":
        world.advance([Vote(tuple(Ballot(*ballot) for ballot in ballots)) for ballots in votes])


def power(world, project_id, count):
    cells = world.commons.facilities.cells
    cells |= dict.fromkeys(list(cells)[:count], project_id)


def test_the_poorest_cog_wins_a_race_and_the_rest_of_a_batch_still_runs():
    world = plain_world()
    world.cogs[0].account["Hearts"] = world.cogs[2].account["Hearts"] = 1
    world.commons.mines["Oxygen"] = 1
    turn(world, [[Mine("Oxygen"), Mine("Silicon")]] * 3)
    assert [(cog.has("Oxygen"), cog.has("Silicon")) for cog in world.cogs] == [(10, 15), (15, 15), (10, 15)]


def test_batches_are_interleaved():
    world = plain_world()
    turn(world, [[Mine("Oxygen"), BuyStake("p1", 1)], [], [BuyStake("p1", 1)]])
    assert [cog.stakes for cog in world.cogs] == [{"p1": 1}, {}, {"p1": 2}]
    assert {event.seat: event.data["founder"] for event in world.events if "founder" in event.data} == {
        0: False,
        2: True,
    }


def test_shares_and_datacenters_count_toward_a_completion_in_the_same_turn():
    world = plain_world()
    power(world, "p1", 3)
    row, col = map(int, list(world.commons.facilities.cells)[3].split(","))
    turn(world, [[BuyStake("p1", 2), Align(row, col, "p1")], [BuyStake("p1", 1)], []])
    assert world.hearts() == [9, 3, 0]
    assert set(world.commons.facilities.cells.values()) == {None}
    assert [project.id for project in world.commons.active()] == ["p2", "p3", "p4"]
    assert world.commons.has("Silicon") == world.commons.has("Germanium") == 100 - 8


def test_datacenters_run_only_on_fuel():
    world = plain_world(commons_fuel=5)
    power(world, "p1", 4)
    turn(world)
    turn(world)
    assert world.commons.find("p1").progress == 2


@pytest.mark.parametrize(
    ("settings", "hearts"),
    [
        ({"horizon_turns": 1}, 9),
        ({"deadline": 1}, 4),
        ({"deadline": 1, "whole_hearts": False}, 4.5),
        ({"deadline": 1, "late_payout": 0}, 0),
        ({"horizon_turns": 1, "majority_bonus": 0.5}, 13),
    ],
)
def test_what_an_unfinished_project_pays(settings, hearts):
    world = plain_world(**settings)
    power(world, "p1", 3)
    turn(world, [[BuyStake("p1", 1)], [], []])
    assert world.hearts() == [hearts, 0, 0]


def test_the_vote_is_skipped_when_no_draft_reaches_the_floor():
    world = plain_world(min_bid=2)
    world.advance([IDLE["plan"]] * 3)
    world.advance([Propose((DRAFT,)), Propose((Amendment(bid=101),)), IDLE["amend"]])
    assert (world.turn, world.phase) == (1, "plan")


@pytest.mark.parametrize(
    ("choices", "votes_to_pass", "passes"),
    [("y--", 1, True), ("y--", 2, False), ("yn-", 1, False), ("yny", 2, True), ("---", 1, False)],
)
def test_a_passed_amendment_becomes_law_and_meets_its_goal_in_the_same_turn(choices, votes_to_pass, passes):
    world = plain_world(votes_to_pass=votes_to_pass)
    world.cogs[0].goals = world.cogs[1].goals = [Goal(goals.AMEND)]
    votes = [{"y": [(0, "yes")], "n": [(0, "no")], "-": []}[choice] for choice in choices]
    turn(world, drafts=[[DRAFT], [], []], votes=votes)
    assert (world.hearts(), bool(world.laws)) == ([passes, 0, 0], passes)


def test_higher_bids_come_first_and_are_paid():
    world = plain_world()
    world.advance([IDLE["plan"]] * 3)
    world.advance([Propose((Amendment(bid=bid),)) for bid in (0, 0, 3)])
    assert [proposal.author_cog_id for proposal in world.view(0).proposals] == ["cog2", "cog0", "cog1"]
    world.advance([IDLE["vote"]] * 3)
    assert [cog.has("Creds") for cog in world.cogs] == [100, 100, 97]


def test_the_law_book_stays_short_in_a_long_game():
    assert len(play([Marfa, Idle, Idle], 1, Settings(horizon_turns=MOST_LAWS + 5)).world.laws) == MOST_LAWS


@pytest.mark.parametrize(("repeat", "hearts"), [(True, 3), (False, 1)])
def test_a_lasting_goal_pays_once_or_each_turn(repeat, hearts):
    world = plain_world(goal_turns=5, goals_repeat=repeat)
    world.cogs[0].goals = [Goal(goals.SAVE, params={"threshold": 1})]
    for _ in range(3):
        turn(world)
    assert world.hearts() == [hearts, 0, 0]


def test_objections():
    world = plain_world(actions_per_turn=2)
    assert world.objection(Work((Mine("Nothing"),) * 2)) is None
    assert "at most 2 actions" in world.objection(Work((Mine("Carbon"),) * 3))
    assert "kind work" in world.objection(IDLE["vote"])
    world.advance([IDLE["plan"]] * 3)
    assert world.objection(Propose((Amendment(rationale="x" * 3000),)))
    world.advance([Propose((DRAFT,))] * 3)
    assert world.objection(Vote((Ballot(3, "yes"),)))
    assert world.objection(Vote((Ballot(0, "yes"), Ballot(0, "yes"))))


def test_a_view_hides_the_rivals_and_shares_nothing_with_the_world():
    world = World(1, Settings(goals_held=6))
    view, untouched = world.view(0), msgspec.json.encode(world.view(0))
    assert b"seed" not in untouched
    assert untouched.count(b'"stakes"') == untouched.count(b'"goals"') == 1
    for part in (view.you.account, view.you.stakes, view.commons.account, view.commons.facilities.cells):
        part.clear()
    for goal in view.you.goals:
        goal.params.clear()
    view.commons.projects[0].payout = 1000
    assert msgspec.json.encode(world.view(0)) == untouched


def other_value(field):
    others = {
        "fuel_order": "random",
        "poorest_by": "Creds",
        "price_drift": 0.2,
        "start_minerals": 0,
        "goal_count": 4,
        "goal_creds": 20,
    }
    if isinstance(field.default, bool):
        return not field.default
    return others.get(field.name) or (0.9 if isinstance(field.default, float) else field.default + 2)


@pytest.mark.parametrize("field", msgspec.structs.fields(Settings), ids=lambda field: field.name)
def test_every_parameter_changes_the_episode(field):
    def story(seed, **changes):
        settings = Settings(**{"goal_turns": 2, "commons_fuel": 31, "start_datacenters": 7, "deadline": 6} | changes)
        worlds = [play(table, seed, settings).world for table in ([Baseline, Marfa, Marfa], [Idle, Marfa, Idle])]
        return [(world.events, world.view(0)) for world in worlds]

    assert any(story(seed, **{field.name: other_value(field)}) != story(seed) for seed in range(10))


def test_the_grid_holds_distinct_valid_settings():
    assert len({msgspec.convert(changes, Settings) for changes in GRID.values()}) == len(GRID) >= 12


@pytest.mark.exact
def test_the_model_and_the_published_players_stay_as_calibrated():
    replays = (play([Baseline, Marfa, Idle], seed, record=True).replay("abc") for seed in (1, -2, 2**70))
    assert hashlib.sha256(b"".join(replays)).hexdigest()[:16] == "28ca89f0b59a0f0b"


@pytest.mark.exact
def test_every_setting_of_the_grid_keeps_its_checksum():
    digest = hashlib.sha256()
    for seed, changes in enumerate(GRID.values()):
        world = play([Marfa, Baseline, Marfa], seed, Settings(**changes)).world
        digest.update(msgspec.json.encode([world.events, world.view(0)]))
    assert digest.hexdigest()[:16] == "4a0567cc6ca40c5c"


def test_the_manual_gives_every_parameter_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "polis.md").read_text(encoding="utf-8").lower()
    rows = [f"| `{field.name}` | {field.default} |".lower() for field in msgspec.structs.fields(Settings)]
    assert [row for row in rows if row not in manual] == []
