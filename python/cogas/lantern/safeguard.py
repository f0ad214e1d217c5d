"""Turns whatever a policy chose into an order that every server takes. The client and the local engine both use it."""

from msgspec import structs

from cogas._core.lantern import World
from cogas.game import Missed
from cogas.lantern.actions import CRATE_IDS, HIDER_INTENTS, SEEKER_INTENTS, Order, StockName
from cogas.lantern.observation import LOCKED, HiderView, SeekerView, View
from cogas.lantern.stock import ViewWarden, moth_from_view
from cogas.lantern.vault import CRATE_STARTS, dist2

_STARTS = dict(zip(CRATE_IDS, CRATE_STARTS, strict=True))


class Safeguard:
    """For one seat and match. It makes a lenient server's repairs from the seat's view alone.

    Only `pry` can still be rejected, because a seeker cannot see which crates are locked.
    """

    def __init__(self) -> None:
        self._warden = ViewWarden()
        self._refused: set[tuple[int, str | None]] = set()  # Each half with the crates that could not be pried in it.

    def first_attempt(self, view: View, action: Order | StockName | Missed) -> Order:
        if not isinstance(action, Order):
            action = moth_from_view(view) if action == "moth" else self._warden.order(view)
        return _hiding(view, action) if isinstance(view, HiderView) else self._seeking(view, action)

    def second_attempt(self, view: View, first: Order) -> Order:
        """What follows `first` if the server asks again. It cannot be rejected."""
        if first.intent != "pry":
            return first
        self._refused.add((view.half, first.crate))
        return structs.replace(first, intent="sweep", crate=None)

    def _seeking(self, view: SeekerView, order: Order) -> Order:
        intent = order.intent if order.intent in SEEKER_INTENTS else "sweep"
        crate = (order.crate or self._locked_crate(view)) if intent == "pry" else None
        return Order(intent, order.target, crate, order.aim, False, order.note, order.say)

    def _locked_crate(self, view: SeekerView) -> str:
        """A guess: one that the view shows to be locked, or else the nearest, as the map has them, not yet refused."""
        if shown := view.you.prying or next((crate.id for crate in view.lit.crates if crate.state == "locked"), None):
            return shown
        if all((view.half, crate) in self._refused for crate in CRATE_IDS):
            self._refused.clear()  # A hider may lock one at any time.
        return min(
            CRATE_IDS, key=lambda crate: ((view.half, crate) in self._refused, dist2(view.you.pos, _STARTS[crate]))
        )


def is_wrong_guess(order: Order, world: World) -> bool:
    """Whether it is a `pry` of a crate that is not locked, which the strict server rejects."""
    return order.intent == "pry" and world.crates[CRATE_IDS.index(order.crate)][2] != LOCKED


def _hiding(view: HiderView, order: Order) -> Order:
    intent, crate = order.intent if order.intent in HIDER_INTENTS else "hide", None
    if intent in ("push", "lock"):
        if loose := [each for each in view.crates if each.state == "loose"]:
            crate = min(loose, key=lambda each: (each.id != order.crate, dist2(view.you.pos, each.pos))).id
        else:
            intent = "hide"
    return Order(intent, order.target, crate, order.aim, order.crawl, order.note, order.say)
