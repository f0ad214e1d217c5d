"""Lantern's match, geometry kit and champion, beside their peers. Those come with `pip install --group peers`."""

import importlib.util
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import cogas
from cogas.lantern import Match, Scene, View
from cogas.lantern.engine import Action
from cogas.lantern.geometry import CELL, CELL_CENTRES
from cogas.lantern.vault import CRATE_HALF, CRATE_STARTS, WALLS
from timing import cpu_seconds, duration, show

Points = NDArray[np.int64]  # One (x, y) in each row.

UPSTREAM_MATCH = 0.049  # Seconds of CPU for its own simulation, built from its source, on one shared AMD EPYC core.
BOXES = np.array(
    [(x, y, x + w, y + h) for x, y, w, h in WALLS]
    + [(x - CRATE_HALF, y - CRATE_HALF, x + CRATE_HALF, y + CRATE_HALF) for x, y in CRATE_STARTS]
)


def wire_orders(policy: str, seed: int, **lengths: int) -> tuple[list[list[dict[str, Any] | None]], int]:
    """The orders of one match of `policy` against itself, as dictionaries."""
    match, seats, turns = Match(seed, **lengths), [cogas.policy("lantern", policy) for _ in range(6)], []
    while not match.done:
        views, orders = match.observations(), [None] * 6
        for slot in match.asked:
            order = seats[slot].act(views[slot])
            orders[slot] = {key: getattr(order, key) for key in ("intent", "target", "crate", "aim", "crawl")}
        turns.append(orders)
        match.step(orders)
    return turns, match.digest


def replayed(turns: Sequence[Sequence[object]], seed: int, views: bool = False, **lengths: int) -> int:
    match = Match(seed, **lengths)
    for orders in turns:
        if views:
            match.views()
        match.step(orders)
    return match.digest


def matches() -> None:
    rows = []
    for scale in (1, 10):
        lengths = {"prep_ticks": 720 * scale, "hunt_ticks": 1800 * scale}
        cases = {}
        for name, policy in (("Warden's orders", "baseline"), ("Random orders", "random@seed=3")):
            turns, digest = wire_orders(policy, 1, **lengths)
            assert replayed(turns, 1, **lengths) == digest
            cases[name] = turns, False
        cases["Random orders, with all six wire views"] = turns, True
        cases["Stock Wardens, choosing their orders"] = [["warden"] * 6] * len(turns), False
        for name, (orders, views) in cases.items():
            seconds = cpu_seconds(lambda: replayed(orders, 1, views, **lengths), 30 // scale)  # noqa: B023
            rows.append((name, 5040 * scale, duration(seconds), f"{UPSTREAM_MATCH * scale / seconds:.0f}x"))
    show("A match through `Match.step`", ("Played from", "Ticks", "Time", "Against upstream's 49 ms"), rows)


def slab_test(starts: Points, ends: Points, chunk: int = 1000) -> NDArray[np.bool_]:
    """Whether each segment misses every box, in float32 and in chunks that fit the cache."""
    left, top, right, bottom = BOXES.astype(np.float32).T[:, :, None]
    x, y = starts.T.astype(np.float32) + np.float32(0.5)
    with np.errstate(divide="ignore"):
        per_x, per_y = 1 / (ends - starts).T.astype(np.float32)
    clear = []
    for part in (slice(first, first + chunk) for first in range(0, len(starts), chunk)):
        x0, x1 = (left - x[part]) * per_x[part], (right - x[part]) * per_x[part]
        y0, y1 = (top - y[part]) * per_y[part], (bottom - y[part]) * per_y[part]
        enter, leave = (
            np.maximum(np.minimum(x0, x1), np.minimum(y0, y1)),
            np.minimum(np.maximum(x0, x1), np.maximum(y0, y1)),
        )
        clear.append(~((enter <= leave) & (enter < 1) & (leave > 0)).any(axis=0))
    return np.concatenate(clear)


def shapely_test() -> Callable[[Points, Points], NDArray[np.bool_]]:
    import shapely

    boxes = shapely.union_all(shapely.box(*BOXES.T))
    shapely.prepare(boxes)
    return lambda starts, ends: ~shapely.intersects(boxes, shapely.linestrings(np.stack([starts, ends], axis=1) + 0.5))


def clear_points(scene: Scene, count: int, seed: int) -> Points:
    generator = np.random.default_rng(seed)
    return generator.choice(CELL_CENTRES[scene.clear()], count) + generator.integers(-CELL // 2, CELL // 2, (count, 2))


def sight(scene: Scene) -> None:
    methods = {"cogas `Scene.sight`": scene.sight, "numpy slab test": slab_test}
    if importlib.util.find_spec("shapely"):
        methods["shapely, prepared"] = shapely_test()
    rows = []
    for count in (10_000, 100_000):
        starts, ends = clear_points(scene, count, 1), clear_points(scene, count, 2)
        times = {name: cpu_seconds(lambda: test(starts, ends), 7) for name, test in methods.items()}  # noqa: B023
        for name, seconds in times.items():
            agreement = np.mean(methods[name](starts, ends) == scene.sight(starts, ends))
            rows.append(
                (name, count, duration(seconds / count), f"{seconds / min(times.values()):.1f}x", f"{agreement:.1%}")
            )
    show("Sight between random clear points", ("Method", "Pairs", "Each", "Relative", "As the game answers"), rows)


def visibility(scene: Scene) -> None:
    methods = {"cogas `Scene.visible`": scene.visible}
    if importlib.util.find_spec("tcod"):
        import tcod.constants
        import tcod.map

        transparent = ~scene.opaque()
        for name in ("FOV_SYMMETRIC_SHADOWCAST", "FOV_SHADOW"):
            methods[f"tcod `{name}`"] = lambda point, algorithm=getattr(tcod.constants, name): tcod.map.compute_fov(  # noqa: B008
                transparent, (point[1] // CELL, point[0] // CELL), algorithm=algorithm
            )
    rows = []
    for count in (200, 2000):
        points = clear_points(scene, count, 3).tolist()
        times = {name: cpu_seconds(lambda: sum(1 for _ in map(scan, points))) for name, scan in methods.items()}  # noqa: B023
        rows += [(name, count, duration(s / count), f"{s / min(times.values()):.1f}x") for name, s in times.items()]
    show("A whole-floor visibility map", ("Method", "Maps", "Each", "Relative"), rows)


def kit(scene: Scene) -> None:
    starts, ends = clear_points(scene, 10_000, 4), clear_points(scene, 10_000, 5)
    trips = list(zip(starts[:100].tolist(), ends[:100].tolist(), strict=True))
    rows = [
        ("`Scene()`", cpu_seconds(lambda: [Scene() for _ in range(100)]) / 100),
        ("`light`, each of 10,000", cpu_seconds(lambda: scene.light(starts, 64, ends)) / len(starts)),
        ("`lit`, each of 1,000 lanterns", cpu_seconds(lambda: scene.lit(starts[:1000], 64)) / 1000),
        ("`route`", cpu_seconds(lambda: [scene.route(*trip) for trip in trips]) / len(trips)),
        ("`exposure` of the whole floor", cpu_seconds(scene.exposure, 2)),
        ("`hiding_places`", cpu_seconds(scene.hiding_places, 2)),
    ]
    show("The rest of the kit", ("Call", "Time"), [(name, duration(seconds)) for name, seconds in rows])


def decisions() -> None:
    times = []

    class Timed:
        def __init__(self) -> None:
            self.champion = cogas.policy("lantern", "champion")
            self.observe = self.champion.observe

        def act(self, view: View) -> Action:
            start = time.process_time()
            order = self.champion.act(view)
            times.append(time.process_time() - start)
            return order

    rows = []
    for name, policies, seats in (
        ("Against `baseline`", [Timed, "baseline"], {}),
        ("Against itself", [Timed], {}),
        ("One seat among `baseline`", ["baseline"], {0: Timed}),
    ):
        times.clear()
        cogas.run("lantern", policies, seats=seats)
        rows.append((name, len(times), duration(np.median(times)), duration(max(times))))
    show("The champion's decisions in one match", ("Match", "Decisions", "Median", "Slowest"), rows)


if __name__ == "__main__":
    matches()
    for benchmark in (sight, visibility, kit):
        benchmark(Scene())
    decisions()
