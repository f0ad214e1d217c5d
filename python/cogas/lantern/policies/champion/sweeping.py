"""Chooses the seekers' orders: the plans that, together, reach the most of the hiders' likely places soonest."""

import functools

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import HIGHEST_TARGET, LOWEST_TARGET, Aim, Order
from cogas.lantern.geometry import Bools, Integers
from cogas.lantern.vault import TURN_TICKS

from .maps import Floats
from .settings import Settings


@functools.cache
def fan(directions: int, least: float, most: float, strides: int, aims: tuple[Aim, ...] = ("sweep",)) -> Integers:
    """Orders to run from (0, 0) in every direction, and to stay there."""
    turns = np.exp(2j * np.pi * np.arange(directions) / directions)
    offsets = [0j, *np.outer(np.geomspace(least, most, strides), turns).ravel().tolist()]
    targets = dict.fromkeys((round(offset.real), round(offset.imag)) for offset in offsets)
    return np.array([Order("beeline", aim=aim).row(target) for aim in aims for target in targets])


def shifted(orders: Integers, pixels: Integers) -> Integers:
    """The orders with their targets moved by each of the pixels, as [pixels, orders, 6]."""
    rows = np.tile(orders, (len(pixels), 1, 1))
    rows[:, :, 1:3] = (rows[:, :, 1:3] + pixels[:, None]).clip(LOWEST_TARGET, HIGHEST_TARGET)
    return rows


def first_turns(settings: Settings, world: native.World, slot: int) -> Integers:
    """Plans of one turn. They depend only on where the seeker stands, so its teammates can list them too."""
    orders = fan(
        settings.directions, settings.least_stride, settings.most_stride, settings.strides, ("sweep", "target")
    )
    return shifted(orders, np.array([world.pixel(slot)]))[0, :, None]


class Planner:
    """`places` are x, y and whether a hider there is covered; `weights` are the hiders that each stands for."""

    def __init__(self, settings: Settings, world: native.World, places: Integers, weights: Floats) -> None:
        self._settings, self._world, self._weights = settings, world, weights
        self._covered = places[:, 2].astype(bool)
        self._places = native.HidingPlaces(world, places)

    def shortlists(self, free: list[int], fixed: dict[int, Integers]) -> dict[int, Integers]:
        """A few plans for each free seeker, given those of the fixed ones. The first ones are the best together."""
        settings = self._settings
        given = np.zeros_like(self._weights)
        for slot, plan in fixed.items():
            given = np.maximum(given, self._worths(slot, plan[None])[0])
        plans = {slot: first_turns(settings, self._world, slot) for slot in free}
        rankings = self._rank(plans, given)
        plans = {slot: self._extended(slot, plans[slot][rankings[slot][: settings.openings]]) for slot in free}
        rankings = self._rank(plans, given)
        return {slot: plans[slot][rankings[slot][: settings.shortlist]] for slot in free}

    def delays(self, slot: int, plans: Integers) -> tuple[Floats, Bools]:
        """For each plan and place, the ticks until a hider there is found, and whether the plan reaches it."""
        settings = self._settings
        reached_after, cells_left, overshoot = np.moveaxis(self._places.search(slot, plans), 2, 0)
        reached = reached_after >= 0
        later = (
            plans.shape[1] * TURN_TICKS + settings.ticks_per_cell * cells_left + settings.grope_ticks * self._covered
        )
        # A seeker learns of a crate only as the turn ends.
        bumped = (reached_after // TURN_TICKS + 1) * TURN_TICKS + settings.overshoot_ticks * overshoot
        ticks = np.where(reached, np.where(self._covered, bumped, reached_after), later)
        return ticks + settings.dig_ticks * self._covered, reached

    def _rank(self, plans: dict[int, Integers], given: Floats) -> dict[int, Integers]:
        """Each seeker's plans from best to worst, by what they add to the others' best."""
        worths = {slot: self._worths(slot, each) for slot, each in plans.items()}
        backings = {slot: self._settings.backing * each.sum(axis=1) for slot, each in worths.items()}
        slots, outcomes = list(plans), []
        for first in range(len(slots)):  # Whoever chooses first takes the nearest prize, so each gets to.
            chosen: dict[int, Floats] = {}
            totals = {}
            for slot in self._settings.rounds * (slots[first:] + slots[:first]):
                others = np.max([given, *(worth for other, worth in chosen.items() if other != slot)], axis=0)
                totals[slot] = np.maximum(worths[slot], others).sum(axis=1) + backings[slot]
                chosen[slot] = worths[slot][totals[slot].argmax()]
            outcomes.append((np.max([given, *chosen.values()], axis=0).sum(), totals))
        totals = max(outcomes, key=lambda outcome: outcome[0])[1]
        return {slot: np.unique(-each, return_index=True)[1] for slot, each in totals.items()}

    def _extended(self, slot: int, openings: Integers) -> Integers:
        settings = self._settings
        ends = native.walks(self._world, slot, openings, 1)[0][:, -1, :2]
        orders = fan(
            settings.second_directions, settings.least_second_stride, settings.most_stride, settings.second_strides
        )
        return np.stack(np.broadcast_arrays(openings, shifted(orders, ends)), axis=2).reshape(-1, 2, openings.shape[2])

    def _worths(self, slot: int, plans: Integers) -> Floats:
        """For each plan and place, from the place's weight for a find at once down towards 0."""
        ticks, reached = self.delays(slot, plans)
        worths: Floats = np.exp(ticks / -self._settings.patience) * np.where(reached, 1, self._settings.unreached)
        return worths * self._weights
