"""Which seats are champions, and how they share the work. There is no talk, so all of it rests on what each can see."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.observation import Memory
from cogas.cogs_vs_clips.rules import HUB, MAP_SIDE, Cell, Rig

from .settings import Tuning

# By slot, a cell beside its spawn. All eight are in view of each other, and nobody else has a reason to stop there.
MUSTER_CELLS = ((45, 47), (46, 49), (47, 45), (47, 46), (47, 50), (47, 51), (50, 49), (51, 47))
MUSTER_STEP = 3  # A champion stands on its cell on this step and the one before, which leaves room for a late move.

QUADRANT_SHIPS = (0, 1, 3, 2)  # Quadrants, sectors and gates are numbered clockwise from due west.
ROWS, COLS = np.indices((MAP_SIDE, MAP_SIDE)) - np.reshape(HUB, (2, 1, 1))
NEARNESS = 1 - np.sqrt(ROWS**2 + COLS**2) / 60  # 1 at the hub, and 0 at a ship.


def _bearings() -> NDArray[np.float64]:
    """For each cell, how far it is round the hub, from 0 to 1. It is measured along a square, to give equal areas."""
    ring = np.maximum(np.maximum(abs(ROWS), abs(COLS)), 1)
    down, right = ROWS / ring, COLS / ring
    eighths = np.select([right == -1, down == -1, right == 1], [-down, 2 + right, 4 + down], 6 - right)
    return np.asarray(eighths % 8 / 8)


BEARINGS = _bearings()


def disc(centre: Cell, radius: float) -> NDArray[np.bool]:
    """The cells within a straight distance of one."""
    rows, cols = (np.arange(MAP_SIDE) - np.reshape(centre, (2, 1))) ** 2
    return np.asarray(np.add.outer(rows, cols) <= radius**2)


class Crew:
    """In the opening, the *sweepers* each take a wedge of the map, their *sector*, while the *suppliers* only mine.

    The *leads* are the sweepers that start as Aligners. After the opening, each champion guards a quadrant or more.
    """

    def __init__(self, memory: Memory, tuning: Tuning) -> None:
        self._memory, self._tuning = memory, tuning
        self.slots: list[int] = []  # Those of the champions, if this one was at the muster.
        self.rank, self.size = 0, 1
        self.paired = False  # It works with the rank beside it, as an Aligner and a Scrambler.
        self.roams = False  # It minds the whole map.
        self._deal_roles()
        self._deal_ground()

    def count_heads(self) -> None:
        """Call it on the muster's step. A champion that missed the muster works alone."""
        still = [cog for cog in self._memory.cogs() if cog.moved_at < cog.seen_at and cog.rig == Rig.NONE]
        present = [cog.slot for cog in still if cog.cell == MUSTER_CELLS[cog.slot]]
        if self._memory.slot in present:
            self.slots, self.rank, self.size = present, present.index(self._memory.slot), len(present)
            self._deal_roles()
            self._deal_ground()

    def pair_up(self) -> None:
        if not self.paired and self.rank ^ 1 < self.size:
            self.paired = True
            self._deal_ground()

    def roam(self, roams: bool) -> None:
        if self.roams != roams:
            self.roams = roams
            self._deal_ground()

    def worth(self, cell: Cell) -> float:
        """How much a junction there is this cog's business."""
        return self._worths.item(cell)

    def minds(self, cell: Cell) -> bool:
        """Whether it keeps track of a junction there."""
        return self.interest.item(cell) > 0

    def _deal_roles(self) -> None:
        tuning, ranks = self._tuning, range(self.size)
        suppliers = _spread(ranks[::-1], min(int(self.size * tuning.supplier_share), self.size - 1))
        self._sweepers = [rank for rank in ranks if rank not in suppliers]
        self.supplies = self.rank in (suppliers or ranks[-1:])
        self.leads = _spread(self._sweepers, max(math.ceil(self.size * tuning.lead_share), 1))
        queue = self.leads + [rank for rank in [*self._sweepers, *suppliers] if rank not in self.leads]
        self.turn = queue.index(self.rank)
        self.element = self.turn % 4
        if self.rank in self.leads:
            self.quota = tuning.lead_quota + tuning.lead_gap * self.turn
        elif self.rank in self._sweepers:
            self.quota = tuning.miner_quota + tuning.miner_gap * (self.turn - len(self.leads))
        else:
            self.quota = tuning.supplier_quota
        # Each Miner goes out with one of the leads, by the gate nearest to the middle of that lead's sector.
        sector = self._sweepers.index(self.leads[self.turn % len(self.leads)])
        self.gate = math.ceil(4 * (sector + 0.5) / len(self._sweepers) - 0.5) % 4

    def _deal_ground(self) -> None:
        tuning = self._tuning
        ranks = {self.rank, self.rank ^ 1} if self.paired else {self.rank}
        quadrants = sorted({octant // 2 for octant in range(8) if octant * self.size // 8 in ranks})
        self.ships = [QUADRANT_SHIPS[quadrant] for quadrant in quadrants]
        self.sector = guarded = np.isin((4 * BEARINGS).astype(int), quadrants)
        if self.rank in self._sweepers and not self.paired:
            self.sector = (len(self._sweepers) * BEARINGS).astype(int) == self._sweepers.index(self.rank)
        worths = np.select([self.sector, guarded], [1.0, tuning.next_door], tuning.elsewhere)
        self._worths: NDArray[np.float64] = worths * (1 + tuning.near_bias * NEARNESS)
        hundredths = np.ceil(100 * self._worths) * (self.sector | guarded | self.roams)
        self.interest: NDArray[np.uint8] = hundredths.clip(0, 255).astype(np.uint8)


def _spread(ranks: Sequence[int], count: int) -> list[int]:
    """So many of them, at even gaps from the first."""
    count = min(count, len(ranks))
    return [ranks[turn * len(ranks) // count] for turn in range(count)]
