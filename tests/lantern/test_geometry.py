"""The geometry kit against the rules, written out the slow way."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas._core import lantern as native
from cogas.lantern import Match, Scene, coverage
from cogas.lantern.geometry import CELL_CENTRES, MAP_SHAPE, cells_of
from cogas.lantern.vault import CRATE_STARTS, HEIGHT, WALLS, WIDTH

pytestmark = pytest.mark.native

pixels = st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1))
layouts = st.lists(st.builds(lambda at, state: (*at, state), pixels, st.integers(0, 2)), min_size=10, max_size=10)
UNIT = [(round(1024 * math.cos(b * math.pi / 128)), round(1024 * math.sin(b * math.pi / 128))) for b in range(257)]


def bisected_bearing(dx, dy):
    x, y = dx, -dy
    low = (0 if x >= 0 else 64) if y >= 0 else (128 if x < 0 else 192)
    high = low + 64

    def cross(b):
        return UNIT[b][0] * y - UNIT[b][1] * x

    while high > low + 1:
        middle = (low + high) // 2
        low, high = (middle, high) if cross(middle) > 0 else (low, middle)
    return (low if abs(cross(low)) <= abs(cross(high)) else high) % 256


def bresenham_sight(opaque, start, end):
    (x, y), (last_x, last_y) = (start[0] // 8, start[1] // 8), (end[0] // 8, end[1] // 8)
    nx, ny, step_x, step_y = abs(last_x - x), abs(last_y - y), 1 if last_x > x else -1, 1 if last_y > y else -1
    error, passed = nx - ny, []
    while (x, y) != (last_x, last_y):
        doubled = 2 * error
        if doubled > -ny:
            error, x = error - ny, x + step_x
        if doubled < nx:
            error, y = error + nx, y + step_y
        passed.append(opaque[y, x])
    return not any(passed[:-1])


def touches_something(pixel, crates):
    x, y = pixel
    walls = any(left - 6 <= x < left + w + 6 and top - 6 <= y < top + h + 6 for left, top, w, h in WALLS)
    return walls or any(-34 <= x - cx < 34 and -34 <= y - cy < 34 for cx, cy in crates)


@pytest.mark.exact
def test_bearing_is_the_games_bisection():
    far = np.random.default_rng(0).integers((-617, -329), (618, 330), (10_000, 2)).tolist()
    for dx, dy in [*itertools.product(range(-30, 31), repeat=2), *far]:
        assert native.bearing((617, 329), (617 + dx, 329 + dy)) == bisected_bearing(dx, dy)


@pytest.mark.exact
@given(layouts, pixels, st.integers(0, 2**32))
def test_sight_light_and_both_scans_follow_the_games_line(crates, point, seed):
    scene, generator = Scene(crates), np.random.default_rng(seed)
    assert (scene.visible(point) == scene.sight(point, CELL_CENTRES)).all()
    assert (scene.watchers(point) == scene.sight(CELL_CENTRES, point)).all()
    aim, opaque = seed % 256, scene.opaque()
    assert (scene.lit(point, aim) == scene.light(point, aim, CELL_CENTRES)).all()
    for other in (
        (generator.choice(CELL_CENTRES[scene.visible(point)], 30) + generator.integers(-12, 12, (30, 2)))
        .clip(0, (WIDTH - 1, HEIGHT - 1))
        .tolist()
    ):
        seen = bresenham_sight(opaque, point, other)
        dx, dy = other[0] - point[0], other[1] - point[1]
        in_cone = abs((bisected_bearing(dx, dy) - aim + 128) % 256 - 128) <= 18 and dx**2 + dy**2 <= 420**2
        assert scene.sight(point, other) == seen
        assert scene.light(point, aim, other) == (seen and (in_cone or dx**2 + dy**2 <= 60**2))


def test_coverage():
    crates = [(196, 329), (228, 350), (229, 329), (196, 500)]
    assert coverage(0, crates).tolist() == [100, 57, 0, 0]
    assert coverage([0, 1, 2], (450, 446)).tolist() == [0, 100, 0]


def test_exposure_counts_the_cells_that_could_light_a_point():
    scene, point = Scene(), (700, 420)
    in_range = ((CELL_CENTRES - point) ** 2).sum(axis=2) <= 420**2
    assert scene.exposure(point) == (scene.watchers(point) & in_range & scene.clear()).sum()
    assert scene.exposure(point, np.full(MAP_SHAPE, 3)) == 3 * (scene.watchers(point) & in_range).sum()
    screened = Scene([(170, 329), *CRATE_STARTS[1:]])
    assert screened.exposure((240, 329)) < Scene.bare().exposure((240, 329))


def test_hiding_places_are_the_least_exposed_and_apart():
    scene = Scene()
    places, exposure = scene.hiding_places(6, apart=100), scene.exposure()
    values = exposure[cells_of(places)].tolist()
    assert values == sorted(values)
    assert values[0] == exposure[scene.clear()].min()
    assert all(math.dist(a, b) >= 100 for a, b in itertools.combinations(places, 2))


@given(st.integers(0, 2**32))
def test_a_route_has_clear_legs(seed):
    scene = Scene()
    start, goal = np.random.default_rng(seed).choice(CELL_CENTRES[scene.clear()], 2).tolist()
    corners = scene.route(start, goal)
    if corners is not None:
        assert (corners[0].tolist(), corners[-1].tolist()) == (start, goal)
        for a, b in itertools.pairwise(corners):
            steps = np.linspace(a, b, np.abs(b - a).max() // 5 + 2)
            floors, ceilings = np.floor(steps).astype(int).tolist(), np.ceil(steps).astype(int).tolist()
            for (left, top), (right, bottom) in zip(floors, ceilings, strict=True):
                around = itertools.product((left, right), (top, bottom))
                assert not all(touches_something(pixel, CRATE_STARTS) for pixel in around)


def test_crates_can_close_a_route():
    assert len(Scene().route((617, 600), (617, 500))) == 2
    assert len(Scene().route((617, 600), (1170, 140))) > 2
    assert Scene([(592, 520), (644, 520), *CRATE_STARTS[2:]]).route((617, 600), (617, 110)) is None


def test_shapes_broadcast():
    scene, points = Scene(), np.array([(617, 600), (617, 500), (30, 30)], np.int16)
    assert scene.sight(points[:, None], points).tolist() == [[1, 1, 0], [1, 1, 0], [0, 0, 1]]
    assert scene.light(points[0], [64, 192], points[1]).tolist() == [True, False]
    assert not Scene(door_shut=True).sight(points[0], points[1])
    assert scene.sight(points[:0], points[:0]).shape == (0,)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Scene(CRATE_STARTS[:9]),
        lambda: Scene([(5, 5, 3)] * 10),
        lambda: Scene(rules_version=0),
        lambda: Scene().sight((0.5, 1), (1, 1)),
        lambda: Scene().sight((1, 1, 1), (1, 1)),
        lambda: Scene().sight([(1, 1)] * 2, [(1, 1)] * 3),
        lambda: Scene().sight((WIDTH, 0), (1, 1)),
        lambda: Scene().sight(np.array([2**63, 1], np.uint64), (1, 1)),
        lambda: Scene().light((1, 1), "north", (1, 1)),
        lambda: Scene().visible((0, -1)),
        lambda: Scene().visible(None),
        lambda: Scene().exposure((1, 1), np.ones((3, 3), int)),
        lambda: Scene().exposure((1, 1), np.full(MAP_SHAPE, -1)),
        lambda: Scene().route((1, 1), (10**20, 1)),
        lambda: coverage(3, (1, 1)),
        lambda: native.walks(Match().world, 0, np.zeros((1, 0, 6), int), 1),
        lambda: native.walks(Match().world, 0, np.zeros((1, 1, 6), int), 7),
        lambda: native.HidingPlaces(Match().world, np.zeros((257, 3), int)),
        lambda: native.HidingPlaces(Match().world, np.zeros((1, 3), int)).search(-1, np.zeros((1, 1, 6), int)),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises((ValueError, TypeError)):
        call()


def test_a_lone_walk_is_what_the_match_plays():
    orders = [(2, 300, 300, -1, 0, 0), (0, 400, 100, 6, 0, 0), (1, 8, 8, -1, 0, 1)]
    world = Match().world
    poses, crates = native.walks(world, 0, np.array([orders]), 1)
    for order, pose in zip(orders, poses[0].tolist(), strict=True):
        world.give(0, order)
        world.run(120)
        assert pose == [*world.pixel(0), world.cog(0).aim]
    assert list(map(tuple, crates[0].tolist())) == world.crates


def test_threads_may_share_a_scene_and_a_world():
    scene, world = Scene(), Match().world
    plans = np.tile((2, 600, 300, -1, 0, 0), (20, 2, 1))

    def work(_):
        world.run(120)
        native.walks(world, 0, plans, 1)
        return int(scene.sight((617, 420), CELL_CENTRES).sum())

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(48)))) == 1
    assert world.done
