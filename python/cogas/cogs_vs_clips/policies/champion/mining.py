"""Where to mine and where to deposit, with a Miner's rig or by hand."""

from collections.abc import Sequence
from functools import partial
from math import dist, inf

import numpy as np

from cogas._core.cogs_vs_clips import Haul
from cogas.cogs_vs_clips.rules import COMPOUND, Cell, Ground, Kind, Owner, Rig, steps_apart

from .camp import Camp
from .errand import Errand, Job
from .geography import disc
from .situation import Situation


class Mining:
    def __init__(self, now: Situation, camp: Camp) -> None:
        self._now, self._camp = now, camp
        self._settings, self._memory = now.settings, now.memory
        self._source: Cell | None = None
        self._chosen_at = 0
        self._last_ticks = 0.0  # Those of the last best haul.
        self._prospected = 0
        self._barren_until = 0

    def can_mine(self) -> bool:
        """Whether a load could be banked, and it has not just looked for ore in vain.

        One that is kept aboard goes into a full bank when the cog next takes hearts, since those make room.
        """
        memory, supply = self._memory, self._now.supply
        carries = memory.rules.keeps_cargo and supply.hearts > 0 and memory.load < memory.capacity
        return (supply.room > memory.load or carries) and self._now.step >= self._barren_until

    def errand(self, elements: Sequence[int] = (), post: Cell | None = None) -> Errand | None:
        """For one of some elements, or for whichever pays best; near `post`, if it has one to get back to."""
        now, memory = self._now, self._memory
        if memory.load >= memory.capacity:
            return self.deposit()
        if self._source and self._keeps_to(self._source):
            return self._mine(self._source)
        if not self.can_mine():
            return self.deposit() if memory.load else None
        ticks, source = self._best_haul(elements, post)
        if memory.rig == Rig.MINER and memory.load == 0 and (search := self._camp.seek() or self._prospect(ticks)):
            return search
        self._source, self._chosen_at = source, now.step
        if source:
            return self._mine(source)
        if (elements or memory.rig == Rig.MINER) and not memory.load and memory.ground == Ground.FRIENDLY:
            self._barren_until = now.step + self._settings.shun_ticks
        return self.deposit() if memory.load else None

    def deposit(self, near: Cell | None = None) -> Errand | None:
        """At the depot nearest to the cog, or to a cell, of those that other cogs do not block."""
        now = self._now
        if now.supply.room <= 0:
            return None
        depots = sorted(self._depots(), key=partial(steps_apart, near or now.here))[: self._settings.depot_shortlist]
        if not near and steps_apart(depots[0], now.here) > 1:
            depots.sort(key=now.distance)
        return Errand(Job.DEPOSIT, next((cell for cell in depots if now.is_safe(cell)), now.hub))

    def _mine(self, source: Cell) -> Errand:
        """A long way needs no second thought until it is half done."""
        return Errand(Job.MINE, source, max(self._settings.review, steps_apart(source, self._now.here) // 2))

    def _keeps_to(self, source: Cell) -> bool:
        memory = self._memory
        by_hand = memory.rig != Rig.MINER and memory.step < self._chosen_at + self._settings.haul_review
        begun = memory.load > 0 and steps_apart(source, memory.cell) == 1
        return (by_hand or begun) and memory.kind_at(source) == Kind.EXTRACTOR and self._now.is_safe(source)

    def _depots(self) -> list[Cell]:
        """A Scrambler's bump would break a shared junction."""
        memory = self._memory
        shared = [] if memory.rig == Rig.SCRAMBLER else memory.seen_junction_cells(Owner.SHARED)
        depots = [self._now.hub, *memory.seen_junction_cells(Owner.COGS), *shared, *self._camp.hoped_for()]
        return [depot for depot in depots if not self._now.shuns(depot)] or [self._now.hub]

    def _best_haul(self, elements: Sequence[int], post: Cell | None) -> tuple[float, Cell | None]:
        """The ticks a load, and the extractor. It looks as far as it last had to, and then ever farther."""
        now, memory, depots, near = self._now, self._memory, self._depots(), self._settings.near_haul
        pastime = not elements and memory.rig != Rig.MINER  # Not worth a long way or any risk.
        reaches = (near,) if pastime else (near, self._settings.far_haul, 2 * memory.rules.side)
        for reach in [reach for reach in reaches[:-1] if self._last_ticks < 2 * reach] + [reaches[-1]]:
            hauls = [haul for haul in now.navigator.hauls(depots, reach) if not elements or haul.element in elements]
            if pastime:
                hauls = [haul for haul in hauls if memory.ground_at(haul.cell) == Ground.FRIENDLY]
            best = sorted(self._rated(hauls, elements, post))[: self._settings.shortlist]
            ticks, source = next(((ticks, cell) for ticks, cell in best if now.is_safe(cell)), (inf, None))
            if ticks < 2 * reach:
                break
        self._last_ticks = ticks
        return ticks, source

    def _rated(self, hauls: list[Haul], elements: Sequence[int], post: Cell | None) -> list[tuple[float, Cell]]:
        """Each extractor with its ticks a load, the penalties of `Settings` included."""
        now, settings, caps = self._now, self._settings, self._memory.rules.cargo_caps
        stock, capacity, alone = now.supply.stock, self._memory.capacity, now.crew.size == 1
        least = min(stock[element] for element in elements or range(len(stock)))
        penalties = [
            settings.balance * (amount - least) / caps[Rig.MINER]
            + settings.foreign_element * (element != now.crew.element and not alone)
            for element, amount in enumerate(stock)
        ]
        bumps = caps[Rig.NONE] + 1  # About as many to fill up with or without a rig, and one to deposit.
        rated = []
        for haul in hauls:
            cell, back = haul.cell, haul.back
            loads = max(min(settings.haul_loads, haul.amount / capacity), 0.1)
            ticks = (haul.there - back) / loads + (2 * back + bumps) / min(loads, 1) + penalties[haul.element]
            ticks += settings.stale_haul * (now.step - haul.seen_at) / 1000
            ticks += settings.tether * steps_apart(cell, post) if post else 0
            rated.append((ticks / settings.loyalty if cell == self._source else ticks, cell))
        return rated

    def _prospect(self, ticks: float) -> Errand | None:
        """The poorer its best haul, the more time in all it gives to looking for a better one."""
        now, settings, here = self._now, self._settings, self._memory.cell
        if not self._memory.rules.ships or self._prospected >= settings.prospect_rate * (ticks - settings.poor_haul):
            return None
        depot = min(self._depots(), key=lambda cell: steps_apart(cell, here))
        radius = settings.prospect_radius + COMPOUND * (depot == now.hub) if ticks < inf else inf
        interest = disc(self._memory.rules.side, depot, radius).astype(np.uint8)
        lookout = now.navigator.lookout(interest, settings.prospect_overhead, settings.hp_margin)
        if not lookout or now.shuns(lookout.cell):
            return None
        self._prospected += settings.glance * (dist(here, now.hub) > COMPOUND)
        return Errand(Job.EXPLORE, lookout.cell, settings.glance)
