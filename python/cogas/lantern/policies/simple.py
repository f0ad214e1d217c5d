"""The stock players by name, and two rivals that do not think."""

import random

from cogas.game import seat_seed
from cogas.lantern.actions import (
    AIMS,
    CRATE_IDS,
    HIDER_INTENTS,
    HIGHEST_TARGET,
    LOWEST_TARGET,
    SEEKER_INTENTS,
    Order,
    StockName,
)
from cogas.lantern.observation import HiderView, View
from cogas.lantern.registration import Prompt, StockPlayer


class StockWarden(StockPlayer):
    """The game's own Warden."""

    @property
    def on_v1(self) -> StockName:
        return "warden"


class StockMoth(StockPlayer):
    """The game's own Moth: it crawls to the far corner and seeks at random."""

    @property
    def on_v1(self) -> StockName:
        return "moth"


class Idle:
    """Stands still."""

    @property
    def on_v1(self) -> Prompt:
        return Prompt('In every turn, reply {"intent": "wait"}.')

    def act(self, view: View) -> Order:
        return Order("wait")


class Random:
    """Draws intent, target, crate and aim uniformly from its role's legal values, by its seat's seed and its own."""

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def act(self, view: View) -> Order:
        draw = random.Random(f"{seat_seed()} {self._seed} {view.you.alias} {view.turn}")
        x, y = map(draw.randint, LOWEST_TARGET, HIGHEST_TARGET)
        intents = HIDER_INTENTS if isinstance(view, HiderView) else SEEKER_INTENTS
        return Order(draw.choice(intents), (x, y), draw.choice(CRATE_IDS), draw.choice(AIMS))
