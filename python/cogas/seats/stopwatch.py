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
        self.quick = LEAGUE_CORES * deadline  # A decision that is no longer needs no `judge`.
        self.stale_at = -math.inf  # From then on, a decision begins with `prepare`.
        self._deadline, self._pid = deadline, pid
        self._cpu_at = self._queue_at = -math.inf
        self._cpu = self._queue = 0.0
        self._first: float | None = None

    def prepare(self) -> float:
        """Reads the accounts, and returns the time."""
        if (now := perf_counter()) - self._queue_at > _QUEUE_SECONDS:
            self._queue, self._queue_at = system.queue_seconds(self._pid), now
        self._cpu, self._cpu_at = system.cpu_seconds(self._pid), perf_counter()
        self.stale_at, self._first = self._cpu_at + self._deadline / 16, self._first or self._cpu_at
        return self._cpu_at

    def judge(self, started: float) -> str | None:
        """What to say of a decision that has just ended, if it was too slow. The first is start-up, and is exempt."""
        elapsed = perf_counter() - started
        if elapsed <= self.quick or started == self._first:
            return None
        running = max(0.0, system.cpu_seconds(self._pid) - self._cpu - (started - self._cpu_at))
        queued, self._queue_at = system.queue_seconds(self._pid) - self._queue, -math.inf
        seconds = max(0.0, elapsed - running - queued) + running / LEAGUE_CORES
        if seconds <= self._deadline:
            return None
        return (
            f"would take {seconds * 1e3:.0f} ms on a quarter of a core, where {self._deadline * 1e3:g} ms are allowed"
        )
