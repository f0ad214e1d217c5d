"""Evolves the plan of Lantern's v1 prompt from the present one, and writes policies/plan.json.

A hider's line should end out of sight, which is under a crate, in spite of noise on its targets; and where Warden does
not look if a turn falls back. The seekers' lines should soon find Warden's hiders, and light the whole floor.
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
from cogas.lantern.policies.champion.hiding_costs import resized
from cogas.lantern.settings import Settings
from cogas.lantern.stock import Warden
from cogas.lantern.vault import (
    ALIASES,
    CRATE_STARTS,
    FAR_CORNER,
    HIDER_SPAWNS,
    NOOK_ANCHORS,
    OWN_CRATES,
    SEATS,
    SWEEP_LANES,
    TURN_TICKS,
)

Costs = NDArray[np.float64]

BUILD_TURNS, HUNT_TURNS = 6, 15
SEEKING_TURNS = 12
NOISE, FALLBACK_CHANCE = 8, 0.2
CHILDREN, PARENTS = 80, 10
NOISY_TRIALS, FALLBACK_TRIALS, SEEKING_TRIALS, WARDEN_TRIALS = 10, 12, 4, 24
PLACES = 256
WARDENS = dict.fromkeys(range(SEATS), "warden")
SEEKERS_IN_TURN = 0, 2, 1, 0, 2

draw = np.random.default_rng()


def half_start(half: int) -> native.World:
    world = Settings().world(None)
    world.run(half * Settings().half_ticks)
    return world


def model_of(world: native.World) -> Model:
    return Model(world.clone(), [Warden(slot // 2) for slot in range(SEATS)])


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
        model = model_of(start)
        for slot, point in zip(start.hiders, group, strict=True):
            model.world.place_cog(slot, point, 0)
        for _ in range(HUNT_TURNS - 1):
            model.step(dict.fromkeys(start.seekers, "warden"))
        for slot, (x, y) in zip(start.hiders, group, strict=True):
            ticks = model.world.tally(slot).hidden_ticks - start.tally(slot).hidden_ticks
            losses[max(y // 8 - 1, 0) : y // 8 + 1, max(x // 8 - 1, 0) : x // 8 + 1] = 1 - ticks / (14 * TURN_TICKS)
    return losses


def hiding(half: int, index: int, line: Integers, losses: Costs, rounds: int) -> Integers:
    world, slot, own = half_start(half), 2 * index + half, list(OWN_CRATES[index])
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
        # Turns that fall back in the hunt make a hider crawl out from under its crate.
        to_warden = (np.maximum(exposed, 0.5) * losses[cells_of(ends)]).reshape(len(plans), -1)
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

    # `price` knows nothing of teammates or of the hunt, so whole halves against Warden have the last word.
    turns = BUILD_TURNS + HUNT_TURNS - 1
    lines = np.array([rows_of("hider", each, turns) for each in world.hiders])

    def full_price(plans: Integers) -> Costs:
        ticks = hidden_ticks(model_of(world), world.hiders, lines, index, resized(plans, turns), WARDEN_TRIALS)
        return price(plans) / 20 - ticks / (HUNT_TURNS * TURN_TICKS)

    starts = np.tile(line, (len(landmarks), 1, 1))  # It easily gets stuck on one crate, so it starts afresh at each.
    starts[:, :, 0], starts[:, :, 1:3] = INTENTS.index("hide"), landmarks[:, None]
    bests = [evolve(start[None], price, change, rounds)[:2] for start in (line, *starts)]
    return evolve(np.concatenate([line[None], *bests]), full_price, change, rounds)[0]


def hiding_places() -> Integers:
    """Points in the open, the sheltered ones more often."""
    scene = Scene()
    points = CELL_CENTRES[scene.clear()]
    odds = 1 / (scene.exposure(points) + 150.0) ** 2
    places = [FAR_CORNER, *draw.choice(points, PLACES - 1, replace=False, p=odds / odds.sum())]
    return np.insert(places, 2, 0, axis=1)


def hidden_ticks(start: Model, slots: list[int], lines: Integers, index: int, plans: Integers, trials: int) -> Costs:
    """A hider's mean, if these slots play the lines against Wardens, with each of the plans in place of one line."""
    noise = draw.integers(-NOISE, NOISE + 1, (trials, lines.shape[1], 2))
    fallen = (draw.random((trials, lines.shape[1], len(slots))) < FALLBACK_CHANCE).tolist()
    teams, ticks = shaken(lines, noise), np.zeros(len(plans))
    for which, plan_trials in enumerate(shaken(plans, noise)):
        teams[index] = plan_trials
        for turns, fallbacks in zip(teams.transpose(1, 2, 0, 3).tolist(), fallen, strict=True):
            model = start.clone()
            for rows, falls in zip(turns, fallbacks, strict=True):
                if model.world.hiders_left:
                    own = {slot: row for slot, row, fell in zip(slots, rows, falls, strict=True) if not fell}
                    model.step(WARDENS | own)
            ticks[which] += sum(model.world.tally(slot).hidden_ticks for slot in start.world.hiders)
    return ticks / trials / len(slots)


def seeking(half: int, lines: Integers, rounds: int) -> Integers:
    world, built = half_start(half), model_of(half_start(half))
    for _ in range(BUILD_TURNS):
        built.step(WARDENS)
    for hider in world.hiders:
        world.set_found(hider, True)
    world.run(BUILD_TURNS * TURN_TICKS)

    def change(plans: Integers) -> None:
        for each in plans:
            turn = min(draw.integers(SEEKING_TURNS, size=3))
            each[turn, 1:3] += draw.normal(0, draw.choice((20, 100, 400)), 2).astype(int)
            if draw.random() < 0.2:
                each[turn:] = np.roll(each[turn:], draw.choice((-1, 1)), axis=0)

    for index in SEEKERS_IN_TURN:
        places = native.HidingPlaces(world, hiding_places())

        def ticks(seeker: int, plans: Integers, trials: int, places: native.HidingPlaces = places) -> Integers:
            noisy = shaken(plans, draw.integers(-NOISE, NOISE + 1, (trials, SEEKING_TURNS, 2)))
            noisy[:, draw.random((trials, SEEKING_TURNS)) < FALLBACK_CHANCE, 1:3] = SWEEP_LANES[seeker][0]
            found = places.search(world.seekers[seeker], noisy.reshape(-1, SEEKING_TURNS, 6))[:, :, 0]
            return np.where(found < 0, HUNT_TURNS * TURN_TICKS, found).reshape(len(plans), trials, -1)

        mates = np.min([ticks(other, lines[other][None], 30)[0] for other in range(3) if other != index], axis=0)

        def price(plans: Integers, index: int = index, mates: Integers = mates) -> Costs:
            first = np.minimum(ticks(index, plans, SEEKING_TRIALS), draw.choice(mates, SEEKING_TRIALS))
            return first.mean(axis=(1, 2)) + hidden_ticks(built, world.seekers, lines, index, plans, WARDEN_TRIALS)

        lines[index] = evolve(lines[index][None], price, change, rounds // len(SEEKERS_IN_TURN))[0]
    return lines


def rows_of(role: str, slot: int, turns: int) -> Integers:
    line = plan.steps()[role][ALIASES[slot]]
    return np.array([plan.order(role, line, turn).row(WAIT[1:3]) for turn in range(turns)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("role", choices=("hider", "seeker"))
    parser.add_argument("--slots", type=int, nargs="+", default=range(6), help="of hiders")
    parser.add_argument("--rounds", type=int, default=30)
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
