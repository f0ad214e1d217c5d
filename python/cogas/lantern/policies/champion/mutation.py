"""Random changes to a hider's plans. A plan is an array [turns, 6] of orders as rows."""

import numpy as np

from cogas.lantern.actions import CRATE, CRAWL, HIGHEST_TARGET, INTENT, INTENTS, LOWEST_TARGET, TARGET
from cogas.lantern.geometry import Integers
from cogas.lantern.observation import HiderView

from .settings import Settings

_INTENTS = np.array([INTENTS.index(name) for name in ("push", "wait", "lock", "hide")])


class Mutator:
    def __init__(self, settings: Settings, generator: np.random.Generator) -> None:
        self._settings, self._draw = settings, generator

    def children(self, view: HiderView, parents: Integers, *, locking: bool = False) -> Integers:
        """Changed copies of the parents, more often of the first."""
        settings, draw, count = self._settings, self._draw, self._settings.children
        plans: Integers = parents[draw.integers(len(parents), size=(2, count)).min(axis=0)]
        shape = plans.shape[:2]
        changed = draw.random(shape) < (settings.changes - 1) / shape[1]
        changed[np.arange(count), draw.integers(shape[1], size=count)] = True
        nudged = changed & (draw.random(shape) < settings.nudge_chance) & (plans[:, :, INTENT] != INTENTS.index("wait"))
        plans[nudged, TARGET] += self._offsets(settings.least_nudge, settings.most_nudge, int(nudged.sum()))
        replaced = changed & ~nudged
        plans[replaced] = self._orders(view, int(replaced.sum()), locking)
        plans[:, :, TARGET] = plans[:, :, TARGET].clip(LOWEST_TARGET, HIGHEST_TARGET)
        return plans

    def _orders(self, view: HiderView, count: int, locking: bool) -> Integers:
        settings, draw = self._settings, self._draw
        landmarks = np.array([crate.pos for crate in view.crates] + [view.you.pos] * settings.own_place_weight)
        chances = np.cumsum([settings.push_chance, settings.wait_chance, settings.lock_chance * locking])
        named = draw.random(count) < settings.far_crate_chance
        orders = np.zeros((count, 6), np.int64)
        orders[:, INTENT] = _INTENTS[chances.searchsorted(draw.random(count))]
        orders[:, TARGET] = landmarks[draw.integers(len(landmarks), size=count)]
        orders[:, TARGET] += self._offsets(settings.least_scatter, settings.most_scatter, count)
        orders[:, CRATE] = np.where(named, draw.integers(len(view.crates), size=count), -1)
        orders[:, CRAWL] = draw.random(count) < settings.crawl_chance
        return orders

    def _offsets(self, least: float, most: float, count: int) -> Integers:
        """Each within a reach that is as likely to be in any octave between these two."""
        reaches = least * (most / least) ** self._draw.random((count, 1))
        return np.rint(reaches * self._draw.uniform(-1, 1, (count, 2))).astype(np.int64)
