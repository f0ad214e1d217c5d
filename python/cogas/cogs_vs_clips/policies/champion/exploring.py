"""Looking for junctions, on a map whose junctions are not known from the start."""

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.rules import HUB_RANGE, JUNCTION_RANGE, WAVE_PERIOD, Cell, Ground, Owner

from .errand import Errand, Job
from .geography import disc
from .situation import Situation


class Exploring:
    def __init__(self, now: Situation) -> None:
        self._now, self._settings, self._memory = now, now.settings, now.memory
        self._resume_at = 0
        self._links: set[Cell] = set()
        self._in_range = disc(now.memory.rules.side, now.hub, HUB_RANGE)
        self._weighed: NDArray[np.uint8] | None = None  # The crew's interest that `_weights` was made from.
        self._weights = now.crew.interest

    def errand(self, rate_to_beat: float = 0) -> Errand | None:
        """The lookout with the most worth per step."""
        now, settings = self._now, self._settings
        if now.step < self._resume_at or self._memory.knows_all_junctions:
            return None
        lookout = now.navigator.lookout(self._interest(), settings.look_overhead, 2 * settings.hp_margin)
        if not lookout or now.shuns(lookout.cell):
            self._resume_at = now.step + (WAVE_PERIOD if self._memory.ground == Ground.FRIENDLY else settings.review)
            return None
        rate = lookout.gain / 100 * settings.curiosity / (lookout.distance + settings.look_overhead)
        return Errand(Job.EXPLORE, lookout.cell, settings.glance) if rate > rate_to_beat else None

    def _interest(self) -> NDArray[np.uint8]:
        """The crew's, but less where a junction would be out of range."""
        memory, interest = self._memory, self._now.crew.interest
        for cell in memory.owned_by[Owner.COGS] + memory.owned_by[Owner.SHARED]:
            if cell not in self._links:
                self._links.add(cell)
                self._in_range |= disc(memory.rules.side, cell, JUNCTION_RANGE)
                self._weighed = None
        if self._weighed is not interest:
            lessened = np.ceil(interest * self._settings.beyond)
            self._weighed, self._weights = interest, np.where(self._in_range, interest, lessened).astype(np.uint8)
        return self._weights
