"""Seeking hiders that have shown themselves to be stock players, whose every move can be predicted.

Unlike the planner, a rollout knows of fleeing, jostling, prying and the beams' reflex.
"""

from dataclasses import dataclass

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import Row, StockName
from cogas.lantern.geometry import Integers
from cogas.lantern.model import Model
from cogas.lantern.vault import SEATS, TURN_TICKS, dist

from .settings import Settings
from .sweeping import Planner, first_turns


@dataclass
class Pursuit:
    settings: Settings
    model: Model
    players: dict[int, StockName]  # The hiders, and the teammates that are Wardens.

    def best_of(self, shortlists: dict[int, Integers]) -> dict[int, Row]:
        """A first order for each seeker. They choose in turn, twice over."""
        plans = {slot: shortlist[0] for slot, shortlist in shortlists.items()}
        for slot in 2 * list(shortlists):
            costs = [
                self._cost(plans | {slot: plan}) + self.settings.rank_cost * rank
                for rank, plan in enumerate(shortlists[slot])
            ]
            plans[slot] = shortlists[slot][np.argmin(costs)]
        return {slot: tuple(plan[0].tolist()) for slot, plan in plans.items()}

    def alone(self, slot: int) -> Row:
        """The first order of the best tour that it finds for one seeker."""
        beam: list[tuple[Model, list[Row]]] = [(self.model, [])]
        for _ in range(min(self.settings.beam_depth, self._turns_left)):
            children: dict[float, tuple[Model, list[Row]]] = {}
            for model, plan in beam:
                for order in self._promising(model, slot):
                    child = model.clone()
                    child.step({**self.players, slot: order})
                    children.setdefault(_outlook(self.settings, child.world, slot), (child, [*plan, order]))
            beam = [children[cost] for cost in sorted(children)[: self.settings.beam_width]]
            if not beam[0][0].world.hiders_left:
                break
        return beam[0][1][0]

    @property
    def _turns_left(self) -> int:
        return self.model.world.act_ticks_left // TURN_TICKS

    def _cost(self, plans: dict[int, Integers]) -> float:
        model = self.model.clone()
        hiders = model.world.hiders
        for turn in range(min(2, self._turns_left - 1)):
            model.step(
                {**self.players, **{slot: plan[min(turn, len(plan) - 1)].tolist() for slot, plan in plans.items()}}
            )
        return (
            sum(model.world.tally(hider).hidden_ticks for hider in hiders)
            + self.settings.unfound_cost * model.world.hiders_left
        )

    def _promising(self, model: Model, slot: int) -> list[Row]:
        """For each hider, the orders that come nearest to where it is going."""
        world = model.world
        places = [(*model.destination(hider, self.players[hider]), 0) for hider in _unfound(world)]
        plans = first_turns(self.settings, world, slot)
        if not places:
            return [tuple(plans[0, 0].tolist())]
        ticks = Planner(self.settings, world, np.array(places), np.ones(len(places))).delays(slot, plans)[0]
        best = {
            index for each in ticks.T for index in np.unique(each, return_index=True)[1][: self.settings.beam_orders]
        }
        return [tuple(plans[index, 0].tolist()) for index in sorted(best)]


def _unfound(world: native.World) -> list[int]:
    return [hider for hider in world.hiders if not world.cog(hider).found]


def _outlook(settings: Settings, world: native.World, slot: int) -> float:
    """The hiders' ticks so far, and a guess at the rest if the seeker always went on to the nearest."""
    ticks: float = sum(world.tally(seat).hidden_ticks for seat in range(SEATS))
    pixel, left = world.pixel(slot), [world.pixel(hider) for hider in _unfound(world)]
    while left:
        far, nearest = min((dist(pixel, hider), hider) for hider in left)
        ticks += len(left) * (settings.ticks_per_pixel * far + settings.ticks_per_find)
        left.remove(pixel := nearest)
    return ticks
