"""The champion's native queries."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogas._core.tribal_village_queries import Chart, Chase, DistanceField, ParticleFilter, Priors, Scenario, Walker
from cogas.tribal_village import Direction, Mirror, Terrain, Thing, Verb, action
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.policies.champion.rewards import Outcome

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


def new_chart(scenario):
    return Chart(scenario, radius=13, garden=1, loom_colour=False)


def new_filter(scenario, slot=SLOT, known=None, tick=None, **changes):
    priors = {"late": 0.005, "blocked": 0.003, "jostled": 0.01, "still_blocked": 0.5, "charted": 0.95, "loose": 0.3}
    priors |= {"plot_taken": 0.2, "still_busy": 0.8, "busy_again": 0.5, "on_plan": 0.4, "loyalty": 3}
    priors |= {"village_radius": 8, "test_ticks": 3, "particles": 128} | changes
    ticks = [scenario.tick if each is None else each for each in (known, tick)]
    belief = ParticleFilter(scenario, slot, *ticks, new_chart(scenario), Priors(**priors))
    belief.chart.forget_villagers(0, 0.3)
    return belief


def home_loom(scenario):
    return DistanceField(scenario, scenario.buildings(Thing.LOOM)[0])


def step(scenario, chosen):
    scenario.order(0, [chosen] + [WAIT] * 5)
    scenario.step()


def carry_out(scenario, errand, verb):
    """Plays the errand up to and including its own verb, and returns the ticks taken."""
    for ticks in range(1, 200):
        chosen = errand(new_chart(scenario), scenario.villager(SLOT).cell)
        step(scenario, chosen)
        if chosen // 8 == verb:
            return ticks
    raise AssertionError("the errand was never finished")


def harvest(scenario, walker, loom):
    return carry_out(scenario, lambda chart, cell: walker.gather(chart, cell, Terrain.WHEAT, loom), Verb.USE)


def test_a_filter_respawns_past_a_lantern_on_the_first_cell_of_the_house(scenario):
    walker, loom = new_walker(), home_loom(scenario)
    door = loom.cell[0] - 4, loom.cell[1] - 2
    belief = new_filter(scenario)
    belief.respawn()
    assert belief.cell == door
    harvest(scenario, walker, loom)
    carry_out(scenario, lambda chart, cell: walker.use(chart, cell, loom), Verb.USE)
    carry_out(scenario, lambda chart, cell: walker.reach(chart, cell, door, Verb.PLANT), Verb.PLANT)
    assert scenario.lanterns(0) == 1
    belief = new_filter(scenario)
    belief.respawn()
    assert belief.cell == (door[0] + 1, door[1] - 1)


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
    before = new_chart(scenario)
    carry_out(scenario, lambda chart, cell: walker.plant(chart, cell, loom), Verb.PLANT)
    assert scenario.lanterns(0) == 1
    assert before.plot_beside(scenario.villager(SLOT).cell, loom.cell) is not None


def test_gathering_respects_its_limit(scenario):
    chart, loom, cell = new_chart(scenario), home_loom(scenario), scenario.villager(SLOT).cell
    far = chart.steps_to(Terrain.WHEAT, loom)
    assert new_walker().gather(chart, cell, Terrain.WHEAT, loom, far) is None
    assert new_walker().gather(chart, cell, Terrain.WHEAT, loom, 2 * far + loom.steps(cell)) // 8 == Verb.MOVE


def test_a_differing_cell_is_free_in_one_scenario_only(stock_game, scenario):
    taped, world = Scenario(stock_game, [0, 1, 2]), Mirror(6, 3, 400)
    loom = scenario.buildings(Thing.LOOM)[1]
    assert scenario.differing_cell(taped, loom, 7) is None
    for _ in range(100):
        taped.step()
    world.run_stock(100)
    x, y = scenario.differing_cell(taped, loom, 7)
    assert (world.things[y, x] == Thing.NOTHING) != (Mirror(6, 3, 400).things[y, x] == Thing.NOTHING)


def test_a_chase_kills_what_its_rollouts_promise(scenario):
    walker, chase = (
        new_walker(),
        Chase(ticks=14, period=1, ambushes=16, kill=40, haste=0.9, wound=80, spear=5, turn=3, exposure=6),
    )
    assert chase.next(scenario, SLOT) is None
    nest = scenario.spawners()[0]
    while not (chosen := chase.next(scenario, SLOT)):
        step(scenario, walker.reach(new_chart(scenario), scenario.villager(SLOT).cell, nest, Verb.ATTACK))
    kills = 0
    for _ in range(30):
        growing = len(scenario.spawners() + scenario.active_tumors())
        step(scenario, chosen)
        kills += len(scenario.spawners() + scenario.active_tumors()) < growing
        chosen = chase.next(scenario, SLOT) or WAIT
    assert kills


@pytest.mark.parametrize("late_tick", range(1, 14, 3))
def test_a_filter_finds_the_loom_after_a_step_that_never_happened(scenario, late_tick):
    walker, loom = new_walker(), home_loom(scenario)
    harvest(scenario, walker, loom)
    belief = new_filter(scenario)
    belief.begin_search(loom.cell)
    for tick in range(120):
        sent = walker.use(belief.chart, belief.cell, loom)
        step(scenario, WAIT if tick == late_tick else sent)
        wove = scenario.villager(SLOT).lantern
        belief.update(sent, Outcome.WOVE if wove else Outcome.NOTHING, busy=0.0)
        assert belief.chance_at(scenario.villager(SLOT).cell) > 0
        if wove:
            break
    assert wove
    assert belief.chance_at(scenario.villager(SLOT).cell) == 1


def test_failures_that_had_another_cause_are_undone(scenario):
    walker, loom = new_walker(), home_loom(scenario)
    carry_out(scenario, lambda chart, cell: walker.use(chart, cell, loom), Verb.USE)
    belief, cell = new_filter(scenario, late=0), scenario.villager(SLOT).cell
    belief.scatter(0.2, 2, 1)
    before, sent = belief.chance_at(cell), walker.use(belief.chart, cell, loom)
    belief.begin_search(loom.cell)
    belief.update(sent, Outcome.NOTHING, busy=0.01)
    assert belief.untried() == pytest.approx(1 - 0.99 * before, abs=1e-5)
    assert belief.chance_at(cell) == pytest.approx(0.01 * before / belief.untried(), abs=1e-5)
    belief.undo_failures(5)
    assert (belief.cell, belief.chance_at(cell)) == (cell, pytest.approx(before, abs=1e-5))
    belief.update(sent, Outcome.NOTHING, busy=0.01)
    belief.end_search(unusable=1)
    assert (belief.untried(), belief.chance_at(cell)) == (1, pytest.approx(before, abs=1e-5))


@pytest.mark.parametrize("terrain", [Terrain.WHEAT, Terrain.WATER])
def test_the_supply_with_no_costs_is_as_near_as_the_walker_finds_one(scenario, terrain):
    loom, walker = home_loom(scenario), Walker(0, 0, 0, 60)
    carry_out(scenario, lambda chart, cell: walker.use(chart, cell, loom), Verb.USE)
    (x, y), steps = new_chart(scenario).supply(terrain, scenario.villager(SLOT).cell, loom, 0, 0, 0)
    assert Mirror(6, 3, 400).terrain[y, x] == terrain
    out = carry_out(scenario, lambda chart, cell: walker.gather(chart, cell, terrain, loom), Verb.USE) - 1
    assert steps == pytest.approx(out + loom.steps(scenario.villager(SLOT).cell), abs=2)


def test_two_keepers_draw_water_on_their_own_sides(scenario):
    loom, sides = home_loom(scenario), []
    for second in False, True:
        chart = new_chart(scenario)
        chart.share_land(loom.cell, second, radius=200, toll=0)
        (x, _), _ = chart.supply(Terrain.WATER, loom.cell, loom, 0, 0, foreign=500)
        sides.append(np.sign(x - loom.cell[0]))
    assert sides == [1, -1]


def test_a_scattered_filter_finds_a_mine_from_a_cell_that_it_never_held(scenario):
    belief, walker = new_filter(scenario), new_walker()
    step(scenario, action(Verb.MOVE, Direction.NW))
    step(scenario, action(Verb.MOVE, Direction.W))
    assert belief.chance_at(scenario.villager(SLOT).cell) == 0
    belief.scatter(0.5, 3, 1)
    mine = min(scenario.buildings(Thing.MINE), key=home_loom(scenario).steps)
    belief.begin_search(mine)
    while not scenario.villager(SLOT).ore and scenario.tick < 300:
        sent = walker.reach(belief.chart, belief.cell, mine, Verb.USE)
        step(scenario, sent)
        belief.update(sent, Outcome.USED if scenario.villager(SLOT).ore else Outcome.NOTHING, busy=0.0)
    assert belief.chance_at(scenario.villager(SLOT).cell) > 0.99  # The use that paid may have been the one before.


def test_a_walk_into_a_corner_tells_a_scattered_filter_where_it_is(scenario):
    belief, loom = new_filter(scenario), home_loom(scenario)
    assert belief.corner(loom, search=30, tumor=0, steps=70) == []
    for direction in Direction.NW, Direction.W:
        step(scenario, action(Verb.MOVE, direction))
    belief.scatter(1, 3, 1)
    assert belief.chance_at(scenario.villager(SLOT).cell) < 0.05
    for direction in belief.corner(loom, search=300, tumor=0, steps=150):
        step(scenario, action(Verb.MOVE, direction))
        belief.update(action(Verb.MOVE, direction), Outcome.NOTHING, 1)
    assert belief.chance_at(scenario.villager(SLOT).cell) > 0.6


def test_a_toll_on_turns_straightens_a_route(stock_game):
    def turns(toll):
        scenario, walker, sent = Scenario(stock_game, []), Walker(4, 3, 1, 60, turn=toll), []
        far = DistanceField(scenario, scenario.buildings(Thing.LOOM)[1])
        while not sent or sent[-1] // 8 != Verb.USE:
            sent.append(walker.use(new_chart(scenario), scenario.villager(SLOT).cell, far))
            step(scenario, sent[-1])
        return np.count_nonzero(np.diff(sent))

    assert turns(3) < turns(0)


def test_a_filter_retraces_the_plan_and_is_less_sure_the_longer_ago_its_last_fix(scenario):
    harvest(scenario, new_walker(), home_loom(scenario))
    cell, recent, early = scenario.villager(SLOT).cell, new_filter(scenario), new_filter(scenario, known=0)
    assert recent.cell == early.cell == cell
    assert 0.5 < early.chance_at(cell) < recent.chance_at(cell) == 1


def test_a_walker_strikes_once_where_an_unseen_tumor_is_likely(scenario):
    belief, loom, nests = new_filter(scenario), home_loom(scenario), scenario.spawners()
    belief.chart.expect_tumors(nests, rate=0.6, variance=2.5, frost=12)
    belief.chart.suspicion = 1
    for _ in range(500):
        belief.update(WAIT, Outcome.NOTHING, 1)
    assert belief.chart.tumor_density(nests[0]) > belief.chart.tumor_density(belief.cell) > 0
    assert 1 >= belief.chart.frost(nests[0]) > belief.chart.frost(belief.cell) > 0
    walker, verbs = Walker(4, 3, 0, 60, unseen_ahead=1e9), []
    for _ in range(4):
        sent = walker.gather(belief.chart, belief.cell, Terrain.WATER, loom)
        belief.update(sent, Outcome.NOTHING, 1)
        verbs.append(sent // 8)
    assert verbs == [Verb.ATTACK, Verb.MOVE] * 2


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(0, 63), st.sampled_from(Outcome), st.floats(0, 1), st.integers(0, 20)), max_size=80)
)
def test_no_history_however_absurd_breaks_a_filter(stock_game, history):
    scenario = Scenario(stock_game, [])
    belief = new_filter(scenario)
    belief.chart.expect_tumors(scenario.spawners(), 5, 50, 12)
    belief.chart.suspicion = 1
    belief.begin_search(home_loom(scenario).cell)
    for sent, outcome, chance, event in history:
        belief.update(sent, outcome, chance)
        match event:
            case 0:
                belief.respawn()
            case 1 | 2:
                belief.undo_failures(sent * event)
            case 3:
                belief.scatter(chance, 1 + sent % 8, chance)
            case 4:
                belief.end_search(chance)
            case 5:
                belief.begin_search(scenario.buildings(Thing.MINE)[sent % 3])
        assert 0 < belief.chance_at(belief.cell) <= 1
    assert len(belief.corner(home_loom(scenario), 30, 20, 40)) <= 40


@settings(max_examples=25)
@given(*[st.tuples(st.sampled_from([4, 5, 60, 191]), st.sampled_from([4, 50, 106, 107]))] * 2, st.integers(-9, 2000))
def test_queries_hold_at_the_edges_and_in_water(stock_game, cell, target, number):
    scenario = Scenario(stock_game, [1])
    chart, field, walker = new_chart(scenario), DistanceField(scenario, target), new_walker()
    chart.share_yard(target, True, 0.5, 0.1, 0.1, number)
    chart.forget_wheat(target, number)
    chart.share_land(target, False, number, 3)
    chart.keep_clear(2)
    chart.expect_tumors([cell, target], 5, 50, 50)
    chart.suspicion = 1
    assert chart.bed_beside(cell, target) in (None, *range(4))
    supply = chart.supply(Terrain.WATER, cell, field, 1, 1, 1)
    assert supply is None or supply[1] >= field.steps(cell)
    chart.foresee(cell, action(Verb.MOVE, Direction.NW))
    with contextlib.suppress(ValueError):
        assert walker.reach(chart, cell, target, number) in (None, *range(64))
    steps = [walker.use(chart, cell, field), walker.plant(chart, cell, field), chart.tend(cell, has_water=True)]
    steps.append(walker.gather(chart, cell, Terrain.TREE, field, number))
    assert all(each is None or 0 <= each < 64 for each in steps)
    tumor = chart.tumor_near(cell, number)
    assert tumor is None or np.abs(np.subtract(tumor, cell)).max() <= number


@pytest.mark.parametrize(
    "mistake",
    [
        lambda scenario: scenario.villager(18),
        lambda scenario: scenario.rewards(-1),
        lambda scenario: scenario.lanterns(3),
        lambda scenario: scenario.order(3, [0] * 6),
        lambda scenario: scenario.order(0, [0] * 5),
        lambda scenario: scenario.cooldown((3, 50)),
        lambda scenario: Scenario(Mirror(1, 2, 5), [2]),
        lambda scenario: DistanceField(scenario, (50, 108)),
        lambda scenario: new_chart(None),
        lambda scenario: new_chart(scenario).steps_to(6, home_loom(scenario)),
        lambda scenario: Walker(0, 0, 0, 0, 101),
        lambda scenario: new_walker().use(new_chart(scenario), (9, 9), None),
        lambda scenario: Chase(14, 0, 1, 1, 1, 1, 1, 1, 1),
        lambda scenario: new_filter(scenario, slot=18),
        lambda scenario: new_filter(scenario, tick=1),
        lambda scenario: new_filter(scenario, known=1),
        lambda scenario: new_filter(scenario, late=float("nan")),
        lambda scenario: new_filter(scenario, particles=0),
        lambda scenario: new_filter(scenario).update(64, 0, 0),
        lambda scenario: new_filter(scenario).update(0, 5, 0),
        lambda scenario: new_filter(scenario).update(0, 0, 2),
        lambda scenario: new_filter(scenario).scatter(0.5, 9, 1),
        lambda scenario: new_chart(scenario).keep_clear(21),
        lambda scenario: new_walker().step(new_chart(scenario), (9, 9), 8),
        lambda scenario: new_filter(scenario).corner(home_loom(scenario), 30, 0, -1),
        lambda scenario: new_chart(scenario).expect_tumors([], -1, 1, 1),
        lambda scenario: new_chart(scenario).supply(6, (9, 9), home_loom(scenario), 0, 0, 0),
        lambda scenario: new_chart(scenario).share_land((9, 9), True, 5, 21),
        lambda scenario: new_filter(scenario).chance_facing(1, 8),
        lambda scenario: new_filter(scenario).end_search(2),
    ],
)
def test_mistakes_are_python_errors(scenario, mistake):
    with pytest.raises((ValueError, TypeError)):
        mistake(scenario)
