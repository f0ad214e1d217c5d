"""Which seats are champions, and how they share the work. There is no talk, so all of it rests on what each can see."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.rules import JUNCTION_RANGE, Cell

from .geography import geography
from .settings import Settings

QUADRANT_SHIPS = (2, 0, 1, 3)  # Quadrants, sectors and gates are numbered clockwise from due south.


class Crew:
    """In the opening, the *sweepers* each take a wedge of the map, their *sector*, while the *suppliers* only mine.

    The *leads* are the sweepers that start as Aligners. After the opening, each champion guards a quadrant or more.
    """

    def __init__(self, memory: Memory, settings: Settings) -> None:
        self._memory, self._settings = memory, settings
        self.geography = geography(memory.rules, memory.hub)
        self.slots: list[int] = []  # Those of the champions, if this one was at the muster.
        self.rank, self.size = 0, 1
        self.paired = False  # It works with the rank beside it, as an Aligner and a Scrambler.
        self.roams = False  # It minds the whole map.
        self._deal_roles()
        self._deal_ground()

    def enrol(self, present: list[int]) -> None:
        """Takes the slots that stood at the muster. A champion that is not among them works alone."""
        if self._memory.slot in present:
            self.slots = present
            self._work_with(present)

    def review(self) -> None:
        """Call it on each wave. If the team holds too little, each cog minds the whole map; and if the rest of the crew
        has also long been missing or still, it works alone. It leaves for good a crew that holds next to nothing."""
        memory, settings = self._memory, self._settings
        short = memory.held < settings.too_few
        if len(self.slots) > 1 and memory.held < settings.hopeless and memory.step >= settings.trial:
            self.slots = []
            self._work_with([memory.slot])
        moves = [cog.moved_at for cog in memory.mates() if cog.slot in self.slots and cog.slot != memory.slot]
        deserted = short and max(moves, default=0) < memory.step - settings.deserted
        if self.slots and deserted != (self.size == 1):
            self._work_with([memory.slot] if deserted else self.slots)
        if self.roams != (roams := short and memory.step > settings.opening):
            self.roams = roams
            self._deal_ground()

    def pair_up(self) -> None:
        """Where a ship captures its victim at once, a guard needs both rigs. Elsewhere only a full crew pairs up."""
        rules = self._memory.rules
        wanted = bool(rules.ships) and (not rules.captures_first or self.size == rules.team_size)
        if wanted and not self.paired and self.rank ^ 1 < self.size:
            self.paired = True
            self._deal_ground()

    @property
    def supplies(self) -> bool:
        """Whether the bank is its business. That of a team which holds too little is everyone's."""
        return self.roams or self.rank in (self._suppliers or [self.size - 1])

    def minds(self, cell: Cell) -> bool:
        """Whether it keeps track of a junction there."""
        return self.interest.item(cell) > 0

    def _work_with(self, slots: list[int]) -> None:
        self.rank, self.size, self.paired = slots.index(self._memory.slot), len(slots), False
        self._deal_roles()
        self._deal_ground()

    def _deal_roles(self) -> None:
        settings, ranks = self._settings, range(self.size)
        share = settings.supplier_share if self._memory.rules.ships else settings.rival_supplier_share
        self._suppliers = suppliers = _spread(ranks[::-1], min(int(self.size * share), self.size - 1))
        self._sweepers = [rank for rank in ranks if rank not in suppliers]
        self.spare = self.rank in suppliers and self._memory.rules.captures_first  # Another guards its quadrant.
        self.leads = _spread(self._sweepers, max(math.ceil(self.size * settings.lead_share), 1))
        queue = self.leads + [rank for rank in [*self._sweepers, *suppliers] if rank not in self.leads]
        self.turn = queue.index(self.rank)
        self.element = self.turn % 4
        if self.rank in self.leads:
            self.quota = settings.lead_quota + settings.lead_gap * self.turn
        elif self.rank in self._sweepers:
            self.quota = settings.miner_quota + settings.miner_gap * (self.turn - len(self.leads))
        else:
            self.quota = settings.supplier_quota
        # Each Miner goes out with one of the leads, by the gate nearest to the middle of that lead's sector.
        sector = self._sweepers.index(self.leads[self.turn % len(self.leads)])
        self.gate = math.ceil(4 * (sector + 0.5) / len(self._sweepers) - 0.5) % 4

    def _deal_ground(self) -> None:
        settings, rules, bearings = self._settings, self._memory.rules, self.geography.bearings
        ranks = {self.rank, self.rank ^ 1} if self.paired else {self.rank}
        if rules.captures_first and self.size < rules.team_size:  # It also guards for a supplier beside it.
            ranks |= {(self.rank - 1) % self.size} & set(self._suppliers)
        quadrants = sorted({octant // 2 for octant in range(8) if octant * self.size // 8 in ranks})
        self.ships = [QUADRANT_SHIPS[quadrant] for quadrant in quadrants] if rules.ships else []
        self.sector = guarded = np.isin((4 * bearings).astype(int), quadrants)
        if self.rank in self._sweepers and not self.paired:
            self.sector = (len(self._sweepers) * bearings).astype(int) == self._sweepers.index(self.rank)
        self.area: NDArray[np.uint8] = (self.sector | guarded).astype(np.uint8)
        shares = np.select([self.sector, guarded], [1.0, settings.next_door], settings.elsewhere)
        self.worths: NDArray[np.float64] = shares * self._land_worths()  # Of a junction on each cell, to this cog.
        hundredths = np.ceil(100 * self.worths) * (self.area | (self.roams or not rules.ships))
        self.interest: NDArray[np.uint8] = hundredths.clip(0, 255).astype(np.uint8)

    def _land_worths(self) -> NDArray[np.float64]:
        settings, rules = self._settings, self._memory.rules
        _, from_hub, from_threats = self.geography
        if not rules.ships:
            return np.asarray((from_threats / (from_hub + from_threats)) ** settings.shelter)
        worths = 1 + settings.near_bias * np.maximum(1 - from_hub / from_hub[rules.ships[0]], 0)
        if rules.captures_first:
            worths[from_threats <= JUNCTION_RANGE] *= settings.gateway
        return np.asarray(worths)


def _spread(ranks: Sequence[int], count: int) -> list[int]:
    """So many of them, at even gaps from the first."""
    count = min(count, len(ranks))
    return [ranks[turn * len(ranks) // count] for turn in range(count)]
