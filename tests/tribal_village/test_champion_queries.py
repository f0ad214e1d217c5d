"""The champion's native queries."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogas._core.tribal_village_queries import Beacon, Belief, Chart, Chase, Scenario, Walker
from cogas.tribal_village import Direction, Mirror, Terrain, Thing, Verb, action
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.policies.champion.news import Outcome

pytestmark = pytest.mark.native

SLOT = 0


@pytest.fixture(scope="module")
def stock_game():
    game = Mirror(6, 3, 400)
    game.run_stock()
    return game


@pytest.fixture
def scenario(stock_game):
    return Scenario(stock_game, [])


def new_walker():
    return Walker(tumor=4, beside_tumor=3, shore=0, villager=60, doubt=100)


def new_belief(scenario):
    return Belief(scenario, SLOT, late=0.002, blocked=0.003, reaped=0.01)


def home_loom(scenario):
    return Beacon(scenario, scenario.buildings(Thing.LOOM)[0])


def step(scenario, chosen):
    scenario.order(0, [chosen] + [WAIT] * 5)
    scenario.step()


def carry_out(scenario, errand, verb):
    """Plays the errand up to and including its own verb, and returns the ticks taken."""
    for ticks in range(1, 200):
        chosen = errand(Chart(scenario), scenario.villager(SLOT).cell)
        step(scenario, chosen)
        if chosen // 8 == verb:
            return ticks
    raise AssertionError("the errand was never finished")


def harvest(scenario, walker, loom):
    return carry_out(scenario, lambda chart, cell: walker.gather(chart, cell, Terrain.WHEAT, loom), Verb.USE)


def test_a_scenario_with_every_team_on_tape_is_the_stock_game(stock_game):
    scenario = Scenario(stock_game, [0, 1, 2])
    for _ in range(410):
        scenario.step()
    assert [scenario.score(slot) for slot in range(18)] == stock_game.scores.tolist()
    assert [list(scenario.villager(slot).cell) for slot in range(18)] == stock_game.positions.tolist()


def test_errands_harvest_weave_and_plant_on_the_chequerboard(scenario):
    walker, loom = new_walker(), home_loom(scenario)
    harvest(scenario, walker, loom)
    assert scenario.villager(SLOT).wheat == 2
    steps = loom.steps(scenario.villager(SLOT).cell)
    assert carry_out(scenario, lambda chart, cell: walker.use(chart, cell, loom), Verb.USE) == steps
    assert scenario.cooldown(loom.cell) == 14
    before = Chart(scenario)
    carry_out(scenario, lambda chart, cell: walker.plant(chart, cell, loom), Verb.PLANT)
    assert scenario.lanterns(0) == 1
    assert before.plot_beside(scenario.villager(SLOT).cell, loom.cell) is not None


def test_gathering_respects_its_limit(scenario):
    chart, loom, cell = Chart(scenario), home_loom(scenario), scenario.villager(SLOT).cell
    far = chart.steps_to(Terrain.WHEAT, loom)
    assert new_walker().gather(chart, cell, Terrain.WHEAT, loom, far) is None
    assert new_walker().gather(chart, cell, Terrain.WHEAT, loom, 2 * far + loom.steps(cell)) // 8 == Verb.MOVE


def test_a_telling_cell_is_free_in_one_scenario_only(stock_game, scenario):
    taped, world = Scenario(stock_game, [0, 1, 2]), Mirror(6, 3, 400)
    loom = scenario.buildings(Thing.LOOM)[1]
    assert scenario.telling_cell(taped, loom, 7) is None
    for _ in range(100):
        taped.step()
    world.run_stock(100)
    x, y = scenario.telling_cell(taped, loom, 7)
    assert (world.things[y, x] == Thing.NOTHING) != (Mirror(6, 3, 400).things[y, x] == Thing.NOTHING)


def test_a_chase_kills_what_its_rollouts_promise(scenario):
    walker, chase = new_walker(), Chase(ticks=14, period=1, ambushes=16, kill=40, haste=0.9, wound=80, spear=5)
    assert chase.next(scenario, SLOT) is None
    nest = scenario.spawners()[0]
    while not (chosen := chase.next(scenario, SLOT)):
        step(scenario, walker.reach(Chart(scenario), scenario.villager(SLOT).cell, nest, Verb.ATTACK))
    kills = 0
    for _ in range(30):
        growing = len(scenario.spawners() + scenario.active_tumors())
        step(scenario, chosen)
        kills += len(scenario.spawners() + scenario.active_tumors()) < growing
        chosen = chase.next(scenario, SLOT) or WAIT
    assert kills


@pytest.mark.parametrize("late_tick", range(1, 14, 3))
def test_a_belief_finds_the_loom_after_a_step_that_never_happened(scenario, late_tick):
    walker, loom = new_walker(), home_loom(scenario)
    harvest(scenario, walker, loom)
    belief = new_belief(scenario)
    belief.aim_at(loom.cell)
    for tick in range(120):
        sent = walker.use(belief.chart, belief.villager().cell, loom)
        step(scenario, WAIT if tick == late_tick else sent)
        wove = scenario.villager(SLOT).lantern
        belief.update(sent, Outcome.WOVE if wove else Outcome.NOTHING, busy=0.0)
        assert belief.chance_at(scenario.villager(SLOT).cell) > 0
        if wove:
            break
    assert wove
    assert belief.chance_at(scenario.villager(SLOT).cell) == 1


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 63), st.sampled_from(Outcome), st.floats(), st.integers(0, 20)), max_size=80))
def test_no_history_however_absurd_breaks_a_belief(stock_game, history):
    belief = new_belief(Scenario(stock_game, []))
    for sent, outcome, busy, event in history:
        belief.update(sent, outcome, busy)
        if event < 2:
            (belief.respawn, belief.excuse)[event]()
        assert 0 < belief.chance_at(belief.villager().cell) <= 1


@settings(max_examples=25)
@given(*[st.tuples(st.sampled_from([4, 5, 60, 191]), st.sampled_from([4, 50, 106, 107]))] * 2, st.integers(-9, 2000))
def test_queries_hold_at_the_edges_and_in_water(stock_game, cell, target, number):
    scenario = Scenario(stock_game, [1])
    chart, beacon, walker = Chart(scenario), Beacon(scenario, target), new_walker()
    chart.share(target, second=True)
    chart.foresee(cell, action(Verb.MOVE, Direction.NW))
    with contextlib.suppress(ValueError):
        assert walker.reach(chart, cell, target, number) in (None, *range(64))
    steps = [walker.use(chart, cell, beacon), walker.plant(chart, cell, beacon), chart.tend(cell, has_water=True)]
    steps.append(walker.gather(chart, cell, Terrain.TREE, beacon, number))
    assert all(each is None or 0 <= each < 64 for each in steps)
    tumor = chart.tumor_near(cell, number)
    assert tumor is None or np.abs(np.subtract(tumor, cell)).max() <= number


@pytest.mark.parametrize(
    "mistake",
    [
        lambda scenario: scenario.villager(18),
        lambda scenario: scenario.reward(-1),
        lambda scenario: scenario.lanterns(3),
        lambda scenario: scenario.order(3, [0] * 6),
        lambda scenario: scenario.order(0, [0] * 5),
        lambda scenario: scenario.cooldown((3, 50)),
        lambda scenario: Scenario(Mirror(1, 2, 5), [2]),
        lambda scenario: Beacon(scenario, (50, 108)),
        lambda scenario: Chart(None),
        lambda scenario: Chart(scenario).steps_to(6, home_loom(scenario)),
        lambda scenario: Walker(0, 0, 0, 0, 101),
        lambda scenario: new_walker().use(Chart(scenario), (9, 9), None),
        lambda scenario: Chase(14, 0, 1, 1, 1, 1, 1),
        lambda scenario: Belief(scenario, 18, 0, 0, 0),
        lambda scenario: Belief(scenario, 0, float("nan"), 0, 0),
        lambda scenario: new_belief(scenario).update(64, 0, 0),
        lambda scenario: new_belief(scenario).update(0, 4, 0),
    ],
)
def test_mistakes_are_python_errors(scenario, mistake):
    with pytest.raises((ValueError, TypeError)):
        mistake(scenario)
