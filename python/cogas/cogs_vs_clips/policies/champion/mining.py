"""Where to mine and where to deposit, with a Miner's rig or by hand."""

from collections import deque
from math import dist

from cogas._core.cogs_vs_clips import Haul
from cogas.cogs_vs_clips.policies.champion.crew import around
from cogas.cogs_vs_clips.policies.champion.errand import Errand, Job
from cogas.cogs_vs_clips.policies.champion.situation import Situation
from cogas.cogs_vs_clips.rules import HUB, MINER_LOAD, Cell, Kind, Owner, Rig, capacity, steps_apart

BUMPS = 5  # Four to fill up, with or without a rig, and one to deposit.
REACHES = (16, 40, 200)  # It looks this far for an extractor, nearest first.
REVIEW = 40  # Ticks for which a cog that mines by hand keeps to one extractor.
FEW_CELLS = 8
LOOK_TICKS = 3
COMPOUND = 12


class Mining:
    def __init__(self, situation: Situation) -> None:
        self._now = situation
        self._tuning, self._memory = situation.tuning, situation.memory
        self._source: Cell | None = None
        self._chosen_at = 0
        self._post: Cell | None = None
        self._prospected = 0
        self._trail: deque[Cell] = deque(maxlen=max(self._tuning.pacing_ticks, 1))

    def errand(self, element: int | None = None, near: Cell | None = None) -> Errand | None:
        """For one element, or for whichever pays best."""
        memory = self._memory
        if memory.load >= capacity(memory.rig):
            return self.deposit()
        if self._source and memory.kind_at(self._source) == Kind.EXTRACTOR and self._keeps_to(self._source):
            return Errand(Job.MINE, self._source, 8)
        if memory.rig == Rig.MINER and not self._now.camp_sites() and (search := self._now.seek_camp()):
            return search
        self._post = near
        haul = self._best_haul(element)
        if memory.rig == Rig.MINER and memory.load == 0 and (search := self._prospect(haul)):
            return search
        self._source, self._chosen_at = haul.cell if haul else None, memory.step
        if haul:
            return Errand(Job.MINE, haul.cell, 8)
        return self.deposit() if memory.load else None

    def deposit(self) -> Errand:
        now, here = self._now, self._memory.cell
        near = sorted(self._depots(), key=lambda cell: steps_apart(cell, here))[:4]
        if len(near) > 1 and steps_apart(near[0], here) > 3:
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
        if len(trail) == trail.maxlen and len(set(trail)) <= FEW_CELLS:
            trail.clear()
            self._source = None
            return True
        return False

    def _keeps_to(self, source: Cell) -> bool:
        memory = self._memory
        by_hand = memory.rig != Rig.MINER and memory.step < self._chosen_at + REVIEW
        return (by_hand or (memory.load > 0 and steps_apart(source, memory.cell) == 1)) and self._now.is_safe(source)

    def _depots(self) -> list[Cell]:
        """A Scrambler's bump would break a shared junction."""
        memory = self._memory
        owners = {Owner.COGS} if memory.rig == Rig.SCRAMBLER else {Owner.COGS, Owner.SHARED}
        depots = [HUB, *(cell for owner in sorted(owners) for cell in self._now.cells[owner])]
        return depots + (self._now.camp_sites()[:1] if memory.step < self._tuning.hope_until else [])

    def _best_haul(self, element: int | None) -> Haul | None:
        now, depots = self._now, self._depots()
        best = None
        for reach in REACHES:
            hauls = [haul for haul in now.navigator.hauls(depots, reach) if element in {None, haul.element}]
            best = next((haul for haul in sorted(hauls, key=self._ticks_a_load)[:6] if now.is_safe(haul.cell)), None)
            if best and self._ticks_a_load(best) < 2 * reach:
                break
        return best

    def _ticks_a_load(self, haul: Haul) -> float:
        """With the penalty for an element that the hub has more of than it can use."""
        tuning, stock, element = self._tuning, self._now.ledger.stock, haul.element
        loads = max(min(tuning.haul_loads, haul.amount / capacity(self._memory.rig)), 0.1)
        ticks = (haul.there - haul.back) / loads + (2 * haul.back + BUMPS) / min(loads, 1)
        ticks += tuning.balance * (stock[element] - min(stock)) / MINER_LOAD
        ticks += tuning.home_bonus * (element != self._now.crew.element)
        if self._post:
            ticks += tuning.tether * steps_apart(haul.cell, self._post)
        return ticks / tuning.loyalty if haul.cell == self._source else ticks

    def _prospect(self, haul: Haul | None) -> Errand | None:
        """The poorer its best haul, the more time in all it gives to looking for a better one."""
        now, tuning = self._now, self._tuning
        if haul and self._prospected >= tuning.prospect_rate * (self._ticks_a_load(haul) - tuning.poor_haul):
            return None
        near = min(self._depots(), key=lambda cell: steps_apart(cell, self._memory.cell))
        interest = around(near, tuning.prospect_radius + 2 * COMPOUND * (near == HUB)) if haul else now.crew.interest
        lookout = now.navigator.lookout(interest, 2, tuning.hp_margin)
        if not lookout or now.shuns(lookout.cell):
            return None
        self._prospected += LOOK_TICKS * (dist(self._memory.cell, HUB) > COMPOUND)
        return Errand(Job.EXPLORE, lookout.cell, LOOK_TICKS)
