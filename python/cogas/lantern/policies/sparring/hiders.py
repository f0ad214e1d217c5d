"""Styles of hiding. Each has places for the western, the middle and the eastern hider."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Protocol

import numpy as np

from cogas._core.lantern import walks
from cogas.lantern.actions import HIGHEST_TARGET, LOWEST_TARGET, Order
from cogas.lantern.geometry import Scene
from cogas.lantern.model import WAIT, Model, last_order
from cogas.lantern.observation import HiderView
from cogas.lantern.vault import LOCKS_PER_HIDER, OWN_CRATES, Point, dist

Places = Sequence[Sequence[Point]]

EDGES: Places = (
    ((28, 200), (28, 330), (28, 460), (200, 28), (250, 630)),
    ((420, 28), (560, 28), (700, 28), (860, 28)),
    ((1206, 240), (1206, 340), (1206, 470), (1010, 28), (1020, 630)),
)
CORNERS: Places = (((28, 28), (28, 630), (80, 575)), ((28, 28), (1206, 28)), ((1206, 28), (1206, 630), (1170, 140)))
NOOKS: Places = (((240, 329), (225, 390), (280, 390)), ((470, 480), (785, 175), (750, 170)), ((995, 329), (960, 270)))
BESIDE_PEN: Places = (
    ((535, 625), (500, 600), (450, 560)),
    ((545, 570), (692, 570)),
    ((700, 625), (740, 600), (820, 560)),
)
# A crate to lock, and the place behind it.
BEHIND_CRATES = (
    (("C0", (105, 329)), ("C2", (250, 335)), ("C6", (255, 180))),
    (("C8", (617, 225)), ("C5", (785, 238)), ("C4", (450, 338))),
    (("C1", (1130, 330)), ("C3", (975, 322)), ("C7", (980, 479))),
)
ARRIVED = 14
ON_THE_WAY = 40  # A corner of the route that is nearer than this is not worth a turn.
TRIED_PLANS = 600
UNDER = 4  # Pixels from a crate's centre.


class Hider(Protocol):
    def order(self, view: HiderView, draw: Random) -> Order: ...


class AtPlace:
    """Walks to one of the places, and keeps still."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._place: Point | None = None

    def order(self, view: HiderView, draw: Random) -> Order:
        self._place = self._place or draw.choice(self._places[view.you.slot // 2])
        return _walk(view, self._place)


class BehindLocked:
    """Walks behind a crate, as seen from the pen, and locks it."""

    def __init__(self) -> None:
        self._choice: tuple[str, Point] | None = None

    def order(self, view: HiderView, draw: Random) -> Order:
        crate, place = self._choice = self._choice or draw.choice(BEHIND_CRATES[view.you.slot // 2])
        due = dist(view.you.pos, place) <= ARRIVED or view.turns_left == 1
        if due and view.act == "build" and view.you.locks_left == LOCKS_PER_HIDER:
            return Order("lock", crate=crate)
        return _walk(view, place)


class UnderCrate:
    """Tries random pairs of orders each turn, until one leaves it under a loose crate, wherever that is."""

    def __init__(self) -> None:
        self._model: Model | None = None
        self._next = WAIT

    def order(self, view: HiderView, draw: Random) -> Order:
        slot, generator = view.you.slot, np.random.default_rng(draw.getrandbits(64))
        model = self._model = self._model or Model.of_half(view)
        while model.world.tick < view.tick:
            model.step({slot: last_order(view)})
        model.correct(view)
        own = list(OWN_CRATES[slot // 2])
        centres = np.array([view.crates[index].pos for index in own])
        if np.abs(centres - view.you.pos).max(axis=1).min() <= UNDER:
            return Order.of_row(WAIT)

        plans = np.tile(Order("hide").row(view.you.pos), (TRIED_PLANS, 3, 1))
        offsets = generator.normal(size=(TRIED_PLANS, 2, 2)) * generator.choice((15, 60, 200), (TRIED_PLANS, 2, 1))
        targets = generator.choice(centres, (TRIED_PLANS, 1)) + offsets
        plans[:, :2, 1:3], plans[:, 2], plans[0] = (
            targets.clip(LOWEST_TARGET, HIGHEST_TARGET),
            WAIT,
            [self._next, WAIT, WAIT],
        )
        plans[: TRIED_PLANS // 2, 1] = WAIT
        poses, crates = walks(model.world, slot, plans, 1)
        depths = np.abs(crates[:, own, :2] - poses[:, -1:, :2]).max(axis=2).min(axis=1)
        best = plans[depths.clip(UNDER).argmin()]
        self._next = tuple(best[1].tolist())
        return Order.of_row(best[0])


def _walk(view: HiderView, place: Point) -> Order:
    if dist(view.you.pos, place) <= ARRIVED:
        return Order.of_row(WAIT)
    route = Scene.of(view).route(view.you.pos, place)
    corners = [] if route is None else [(x, y) for x, y in route.tolist() if dist(view.you.pos, (x, y)) > ON_THE_WAY]
    return Order("hide", corners[0] if corners else place)


HIDERS: dict[str, Callable[[], Hider]] = {
    "edges": partial(AtPlace, EDGES),
    "corners": partial(AtPlace, CORNERS),
    "nooks": partial(AtPlace, NOOKS),
    "pen": partial(AtPlace, BESIDE_PEN),
    "locked": BehindLocked,
    "crates": UnderCrate,
}
