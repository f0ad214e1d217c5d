"""The published Warden as an ordinary policy, which has only its view."""

import functools

from msgspec import structs

from cogas.lantern.actions import CRATE_IDS, Order, StockName
from cogas.lantern.match import Match
from cogas.lantern.observation import LOCKED, SeekerView, View, settings_in
from cogas.lantern.policies.steady import Steady
from cogas.lantern.settings import Settings
from cogas.lantern.stock import ViewWarden, WardenSettings
from cogas.lantern.vault import SEATS, TURN_TICKS, Point, dist2


class Baseline(Steady):
    """The published Warden: screens a nook with one locked crate, flees a near beam, and sweeps a fixed lane."""

    def __init__(self, gate: int = 60, locks: int = 1, hot_turns: int = 3) -> None:
        self._warden = ViewWarden(WardenSettings(gate, locks, hot_turns))
        self._guesses: dict[str, Point] | None = None  # The crates that may be locked, and where they would stand.
        self._guess: str | None = None

    @property
    def on_v1(self) -> StockName:
        return "warden"

    def decide(self, view: View) -> Order:
        order = self._warden.order(view)
        return structs.replace(order, crate=self._crate_to_pry(view, order)) if isinstance(view, SeekerView) else order

    def _crate_to_pry(self, view: SeekerView, order: Order) -> str | None:
        """A seeker cannot see crates, so it first tries those that Wardens would have locked."""
        if self._guesses is None:
            self._guesses = dict(_locked_by_wardens(settings_in(view), view.half))
        guesses = self._guesses
        if self._guess and view.your_last_order and view.your_last_order.crate != self._guess:
            del guesses[self._guess]
        nearest = min(guesses, key=lambda crate: dist2(view.you.pos, guesses[crate]), default=None)
        self._guess = nearest if order.intent == "pry" else None
        return self._guess


@functools.cache
def _locked_by_wardens(settings: Settings, half: int) -> tuple[tuple[str, Point], ...]:
    """The crates that three Wardens lock in this half's build act."""
    match = Match(prep_ticks=settings.prep_ticks, hunt_ticks=settings.hunt_ticks)
    for _ in range(((half - 1) * settings.half_ticks + settings.prep_ticks) // TURN_TICKS):
        match.step(["warden"] * SEATS)
    crates = zip(CRATE_IDS, match.world.crates, strict=True)
    return tuple((name, (x, y)) for name, (x, y, state) in crates if state == LOCKED)
