"""Styles of seeking. All of them chase a hider that is lit."""

import math
from collections.abc import Callable
from random import Random
from typing import Protocol

from cogas.lantern.actions import Order, clamped
from cogas.lantern.observation import HEARTBEATS, SeekerView
from cogas.lantern.vault import Point, dist

# A round of each third of the floor.
THIRDS = (
    ((340, 560), (70, 600), (70, 330), (60, 70), (350, 40), (350, 330), (150, 400)),
    ((560, 390), (370, 340), (450, 230), (620, 70), (900, 70), (790, 270), (870, 400)),
    ((880, 520), (1160, 590), (1160, 330), (1170, 50), (900, 90), (1060, 190), (1120, 290)),
)
AT_WAYPOINT = 60
STRIDES = (400, 400, 330, 200, 110)  # By heartbeat, from cold to burning.
FIRST_HEADINGS = (2.5, 1.57, 0.65)  # Radians.
STUCK = 40
TURNS_BEFORE_PRYING = 3


class Seeker(Protocol):
    def order(self, view: SeekerView, draw: Random) -> Order: ...


class ByThirds:
    """Goes round its third, and spends at most two turns on a waypoint."""

    def __init__(self) -> None:
        self._waypoint = self._turns = 0

    def order(self, view: SeekerView, draw: Random) -> Order:
        lane = THIRDS[view.you.slot // 2]
        if self._turns == 2 or dist(view.you.pos, lane[self._waypoint]) < AT_WAYPOINT:
            self._waypoint, self._turns = (self._waypoint + 1) % len(lane), 0
        self._turns += 1
        x, y = lane[self._waypoint]
        return _chase(view) or Order("sweep", (x + draw.randint(-20, 20), y + draw.randint(-20, 20)), aim="sweep")


class ByHeartbeat:
    """Keeps its heading while the heartbeat grows, turns back when it fades, and pries when it has long burnt."""

    def __init__(self) -> None:
        self._last: tuple[Point, int] | None = None
        self._heading = 0.0
        self._burning = 0

    def order(self, view: SeekerView, draw: Random) -> Order:
        (x, y), band = view.you.pos, HEARTBEATS.index(view.you.heartbeat)
        if self._last is None:
            self._heading = FIRST_HEADINGS[view.you.slot // 2]
        elif band < self._last[1] or dist(view.you.pos, self._last[0]) < STUCK:
            self._heading += math.pi + draw.uniform(-1, 1)
        elif band == self._last[1]:
            self._heading += draw.uniform(-1.2, 1.2)
        self._last = view.you.pos, band
        self._burning = self._burning + 1 if view.you.heartbeat == "burning" else 0
        stride = STRIDES[band]
        target = clamped(round(x + stride * math.cos(self._heading)), round(y - stride * math.sin(self._heading)))
        pries = self._burning > 0 and self._burning % TURNS_BEFORE_PRYING == 0
        return _chase(view) or Order("pry" if pries else "sweep", target, aim="sweep")


def _chase(view: SeekerView) -> Order | None:
    return Order("chase", view.lit.hiders[0].pos, aim="track") if view.lit.hiders else None


SEEKERS: dict[str, Callable[[], Seeker]] = {"thirds": ByThirds, "heartbeat": ByHeartbeat}
