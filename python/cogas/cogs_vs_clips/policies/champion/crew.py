"""Which seats are champions, and how they share the work. There is no talk, so all of it rests on what each can see."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.observation import Memory
from cogas.cogs_vs_clips.policies.champion.tuning import Tuning
from cogas.cogs_vs_clips.rules import HEART_COST, HUB, MAP_SIDE, RIG_COSTS, Cell, Rig

# By slot, a cell beside its spawn. All eight are in view of each other, and nobody else has a reason to stop there.
MUSTER_CELLS = ((45, 47), (46, 49), (49, 45), (49, 46), (49, 50), (49, 51), (50, 47), (51, 47))
MUSTER_STEP = 3  # A champion stands on its cell on this step and the one before, which leaves room for a late move.

QUADRANT_SHIPS = (0, 1, 3, 2)  # Quadrants, sectors and gates are numbered clockwise from due west.
GATES = ((0, -1), (-1, 0), (0, 1), (1, 0))
TRAIL = ((19, 0), (19, 10), (12, 18), (0, 19))  # The way to look for a camp: steps out of a gate, and to the right.

_rows, _cols = np.indices((MAP_SIDE, MAP_SIDE)) - np.reshape(HUB, (2, 1, 1))
_ring = np.maximum(np.maximum(abs(_rows), abs(_cols)), 1)
# The share of the way round the square that a cell is on, so that equal shares are equal areas.
BEARINGS = (
    (
        np.select(
            [-_cols == _ring, -_rows == _ring, _cols == _ring],
            [-_rows / _ring, 2 + _cols / _ring, 4 + _rows / _ring],
            6 - _cols / _ring,
        )
    )
    % 8
    / 8
)
QUADRANTS = (4 * BEARINGS).astype(int)
HUB_DISTANCES = np.sqrt(_rows**2 + _cols**2)
FARTHEST = 60  # From the hub to a corner.


def around(cell: Cell, radius: float) -> NDArray[np.uint8]:
    return np.asarray(abs(_rows + HUB[0] - cell[0]) + abs(_cols + HUB[1] - cell[1]) <= radius, np.uint8)


class Crew:
    def __init__(self, memory: Memory, tuning: Tuning) -> None:
        self._memory, self._tuning = memory, tuning
        self.rank, self.size = 0, 1
        self.slots: list[int] = []
        self.paired = False  # It works with the next rank, as an Aligner and a Scrambler.
        self._share_out()

    def count_heads(self) -> None:
        """Call it on the muster's step. A champion that missed the muster works alone."""
        cogs = self._memory.cogs()
        present = [cog.slot for cog in cogs if cog.cell == MUSTER_CELLS[cog.slot] and cog.moved_at < cog.seen_at]
        if self._memory.slot in present:
            self.slots = present
            self.rank, self.size = present.index(self._memory.slot), len(present)
            self._share_out()

    def pair_up(self) -> None:
        if not self.paired and self.rank ^ 1 < self.size:
            self.paired = True
            self._share_out()

    def worth(self, cell: Cell) -> float:
        """How much a junction there is this cog's business."""
        return self._worths[cell[0]][cell[1]]

    def minds(self, cell: Cell) -> bool:
        """Whether it is in the cog's sector, or in a quadrant that it guards."""
        return bool(self.interest[cell])

    def _share_out(self) -> None:
        tuning, ranks = self._tuning, range(self.size)
        suppliers = _spread(ranks[::-1], int(self.size * tuning.supplier_share))
        sweepers = [rank for rank in ranks if rank not in suppliers] or [self.rank]
        self.leads = _spread(sweepers, math.ceil(self.size * tuning.lead_share))
        queue = self.leads + [rank for rank in [*sweepers, *suppliers] if rank not in self.leads]
        self.turn = queue.index(self.rank)
        self.element = self.turn % 4
        self.quota = tuning.supplier_quota
        if self.rank in self.leads:
            self.quota = tuning.lead_quota + tuning.lead_gap * self.turn
        elif self.rank in sweepers:
            self.quota = tuning.miner_quota + tuning.miner_gap * (self.turn - len(self.leads))

        lead = self.leads[self.turn % len(self.leads)]
        gate = round(4 * (sweepers.index(lead) + 0.5) / len(sweepers) + tuning.gate_shift) % 4
        (out_row, out_col), (right_row, right_col) = GATES[gate], GATES[(gate + 1) % 4]
        self.trail = [
            (HUB[0] + out * out_row + right * right_row, HUB[1] + out * out_col + right * right_col)
            for out, right in TRAIL
        ]

        mates = {self.rank, self.rank ^ 1} if self.paired else {self.rank}
        quadrants = sorted({octant // 2 for octant in range(8) if octant * self.size // 8 in mates})
        self.ships = [QUADRANT_SHIPS[quadrant] for quadrant in quadrants]
        guarded = np.isin(QUADRANTS, quadrants)
        self.sector = guarded
        if self.rank in sweepers and not self.paired:
            self.sector = (BEARINGS * len(sweepers)).astype(int) == sweepers.index(self.rank)
        worths = np.select([self.sector, guarded], [1, tuning.next_door], tuning.elsewhere)
        worths *= 1 + tuning.near_bias * (1 - HUB_DISTANCES / FARTHEST)
        self._worths: list[list[float]] = worths.tolist()
        self.interest = np.clip(np.ceil(100 * worths) * (guarded | self.sector), 0, 255).astype(
            np.uint8
        )  # In hundredths.


def _spread(ranks: Sequence[int], count: int) -> list[int]:
    """So many of them, at even gaps from the first."""
    count = max(0, min(count, len(ranks)))
    return [ranks[turn * len(ranks) // count] for turn in range(count)]


class Ledger:
    """What the hub's stock and the score, which show everywhere, tell of the whole team's work."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._deposits = [0, 0, 0, 0]
        self.stock = memory.stock
        self.deposit_at = 0
        self.most_held = 0
        self.scrambler_bought = False

    def update(self) -> bool:
        """Returns whether the stock changed."""
        memory = self._memory
        self.most_held = max(self.most_held, memory.held)
        before, self.stock = self.stock, memory.stock
        if before == self.stock or not any(before):
            return before != self.stock
        changes = [now - then for now, then in zip(self.stock, before, strict=True)]
        self.scrambler_bought |= [-change for change in changes] == list(RIG_COSTS[Rig.SCRAMBLER])
        if max(changes) > 0:
            spent = min(*changes, 0)  # Hearts bought on the same tick lower all four alike.
            self._deposits = [total + change - spent for total, change in zip(self._deposits, changes, strict=True)]
            self.deposit_at = memory.step
        return True

    @property
    def mined(self) -> float:
        """In hearts' worth, since the start."""
        return min(self._deposits) / HEART_COST

    @property
    def hearts(self) -> int:
        """Those that the hub could give now."""
        return min(self.stock) // HEART_COST + self._memory.hub_hearts

    @property
    def missing(self) -> int:
        """Junctions that the team has held and does not now."""
        return self.most_held - self._memory.held
