"""Triangles that stay at home and bid in other ways than a pacer."""

from dataclasses import dataclass

from cogas.cogherence.observation import View
from cogas.cogherence.policies.triangles import Triangle
from cogas.cogherence.rules import INCOME


@dataclass
class Hoarder(Triangle):
    """Bids a little until the last hearts, and spreads all that it has saved over those."""

    bid: int = 2
    last_hearts: int = 40

    def target(self, view: View) -> int:
        if view.hearts_left > self.last_hearts:
            return self.bid
        return 2 * (view.energy + INCOME * (view.hearts_left - 1)) // view.hearts_left
