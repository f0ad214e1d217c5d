"""Chooses the seekers' orders: the plans that, together, reach the most of the hiders' likely places soonest."""

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import AIMS, HIGHEST_TARGET, INTENTS, LOWEST_TARGET, Aim
from cogas.lantern.geometry import Bools, Integers
from cogas.lantern.vault import TURN_TICKS

from .maps import Floats

PATIENCE = 600  # Ticks over which a find loses a factor of e in worth.
LATER = 0.8  # The share of its worth that a place keeps if the plan only gets near to it.
BACKING = 0.03  # The share of its worth that a place has to a seeker that does not get there first.
TICKS_PER_CELL = 3
CREEP_TICKS_PER_PIXEL = 11
CREEP_GAPS = (8, 36)  # From the first a covered hider is seen, and at the second its crate is met.
GROPE_TICKS = 300  # To run into a crate, which no seeker can see, once it is near.
OPENINGS = 8  # First turns that are tried with a second.
MOSTLY_COVERED = 0.5  # Above this share of covered places, it plans one turn only.
SHORTLIST = 16
ROUNDS = 2  # Each seeker chooses in turn, given the others' choices.


class Fan:
    """Orders to run in every direction. They depend only on where a seeker stands, so its teammates can list them."""

    def __init__(self, directions: int, distances: tuple[int, ...], aims: tuple[Aim, ...]) -> None:
        angles = 2 * np.pi * np.arange(directions) / directions
        offsets = [(0, 0), *((round(far * np.cos(a)), round(far * np.sin(a))) for far in distances for a in angles)]
        self._rows = np.array(
            [(INTENTS.index("beeline"), *at, -1, AIMS.index(aim), 0) for aim in aims for at in offsets]
        )

    def around(self, pixels: Integers) -> Integers:
        """As [pixels, orders, 6]."""
        rows = np.tile(self._rows, (len(pixels), 1, 1))
        rows[:, :, 1:3] = (rows[:, :, 1:3] + pixels[:, None]).clip(LOWEST_TARGET, HIGHEST_TARGET)
        return rows


FIRST_TURN = Fan(32, (70, 150, 240, 340, 520), ("sweep", "target"))
SECOND_TURN = Fan(16, (110, 240, 450), ("sweep",))
CREEPING = Fan(32, (11, 16, 24, 70, 340), ("sweep",))  # A near target gets a cog through a crate half again as fast.


def first_turns(world: native.World, slot: int, fan: Fan = FIRST_TURN) -> Integers:
    """Plans of one turn."""
    return fan.around(np.array([world.pixel(slot)]))[0, :, None]


def delays(quarry: native.Quarry, slot: int, plans: Integers) -> tuple[Integers, Bools]:
    """For each plan and place, the ticks until a hider there is found, and whether that is within the plan."""
    found_after, cells_left, gap = np.moveaxis(quarry.chase(slot, plans), 2, 0)
    creep = gap.clip(*CREEP_GAPS) - CREEP_GAPS[0]
    later = plans.shape[1] * TURN_TICKS + TICKS_PER_CELL * cells_left + CREEP_TICKS_PER_PIXEL * creep
    later += GROPE_TICKS * (gap > CREEP_GAPS[1])
    return np.where(found_after >= 0, found_after, later), found_after >= 0


class Planner:
    """`places` are x, y and whether a hider there is covered; `weights` are the hiders that each stands for."""

    def __init__(self, world: native.World, places: Integers, weights: Floats) -> None:
        self._world, self._weights = world, weights
        self._mostly_covered = (weights * places[:, 2]).sum() > MOSTLY_COVERED * weights.sum()
        self._quarry = native.Quarry(world, places)

    def shortlists(self, free: list[int], creeping: set[int], fixed: dict[int, Integers]) -> dict[int, Integers]:
        """A few plans for each free seeker, given those of the fixed ones. The first ones are the best together."""
        given = np.zeros_like(self._weights)
        for slot, plan in fixed.items():
            given = np.maximum(given, self._worths(slot, plan[None])[0])
        plans = {slot: first_turns(self._world, slot, CREEPING if slot in creeping else FIRST_TURN) for slot in free}
        rankings = self._rank(plans, given)
        for slot in free:
            openings = plans[slot][rankings[slot][:OPENINGS]]
            # Groping for crates is too chancy to foresee for two turns.
            plans[slot] = openings if slot in creeping or self._mostly_covered else self._extended(slot, openings)
        rankings = self._rank(plans, given)
        return {slot: plans[slot][rankings[slot][:SHORTLIST]] for slot in free}

    def _rank(self, plans: dict[int, Integers], given: Floats) -> dict[int, Integers]:
        """Each seeker's plans from best to worst, by what they add to the others' best."""
        worths = {slot: self._worths(slot, each) for slot, each in plans.items()}
        outcomes = []
        for first in range(len(plans)):  # Whoever chooses first takes the nearest prize, so each gets to.
            chosen: dict[int, Floats] = {}
            rankings = {}
            for slot in ROUNDS * np.roll(list(plans), first).tolist():
                others = np.max([given, *(worth for other, worth in chosen.items() if other != slot)], axis=0)
                totals = ((np.maximum(worths[slot], others) + BACKING * worths[slot]) * self._weights).sum(axis=1)
                rankings[slot] = np.unique(-totals, return_index=True)[1]
                chosen[slot] = worths[slot][rankings[slot][0]]
            outcomes.append(((np.max([given, *chosen.values()], axis=0) * self._weights).sum(), rankings))
        return max(outcomes, key=lambda outcome: outcome[0])[1]

    def _extended(self, slot: int, openings: Integers) -> Integers:
        ends = native.walks(self._world, slot, openings, 1)[0][:, -1, :2]
        seconds = SECOND_TURN.around(ends)
        return np.stack(np.broadcast_arrays(openings, seconds), axis=2).reshape(-1, 2, openings.shape[2])

    def _worths(self, slot: int, plans: Integers) -> Floats:
        """For each plan and place, from 1 for a find at once down towards 0."""
        ticks, found = delays(self._quarry, slot, plans)
        worths: Floats = np.exp(ticks / -PATIENCE) * np.where(found, 1, LATER)
        return worths
