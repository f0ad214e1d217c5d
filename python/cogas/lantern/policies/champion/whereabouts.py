"""A seeker's map of where each hider can still be, and the evidence that changes it."""

import numpy as np

from cogas.lantern.geometry import CELL, CELL_CENTRES, MAP_SHAPE, Bools, Integers, cells_of
from cogas.lantern.observation import Heartbeat
from cogas.lantern.vault import CRATE_STARTS, HIDER_SPAWNS, Point

from .maps import FLOOR, Floats, blurred, distances_from, marked

# A hider's map has a layer for each way in which it may behave. Those of the stock players hold a single cell.
STILL, ROAMING, COVERED, WARDEN, MOTH = range(5)
IN_THE_OPEN = slice(STILL, ROAMING + 1)
FIRST_ODDS = (0.13, 0.12, 0.1, 0.5, 0.15)
SPAWN_PULL = 600  # Pixels from its spawn over which a hider becomes e times less likely.
DRAG_REACH = 160  # How far from its start a crate tends to be dragged.
FAR_DRAG = 0.2  # The weight of anywhere else.
CRATE_ROOM = 40

# What may change in a turn.
SETS_OFF, SETTLES, TAKES_COVER = 0.04, 0.2, 0.02
ROAM_REACH = 160
ARRIVAL_LOOKS = 0.25  # The share of a turn's light that a roaming hider also had to pass where it arrived.
MISTAKEN = 0.3  # The share of a found hider's map that is handed on to the others.
SURPRISE = 0.002  # The share that is spread anew, so that no mistake is final.

OPEN_PLACES, COVERED_PLACES = 96, 24  # The most that are drawn to plan for. A covered one costs far more.
HEARTBEAT_RINGS: dict[Heartbeat, tuple[float, float]] = {
    "burning": (0, 121),
    "hot": (121, 261),
    "warm": (261, 451),
    "cool": (451, 751),
    "cold": (751, np.inf),
}
RING_SLACK = 0.7 * CELL  # A hider is not at its cell's centre.
IMPOSSIBLE = 1e-6


class Whereabouts:
    """`odds[hider]` is a probability over layers and cells. Hiders are team indexes, and leave when they are found."""

    def __init__(self) -> None:
        near_crates = blurred(marked(CRATE_STARTS), DRAG_REACH)
        shapes = [FLOOR, FLOOR, FLOOR * (near_crates + FAR_DRAG * near_crates.mean()), FLOOR, FLOOR]
        self._first: dict[int, Floats] = {}
        for hider, spawn in enumerate(HIDER_SPAWNS):
            layers = np.array(shapes) * np.exp(-distances_from(spawn) / SPAWN_PULL)
            self._first[hider] = layers * (np.array(FIRST_ODDS) / layers.sum(axis=(1, 2)))[:, None, None]
        self.odds = {hider: layers.copy() for hider, layers in self._first.items()}

    def share(self, layer: int) -> float:
        """The chance that a hider behaves so."""
        return float(np.mean([odds[layer].sum() for odds in self.odds.values()]))

    def pass_turn(self, misses: Floats) -> None:
        """`misses` is a map of the chance that the turn's light missed a hider in the open, as it did these."""
        self.weigh(IN_THE_OPEN, misses)
        for hider, odds in self.odds.items():
            still, roaming = odds[STILL].copy(), odds[ROAMING] + SETS_OFF * odds[STILL]
            spread = (blurred(roaming, ROAM_REACH) + blurred(roaming, ROAM_REACH // 3)) * FLOOR
            spread *= misses**ARRIVAL_LOOKS
            spread *= roaming.sum() / spread.sum()
            odds[STILL] = (1 - SETS_OFF - TAKES_COVER) * still + SETTLES * spread
            odds[ROAMING] = (1 - SETTLES) * spread
            odds[COVERED] += TAKES_COVER * still
            odds[:WARDEN] += SURPRISE * self._first[hider][:WARDEN]
        for hider in self.odds:  # A crate has room for one.
            others = sum((odds[COVERED] for other, odds in self.odds.items() if other != hider), np.zeros(MAP_SHAPE))
            taken = blurred(others, CRATE_ROOM) * (2 * CRATE_ROOM // CELL + 1) ** 2
            self.weigh(COVERED, np.maximum(1 - taken, SURPRISE), hider)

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
        self.odds[hider][IN_THE_OPEN] += SURPRISE * here
        self.weigh(slice(None), np.where(here, 1, IMPOSSIBLE), hider)

    def found(self, hider: int) -> None:
        """Heartbeats name nobody, so what was put down to this hider may have been another."""
        gone = self.odds.pop(hider)
        for odds in self.odds.values():
            odds[:WARDEN] += MISTAKEN * gone[:WARDEN] * odds[:WARDEN].sum()
            odds /= odds.sum()

    def sample(self) -> tuple[Integers, Floats]:
        """Places as x, y and whether they are covered, and the number of hiders that each stands for."""
        layers = np.sum(list(self.odds.values()), axis=0)
        places, weights = [], []
        for covered, most in ((False, OPEN_PLACES), (True, COVERED_PLACES)):
            totals = (layers[COVERED] if covered else np.delete(layers, COVERED, axis=0).sum(axis=0)).cumsum()
            count = min(most, round(OPEN_PLACES * totals[-1] / len(self.odds)))
            marks = (np.arange(count) + 0.5) * totals[-1] / max(count, 1)
            cells, repeats = np.unique(totals.searchsorted(marks), return_counts=True)
            places.append(np.insert(CELL_CENTRES.reshape(-1, 2)[cells], 2, covered, axis=1))
            weights.append(repeats * totals[-1] / max(count, 1))
        return np.concatenate(places), np.concatenate(weights)
