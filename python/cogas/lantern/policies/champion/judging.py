"""Prices a hider's plans by who could see it where they take it."""

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.geometry import Integers, cells_of
from cogas.lantern.model import WAIT
from cogas.lantern.observation import BROKEN, LOOSE, HiderView
from cogas.lantern.vault import CRATE_HALF, SEEKER_SPAWNS, WIDTH, dist

from .maps import FLOOR, Floats, blurred, distances_from

LOOKS_PER_TURN = 3  # How often exposure is measured along the part of a plan that falls in the hunt.
LAYOUT_GRAIN = 12  # Crates that stand within so many pixels count as the same layout.

# Where seekers are likely to pass, as a weight for each cell.
TRAFFIC_ANYWHERE = 3
TRAFFIC_AT_PEN = 10
PEN_REACH = 450  # Pixels over which that falls by a factor of e.
TRAFFIC_NEAR_SEEKER = 30
SEEKER_REACH = 150

# The cost of a plan, roughly in hidden ticks.
EXPOSURE_COST = 8  # For the root of the traffic that could light the hider.
DEPTH_COST = 10  # For each pixel from the centre of its crate, out to where it stops touching.
APPROACH_COST = 1  # For each pixel beyond that.
TOUCHING = 36
PASSER_COST = 20  # For the mean traffic round the hider, since a seeker may creep into a crate by accident.
HELP_PASSER_COST = -20  # For a hider that is helping Wardens, being in the way is the point.
PASSER_REACH = 64
COVER_BAN = 5000  # For being inside a crate when `cover` is off.


class Judge:
    """Walks one hider through plans from the present turn, and prices where they take it."""

    def __init__(self, view: HiderView, world: native.World, cover: bool, helping: bool) -> None:
        self._slot, self._world, self._traffic, self._cover = view.you.slot, world, _traffic(view), cover
        self._passer_costs = (HELP_PASSER_COST if helping else PASSER_COST) * blurred(self._traffic, PASSER_REACH)
        self._build_turns = view.turns_left if view.act == "build" else 0
        # Teammates leave each other the crates that are nearer to them.
        team = [hider for hider in view.team if not hider.found]
        owners = [min(team, key=lambda hider: dist(hider.pos, crate.pos)).slot for crate in view.crates]
        self._own_crates = np.equal(owners, self._slot) | (self._slot not in owners)

    def costs(self, plans: Integers) -> Floats:
        return self.outcomes(plans)[0]

    def outcomes(self, plans: Integers) -> tuple[Floats, Integers]:
        """Each plan's cost, and roughly how it leaves the crates."""
        settled = resized(plans, plans.shape[1] + 1)
        poses, crates = native.walks(self._world, self._slot, settled, LOOKS_PER_TURN)
        on_the_way = poses[:, self._build_turns * LOOKS_PER_TURN : -LOOKS_PER_TURN, :2]
        end = poses[:, -1:, :2]
        points = np.concatenate([on_the_way, end], axis=1)
        layouts = crates // (LAYOUT_GRAIN, LAYOUT_GRAIN, 1)
        among = crates.repeat(points.shape[1], axis=0)
        exposures = self._world.scene.exposures(points.reshape(-1, 2), self._traffic, among).reshape(len(plans), -1)
        costs: Floats = EXPOSURE_COST * np.sqrt((exposures.mean(axis=1) + exposures[:, -1]) / 2)

        depths = np.abs(crates[:, :, :2] - end).max(axis=2)
        if not self._cover:
            costs += COVER_BAN * ((depths <= CRATE_HALF) & (crates[:, :, 2] != BROKEN)).any(axis=1)
            return costs, layouts
        # A loose crate with a hider under it can be neither pushed nor pried.
        depth = depths.min(axis=1, where=(crates[:, :, 2] == LOOSE) & self._own_crates, initial=WIDTH)
        costs += DEPTH_COST * np.minimum(depth, TOUCHING) + APPROACH_COST * np.maximum(depth - TOUCHING, 0)
        costs += self._passer_costs[cells_of(end[:, 0])]
        return costs, layouts


def resized(plans: Integers, turns: int) -> Integers:
    """The plans cut to this many turns, or filled up with waiting."""
    waits = np.broadcast_to(WAIT, (len(plans), turns, len(WAIT)))
    filled: Integers = np.concatenate([plans, waits], axis=1)[:, :turns]
    return filled


def _traffic(view: HiderView) -> Integers:
    traffic = TRAFFIC_ANYWHERE + TRAFFIC_AT_PEN * np.exp(-distances_from(SEEKER_SPAWNS[1]) / PEN_REACH)
    if view.act == "hunt":
        for seeker in view.seekers_seen:
            traffic += TRAFFIC_NEAR_SEEKER * np.exp(-distances_from(seeker.pos) / SEEKER_REACH)
    weights: Integers = (traffic * FLOOR).astype(np.int64)
    return weights
