"""Searches for fixed orders that beat a policy's last games, then plays them against it on fresh seeds.

It tries hidings under crates against the policy, crosses those that lasted longest, and keeps the best. Each seeker
digs where one of the policy's hiders was most often, and then sweeps its third. With `--sweep` it only sweeps.
"""

import argparse
import json
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

import numpy as np

import cogas
from cogas._core.lantern import World, walks
from cogas.lab.episode import Episode
from cogas.lab.setup import prepare
from cogas.lantern import Match, Order
from cogas.lantern.actions import HIGHEST_TARGET, LOWEST_TARGET
from cogas.lantern.geometry import CELL, Integers
from cogas.lantern.policies.sparring.book import Book
from cogas.lantern.policies.sparring.seekers import THIRDS
from cogas.lantern.vault import ALIASES, CENTRE, SIDES, TURN_TICKS

Rows = list[list[int]]
Orders = dict[str, Rows]

HALF_TURNS, HUNT_TURNS, HIDING_TURNS, DIGGING_TURNS = 21, 15, 8, 7
GENERATIONS, CHILDREN, PARENTS, LOOKS = 80, 100, 10, 12
TICKS_PER_PIXEL = 10  # What a miss costs.
SAME_PLACE, MOST_WORLDS = 16, 5  # Hiders this near each other can be dug out by one plan. It is tried on so many.


def played(policy: str, rival: object, side: int, seed: int, turns: int) -> Match:
    """A game with the policy on this side, as far as this turn."""
    with Episode(prepare("lantern", [rival, policy] if side else [policy, rival], seed=seed)) as episode:
        engine, seating = episode.engine, episode.seating
        while engine.steps < turns:
            engine.step(seating.decide(engine.awaited()))
            seating.observe(engine.notices())
    return engine.match


def hidden(policy: str, side: int, seed: int) -> Match:
    """A game as far as the policy's hiders have settled, with the seekers still in their pen."""
    return played(policy, "idle", side, seed, side * HALF_TURNS + HIDING_TURNS)


def hiding_of(match: Match, side: int) -> Orders:
    given = [each for turn in match.history[side * HALF_TURNS :] for each in turn]
    return {
        f"hider {ALIASES[slot]}": [list(map(int, each.order.row(CENTRE))) for each in given if each.slot == slot]
        for slot in SIDES[side]
    }


def best_hiding(policy: str, side: int, hidings: list[Orders], crossings: int, draw: np.random.Generator) -> Orders:
    """A crossing gives the best hiding's shortest-lived hider the orders of one that lasted long in another."""

    def trial(hiding: Orders) -> tuple[list[int], Orders]:
        rival = partial(Book, hiding | {f"seeker {alias}": [] for alias in ALIASES})
        world = played(policy, rival, 1 - side, int(draw.integers(1000)), (side + 1) * HALF_TURNS).world
        return [world.tally(slot).hidden_ticks for slot in SIDES[side]], hiding

    trials = [trial(hiding) for hiding in hidings]
    for _ in range(crossings):
        ticks, best = max(trials, key=lambda each: sum(each[0]))
        weakest = int(np.argmin(ticks))
        key = list(best)[weakest]
        crossed = (best | {key: other[key]} for _, other in sorted(trials, key=lambda each: -each[0][weakest]))
        if untried := [each for each in crossed if all(each != tried for _, tried in trials)]:
            trials.append(trial(untried[0]))
    ticks, best = max(trials, key=lambda each: sum(each[0]))
    print(f"The best of {len(trials)} hidings on side {side} lasted {ticks} ticks.")
    return best


def usual(worlds: list[World], index: int) -> list[World]:
    """Copies of some worlds in which this hider is at its most frequent place."""
    places = np.array([world.pixel(world.hiders[index]) for world in worlds])
    apart = np.abs(places[:, None] - places).max(axis=2)
    nearest = apart[(SAME_PLACE - apart).clip(0).sum(axis=1).argmax()]
    return [worlds[each].clone() for each in nearest.argsort()[:MOST_WORLDS] if nearest[each] <= SAME_PLACE]


def costs(worlds: list[World], slot: int, plans: Integers) -> Integers:
    """Roughly the ticks until this seeker is next to the hider of its own index, summed over the worlds."""
    total = np.zeros(len(plans), np.int64)
    for world in worlds:
        hider = np.array(world.pixel(world.hiders[slot // 2]))
        track = walks(world, slot, plans, LOOKS)[0][:, :, :2]
        near = np.abs(track // CELL - hider // CELL).max(axis=2) <= 1
        miss = DIGGING_TURNS * TURN_TICKS + TICKS_PER_PIXEL * np.abs(track - hider).max(axis=2).min(axis=1).clip(0, 300)
        total += np.where(near.any(axis=1), near.argmax(axis=1) * TURN_TICKS // LOOKS, miss)
    return total


def evolved(worlds: list[World], slot: int, plans: Integers, draw: np.random.Generator) -> Integers:
    for _ in range(GENERATIONS):
        children = draw.choice(plans, CHILDREN)
        shifts = draw.normal(size=(*children.shape[:2], 2)) * draw.choice((4, 20, 100, 400), (CHILDREN, 1, 1))
        moved = children[:, :, 1:3] + shifts * (draw.random((*children.shape[:2], 1)) < 0.3)
        children[:, :, 1:3] = moved.clip(LOWEST_TARGET, HIGHEST_TARGET)
        plans = np.concatenate([plans, children])
        plans = plans[np.unique(costs(worlds, slot, plans), return_index=True)[1][:PARENTS]]
    return plans


def digging(worlds: list[World], draw: np.random.Generator) -> dict[int, Rows]:
    """The seekers jostle each other as they leave the pen, so the rest is searched again after that turn."""
    chosen = {slot: usual(worlds, slot // 2) for slot in worlds[0].seekers}
    plans = {}
    for slot, each in chosen.items():
        straight = Order("beeline", aim="sweep").row(each[0].pixel(each[0].hiders[slot // 2]))
        plans[slot] = evolved(each, slot, np.tile(straight, (1, DIGGING_TURNS, 1)), draw)
    first = {slot: each[0, 0].tolist() for slot, each in plans.items()}
    for each in chosen.values():
        for world in each:
            world.play(list(first.items()))
    return {slot: [first[slot], *evolved(chosen[slot], slot, plans[slot][:, 1:], draw)[0].tolist()] for slot in plans}


def seeking(digs: dict[int, Rows]) -> Orders:
    """Each seeker's digging, and then rounds of its third until the hunt ends."""
    orders = {}
    for slot, rows in digs.items():
        rounds = (list(map(int, Order("sweep", aim="sweep").row(place))) for place in cycle(THIRDS[slot // 2]))
        orders[f"seeker {ALIASES[slot]}"] = [*rows, *islice(rounds, HUNT_TURNS - len(rows))]
    return orders


def search(policy: str, games: int, crossings: int, *, sweep: bool) -> Orders:
    book, draw = {}, np.random.default_rng(1)
    last = [[hidden(policy, side, seed) for seed in range(1, games + 1)] for side in range(len(SIDES))]
    for side, slots in enumerate(SIDES):
        hiders = islice(cycle(("champion", "champion", "styled@hide=crates")), games)
        hidings = [hiding_of(hidden(name, side, 101 + seed), side) for seed, name in enumerate(hiders)]
        book |= best_hiding(policy, side, hidings, crossings, draw)
        worlds = [match.world for match in last[1 - side]]
        book |= seeking({slot: [] for slot in slots} if sweep else digging(worlds, draw))
    return book


def write(book: Orders, path: Path) -> None:
    lines = (f"{json.dumps(key)}: {json.dumps(rows)}" for key, rows in book.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", nargs="?", default="champion")
    parser.add_argument("--games", type=int, default=6, help="to learn from, as each team")
    parser.add_argument("--crossings", type=int, default=6, help="of hidings to try, as each team")
    parser.add_argument("--seeds", type=int, default=3, help="to play the orders on")
    parser.add_argument("--sweep", action="store_true", help="the seekers do not dig")
    parser.add_argument("--out", type=Path, help="a file for the orders")
    arguments = parser.parse_args()
    book = search(arguments.policy, arguments.games, arguments.crossings, sweep=arguments.sweep)
    if arguments.out:
        write(book, arguments.out)
    lineups = [arguments.policy, partial(Book, book)], [partial(Book, book), arguments.policy]
    sides = [
        fmean(cogas.run("lantern", lineup, seed=1001 + seed).side_scores[side] for seed in range(arguments.seeds))
        for side, lineup in enumerate(lineups)
    ]
    print(f"{arguments.policy} scores {sides[0]:.3f} as Moth and {sides[1]:.3f} as Owl: {fmean(sides):.3f}")


if __name__ == "__main__":
    main()
