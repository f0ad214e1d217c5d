import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array, csgraph

from cogas._core.grid import Pathfinder, Router

pytestmark = pytest.mark.native

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def scipy_distances(costs, sources, diagonals=False):
    numbers = np.arange(costs.size).reshape(costs.shape)
    rimmed = np.pad(numbers, 1, constant_values=-1)
    rows, cols = costs.shape
    steps = STEPS[: 8 if diagonals else 4]
    tails = np.concatenate([rimmed[1 + r : 1 + r + rows, 1 + c : 1 + c + cols].ravel() for r, c in steps])
    heads, weights = np.tile(numbers.ravel(), len(steps)), np.tile(costs.ravel(), len(steps))
    keep = (tails >= 0) & (weights > 0)
    graph = coo_array((weights[keep].astype(float), (tails[keep], heads[keep])), shape=(costs.size,) * 2).tocsr()
    found = csgraph.dijkstra(graph, indices=[numbers[source] for source in sources], min_only=True)
    return np.where(np.isinf(found), -1, found).astype(int).reshape(costs.shape)


def random_cells(rng, shape, count):
    return [tuple(cell) for cell in rng.integers(shape, size=(count, 2)).tolist()]


def check_pathfinder(walls, start, goals):
    finder = Pathfinder(walls)
    steps = scipy_distances(~walls, [start])
    assert np.array_equal(finder.distances([start]), steps)
    for goal in goals:
        path = finder.path(start, goal)
        if walls[start] or steps[goal] < 0:
            assert path is None
            continue
        assert (tuple(path[0]), tuple(path[-1]), len(path)) == (start, goal, steps[goal] + 1)
        assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
        assert not walls[tuple(path.T)].any()


shapes = st.tuples(st.integers(1, 60), st.integers(1, 60))
densities = st.sampled_from([0.0, 0.1, 0.25, 0.4, 1.0])
rngs = st.integers(0, 2**32).map(np.random.default_rng)


@given(shapes, densities, rngs)
def test_paths_are_shortest_on_random_maps(shape, density, rng):
    start, *goals = random_cells(rng, shape, 40)
    check_pathfinder(rng.random(shape) < density, start, [start, *goals])


def test_paths_are_shortest_on_real_maps(shared):
    maps = np.load(shared / "cogs-vs-clips" / "maps.npz")
    for kinds in maps["grid"]:
        check_pathfinder(kinds != 0, (45, 48), random_cells(np.random.default_rng(0), kinds.shape, 100))


def test_a_path_may_be_longer_than_a_landmark_reading_can_count():
    walls = np.zeros((401, 400), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    check_pathfinder(walls, (0, 0), [(400, 399), *random_cells(np.random.default_rng(0), walls.shape, 10)])


@given(shapes, densities, st.sampled_from([(1, 2), (1, 4), (3, 7), (1, 256), (254, 256)]), st.booleans(), rngs)
def test_routes_are_cheapest(shape, density, prices, diagonals, rng):
    costs = (rng.integers(*prices, shape) * (rng.random(shape) >= density)).astype(np.uint8)
    start, *goals = random_cells(rng, shape, rng.integers(2, 6))
    router = Router(costs, diagonals)
    assert np.array_equal(router.distances(goals), scipy_distances(costs, goals, diagonals))

    for goal in goals:
        costs[goal] = max(costs[goal], 1)
    found = scipy_distances(costs, [start], diagonals)
    least = min((found[goal] for goal in goals if found[goal] >= 0), default=None)
    path = router.path(start, goals)
    if least is None:
        assert path is None
        return
    assert tuple(path[0]) == start
    assert tuple(path[-1]) in goals
    assert {tuple(step) for step in np.diff(path, axis=0)} <= set(STEPS[: 8 if diagonals else 4])
    assert costs[tuple(path[1:].T)].all()
    assert costs[tuple(path[1:].T)].sum() == least
    assert router.path(start, goals, budget=least) is not None
    assert router.path(start, goals, budget=least - 1) is None


def test_strided_walls_and_numpy_cells_are_read_rightly():
    walls = np.array([[False, False, False], [True, True, False]]).T
    assert Pathfinder(walls).path(np.array([0, 0]), [2, 1]).tolist() == [[0, 0], [1, 0], [2, 0], [2, 1]]


def test_no_goals_means_no_way():
    router = Router(np.ones((2, 2), np.uint8))
    assert router.path((0, 0), []) is None
    assert (router.distances([]) == -1).all()


@pytest.mark.parametrize(
    "walls", [np.zeros(4, bool), np.zeros((0, 3), bool), np.zeros((2, 2)), np.zeros((1, 20000), bool), None]
)
def test_bad_walls_are_refused(walls):
    with pytest.raises((ValueError, TypeError)):
        Pathfinder(walls)


@pytest.mark.parametrize("cell", [(-1, 0), (0, 3), (2**40, 0), (0.5, 0), (0,), (0, 0, 0), "ab", None])
def test_bad_cells_are_refused(cell):
    finder, router = Pathfinder(np.zeros((3, 3), bool)), Router(np.ones((3, 3), np.uint8))
    for call in (
        lambda: finder.path(cell, (0, 0)),
        lambda: finder.path((0, 0), cell),
        lambda: finder.distances([cell]),
        lambda: router.path(cell, [(0, 0)]),
        lambda: router.path((0, 0), [cell]),
        lambda: router.distances([cell]),
    ):
        with pytest.raises((ValueError, TypeError)):
            call()
