"""Digs a hider out from under a crate, which no seeker can see or push.

A seeker creeps through a crate at about 12 px a turn, and finds the hider only from a neighbouring sight cell. So it
pays to know the crate's centre to the pixel. A particle filter works it out from where the seeker's orders ended.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import Row
from cogas.lantern.geometry import CELL, CELL_CENTRES, MAP_SHAPE, Bools, Integers, cells_of
from cogas.lantern.vault import CRATE_HALF, TURN_TICKS, WIDTH, Point

from .maps import FLOOR, TOUCHING, Floats, grid, marked, walls_against, widened, without_crates
from .settings import Settings
from .sweeping import fan, shifted

LOOKS = 24  # In a turn. A creeping seeker moves less than a pixel from one to the next.
ARRIVED = 8  # The game's controller coasts this near to its target.
OFFSETS = grid(CRATE_HALF, CELL // 2)  # Where a hider may be, from its crate's centre.


class CrateFilter:
    """Where the crate is that has stopped one seeker. Each particle is a centre, and the world as it then would be."""

    def __init__(self, settings: Settings, slot: int, worlds: list[native.World], centres: Integers) -> None:
        self._settings, self._slot, self._worlds, self.centres = settings, slot, worlds, centres
        prior = np.exp(-np.abs(OFFSETS).sum(axis=1) / settings.off_centre) + settings.far_off_centre
        self._likelihoods = np.outer(settings.wall_odds ** walls_against(centres), prior)  # By particle and offset.
        self._likelihoods *= FLOOR[cells_of(centres[:, None] + OFFSETS)]
        self._prior = np.ones(MAP_SHAPE)

    @classmethod
    def fit(cls, settings: Settings, start: native.World, slot: int, order: Row, end: Point) -> Self | None:
        """The centres that make this order end as it did, if any do.

        Where none does so exactly, the other crates may have been moved, or the seeker may have been stuck already.
        """
        bare = without_crates(start)
        track = _track(bare, slot, order)
        fits = [_Fit.of(settings, start, slot, order, end, _track(start, slot, order))]
        if fits[0].error > settings.exact_fit and not np.array_equal(track, _track(start, slot, order)):
            fits.append(_Fit.of(settings, bare, slot, order, end, track))
        if min(fit.error for fit in fits) > settings.exact_fit:
            fits += [_Fit.of(settings, world, slot, order, end, np.array([end])) for world in _stalled(bare, slot)]
        best = min(fits, key=lambda fit: fit.error + settings.exact_fit * (fit is not fits[0]))
        if best.error > settings.worst_fit:
            return None
        worlds = [native.with_obstacle(best.start, centre) for centre in best.centres.tolist()]
        particles = cls(settings, slot, worlds, best.centres)
        return particles if particles.update(order, end) else None

    @property
    def centre(self) -> Point:
        x, y = self.centres[self._typical].tolist()
        return x, y

    @property
    def world(self) -> native.World:
        return self._worlds[self._typical]

    @property
    def cells(self) -> Bools:
        return marked(self.centres)

    def update(self, order: Row, end: Point) -> bool:
        """Takes where the seeker's next order ended, with no find. False if no particle explains it."""
        settings, slot = self._settings, self._slot
        tracks = np.array([_track(world, slot, order) for world in self._worlds])
        least = _errors(tracks[:, -1], end).min()
        if least > settings.exact_fit >= _errors(_track(without_crates(self.world), slot, order)[-1:], end)[0]:
            return False
        if least > settings.worst_fit:  # We may be wrong about how far it veers.
            trials = [_errors(_track(world, slot, order)[-1:], end)[0] for world in _stalled(self.world, slot)]
            for world in self._worlds:
                world.stall_cog(slot, int(np.argmin(trials)))
            tracks = np.array([_track(world, slot, order) for world in self._worlds])
        errors = _errors(tracks[:, -1], end)
        if errors.min() > settings.worst_fit:
            return False
        seen = _sees(tracks[:, None], (self.centres[:, None] + OFFSETS)[:, :, None]).any(axis=2)
        fits = 1 / (1 + (errors / settings.error_scale) ** 2) * (errors <= settings.same_place)
        likelihoods = self._likelihoods * np.where(seen, settings.passed_by, 1) * fits[:, None]
        kept = np.flatnonzero(likelihoods.sum(axis=1) > settings.negligible * likelihoods.sum(axis=1).max())
        if not len(kept):
            return False
        self.centres, self._likelihoods = self.centres[kept], likelihoods[kept] / likelihoods[kept].sum()
        self._worlds = [self._worlds[index] for index in kept]
        for world in self._worlds:
            world.walk(slot, order)
            world.place_cog(slot, end, world.cog(slot).aim)
        return True

    def weigh(self, prior: Floats) -> None:
        """Takes a map of where a covered hider is by all other evidence. It replaces the last one."""
        self._prior = prior

    def best_order(self) -> Row:
        settings = self._settings
        totals = self._weights.cumsum()
        picks = totals.searchsorted((np.arange(settings.dig_samples) + 0.5) / settings.dig_samples * totals[-1])
        orders = fan(settings.directions, ARRIVED + 1, settings.most_stride, settings.dig_strides)
        orders = shifted(orders, np.array([self.world.pixel(self._slot)]))[0]
        best = orders[np.argsort(self._costs(orders, picks), kind="stable")[: max(settings.dig_refined, 1)]]
        orders = shifted(best, grid(2 if settings.dig_refined else 0, 1)).reshape(-1, orders.shape[1])
        return tuple(orders[self._costs(orders, picks).argmin()].tolist())

    @property
    def _weights(self) -> Floats:
        weights: Floats = self._likelihoods * self._prior[cells_of(self.centres)][:, None]
        return weights

    @property
    def _typical(self) -> int:
        """The particle that is nearest to all the others."""
        distances = np.abs(self.centres[:, None] - self.centres).sum(axis=2)
        return int((distances * self._weights.sum(axis=1)).sum(axis=1).argmin())

    def _costs(self, orders: Integers, picks: Integers) -> Floats:
        """For each order, the mean ticks until the find over some places of the hider, given as indexes of weights."""
        settings = self._settings
        particles, offsets = np.divmod(picks, len(OFFSETS))
        walked = {
            each: native.walks(self._worlds[each], self._slot, orders[:, None], LOOKS)[0] for each in set(particles)
        }
        tracks = np.stack([walked[each][:, :, :2] for each in particles], axis=1)  # [orders, picks, looks, 2]
        centres, ends = self.centres[particles], tracks[:, :, -1]
        hiders = centres + OFFSETS[offsets]
        seen = _sees(tracks, hiders[:, None])
        found = np.logical_or.reduce(seen, axis=2)

        # Places that this order does not tell apart will still be in doubt after it.
        alike = (np.abs(ends[:, :, None] - ends[:, None]).max(axis=3) <= settings.worst_fit) & ~found[:, None]
        apart = np.maximum(np.abs(hiders[:, None] - hiders).max(axis=2) - CELL, 0)
        doubt = (alike * apart).sum(axis=2) / np.maximum(alike.sum(axis=2), 1)
        onwards, anew = self._ticks_left(ends, centres, hiders)
        doubting = settings.doubt_ticks * doubt
        later = TURN_TICKS + np.minimum(onwards + doubting, anew + np.minimum(doubting, settings.probe_ticks))
        costs: Floats = np.where(found, seen.argmax(axis=2) * TURN_TICKS / LOOKS, later).mean(axis=1)
        return costs

    def _ticks_left(self, ends: Integers, centres: Integers, hiders: Integers) -> tuple[Floats, Floats]:
        """By creeping on from each end, and by going round to the side of the crate that is nearest to the hider."""
        settings = self._settings
        first, last = (hiders // CELL - 1) * CELL, (hiders // CELL + 2) * CELL - 1  # The pixels that see the hider.
        gaps = np.maximum(np.maximum(first - ends, ends - last), 0)
        onwards = settings.creep_ticks * gaps.max(axis=2) + settings.sideways_ticks * gaps.min(axis=2)
        depth = TOUCHING - np.abs(ends - centres).max(axis=2)
        shallowest = TOUCHING - np.maximum(centres - first, last - centres).max(axis=1)
        anew = settings.reentry_ticks + settings.creep_ticks * (shallowest + np.maximum(depth, 0))
        anew = anew + settings.ticks_per_pixel * np.maximum(-depth, 0)
        return np.where(depth >= 0, onwards, np.inf), anew


class _Fit(NamedTuple):
    error: float
    start: native.World
    centres: Integers

    @classmethod
    def of(cls, settings: Settings, start: native.World, slot: int, order: Row, end: Point, near: Integers) -> Self:
        """Tries a crate at spaced centres that touch the pixels `near`, and then at every pixel round the best."""
        step = settings.centre_step
        cells = CELL_CENTRES[widened(marked(near), TOUCHING + CELL)]
        centres = (cells[:, None] + grid(CELL // 2 - step // 2, step)).reshape(-1, 2)
        for coarse in (True, False):
            centres = centres[native.crate_fits(centres)]
            errors = _errors(native.bumps(start, slot, order, centres), end)
            if errors.min(initial=WIDTH) > settings.same_place:
                return cls(np.inf, start, centres)
            centres = centres[errors <= errors.min() + (step if coarse else settings.exact_fit)]
            if coarse:
                spaced = centres[:: len(centres) * step // settings.particles // 2 + 1]
                centres = np.unique((spaced[:, None] + grid(step // 2, 1)).reshape(-1, 2), axis=0)
        return cls(errors.min(), start, centres[:: len(centres) // settings.particles + 1])


def _stalled(world: native.World, slot: int) -> Iterator[native.World]:
    """A cog that is stuck veers another eighth of a turn each second, and no view says how far it has got."""
    for eighths in range(8):
        stalled = world.clone()
        stalled.stall_cog(slot, eighths)
        yield stalled


def _track(world: native.World, slot: int, order: Row) -> Integers:
    track: Integers = native.walks(world, slot, np.array([[order]]), LOOKS)[0][0, :, :2]
    return track


def _errors(ends: Integers, end: Point) -> Integers:
    errors: Integers = np.abs(ends - end).max(axis=1)
    return errors


def _sees(seekers: Integers, hiders: Integers) -> Bools:
    """Under a crate, sight reaches only the neighbouring cells."""
    across = np.abs(seekers[..., 0] // CELL - hiders[..., 0] // CELL)
    seen: Bools = np.maximum(across, np.abs(seekers[..., 1] // CELL - hiders[..., 1] // CELL)) <= 1
    return seen
