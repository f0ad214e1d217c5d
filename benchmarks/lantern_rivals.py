"""Searches for fixed orders that beat a policy's last games, then plays them against it on fresh seeds.

It hides as in the game that went best for it, and sends each seeker to where one of the policy's hiders was.
"""

import argparse
import json
from functools import partial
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
from cogas.lantern.vault import ALIASES, CENTRE, SIDES, TURN_TICKS

BUILD_TURNS, HALF_TURNS, SEEKING_TURNS = 6, 21, 7
GENERATIONS, CHILDREN, PARENTS, LOOKS = 120, 100, 10, 12
TICKS_PER_PIXEL = 10  # What a miss costs.


def played(policy: str, side: int, seed: int) -> Match:
    """The policy, as the other side, against rivals that hide under crates."""
    rivals = "styled@hide=crates"
    episode = Episode(prepare("lantern", [policy, rivals] if side else [rivals, policy], seed=seed))
    episode.play()
    return episode.engine.match


def opening(match: Match, half: int) -> World:
    """The world as this half's hunt begins."""
    again = Match(match.seed)
    for turn in match.history[: half * HALF_TURNS + BUILD_TURNS]:
        orders = {each.slot: each.order for each in turn}
        again.step([orders.get(slot) for slot in range(6)])
    return again.world


def costs(worlds: list[World], slot: int, plans: Integers) -> Integers:
    """Roughly the ticks until this seeker is next to the hider of its own index, summed over the worlds."""
    total = np.zeros(len(plans), np.int64)
    for world in worlds:
        hider = np.array(world.pixel(world.hiders[slot // 2]))
        track = walks(world, slot, plans, LOOKS)[0][:, :, :2]
        near = np.abs(track // CELL - hider // CELL).max(axis=2) <= 1
        miss = SEEKING_TURNS * TURN_TICKS + TICKS_PER_PIXEL * np.abs(track - hider).max(axis=2).min(axis=1).clip(0, 300)
        total += np.where(near.any(axis=1), near.argmax(axis=1) * TURN_TICKS // LOOKS, miss)
    return total


def seeking(worlds: list[World], slot: int, draw: np.random.Generator) -> list[list[int]]:
    hider = worlds[-1].pixel(worlds[-1].hiders[slot // 2])
    plans = np.tile(Order("beeline", aim="sweep").row(hider), (1, SEEKING_TURNS, 1))
    for _ in range(GENERATIONS):
        children = draw.choice(plans, CHILDREN)
        shifts = draw.normal(size=(CHILDREN, SEEKING_TURNS, 2)) * draw.choice((4, 20, 100, 400), (CHILDREN, 1, 1))
        moved = children[:, :, 1:3] + shifts * (draw.random((CHILDREN, SEEKING_TURNS, 1)) < 0.3)
        children[:, :, 1:3] = moved.clip(LOWEST_TARGET, HIGHEST_TARGET)
        plans = np.concatenate([plans, children])
        plans = plans[np.unique(costs(worlds, slot, plans), return_index=True)[1][:PARENTS]]
    return plans[0].tolist()


def search(policy: str, games: int) -> dict[str, list[list[int]]]:
    book, draw = {}, np.random.default_rng(1)
    for side, slots in enumerate(SIDES):
        matches = [played(policy, side, seed) for seed in range(1, games + 1)]
        best = max(matches, key=lambda match: match.results()["team_hidden_frac"][side])
        hiding = [each for turn in best.history[side * HALF_TURNS :][:HALF_TURNS] for each in turn]
        worlds = [opening(match, 1 - side) for match in matches[-2:]]
        for slot in slots:
            rows = [list(map(int, each.order.row(CENTRE))) for each in hiding if each.slot == slot]
            book[f"hider {ALIASES[slot]}"] = rows[: BUILD_TURNS + 2]
            book[f"seeker {ALIASES[slot]}"] = seeking(worlds, slot, draw)
    return book


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", nargs="?", default="champion")
    parser.add_argument("--games", type=int, default=6, help="to learn from, as each team")
    parser.add_argument("--seeds", type=int, default=3, help="to play the orders on")
    parser.add_argument("--out", type=Path, help="a file for the orders")
    arguments = parser.parse_args()
    book = search(arguments.policy, arguments.games)
    if arguments.out:
        lines = (f"{json.dumps(key)}: {json.dumps(rows)}" for key, rows in book.items())
        arguments.out.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    lineups = [arguments.policy, partial(Book, book)], [partial(Book, book), arguments.policy]
    sides = [
        fmean(cogas.run("lantern", lineup, seed=1001 + seed).side_scores[side] for seed in range(arguments.seeds))
        for side, lineup in enumerate(lineups)
    ]
    print(f"{arguments.policy} scores {sides[0]:.3f} as Moth and {sides[1]:.3f} as Owl: {fmean(sides):.3f}")


if __name__ == "__main__":
    main()
