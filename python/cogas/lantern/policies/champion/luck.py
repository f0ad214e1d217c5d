"""Chance that all three seekers share, so that a hiding which once held out against them need not do so again.

The game jitters each sound, a beam with the aim `track` follows its seeker's own steps, and every seeker sees its
teammates' aims. So after one of them has listened, the team's poses are a seed that no rival can foresee.
"""

import numpy as np

from cogas._core.lantern import World
from cogas.lantern.actions import AIM, AIMS, INTENT, INTENTS, Row
from cogas.lantern.observation import SeekerView
from cogas.lantern.vault import dist

from .maps import Floats, whims
from .settings import Settings

TRACK = AIMS.index("track")


class Luck:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._listened = 0  # Turns.

    def hunches(self, view: SeekerView) -> Floats:
        """A map of random factors. It depends on this view alone, so seekers that once disagreed agree again."""
        draw = np.random.default_rng([abs(number) for seeker in view.team for number in (*seeker.pos, seeker.aim)])
        return np.exp(self._settings.hunch * whims(draw, self._settings.hunch_reach))

    def with_listener(self, world: World, orders: dict[int, Row]) -> dict[int, Row]:
        """The seeker with the longest way listens: it is the likeliest to be still running as the turn ends."""
        if self._listened >= self._settings.listening_turns:
            return orders
        self._listened += 1
        slot = max(orders, key=lambda slot: dist(world.pixel(slot), (orders[slot][1], orders[slot][2])))
        intent, x, y, crate, _, crawl = orders[slot]
        return orders | {slot: (intent, x, y, crate, TRACK, crawl)}


def listens(order: Row) -> bool:
    """Whether the beam of this order follows sounds, and so cannot be worked out. In a chase it follows the hider."""
    return order[AIM] == TRACK and INTENTS[order[INTENT]] != "chase"
