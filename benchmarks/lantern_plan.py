"""The plan of Lantern's v1 prompt, followed by a program with noise on its targets and with turns that fall back.

Orders are repaired and replaced as on v1, so it plays through `Match`.
"""

import argparse
import contextvars
import random
from statistics import fmean

from msgspec import structs

import cogas
from cogas.contract.context import SEED
from cogas.lantern import Match, Order
from cogas.lantern.vault import SEATS
from timing import show

STOCK = ("warden", "moth")
STYLES = [
    f"styled@hide={hide},seek={seek}"
    for hide in ("edges", "corners", "nooks", "pen", "locked")
    for seek in ("thirds", "heartbeat")
]


def score(ours: str, rival: str, team: int, seed: int, noise: int, fallback_chance: float) -> float:
    match, draw = Match(seed), random.Random(seed)
    names = [ours if slot % 2 == team else rival for slot in range(SEATS)]
    policies = [None if name in STOCK else cogas.policy("lantern", name) for name in names]
    SEED.set(seed)
    while not match.done:
        views, orders = match.observations(), list(names)
        for slot in match.asked:
            if policy := policies[slot]:
                orders[slot] = order = policy.act(views[slot])
                if slot % 2 == team:
                    orders[slot] = "warden" if draw.random() < fallback_chance else shaken(order, noise, draw)
        match.step(orders)
    return match.scores[team]


def shaken(order: Order, noise: int, draw: random.Random) -> Order:
    return structs.replace(order, target=order.target and [at + draw.randint(-noise, noise) for at in order.target])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    seeds = range(1, parser.parse_args().seeds + 1)

    def mean(ours: str, rival: str, noise: int, fallback_chance: float = 0) -> str:
        games = [(team, seed) for team in range(2) for seed in seeds]
        run = contextvars.copy_context().run
        return f"{fmean(run(score, ours, rival, *game, noise, fallback_chance) for game in games):.3f}"

    rows = [(f"`{rival}`", mean("plan", rival, 5), mean("warden", rival, 0)) for rival in (*STOCK, *STYLES)]
    show("With 5 px of noise", ("Rivals", "The plan", "Warden in its place"), rows)
    conditions = (0, 0), (5, 0.1), (10, 0.2)
    rows = [(noise, f"{chance:.0%}", mean("plan", "warden", noise, chance)) for noise, chance in conditions]
    show("Against Warden", ("Noise, px", "Turns that fall back", "Score"), rows)


if __name__ == "__main__":
    main()
