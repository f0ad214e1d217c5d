"""The published Warden as an ordinary policy, which has only its view."""

from msgspec import structs

from cogas.lantern.actions import Order, StockName
from cogas.lantern.observation import HEARTBEATS, HiderView, SeekerView, View
from cogas.lantern.policies.steady import Steady
from cogas.lantern.stock import Warden, WardenSettings
from cogas.lantern.vault import LOCKS_PER_HIDER


class Baseline(Steady):
    """The published Warden: screens a nook with one locked crate, flees a near beam, and sweeps a fixed lane."""

    def __init__(self, gate: int = 60, locks: int = 1, hot_turns: int = 3) -> None:
        self._settings = WardenSettings(gate, locks, hot_turns)
        self._half = 0
        self._warden = Warden(0)
        self._if_none_locked: Warden | None = None  # Its state if the last order, a `pry`, has become a `sweep`.
        self._none_locked = False

    @property
    def on_v1(self) -> StockName:
        return "warden"

    def decide(self, view: View) -> Order:
        if view.half != self._half:
            self._half, self._warden = view.half, Warden(view.you.slot // 2, self._settings)
        return self._hide(view) if isinstance(view, HiderView) else self._seek(view)

    def _hide(self, view: HiderView) -> Order:
        if view.act == "hunt":
            return self._warden.hide(view.you.pos, bool(view.beams))
        crates = [crate.row for crate in view.crates]
        return self._warden.build(view.you.pos, crates, LOCKS_PER_HIDER - view.you.locks_left, view.turns_left == 1)

    def _seek(self, view: SeekerView) -> Order:
        if self._if_none_locked and view.your_last_order:
            self._none_locked = view.your_last_order.intent == "sweep"
            self._warden = self._if_none_locked if self._none_locked else self._warden
        self._if_none_locked = None

        pixel, lit = view.you.pos, [hider.pos for hider in view.lit.hiders]
        if order := self._warden.chase(pixel, lit, HEARTBEATS.index(view.you.heartbeat)):
            return order
        if not self._warden.wants_to_pry:
            return self._warden.patrol(pixel)
        # A seeker cannot see crates. The game fills in the nearest locked one or, with none, sweeps to the target.
        self._if_none_locked = self._warden.clone()
        sweep = self._if_none_locked.patrol(pixel)
        return structs.replace(sweep, intent="pry", aim="sweep" if self._none_locked else "target")
