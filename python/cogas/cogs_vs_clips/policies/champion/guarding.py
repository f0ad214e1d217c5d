"""Keeping junctions: being there when a wave comes, and looking for those that went unseen."""

from math import inf

from cogas.cogs_vs_clips.rules import COGS, Cell, Owner, from_ships, steps_apart

from .errand import Errand, Job
from .situation import Situation

DETOUR = 1.3  # How much longer than the open way a route may be.


class Guarding:
    def __init__(self, situation: Situation) -> None:
        self._now = situation
        self._tuning, self._memory = situation.tuning, situation.memory
        self._victims: list[Cell | None] = []
        self._foreseen_at = -1

    def post(self) -> Cell | None:
        """The nearest of the junctions that its ships will take next."""
        memory = self._memory
        if self._foreseen_at != memory.junction_changes:
            self._foreseen_at, self._victims = memory.junction_changes, memory.next_victims()
        posts = [victim for ship in self._now.crew.ships if (victim := self._victims[ship])]
        return min(posts, key=lambda cell: steps_apart(cell, memory.cell), default=None)

    def guard(self, only_if_due: bool) -> Errand | None:
        """Beside its post when the wave comes, so that the loss lasts a tick or two."""
        now, memory = self._now, self._memory
        if not (post := self.post()):
            return None
        due = now.next_wave - memory.step <= DETOUR * steps_apart(post, memory.cell) + self._tuning.guard_slack
        return Errand(Job.GUARD, post, 10) if (due or not only_if_due) and now.is_safe(post) else None

    def patrol(self) -> Errand | None:
        """While junctions are missing, looks at those that a wave may have taken since it last saw them."""
        now, memory, tuning = self._now, self._memory, self._tuning
        if not now.ledger.missing:
            return None
        post = self.post()
        front = from_ships(post) + tuning.front_depth if post else inf
        suspects = [cell for cell in memory.unseen_since(now.last_wave) if from_ships(cell) <= front]
        suspects += memory.unseen_since(memory.step - tuning.stale)
        safe = memory.owned_by[Owner.SHARED] if now.crew.size == COGS else []  # Only a stranger would scramble one.
        worths = {
            cell: (memory.step - memory.seen_at(cell)) / max(from_ships(cell), 1)
            for cell in suspects
            if now.crew.minds(cell) and cell not in safe
        }
        goal = next((cell for _, cell in now.ranked(worths) if now.is_safe(cell)), None)
        return Errand(Job.PATROL, goal, 8) if goal else None
