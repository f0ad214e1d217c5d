"""The plan of Lantern's v1 prompt against Warden, with noise on its targets and a tenth of its turns falling back.

`--search` climbs from the present plan instead, for about half a minute, and prints the tables for policies/plan.py.
"""

import argparse
import random
from statistics import fmean, stdev
from typing import Any

from cogas.lantern import Match
from cogas.lantern.actions import HIGHEST_TARGET, LOWEST_TARGET
from cogas.lantern.policies import plan
from cogas.lantern.vault import ALIASES, SIDES, TEAMS, Alias, Point
from timing import show

Steps = dict[Alias, list[Point]]  # Each seat's target, turn by turn.

NOISE = 5  # Pixels on each axis.
FALLBACK_CHANCE = 0.1
BUILD_TURNS, HALF_TURNS = 6, 21
SEEKING_STEPS = 7
RACE = (2, 6, 16, 32)  # A change must stay ahead after each of these numbers of trials.
TRIES = {True: 900, False: 700}  # By whether the team hides.


def play_half(
    match: Match,
    team: int,
    targets: plan.Targets,
    draw: random.Random,
    noise: int = NOISE,
    fallback_chance: float = FALLBACK_CHANCE,
) -> None:
    hides = match.world.hides(team)
    for turn in range(HALF_TURNS):
        orders = ["warden"] * 6
        for slot in set(SIDES[team]).intersection(match.asked):
            step = turn if hides else turn - BUILD_TURNS
            x, y = plan.order(hides, targets[ALIASES[slot]], step).target
            shaken = x + draw.randint(-noise, noise), y + draw.randint(-noise, noise)
            if draw.random() >= fallback_chance:
                orders[slot] = plan.order(hides, [shaken], 0)
        match.step(orders)


def score(team: int, seed: int, **conditions: Any) -> float:
    match, draw = Match(seed), random.Random(seed)
    for half in range(2):
        play_half(match, team, plan.HIDING if half == team else plan.SEEKING, draw, **conditions)
    return match.scores[team]


def measure() -> None:
    rows = []
    for noise, chance in ((0, 0), (NOISE, 0), (NOISE, FALLBACK_CHANCE), (2 * NOISE, 2 * FALLBACK_CHANCE)):
        sides = [
            [score(team, seed, noise=noise, fallback_chance=chance) for seed in range(1, 201)] for team in range(2)
        ]
        both = [fmean(pair) for pair in zip(*sides, strict=True)]
        margin = 1.96 * stdev(both) / len(both) ** 0.5
        rows.append(
            (noise, f"{chance:.0%}", *(f"{fmean(side):.3f}" for side in sides), f"{fmean(both):.3f} ± {margin:.3f}")
        )
    show("The plan against Warden, 200 seeds", ("Noise, px", "Fallbacks", *(f"As {t}" for t in TEAMS), "Mean"), rows)


def search(team: int, hides: bool, draw: random.Random) -> Steps:
    """Hill climbing from the present plan. Each change races the best so far on trials that are new to both."""
    start = Match()
    for _ in range(HALF_TURNS if hides == bool(team) else 0):
        start.step(["warden"] * 6)

    def gain(targets: Steps, trial: float) -> int:
        match = start.clone()
        play_half(match, team, targets, random.Random(trial))
        ticks = sum(match.world.tally(slot).hidden_ticks for slot in start.world.hiders)
        return ticks if hides else -ticks

    table, length = (plan.HIDING, BUILD_TURNS) if hides else (plan.SEEKING, SEEKING_STEPS)
    best = {
        ALIASES[slot]: [plan.order(hides, table[ALIASES[slot]], step).target for step in range(length)]
        for slot in SIDES[team]
    }
    known = {}
    for attempt in range(TRIES[hides]):
        if attempt % 100 == 0:
            trials, known = [draw.random() for _ in range(RACE[-1])], {}
        changed, lead, results = change(best, draw), 0, {}
        for count, trial in enumerate(draw.sample(trials, len(trials)), 1):
            known[trial] = known.get(trial) or gain(best, trial)
            results[trial] = gain(changed, trial)
            lead += results[trial] - known[trial]
            if count in RACE and lead <= 0:
                break
        else:
            best, known = changed, results
    return best


def change(targets: Steps, draw: random.Random) -> Steps:
    """Moves one seat's target for one turn, or for all from that turn on."""
    alias = draw.choice(list(targets))
    steps = list(targets[alias])
    step, reach = draw.randrange(len(steps)), draw.choice((20, 80, 250, 700))
    moved = tuple(
        min(max(at + draw.randint(-reach, reach), low), high)
        for at, low, high in zip(steps[step], LOWEST_TARGET, HIGHEST_TARGET, strict=True)
    )
    count = draw.choice((1, len(steps) - step))
    steps[step : step + count] = [moved] * count
    return targets | {alias: steps}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--search", type=int, nargs="?", const=1, metavar="SEED")
    if (seed := parser.parse_args().search) is None:
        measure()
    else:
        for name, hiding in (("HIDING", True), ("SEEKING", False)):
            print(f"{name}: Targets =", search(0, hiding, random.Random(seed)) | search(1, hiding, random.Random(seed)))
