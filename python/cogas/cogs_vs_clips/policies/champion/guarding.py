"""Keeping junctions: being there when a wave comes, and looking for those that went unseen."""

from math import inf

from cogas.cogs_vs_clips.rules import COGS, JUNCTION_RANGE, Cell, Owner, Rig, steps_apart

from .errand import Errand, Job
from .situation import Situation


class Guarding:
    def __init__(self, now: Situation) -> None:
        self._now = now
        self._settings, self._memory = now.settings, now.memory
        self._victims: list[Cell | None] = []
        self._foreseen_at = -1
        self._from_ships = now.crew.geography.from_threats.item

    def post(self) -> Cell | None:
        """The nearest of the junctions that its ships will take next."""
        memory = self._memory
        if self._foreseen_at != memory.junction_changes:
            self._foreseen_at, self._victims = memory.junction_changes, memory.next_victims()
        posts = [victim for ship in self._now.crew.ships if (victim := self._victims[ship])]
        return min(posts, key=lambda cell: steps_apart(cell, memory.cell), default=None)

    def guard(self, only_if_due: bool) -> Errand | None:
        """Beside its post when the wave comes, so that the loss lasts a tick or two."""
        now = self._now
        if not (post := self.post()):
            return None
        steps = steps_apart(post, now.here)
        due = now.next_wave - now.step <= self._settings.detour * steps + self._settings.guard_slack
        if (only_if_due and not due) or not now.is_safe(post):
            return None
        return Errand(Job.GUARD, post, now.next_wave - now.step if steps == 1 else None)

    def ambush(self) -> Errand | None:
        """For a lone Scrambler that has cleared the junction beside a ship, but cannot be back as an Aligner in time.

        It waits for the ship to retake it, and so has a whole period for the round trip.
        """
        now, memory, settings = self._now, self._memory, self._settings
        wait = now.next_wave - now.step
        armed = memory.rig == Rig.SCRAMBLER and memory.hearts and not now.crew.paired
        if not (armed and memory.rules.ships and memory.rules.captures_first and wait <= settings.ambush):
            return None
        for cell in memory.owned_by[Owner.NEUTRAL]:
            steps = steps_apart(cell, now.here)
            if self._from_ships(cell) <= JUNCTION_RANGE and steps <= settings.ambush_steps and now.is_safe(cell):
                late = 2 * steps_apart(cell, now.hub) + settings.hub_stop > wait
                return Errand(Job.GUARD, cell) if late else None
        return None

    def patrol(self) -> Errand | None:
        """While junctions are missing, looks at those that a wave may have taken since it last saw them."""
        now, memory, settings = self._now, self._memory, self._settings
        if not now.missing:
            return None
        post = self.post()
        front = self._from_ships(post) + settings.front_depth if post else inf
        suspects = [cell for cell in memory.unseen_since(now.last_wave) if self._from_ships(cell) <= front]
        suspects += memory.unseen_since(memory.step - settings.stale)
        safe = memory.owned_by[Owner.SHARED] if now.crew.size == COGS else []  # Only a stranger would scramble one.
        worths = {
            cell: (memory.step - memory.seen_at(cell)) / max(self._from_ships(cell), 1)
            for cell in suspects
            if now.crew.minds(cell) and cell not in safe
        }
        goal = next((cell for _, cell in now.ranked(worths) if now.is_safe(cell)), None)
        return Errand(Job.PATROL, goal) if goal else None
