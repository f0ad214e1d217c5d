"""Rivals in the styles that the published prompts describe: one way of hiding, and one of seeking."""

import random
from typing import Annotated

from cogas.game import InputError, Tunable, seat_seed, setting
from cogas.lantern.actions import Order
from cogas.lantern.observation import HiderView, View
from cogas.lantern.policies.steady import Steady

from .hiders import HIDERS
from .seekers import SEEKERS


class Styled(Tunable, Steady):
    """A sparring rival that hides in one style and seeks in another, at places drawn from its seat's seed."""

    hide: Annotated[str, setting(f"One of {', '.join(HIDERS)}.")] = "edges"
    seek: Annotated[str, setting(f"One of {', '.join(SEEKERS)}.")] = "thirds"

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        for style, known in ((self.hide, HIDERS), (self.seek, SEEKERS)):
            if style not in known:
                raise InputError(f"there is no style {style!r}; choose from {', '.join(known)}")
        self._hider, self._seeker = HIDERS[self.hide](), SEEKERS[self.seek]()

    def decide(self, view: View) -> Order:
        draw = random.Random(f"{seat_seed()} {view.you.slot} {view.turn}")
        return self._hider.order(view, draw) if isinstance(view, HiderView) else self._seeker.order(view, draw)
