"""The policy: it turns frames, which may be late, lost or wrong, into one tick after another for its seat."""

import logging

from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation

from .seat import Seat
from .settings import Settings

log = logging.getLogger(__name__)

BELIEVED_JUMP = 10  # A frame that is further ahead than this counts only if the next one follows it.


class Champion(Settings):
    """Works every loom, ends tumor growth early, and carries on by dead reckoning when its forecast fails."""

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self._seat: Seat | None = None
        self._backlog: list[Observation] = []  # The frames that it had no chance to answer.
        self._newest = -1  # The tick of the last frame that it believed,
        self._doubted = -1  # and of the last that it did not.
        self._decided = -1

    def act(self, observation: Observation) -> int:
        seat = self._seat
        if seat and observation.tick - 1 == self._decided == self._newest:  # The usual case, for speed.
            self._decided = self._newest = observation.tick
            seat.update(observation.reward, observation.terminated)
            seat.decide()
        elif self._believes(observation):
            if self._backlog:
                backlog, self._backlog = self._backlog, []
                for each in backlog:
                    self._take(each, in_time=False, common=len(backlog) >= self.common_stall)
            self._take(observation)
        return self._seat.sent if self._seat else WAIT

    def observe(self, observation: Observation) -> None:
        if self._believes(observation):
            self._backlog.append(observation)

    def finish(self) -> None:
        """Lets go of the plan. A later game in this process would take up its cached steps, and then replay them."""
        if seat := self._seat:
            seat.plan = None
            for line in seat.story or ["the forecast held to the end"]:
                log.info("seat %d, %s", seat.slot, line)

    def _believes(self, observation: Observation) -> bool:
        tick = observation.tick
        if tick > observation.max_ticks:
            return False
        if tick - self._newest > BELIEVED_JUMP and not 0 < tick - self._doubted <= BELIEVED_JUMP:
            self._doubted = tick
            return False
        self._newest = max(tick, self._newest)
        return True

    def _take(self, observation: Observation, *, in_time: bool = True, common: bool = False) -> None:
        seat = self._seat = self._seat or Seat(self, observation)
        while self._decided < observation.tick:
            self._decided += 1
            seen = self._decided == observation.tick
            if self._decided:
                seat.update(observation.reward if seen else None, observation.terminated if seen else seat.dead)
            seat.decide(in_time=in_time and seen, common=common and seen)
