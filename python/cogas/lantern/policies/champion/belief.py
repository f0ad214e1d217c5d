"""A seeker's belief about where each hider can still be, and the evidence that changes it."""

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.geometry import CELL, CELL_CENTRES, MAP_SHAPE, Bools, Integers, cells_of
from cogas.lantern.observation import Heartbeat
from cogas.lantern.vault import CRATE_STARTS, HIDER_SPAWNS, Point

from .maps import FLOOR, TOUCHING, Floats, blurred, distances_from, grid, marked, walls_against, widened
from .settings import Settings

# A hider's map has a layer for each way in which it may behave. Those of the stock players hold a single cell.
STILL, ROAMING, COVERED, WARDEN, MOTH = range(5)
IN_THE_OPEN = slice(STILL, ROAMING + 1)

HEARTBEAT_RINGS: dict[Heartbeat, tuple[float, float]] = {
    "burning": (0, 121),
    "hot": (121, 261),
    "warm": (261, 451),
    "cool": (451, 751),
    "cold": (751, np.inf),
}
RING_SLACK = 0.7 * CELL  # A hider is not at its cell's centre.
IMPOSSIBLE = 1e-6

# The cells in which the walls leave room for a crate's centre, and against how many of them it may rest there.
_SPOTS = (CELL_CENTRES.reshape(-1, 1, 2) + grid(CELL // 2 - 1, CELL // 2 - 1)).reshape(-1, 2)
_FITS = native.crate_fits(_SPOTS).reshape(*MAP_SHAPE, -1)
CRATE_FLOOR = _FITS.any(axis=2)
CRATE_WALLS = (walls_against(_SPOTS).reshape(_FITS.shape) * _FITS).max(axis=2)


class Belief:
    """`odds[hider]` is a probability over layers and cells. Hiders are team indexes, and leave when they are found."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        priors = [getattr(settings, f"{layer}_prior") for layer in ("still", "roaming", "covered", "warden", "moth")]
        near_crates = blurred(marked(CRATE_STARTS), settings.drag_reach)
        crates = CRATE_FLOOR * (near_crates + settings.far_drag * near_crates.mean()) * settings.wall_prior**CRATE_WALLS
        shapes = [FLOOR, FLOOR, crates, FLOOR, FLOOR]
        self._first: dict[int, Floats] = {}
        for hider, spawn in enumerate(HIDER_SPAWNS):
            layers = np.array(shapes) * np.exp(-distances_from(spawn) / settings.spawn_reach)
            self._first[hider] = layers * (np.array(priors) / sum(priors) / layers.sum(axis=(1, 2)))[:, None, None]
        self.odds = {hider: layers.copy() for hider, layers in self._first.items()}

    def share(self, layer: int) -> float:
        """The chance that a hider behaves so."""
        return float(np.mean([odds[layer].sum() for odds in self.odds.values()]))

    def covered(self) -> Floats:
        """A map of the hiders that are expected under a crate. It is never quite 0."""
        return sum((odds[COVERED] for odds in self.odds.values()), np.full(MAP_SHAPE, IMPOSSIBLE**2))

    def pass_turn(self, misses: Floats) -> None:
        """`misses` is a map of the chance that the turn's light missed a hider in the open."""
        settings = self._settings
        self.weigh(IN_THE_OPEN, misses)
        for hider, odds in self.odds.items():
            still, roaming = odds[STILL].copy(), odds[ROAMING] + settings.sets_off * odds[STILL]
            spread = (blurred(roaming, settings.roam_reach) + blurred(roaming, settings.stroll_reach)) * FLOOR
            spread *= misses**settings.arrival_looks
            spread *= roaming.sum() / spread.sum()
            odds[STILL] = (1 - settings.sets_off - settings.takes_cover) * still + settings.settles * spread
            odds[ROAMING] = (1 - settings.settles) * spread
            odds[COVERED] += settings.takes_cover * still * CRATE_FLOOR
            odds[:WARDEN] += settings.surprise * self._first[hider][:WARDEN]
        for hider in self.odds:  # A crate has room for one.
            others = sum((odds[COVERED] for other, odds in self.odds.items() if other != hider), np.zeros(MAP_SHAPE))
            taken = blurred(others, TOUCHING) * (2 * (TOUCHING // CELL) + 1) ** 2
            self.weigh(COVERED, np.maximum(1 - taken, settings.surprise), hider)

    def move(self, hider: int, layer: int, pixel: Point) -> None:
        """Puts all of a stock player's layer where that player would be."""
        odds = self.odds[hider][layer]
        total = odds.sum()
        odds[:] = 0
        odds[cells_of(pixel)] = total

    def weigh(self, layers: int | slice, likelihood: Floats | float, hider: int | None = None) -> None:
        """Takes evidence that bears on each hider alone, or on just one."""
        for odds in self.odds.values() if hider is None else [self.odds[hider]]:
            odds[layers] *= likelihood
            odds /= odds.sum()

    def heartbeat(self, seeker: Point, band: Heartbeat) -> None:
        nearest, farthest = HEARTBEAT_RINGS[band]
        distances = distances_from(seeker)
        self.weigh(slice(None), np.where(distances < nearest - RING_SLACK, IMPOSSIBLE, 1))
        self.someone_in(distances < farthest + RING_SLACK)

    def someone_in(self, region: Bools, layers: int | slice = slice(None), doubt: float = IMPOSSIBLE) -> None:
        """At least one hider is in the region. `doubt` is the chance of the same evidence if none is."""
        inside = {hider: float((odds[layers] * region).sum()) for hider, odds in self.odds.items()}
        for hider in self.odds:
            nobody_else = np.prod([1 - chance for other, chance in inside.items() if other != hider])
            self.weigh(layers, np.where(region, 1 / max(1 - nobody_else, doubt), 1), hider)
            inside[hider] = float((self.odds[hider][layers] * region).sum())

    def sighted(self, hider: int, pixel: Point) -> None:
        here = marked(pixel)
        self.odds[hider][IN_THE_OPEN] += self._settings.surprise * here
        self.weigh(slice(None), np.where(here, 1, IMPOSSIBLE), hider)

    def found(self, hider: int) -> None:
        """Heartbeats name nobody, so what was put down to this hider may have been another."""
        gone = self.odds.pop(hider)
        for odds in self.odds.values():
            odds[:WARDEN] += self._settings.mistaken * gone[:WARDEN] * odds[:WARDEN].sum()
            odds /= odds.sum()

    def alike(self, covered: bool) -> None:
        """A hider has been found under a crate, or in the open. Its teammates probably hide as it did."""
        self.weigh(COVERED, self._settings.team_likeness ** (1 if covered else -1))

    def sample(self, taken: list[Point], hunches: Floats | float) -> tuple[Integers, Floats]:
        """Places as x, y and whether they are covered, and the number of hiders that each stands for.

        It leaves out covered ones round the `taken` points: a second seeker would only jostle the one that digs there.
        `hunches` is a map of factors for the others.
        """
        layers = np.sum(list(self.odds.values()), axis=0)
        places, weights, settings = [], [], self._settings
        layers[COVERED] *= hunches
        if taken:
            layers[COVERED] *= np.where(widened(marked(taken), settings.keep_off), IMPOSSIBLE, 1)
        for covered, most in ((False, settings.open_places), (True, settings.covered_places)):
            totals = (layers[COVERED] if covered else np.delete(layers, COVERED, axis=0).sum(axis=0)).cumsum()
            count = min(most, round((settings.open_places + settings.covered_places) * totals[-1] / layers.sum()))
            marks = (np.arange(count) + 0.5) * totals[-1] / max(count, 1)
            cells, repeats = np.unique(totals.searchsorted(marks), return_counts=True)
            places.append(np.insert(CELL_CENTRES.reshape(-1, 2)[cells], 2, covered, axis=1))
            weights.append(repeats * totals[-1] / max(count, 1))
        return np.concatenate(places), np.concatenate(weights)
