"""Evolves the plan of Lantern's v1 prompt from the present one, and writes policies/plan.json.

A hider's line should end out of sight, which is under a crate, in spite of noise on its targets; and where Warden does
not look if a turn falls back. The seekers' lines open on Warden's hiders, and then light the whole floor.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cogas._core import lantern as native
from cogas.lantern import Order, Scene
from cogas.lantern.actions import HIGHEST_TARGET, INTENTS, LOWEST_TARGET
from cogas.lantern.geometry import CELL_CENTRES, MAP_SHAPE, Integers, cells_of
from cogas.lantern.model import WAIT, Model
from cogas.lantern.policies import plan
from cogas.lantern.settings import Settings
from cogas.lantern.stock import Warden
from cogas.lantern.vault import ALIASES, CRATE_STARTS, FAR_CORNER, HIDER_SPAWNS, NOOK_ANCHORS, SWEEP_LANES, TURN_TICKS

Costs = NDArray[np.float64]

BUILD_TURNS, HUNT_TURNS = 6, 15
OPENING_TURNS, SEEKING_TURNS = 3, 12  # The opening is left as it is.
NOISE, FALLBACK_CHANCE = 5, 0.1
CHILDREN, PARENTS = 80, 10
NOISY_TRIALS, FALLBACK_TRIALS, SEEKING_TRIALS = 10, 12, 4
OWN_CRATES = ([0, 2, 6], [4, 5, 8, 9], [1, 3, 7])
PLACES = 256

draw = np.random.default_rng()


def half_start(half: int) -> native.World:
    world = Settings().world(None)
    world.run(half * Settings().half_ticks)
    return world


def shaken(plans: Integers, noise: Integers) -> Integers:
    """Each plan under each noise, as [plans * trials, turns, 6]."""
    trials = np.repeat(plans[:, None], len(noise), axis=1)
    trials[..., 1:3] = (trials[..., 1:3] + noise).clip(LOWEST_TARGET, HIGHEST_TARGET)
    return trials


def evolve(
    plans: Integers, price: Callable[[Integers], Costs], change: Callable[[Integers], None], rounds: int
) -> Integers:
    """`price` draws new noise in each call, so a parent has to earn its place again and again."""
    for _ in range(rounds):
        children = plans[draw.integers(len(plans), size=(2, CHILDREN)).min(axis=0)]
        change(children)
        children[..., 1:3] = children[..., 1:3].clip(LOWEST_TARGET, HIGHEST_TARGET)
        plans = np.unique(np.concatenate([plans, children]), axis=0)
        plans = plans[price(plans).argsort()[: 2 * PARENTS]]
        plans = plans[sum(price(plans) for _ in range(2)).argsort()[:PARENTS]]
    return plans[sum(price(plans) for _ in range(8)).argsort()]


def warden_losses(half: int) -> Costs:
    """A map of the share of the hunt that a hider who stands there loses to Warden."""
    start, losses = half_start(half), np.ones(MAP_SHAPE)
    start.run(BUILD_TURNS * TURN_TICKS)
    points = draw.permutation(CELL_CENTRES[::2, ::2][Scene.bare().clear()[::2, ::2]])
    for group in points[: len(points) // 3 * 3].reshape(-1, 3, 2).tolist():
        model = Model(start.clone(), [Warden(slot // 2) for slot in range(6)])
        for slot, point in zip(start.hiders, group, strict=True):
            model.world.place_cog(slot, point, 0)
        for _ in range(HUNT_TURNS - 1):
            model.step(dict.fromkeys(start.seekers, "warden"))
        for slot, (x, y) in zip(start.hiders, group, strict=True):
            ticks = model.world.tally(slot).hidden_ticks - start.tally(slot).hidden_ticks
            losses[max(y // 8 - 1, 0) : y // 8 + 1, max(x // 8 - 1, 0) : x // 8 + 1] = 1 - ticks / (14 * TURN_TICKS)
    return losses


def hiding(half: int, index: int, line: Integers, losses: Costs, rounds: int) -> Integers:
    world, slot, own = half_start(half), 2 * index + half, OWN_CRATES[index]
    floor, others = Scene.bare().clear().astype(np.int64), np.setdiff1d(range(len(CRATE_STARTS)), own)
    wardens = [Warden(index).build(HIDER_SPAWNS[index], world.crates, 0, False).row(WAIT[1:3])] * (BUILD_TURNS - 1)
    wardens.append(Order("lock").row(WAIT[1:3]))
    landmarks = np.array([*(CRATE_STARTS[each] for each in own), NOOK_ANCHORS[index]])

    def price(plans: Integers) -> Costs:
        trials = shaken(plans, draw.integers(-NOISE, NOISE + 1, (NOISY_TRIALS + FALLBACK_TRIALS, plans.shape[1], 2)))
        for turn in range(FALLBACK_TRIALS):
            trials[:, turn, turn % BUILD_TURNS] = wardens[turn % BUILD_TURNS]
        rows = np.insert(trials.reshape(-1, *plans.shape[1:]), plans.shape[1], WAIT, axis=1)
        poses, crates = native.walks(world, slot, rows, 1)
        ends = poses[:, -1, :2]
        exposed = 1 - np.exp(-world.scene.exposures(ends, floor, crates) / 25)
        depth = (
            np.abs(crates[:, own, :2] - ends[:, None]).max(axis=2).min(axis=1, where=crates[:, own, 2] == 0, initial=99)
        )
        meddling = (crates[:, others, :2] != np.array(CRATE_STARTS)[others]).any(axis=(1, 2))
        to_anyone = (0.6 * exposed + 0.4 * depth.clip(6, 40) / 40 + 0.2 * meddling).reshape(len(plans), -1)
        to_warden = (exposed * losses[cells_of(ends)]).reshape(len(plans), -1)
        noisy, fallen = slice(FALLBACK_TRIALS, None), slice(FALLBACK_TRIALS)
        return (to_anyone + to_warden)[:, noisy].mean(axis=1) + 2 * to_warden[:, fallen].mean(axis=1)

    def change(plans: Integers) -> None:
        for each in plans:
            for turn in draw.integers(len(each), size=draw.integers(1, 3)):
                kind = draw.random()
                if kind < 0.5:
                    each[turn, 1:3] += draw.normal(0, draw.choice((4, 15, 60, 200)), 2).astype(int)
                elif kind < 0.65:
                    each[turn:] = np.roll(each[turn:], draw.choice((-1, 1)), axis=0)
                else:
                    target = draw.choice(landmarks) + draw.normal(0, draw.choice((20, 80, 300)), 2).astype(int)
                    each[turn, :3] = INTENTS.index(draw.choice(["hide"] * 4 + ["push", "wait"])), *target

    starts = [line[None]]
    for _ in range(3):  # It easily gets stuck on one crate, so it also starts afresh at each.
        fresh = line.copy()
        fresh[:, :3] = INTENTS.index("hide"), *landmarks[len(starts) - 1]
        starts.append(fresh[None])
    bests = np.concatenate([evolve(start, price, change, rounds // 6)[:2] for start in starts])
    return evolve(bests, price, change, rounds // 3)[0]


def hiding_places() -> tuple[Integers, Costs]:
    """Clear points, the sheltered ones more often, and the places of the stock players."""
    scene = Scene()
    points = CELL_CENTRES[scene.clear()]
    odds = 1 / (scene.exposure(points) + 150.0) ** 2
    stock = [*NOOK_ANCHORS, FAR_CORNER]
    places = np.concatenate([stock, draw.choice(points, PLACES - len(stock), replace=False, p=odds / odds.sum())])
    return np.insert(places, 2, 0, axis=1), np.where(np.arange(PLACES) < len(NOOK_ANCHORS), PLACES / 3, 1.0)


def seeking(half: int, lines: Integers, rounds: int) -> Integers:
    world = half_start(half)
    for hider in world.hiders:
        world.set_found(hider, True)
    world.run(BUILD_TURNS * TURN_TICKS)

    def change(plans: Integers) -> None:
        for each in plans:
            turn = min(draw.integers(OPENING_TURNS, SEEKING_TURNS, 2))
            each[turn, 1:3] += draw.normal(0, draw.choice((20, 100, 400)), 2).astype(int)
            if draw.random() < 0.2:
                each[turn:] = np.roll(each[turn:], draw.choice((-1, 1)), axis=0)

    for index in [0, 2, 1] * 3:
        rows, weights = hiding_places()
        places = native.HidingPlaces(world, rows)

        def ticks(seeker: int, plans: Integers, trials: int, places: native.HidingPlaces = places) -> Integers:
            noisy = shaken(plans, draw.integers(-NOISE, NOISE + 1, (trials, SEEKING_TURNS, 2)))
            noisy[:, draw.random((trials, SEEKING_TURNS)) < FALLBACK_CHANCE, 1:3] = SWEEP_LANES[seeker][0]
            found = places.search(world.seekers[seeker], noisy.reshape(-1, SEEKING_TURNS, 6))[:, :, 0]
            return np.where(found < 0, HUNT_TURNS * TURN_TICKS, found).reshape(len(plans), trials, -1)

        mates = np.min([ticks(other, lines[other][None], 30)[0] for other in range(3) if other != index], axis=0)

        def price(plans: Integers, index: int = index, mates: Integers = mates, weights: Costs = weights) -> Costs:
            first = np.minimum(ticks(index, plans, SEEKING_TRIALS), draw.choice(mates, SEEKING_TRIALS))
            return (first * weights).mean(axis=(1, 2))

        lines[index] = evolve(lines[index][None], price, change, rounds // 9)[0]
    return lines


def rows_of(role: str, slot: int, turns: int) -> Integers:
    line = plan.steps()[role][ALIASES[slot]]
    return np.array([plan.order(role, line, turn).row(WAIT[1:3]) for turn in range(turns)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=("hider", "seeker"))
    parser.add_argument("--slots", type=int, nargs="+", default=range(6), help="of hiders")
    parser.add_argument("--rounds", type=int, default=200)
    arguments = parser.parse_args()
    steps = {role: dict(lines) for role, lines in plan.steps().items()}
    for half in range(2):
        if arguments.role == "hider":
            slots, losses = [slot for slot in arguments.slots if slot % 2 == half], warden_losses(half)
            lines = [hiding(half, s // 2, rows_of("hider", s, BUILD_TURNS), losses, arguments.rounds) for s in slots]
        else:
            slots = range(1 - half, 6, 2)
            lines = seeking(half, np.array([rows_of("seeker", s, SEEKING_TURNS) for s in slots]), arguments.rounds)
        for slot, line in zip(slots, lines, strict=True):
            steps[arguments.role][ALIASES[slot]] = [(INTENTS[intent], x, y) for intent, x, y, *_ in line.tolist()]
    text = (
        json.dumps(steps).replace("]], ", "]],\n").replace("{", "{\n").replace("}, ", "\n},\n").replace("}}", "\n}\n}")
    )
    Path(plan.__file__).with_name("plan.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
