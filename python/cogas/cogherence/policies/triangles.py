"""Sparring partners with an income.

Three tiles that touch heal by 6 a turn. Cashing the strongest and aligning it again leaves 3 after all costs, which
no other shape beats.
"""

from dataclasses import dataclass

from cogas.cogherence.actions import Orders
from cogas.cogherence.board import free_corners, gap, reach
from cogas.cogherence.observation import View
from cogas.cogherence.rules import INCOME, TRIANGLE, Holding, align_cost, strongest_first
from cogas.cogweb import Observation

BUILDING_RESERVE = 10  # Kept out of the auction while the triangle is incomplete.


def tend(view: View) -> tuple[Orders, int]:
    """Builds a triangle and harvests it. Returns the board orders, and the energy to keep out of the auction."""
    orders, best = Orders(view), strongest_first(view.own)[0]
    if view.hearts_left == 1:
        return orders, 0
    if view.hearts_left == 2 and view.energy >= 1:  # The last harvest that can still be bid.
        for tile in view.own:
            orders.abandon(tile)
        return orders.align(best), 1
    if len(view.own) >= TRIANGLE:
        orders.abandon(best)
        return orders.align(best) if view.energy >= 1 else orders, 1
    if view.energy >= align_cost(force=1, distance=1) and (corners := free_corners(view.own, view.land)):
        orders.align(corners[0])
    return orders, BUILDING_RESERVE


class Triangle:
    """Tends a triangle at home and bids what `target` says."""

    def act(self, observation: Observation[View]) -> Orders:
        view = observation.view
        if not view.own:
            return Orders(view)
        orders, kept = self.board_orders(view)
        return orders.bid_up_to(min(self.target(view), view.energy - kept))

    def board_orders(self, view: View) -> tuple[Orders, int]:
        return tend(view)

    def target(self, view: View) -> int:
        raise NotImplementedError


@dataclass
class Tri3(Triangle):
    """A triangle that always bids 3."""

    bid: int = 3

    def target(self, view: View) -> int:
        return self.bid


@dataclass
class Tri8(Tri3):
    """A triangle that always bids 8."""

    bid: int = 8


@dataclass
class Pacer(Triangle):
    """A triangle that spreads its remaining budget over a quarter of the remaining hearts."""

    shares: int = 4

    def target(self, view: View) -> int:
        budget = view.energy + INCOME * (view.hearts_left - 1)
        return max(1, self.shares * budget // view.hearts_left)


@dataclass
class Striker(Pacer):
    """A pacer that walks up to the nearest rival with more than one tile, and ties all its tiles in one turn."""

    war_chest: int = 86
    strike_range: int = 2

    def board_orders(self, view: View) -> tuple[Orders, int]:
        targets = [view.land[rival] for rival in view.rivals if len(view.land[rival]) > 1]
        if not targets or view.hearts_left <= 2:
            return tend(view)
        prey = min(targets, key=lambda holding: gap(view.own, holding))
        orders = None
        if len(view.own) == TRIANGLE:
            near = gap(view.own, prey) <= self.strike_range
            orders = _strike(view, self.forces(prey)) if near else _walk(view, prey)
        if orders is None:
            return tend(view)[0], self.war_chest
        return orders, max(self.war_chest, view.energy - orders.spare)

    def forces(self, prey: Holding) -> Holding:
        """Ties every tile of the prey, expecting a triangle to recycle its strongest."""
        return prey | {strongest_first(prey)[0]: 1} if len(prey) >= TRIANGLE else prey


def _walk(view: View, prey: Holding) -> Orders | None:
    """Flips the triangle over its two weaker tiles, unless that leads away from the prey."""
    best, *others = strongest_first(view.own)
    ahead = free_corners(others, view.land)
    if not ahead or view.energy < align_cost(force=1, distance=1) or reach(prey, ahead[0]) > reach(prey, best):
        return None
    return Orders(view).abandon(best).align(ahead[0])


def _strike(view: View, forces: Holding) -> Orders | None:
    """None if it costs too much."""
    orders = Orders(view)
    try:
        for tile, force in forces.items():
            orders.align(tile, force)
    except ValueError:
        return None
    return orders
