"""A short player to start from: `cogas fork lantern mine -p starter`."""

from typing import Annotated

from cogas.game import Tunable, note, setting
from cogas.lantern import HiderView, Order, Scene, SeekerView, View
from cogas.lantern.vault import Point, dist

# For the western, the middle and the eastern seat.
HIDING_PLACES = ((225, 392), (745, 165), (1135, 110))
PATROLS = (
    ((340, 560), (70, 600), (70, 330), (60, 70), (350, 60), (150, 360)),
    ((450, 400), (370, 260), (620, 70), (900, 70), (790, 260), (870, 400)),
    ((880, 520), (1160, 590), (1110, 310), (1170, 50), (900, 90), (1060, 300)),
)


class Starter(Tunable):
    """Walks to a sheltered place and keeps still. As a seeker it patrols a third of the floor."""

    arrived: Annotated[int, setting("Pixels from its hiding place at which it stops.", 8, 60)] = 14
    passed: Annotated[int, setting("Pixels from a waypoint at which it goes on to the next.", 10, 200)] = 70
    patience: Annotated[int, setting("The most turns that it spends on one waypoint.", 1, 6)] = 2

    @property
    def on_v1(self) -> str:
        """On v1 a program cannot play, and this stock player stands in."""
        return "warden"

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self._waypoint = 0
        self._turns = 0

    def act(self, view: View) -> Order:
        return self._hide(view) if isinstance(view, HiderView) else self._seek(view)

    def _hide(self, view: HiderView) -> Order:
        place = HIDING_PLACES[view.you.slot // 2]
        note("hide", goal=place)
        if dist(view.you.pos, place) <= self.arrived:
            return Order("wait")
        return Order("hide", self._next_corner(view, place))

    def _next_corner(self, view: HiderView, place: Point) -> Point:
        """The game's controller finds no paths, so each turn aims at one corner of a route."""
        route = Scene.of(view).route(view.you.pos, place)
        corners = [] if route is None else [(x, y) for x, y in route.tolist()]
        return next((corner for corner in corners if dist(view.you.pos, corner) > 2 * self.arrived), place)

    def _seek(self, view: SeekerView) -> Order:
        if view.lit.hiders:
            note("chase", goal=view.lit.hiders[0].pos)
            return Order("chase", view.lit.hiders[0].pos)
        patrol = PATROLS[view.you.slot // 2]
        if self._turns >= self.patience or dist(view.you.pos, patrol[self._waypoint]) <= self.passed:
            self._waypoint, self._turns = (self._waypoint + 1) % len(patrol), 0
        self._turns += 1
        note("patrol", goal=patrol[self._waypoint])
        return Order("sweep", patrol[self._waypoint], aim="sweep")
