"""Tells whether a decision would have been late in a league, however busy this machine is."""

import math
from time import perf_counter

from cogas.seats import system

LEAGUE_CORES = 0.25
_QUEUE_SECONDS = 0.25  # How often the time spent waiting for a core is read.


class Stopwatch:
    """For this thread, or for a process. The system's accounts are costly, so a quick decision reads only the clock.

    An account that was read a little before the decision can only make it look quicker.
    """

    def __init__(self, deadline: float, pid: int | None = None) -> None:
        self._deadline, self._pid = deadline, pid
        self._started = self._cpu_at = self._queue_at = -math.inf
        self._cpu = self._queue = 0.0
        self._decisions = 0

    def start(self) -> None:
        self._started = now = perf_counter()
        if now - self._cpu_at > self._deadline / 16:
            if now - self._queue_at > _QUEUE_SECONDS:
                self._queue, self._queue_at = system.queue_seconds(self._pid), now
            self._cpu = system.cpu_seconds(self._pid)
            self._started = self._cpu_at = perf_counter()

    def stop(self) -> str | None:
        """What to say of the decision, if it was too slow. The first is start-up, for which a league allows longer."""
        elapsed = perf_counter() - self._started
        self._decisions += 1
        if elapsed <= LEAGUE_CORES * self._deadline or self._decisions == 1:
            return None
        running = max(0.0, system.cpu_seconds(self._pid) - self._cpu - (self._started - self._cpu_at))
        queued, self._queue_at = system.queue_seconds(self._pid) - self._queue, -math.inf
        seconds = max(0.0, elapsed - running - queued) + running / LEAGUE_CORES
        if seconds <= self._deadline:
            return None
        return (
            f"would take {seconds * 1e3:.0f} ms on a quarter of a core, where {self._deadline * 1e3:g} ms are allowed"
        )
