"""Our best Lantern player. It plans each turn anew, by trying orders in a model that it keeps in step with its view."""

from cogas.lantern.actions import Order
from cogas.lantern.observation import HiderView, SeekerView, View
from cogas.lantern.policies.plan import prompt
from cogas.lantern.policies.steady import Steady
from cogas.lantern.registration import Prompt

from .hiding import Hiding
from .seeking import Seeking
from .settings import Settings


class Champion(Settings, Steady):
    """Hides under a crate at a place that cannot be foreseen, and seeks by a map of where hiders can still be."""

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self._wardens: set[int] = set()  # The teammates that move as Warden would. Both roles keep it up to date.
        self._hiding: Hiding | None = None
        self._seeking: Seeking | None = None

    @property
    def on_v1(self) -> Prompt:
        return prompt()

    def observe(self, view: View) -> None:
        if isinstance(view, SeekerView) and view.act == "build":
            self._seeker(view).listen(view)

    def decide(self, view: View) -> Order:
        return self._hider(view).decide(view) if isinstance(view, HiderView) else self._seeker(view).decide(view)

    def _hider(self, view: HiderView) -> Hiding:
        self._hiding = self._hiding or Hiding(self, view, self._wardens)
        return self._hiding

    def _seeker(self, view: SeekerView) -> Seeking:
        self._seeking = self._seeking or Seeking(self, view, self._wardens)
        return self._seeking
