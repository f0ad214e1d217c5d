"""Where to mine and where to deposit, with a Miner's rig or by hand."""

from collections import deque
from math import dist

import numpy as np

from cogas._core.cogs_vs_clips import Haul
from cogas.cogs_vs_clips.rules import COMPOUND, HUB, MINER_LOAD, Cell, Ground, Kind, Owner, Rig, capacity, steps_apart

from .camp import Camp
from .crew import disc
from .errand import Errand, Job
from .situation import SHORTLIST, Situation

BUMPS = 5  # Four to fill up, with or without a rig, and one to deposit.
REACHES = (16, 40, 200)  # It looks this far for an extractor, nearest first.
REVIEW = 40  # Ticks for which a cog that mines by hand keeps to one extractor.
LOOK_TICKS = 3
FEW_CELLS = 8


class Mining:
    def __init__(self, situation: Situation, camp: Camp) -> None:
        self._now, self._camp = situation, camp
        self._tuning, self._memory = situation.tuning, situation.memory
        self._source: Cell | None = None
        self._chosen_at = 0
        self._prospected = 0
        self._trail: deque[Cell] = deque(maxlen=max(self._tuning.pacing_steps, 2 * FEW_CELLS))

    def errand(self, element: int | None = None, post: Cell | None = None) -> Errand | None:
        """For one element, or for whichever pays best; near `post`, if it has one to get back to."""
        memory = self._memory
        if memory.load >= capacity(memory.rig):
            return self.deposit()
        if self._source and self._keeps_to(self._source):
            return Errand(Job.MINE, self._source, 8)
        ticks, source = self._best_haul(element, post)
        if memory.rig == Rig.MINER and memory.load == 0 and (search := self._camp.seek() or self._prospect(ticks)):
            return search
        self._source, self._chosen_at = source, memory.step
        if source:
            return Errand(Job.MINE, source, 8)
        return self.deposit() if memory.load else None

    def deposit(self) -> Errand:
        now, here = self._now, self._memory.cell
        near = sorted(self._depots(), key=lambda cell: steps_apart(cell, here))[:4]
        if steps_apart(near[0], here) > 3:
            near.sort(key=now.distance)
        return Errand(Job.DEPOSIT, next((cell for cell in near if now.is_safe(cell)), HUB), 8)

    def is_pacing(self) -> bool:
        """Whether an empty Miner has long been walking, and only on a few cells. Call it on every tick.

        One that mines has cargo, and one that waits does not move, so neither is ever disturbed.
        """
        trail, cell = self._trail, self._memory.cell
        if self._memory.load:
            trail.clear()
        elif not trail or trail[-1] != cell:
            trail.append(cell)
        pacing = len(trail) == trail.maxlen and len(set(trail)) <= FEW_CELLS
        if pacing:
            trail.clear()
        return pacing

    def _keeps_to(self, source: Cell) -> bool:
        memory = self._memory
        by_hand = memory.rig != Rig.MINER and memory.step < self._chosen_at + REVIEW
        begun = memory.load > 0 and steps_apart(source, memory.cell) == 1
        return (by_hand or begun) and memory.kind_at(source) == Kind.EXTRACTOR and self._now.is_safe(source)

    def _depots(self) -> list[Cell]:
        """A Scrambler's bump would break a shared junction."""
        owned_by = self._memory.owned_by
        shared = [] if self._memory.rig == Rig.SCRAMBLER else owned_by[Owner.SHARED]
        return [HUB, *owned_by[Owner.COGS], *shared, *self._camp.hoped_for()]

    def _best_haul(self, element: int | None, post: Cell | None) -> tuple[float, Cell | None]:
        """The ticks a load, and the extractor."""
        now, depots = self._now, self._depots()
        pastime = element is None and self._memory.rig != Rig.MINER  # Not worth a long way or any risk.
        for reach in REACHES[:1] if pastime else REACHES:
            hauls = [haul for haul in now.navigator.hauls(depots, reach) if element is None or haul.element == element]
            if pastime:
                hauls = [haul for haul in hauls if self._memory.ground_at(haul.cell) == Ground.FRIENDLY]
            best = sorted((self._ticks_a_load(haul, post), haul.cell) for haul in hauls)[:SHORTLIST]
            ticks, source = next(((ticks, cell) for ticks, cell in best if now.is_safe(cell)), (np.inf, None))
            if ticks < 2 * reach:
                break
        return ticks, source

    def _ticks_a_load(self, haul: Haul, post: Cell | None) -> float:
        """With the penalties of `Tuning` added."""
        tuning, stock = self._tuning, self._now.ledger.stock
        cell, element, back = haul.cell, haul.element, haul.back
        loads = max(min(tuning.haul_loads, haul.amount / capacity(self._memory.rig)), 0.1)
        ticks = (haul.there - back) / loads + (2 * back + BUMPS) / min(loads, 1)
        ticks += tuning.balance * (stock[element] - min(stock)) / MINER_LOAD
        ticks += tuning.foreign_element * (element != self._now.crew.element)
        ticks += tuning.tether * steps_apart(cell, post) if post else 0
        return ticks / tuning.loyalty if cell == self._source else ticks

    def _prospect(self, ticks: float) -> Errand | None:
        """The poorer its best haul, the more time in all it gives to looking for a better one."""
        now, tuning, here = self._now, self._tuning, self._memory.cell
        if self._prospected >= tuning.prospect_rate * (ticks - tuning.poor_haul):
            return None
        depot = min(self._depots(), key=lambda cell: steps_apart(cell, here))
        radius = tuning.prospect_radius + COMPOUND * (depot == HUB) if ticks < np.inf else np.inf
        lookout = now.navigator.lookout(disc(depot, radius).astype(np.uint8), overhead=2, margin=tuning.hp_margin)
        if not lookout or now.shuns(lookout.cell):
            return None
        self._prospected += LOOK_TICKS * (dist(here, HUB) > COMPOUND)
        return Errand(Job.EXPLORE, lookout.cell, LOOK_TICKS)
