"""Who sits where on each seed.

The entrants stand in a ring, in an order that the seed draws from their names. Each run of neighbours makes a table, so
every entrant takes every place once a seed, and the games grow with the entrants. A newcomer steps into the ring
without moving anyone, so every table that is new has the newcomer at it.
"""

import hashlib
import itertools
import math
from collections.abc import Sequence

FEW_TABLES = 6  # Every combination is played where that gives an entrant no more sets of rivals than this.


class Schedule:
    """A place is the seats that one entrant holds. `filled` says that a stock player takes those that are left."""

    def __init__(self, sides: Sequence[Sequence[int]], seats: int | None, *, filled: bool) -> None:
        size = seats or len(sides[0])
        self._by_side = [[list(side[first : first + size]) for first in range(0, len(side), size)] for side in sides]
        self.places = [place for places in self._by_side for place in places]
        self._filled = filled

    def tables(self, entrants: Sequence[str], seed: int) -> list[list[str | None]]:
        """For each table, the entrant at each of `places`, or None for the stock player."""
        ring, count = sorted(entrants, key=lambda name: _draw(seed, name)), len(self.places)
        order = self._order(seed)
        few = len(ring) > count and math.comb(len(ring) - 1, count - 1) <= FEW_TABLES
        rings = itertools.combinations(ring, count) if few else [ring]
        tables = [self._table(each, first, order) for each in rings for first in range(len(each))]
        # Where all share one score, entrants that are nearly always at the same table could not be told apart.
        if len(self._by_side) == 1 and self._filled and 1 < len(ring) < 2 * count - 1:
            tables += [self._table([name], 0, order) for name in ring]
        return tables

    def _order(self, seed: int) -> list[int]:
        """Each place's turn to be filled. The sides take turns, so that a few entrants are rivals rather than mates."""
        sides = sorted(self._by_side, key=lambda places: _draw(seed, places))
        shuffled = [sorted(places, key=lambda place: _draw(seed, place)) for places in sides]
        turns = [place for places in itertools.zip_longest(*shuffled) for place in places if place]
        return [turns.index(place) for place in self.places]

    def _table(self, ring: Sequence[str], first: int, order: Sequence[int]) -> list[str | None]:
        return [None if self._filled and turn >= len(ring) else ring[(first + turn) % len(ring)] for turn in order]


def _draw(seed: int, thing: object) -> bytes:
    return hashlib.sha256(f"{seed} {thing!a}".encode()).digest()
