"""Seeking hiders that have shown themselves to be stock players, whose every move can be rehearsed.

Unlike the planner, a rehearsal knows of fleeing, jostling, prying and the beams' reflex.
"""

from dataclasses import dataclass

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import Row, StockName
from cogas.lantern.geometry import Integers
from cogas.lantern.model import Model
from cogas.lantern.vault import SEATS, TURN_TICKS, dist

from .sweeps import delays, first_turns

# Choosing among a team's shortlists.
UNFOUND_COST = 100  # Ticks for each hider that is left after the plans.
RANK_COST = 2  # Ticks for each place that a plan stands lower with the planner.

# The beam search of a seeker whose teammates are Wardens.
DEPTH = 6  # Turns.
WIDTH = 7
ORDERS_PER_HIDER = 6
TICKS_PER_PIXEL = 0.45  # To guess the rest of the hunt.


@dataclass
class Pursuit:
    model: Model
    cast: dict[int, StockName]  # The hiders, and the teammates that are Wardens.

    def best_of(self, shortlists: dict[int, Integers]) -> dict[int, Row]:
        """A first order for each seeker. They choose in turn, twice over."""
        plans = {slot: shortlist[0] for slot, shortlist in shortlists.items()}
        for slot in 2 * list(shortlists):
            costs = [self._cost(plans | {slot: plan}) + RANK_COST * rank for rank, plan in enumerate(shortlists[slot])]
            plans[slot] = shortlists[slot][np.argmin(costs)]
        return {slot: tuple(plan[0].tolist()) for slot, plan in plans.items()}

    def alone(self, slot: int) -> Row:
        """The first order of the best tour that it finds for one seeker."""
        beam: list[tuple[Model, list[Row]]] = [(self.model, [])]
        for _ in range(min(DEPTH, self._turns_left)):
            children: dict[float, tuple[Model, list[Row]]] = {}
            for model, plan in beam:
                for order in self._promising(model, slot):
                    child = model.clone()
                    child.step({**self.cast, slot: order})
                    children.setdefault(_outlook(child.world, slot), (child, [*plan, order]))
            beam = [children[cost] for cost in sorted(children)[:WIDTH]]
            if not beam[0][0].world.hiders_left:
                break
        return beam[0][1][0]

    @property
    def _turns_left(self) -> int:
        return self.model.world.act_ticks_left // TURN_TICKS

    def _cost(self, plans: dict[int, Integers]) -> int:
        model = self.model.clone()
        hiders = model.world.hiders
        for turn in range(min(2, self._turns_left - 1)):
            model.step({**self.cast, **{slot: plan[min(turn, len(plan) - 1)].tolist() for slot, plan in plans.items()}})
        return sum(model.world.tally(hider).hidden_ticks for hider in hiders) + UNFOUND_COST * model.world.hiders_left

    def _promising(self, model: Model, slot: int) -> list[Row]:
        """For each hider, the orders that come nearest to where it is going."""
        world = model.world
        places = [(*model.destination(hider, self.cast[hider]), 0) for hider in _unfound(world)]
        plans = first_turns(world, slot)
        if not places:
            return [tuple(plans[0, 0].tolist())]
        ticks = delays(native.Quarry(world, np.array(places)), slot, plans)[0]
        best = {index for each in ticks.T for index in np.unique(each, return_index=True)[1][:ORDERS_PER_HIDER]}
        return [tuple(plans[index, 0].tolist()) for index in sorted(best)]


def _unfound(world: native.World) -> list[int]:
    return [hider for hider in world.hiders if not world.cog(hider).found]


def _outlook(world: native.World, slot: int) -> float:
    """The hiders' ticks so far, and a guess at the rest if the seeker always went on to the nearest."""
    ticks: float = sum(world.tally(seat).hidden_ticks for seat in range(SEATS))
    pixel, left = world.pixel(slot), [world.pixel(hider) for hider in _unfound(world)]
    while left:
        far, nearest = min((dist(pixel, hider), hider) for hider in left)
        ticks += len(left) * (TICKS_PER_PIXEL * far + TURN_TICKS / 4)
        left.remove(pixel := nearest)
    return ticks
