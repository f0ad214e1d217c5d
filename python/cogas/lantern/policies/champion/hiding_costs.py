"""Prices a hider's plans by who could see it where they take it."""

import functools

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import HIGHEST_TARGET, INTENT, LOWEST_TARGET, TARGET, Order
from cogas.lantern.geometry import CELL, CELL_CENTRES, MAP_SHAPE, Integers, cells_of
from cogas.lantern.match import Match
from cogas.lantern.model import WAIT
from cogas.lantern.observation import BROKEN, LOOSE, HiderView
from cogas.lantern.vault import CENTRE, CRATE_HALF, OWN_CRATES, SEEKER_SPAWNS, SIDES, WIDTH, Point

from .maps import DOOR, FLOOR, TOUCHING, Floats, blurred, distances_from, grid, looks_in_turn, whims, without_crates
from .rollouts import Rollouts
from .settings import Settings

FORBIDDEN = 1e6  # More than any plan costs otherwise.


class PlanCosts:
    """Walks one hider through plans from the present turn. `places` is a map of what it costs to end there."""

    def __init__(self, settings: Settings, view: HiderView, world: native.World, places: Floats, helping: bool) -> None:
        self._settings, self._view, self._world, self._places, self._helping = settings, view, world, places, helping
        self._build_turns = view.turns_left if view.act == "build" else 0
        self._centres = np.array([crate.pos for crate in view.crates])
        mates = np.array([hider.pos for hider in view.team if hider.slot != view.you.slot])
        taken = (np.abs(self._centres - mates[:, None]).max(axis=2) < CRATE_HALF).any(axis=0)
        self._own_crates = (helping | np.isin(range(len(taken)), OWN_CRATES[view.you.slot // 2])) & ~taken

    def of(self, plans: Integers) -> Floats:
        return self.with_layouts(plans)[0]

    def with_layouts(self, plans: Integers) -> tuple[Floats, Integers]:
        """Each plan's cost, and roughly how it leaves the crates."""
        settings = self._settings
        points, crates = self._walk(plans)
        among = crates.repeat(points.shape[1], axis=0)
        exposures = self._world.scene.exposures(points.reshape(-1, 2), self._traffic, among).reshape(len(plans), -1)
        costs: Floats = settings.exposure_cost * np.sqrt((exposures.mean(axis=1) + exposures[:, -1]) / 2)
        if not self._helping:  # A hider that keeps to its own crates and settles early upsets no teammate's plan.
            costs += settings.meddling_cost * ((crates[:, :, :2] != self._centres).any(axis=2) @ ~self._own_crates)
            costs += settings.turn_cost * ((plans[:, :, INTENT] != WAIT[INTENT]) @ np.arange(plans.shape[1]))
        if settings.cover or self._helping:
            costs += self._places[cells_of(points[:, -1])]
        if settings.cover:
            depth = self._depths(points[:, -1:], crates)
            costs += settings.depth_cost * np.minimum(depth, TOUCHING)
            costs += settings.approach_cost * np.maximum(depth - TOUCHING, 0)
        else:
            inside = np.abs(crates[:, :, :2] - points[:, -1:]).max(axis=2) <= CRATE_HALF
            costs += FORBIDDEN * (inside & (crates[:, :, 2] != BROKEN)).any(axis=1)
        return costs, crates // (settings.layout_grain, settings.layout_grain, 1)

    def end_of(self, plan: Integers) -> tuple[Point, bool]:
        """Where one plan leaves the hider, and whether that is well covered."""
        points, crates = self._walk(plan)
        x, y = points[0, -1].tolist()
        return (x, y), bool(self._depths(points[:, -1:], crates)[0] <= self._settings.well_covered)

    def _walk(self, plans: Integers) -> tuple[Integers, Integers]:
        """Points along the part of each plan that falls in the hunt, then where it comes to rest; and the crates."""
        looks = looks_in_turn(self._settings.exposure_looks)
        poses, crates = native.walks(self._world, self._view.you.slot, resized(plans, plans.shape[1] + 1), looks)
        return np.concatenate([poses[:, self._build_turns * looks : -looks, :2], poses[:, -1:, :2]], axis=1), crates

    def _depths(self, ends: Integers, crates: Integers) -> Integers:
        """From each end to the centre of a loose crate. With a hider under it, that can be neither pushed nor pried.

        Sight goes by cells, so it is the middle of the hider's cell that decides how far a seeker must creep.
        """
        ends = CELL_CENTRES[cells_of(ends)]
        usable = (crates[:, :, 2] == LOOSE) & self._own_crates
        depths: Integers = np.abs(crates[:, :, :2] - ends).max(axis=2).min(axis=1, where=usable, initial=WIDTH)
        return depths

    @functools.cached_property
    def _traffic(self) -> Integers:
        """A map of how much seekers are expected to pass."""
        settings = self._settings
        from_pen = np.exp(-distances_from(SEEKER_SPAWNS[1]) / settings.pen_reach)
        traffic = settings.base_traffic + settings.pen_traffic * from_pen
        for seeker in self._view.seekers_seen if self._view.act == "hunt" else ():
            traffic += settings.seeker_traffic * np.exp(-distances_from(seeker.pos) / settings.seeker_reach)
        weights: Integers = (traffic * FLOOR).astype(np.int64)
        return weights


def own_place_costs(settings: Settings, draw: np.random.Generator) -> Floats:
    """A map that leads a hider out of the seekers' way, with a random part that keeps it from being foreseen."""
    passers = _passers(settings.wanderers, settings.wandering_turns, settings.passer_reach)
    costs: Floats = settings.passer_cost * passers + settings.whim_cost * whims(draw, settings.whim_reach)
    return costs


def helping_place_costs(settings: Settings, rollouts: Rollouts) -> Floats:
    """A map that leads a hider to where its crate is most in the way of Warden's seekers."""
    centres = np.add(DOOR, grid(settings.survey_reach, settings.survey_step))
    centres = centres[native.crate_fits(centres)]
    costs = np.full(MAP_SHAPE, FORBIDDEN)
    for centre, loss in zip(centres.tolist(), rollouts.survey(centres), strict=True):
        costs = np.minimum(costs, settings.survey_share * loss + settings.survey_pull * distances_from(centre))
    return costs


@functools.cache
def _passers(wanderers: int, turns: int, reach: int) -> Floats:
    """A map of how often seekers that head for random points come by. Walls funnel them, so it is far from even."""
    world, slot = without_crates(Match().world), SIDES[1][1]
    plans = np.tile(Order("beeline").row(CENTRE), (wanderers, turns, 1))
    plans[:, :, TARGET] = np.random.default_rng(0).integers(LOWEST_TARGET, HIGHEST_TARGET, (wanderers, turns, 2))
    visits = np.zeros(MAP_SHAPE)
    np.add.at(visits, cells_of(native.walks(world, slot, plans, looks_in_turn(CELL))[0][:, :, :2]), 1)
    passers: Floats = np.sqrt(blurred(visits / visits.mean(), reach))
    return passers


def resized(plans: Integers, turns: int) -> Integers:
    """The plans cut to this many turns, or filled up with waiting."""
    filled = np.empty((len(plans), turns, len(WAIT)), np.int64)
    filled[:, : plans.shape[1]], filled[:, plans.shape[1] :] = plans[:, :turns], WAIT
    return filled
