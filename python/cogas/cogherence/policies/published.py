"""The players that the league has published. None of them has an income."""

from dataclasses import dataclass

from cogas.cogherence.actions import Orders
from cogas.cogherence.board import Hex
from cogas.cogherence.observation import View
from cogas.cogweb import Observation


class Idle:
    """Always holds, like the player that comes with the game."""

    def act(self, observation: Observation[View]) -> Orders:
        return Orders(observation.view)


@dataclass
class Anchor:
    """The published anchor controller: bids a little, and recycles its strongest tile."""

    bid: int = 2

    def act(self, observation: Observation[View]) -> Orders:
        view = observation.view
        orders = Orders(view)
        if not view.own or view.energy < 1:
            return orders
        anchor = anchor_tile(view)
        return orders.bid_up_to(min(self.bid, view.energy - 1)).abandon(anchor).align(anchor)


@dataclass
class Alkonost:
    """Keeps one tile in repair and bids a little, until it is behind near the end and bids everything."""

    bid: int = 2
    last_hearts: int = 12  # It bids everything for these, unless it leads.
    worn: int = 6  # It repairs its tile at this coherence,
    weak: int = 3  # and with more force at this one,
    repair_above: int = 20  # if it has more energy than this.

    def act(self, observation: Observation[View]) -> Orders:
        view = observation.view
        orders = Orders(view)
        if not view.own:
            return orders
        anchor = anchor_tile(view)
        for tile in view.own:
            if tile != anchor:
                orders.abandon(tile)
        if view.own[anchor] <= self.worn and view.energy > self.repair_above:
            orders.align(anchor, 3 if view.own[anchor] <= self.weak else 2)

        lead = view.hearts[view.seat] - max(view.hearts[rival] for rival in view.rivals)
        if lead > view.hearts_left:
            return orders
        available = orders.spare - 1
        all_in = view.hearts_left <= self.last_hearts and lead <= 0
        return orders.bid_up_to(available if all_in else min(available, self.bid))


def anchor_tile(view: View) -> Hex:
    """The own tile with the most coherence, then density, then the first in board order."""
    return max(view.own, key=lambda tile: (view.own[tile], view.deposit(tile).density))
