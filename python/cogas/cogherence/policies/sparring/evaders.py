"""Pacers that are hard to hit."""

from dataclasses import dataclass
from random import Random

from cogas.cogherence.actions import Orders
from cogas.cogherence.board import BOARD, Hex, free_corners, gap, reach
from cogas.cogherence.observation import View
from cogas.cogherence.policies.triangles import BUILDING_RESERVE, Pacer, tend
from cogas.cogherence.rules import MAX_COHERENCE, TRIANGLE, Holding, strongest_first
from cogas.game import seat_seed


@dataclass
class Evader(Pacer):
    """Tends its triangle, unless `evade` has other orders."""

    def board_orders(self, view: View) -> tuple[Orders, int]:
        able = len(view.own) == TRIANGLE and view.hearts_left > 2 and view.energy >= 2
        orders = self.evade(view, Random(f"{seat_seed()} {view.turn}")) if able else None
        return tend(view) if orders is None else (orders, max(2, view.energy - orders.spare))

    def evade(self, view: View, random: Random) -> Orders | None:
        raise NotImplementedError


@dataclass
class Dodger(Evader):
    """Flips its triangle away from a rival with an income that comes near."""

    alarm: int = 3  # The distance at which it starts to.
    any_tile: bool = True  # It may give up any tile, and not just the strongest.

    def evade(self, view: View, random: Random) -> Orders | None:
        if (hunter := _hunter(view, self.alarm)) is None:
            return None
        gains = {flip: reach(hunter, flip[1]) - reach(hunter, flip[0]) for flip in _flips(view, self.any_tile)}
        best = max(gains, key=gains.__getitem__, default=None)
        return Orders(view).abandon(best[0]).align(best[1]) if best and gains[best] > 0 else None


@dataclass
class Flipper(Evader):
    """Flips its triangle at random."""

    chance: float = 0.5
    any_tile: bool = False

    def evade(self, view: View, random: Random) -> Orders | None:
        flips = _flips(view, self.any_tile)
        if not flips or random.random() >= self.chance:
            return None
        behind, ahead = flips[int(random.random() * len(flips))]
        return Orders(view).abandon(behind).align(ahead)


@dataclass
class Jumper(Evader):
    """Abandons everything when a rival with an income comes near, and starts again two tiles further from it."""

    alarm: int = 2

    def evade(self, view: View, random: Random) -> Orders | None:
        if (hunter := _hunter(view, self.alarm)) is None or view.energy < BUILDING_RESERVE:
            return None
        free = [tile for tile in BOARD if reach(view.own, tile) == 2 and not any(tile in held for held in view.land)]
        landing = max(free, key=lambda tile: reach(hunter, tile) + 1.5 * random.random(), default=None)
        if landing is None:
            return None
        orders = Orders(view)
        for tile in view.own:
            orders.abandon(tile)
        return orders.align(landing)

    def target(self, view: View) -> int:
        return min(super().target(view), view.energy - BUILDING_RESERVE - 2)


@dataclass
class Shuffler(Evader):
    """Recycles any tile at random, which costs nothing unless another is about to heal past the limit."""

    def evade(self, view: View, random: Random) -> Orders | None:
        if max(view.own.values()) + 2 > MAX_COHERENCE:
            return None
        tile = list(view.own)[int(random.random() * TRIANGLE)]
        return Orders(view).abandon(tile).align(tile)


def _hunter(view: View, alarm: int) -> Holding | None:
    near = [view.land[seat] for seat in view.rivals if len(view.land[seat]) > 1]
    nearest = min(near, key=lambda holding: gap(view.own, holding), default=None)
    return nearest if nearest and gap(view.own, nearest) <= alarm else None


def _flips(view: View, any_tile: bool) -> list[tuple[Hex, Hex]]:
    """Each tile that may be given up, with the one that then completes the triangle."""
    tiles = strongest_first(view.own)[: TRIANGLE if any_tile else 1]
    return [(tile, ahead) for tile in tiles for ahead in free_corners(view.own.keys() - {tile}, view.land)]
