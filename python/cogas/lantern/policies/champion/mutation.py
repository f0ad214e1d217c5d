"""Random changes to a hider's plans. A plan is an array [turns, 6] of orders as rows."""

import numpy as np

from cogas.lantern.actions import HIGHEST_TARGET, INTENTS, LOWEST_TARGET
from cogas.lantern.geometry import Integers
from cogas.lantern.observation import HiderView

INTENT, TARGET, CRATE, CRAWL = 0, slice(1, 3), 3, 5  # The columns of a row.

INTENT_ODDS = {"hide": 0.7, "push": 0.2, "wait": 0.1}
MEDDLING_ODDS = {"hide": 0.45, "push": 0.25, "lock": 0.25, "wait": 0.05}
CRAWL_CHANCE = 0.15
CHANGES_PER_PLAN = 1.5
NUDGE_CHANCE = 0.4  # That a change only shifts the order's target, and by about so many pixels:
NUDGES = (3, 10, 40, 120)
OWN_PLACE_WEIGHT = 3  # New targets lie round the crates and round the hider, which counts as so many crates.
SCATTER = (20, 100, 400)  # How far a new target lies from the hider or from a crate.


class Mutator:
    def __init__(self, generator: np.random.Generator) -> None:
        self._draw = generator

    def brood(self, view: HiderView, parents: Integers, count: int, *, meddle: bool = False) -> Integers:
        """Changed copies of the parents, more often of the first. Those that `meddle` also lock crates."""
        draw = self._draw
        plans: Integers = parents[draw.integers(len(parents), size=(2, count)).min(axis=0)]
        shape = plans.shape[:2]
        changed = draw.random(shape) < (CHANGES_PER_PLAN - 1) / shape[1]
        changed[np.arange(count), draw.integers(shape[1], size=count)] = True
        nudged = changed & (draw.random(shape) < NUDGE_CHANCE) & (plans[:, :, INTENT] != INTENTS.index("wait"))
        plans[nudged, TARGET] += self._offsets(NUDGES, int(nudged.sum()))
        replaced = changed & ~nudged
        plans[replaced] = self._orders(view, int(replaced.sum()), MEDDLING_ODDS if meddle else INTENT_ODDS)
        plans[:, :, TARGET] = plans[:, :, TARGET].clip(LOWEST_TARGET, HIGHEST_TARGET)
        return plans

    def _orders(self, view: HiderView, count: int, odds: dict[str, float]) -> Integers:
        draw = self._draw
        landmarks = np.array([crate.pos for crate in view.crates] + [view.you.pos] * OWN_PLACE_WEIGHT)
        orders = np.zeros((count, 6), np.int64)
        orders[:, INTENT] = draw.choice([INTENTS.index(name) for name in odds], count, p=list(odds.values()))
        orders[:, TARGET] = draw.choice(landmarks, count) + self._offsets(SCATTER, count)
        orders[:, CRATE] = np.where(draw.random(count) < 0.5, -1, draw.integers(len(view.crates), size=count))
        orders[:, CRAWL] = draw.random(count) < CRAWL_CHANCE
        return orders

    def _offsets(self, sizes: tuple[int, ...], count: int) -> Integers:
        reach = 2 * self._draw.choice(sizes, (count, 1))
        return self._draw.integers(-reach, reach + 1, (count, 2))
