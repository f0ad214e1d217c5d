"""A short Cogherence player to start from: `cogas fork cogherence my_player -p starter`."""

from typing import Annotated

from cogas.cogherence import NEIGHBOURS, Orders, View
from cogas.cogweb import Observation
from cogas.game import Tunable, note, setting


class Starter(Tunable):
    """Three tiles that touch heal each other, so it grows a triangle and cashes the strongest tile on every turn.

    It never attacks or defends, and knows nothing of the rivals' energy: start there.
    """

    share: Annotated[float, setting("The part of the remaining hearts that it hopes to buy.", 0.05, 1)] = 0.35
    reserve: Annotated[int, setting("The energy that it keeps out of the auction.", 0, 50)] = 8

    def act(self, observation: Observation[View]) -> Orders:
        view = observation.view
        orders = Orders(view)  # It refuses any order that is illegal or unaffordable.
        if not view.own:
            return orders

        if len(view.own) >= 3 and view.energy >= 1:
            strongest = max(view.own, key=lambda tile: view.own[tile])
            orders.abandon(strongest).align(strongest)
            note("harvest", goal=strongest)
        elif view.energy >= 2:
            touching_all = frozenset.intersection(*(NEIGHBOURS[tile] for tile in view.own))
            if free := touching_all.difference(*view.land):
                orders.align(min(free))
                note("grow", goal=min(free))

        budget = view.energy + 3 * (view.hearts_left - 1)  # A triangle earns 3 a turn.
        reserve = self.reserve if view.hearts_left > 1 else 0
        return orders.bid_up_to(min(budget / (self.share * view.hearts_left), orders.spare - reserve))
