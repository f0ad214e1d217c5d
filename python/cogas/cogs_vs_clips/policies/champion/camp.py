"""The first depots. Mining beside a junction is twice as fast as carrying to the hub, once a lead has aligned it."""

from math import dist

from cogas.cogs_vs_clips.rules import COMPOUND, HUB_RANGE, Cell, Owner, steps_apart

from .errand import Errand, Job
from .situation import Situation

GATES = ((1, 0), (0, -1), (-1, 0), (0, 1))
TRAIL = ((1, 0), (1, 1 / 2), (2 / 3, 1), (0, 1))  # Waypoints, in camp distances out from the hub and then to the right.


class Camp:
    """A lead and its Miners walk the same trail, and so make for the same junction without a word."""

    def __init__(self, now: Situation) -> None:
        self._now, self._memory = now, now.memory
        self._passed = 0

    def found(self) -> Errand | None:
        """For a lead: aligns the sites along the trail."""
        if self._now.step >= self._now.settings.found_until or self._now.crew.size == 1:
            return None
        site = next((site for site in self._sites() if site in self._memory.owned_by[Owner.NEUTRAL]), None)
        return Errand(Job.TAKE, site) if site else self._walk()

    def seek(self) -> Errand | None:
        """For a Miner: walks the trail as far as the first site."""
        now = self._now
        if now.step >= now.settings.found_until or now.crew.size == 1 or not self._memory.rules.ships:
            return None
        return None if any(self._memory.seen_at(site) >= 0 for site in self._sites()[:1]) else self._walk()

    def hoped_for(self) -> list[Cell]:
        """The site that the lead should be about to align."""
        return self._sites()[:1] if self._now.step < self._now.settings.hope_until and self._now.crew.size > 1 else []

    def _sites(self) -> list[Cell]:
        start, hub = self._waypoint(0), self._now.hub
        ring = [cell for cells in self._memory.owned_by for cell in cells if COMPOUND < dist(cell, hub) <= HUB_RANGE]
        return sorted(
            (cell for cell in ring if dist(cell, start) < HUB_RANGE), key=lambda cell: (dist(cell, start), cell)
        )

    def _walk(self) -> Errand | None:
        while self._passed < len(TRAIL):
            waypoint = self._waypoint(self._passed)
            passed = steps_apart(waypoint, self._now.here) < self._now.settings.glance
            if not passed and self._now.navigator.distance(waypoint) is not None:
                return Errand(Job.EXPLORE, waypoint, self._now.settings.glance)
            self._passed += 1
        return None

    def _waypoint(self, number: int) -> Cell:
        out, right = (round(self._now.settings.camp_distance * part) for part in TRAIL[number])
        rows, cols = GATES[self._now.crew.gate]
        return self._now.hub[0] + out * rows + right * cols, self._now.hub[1] + out * cols - right * rows
