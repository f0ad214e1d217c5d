"""Tells whether a decision would have been late in a league, however busy this machine is."""

import gc
import math
import operator
from time import perf_counter

from cogas.seats import system

LEAGUE_CORES = 0.25
_QUEUE_SECONDS = 0.25  # How often the time spent waiting for a core is read.


class Stopwatch:
    """For this thread, or for a process. The system's accounts are costly, so a quick decision reads only the clock.

    An account that was read a little before the decision can only make it look quicker. In a `shared` process, a full
    collection walks the objects of the engine and of every seat, so a decision that meets one is not judged.
    """

    def __init__(self, deadline: float, pid: int | None = None, *, shared: bool = False) -> None:
        self.quick = LEAGUE_CORES * deadline  # A decision that is no longer needs no `judge`.
        self.stale_at = -math.inf  # From then on, a decision begins with `prepare`.
        self._deadline, self._pid, self._shared = deadline, pid, shared
        self._collections = 0
        self._cpu_at = self._queue_at = -math.inf
        self._cpu = self._queue = 0.0
        self._stolen: list[float] = []
        self._first: float | None = None

    def prepare(self) -> float:
        """Reads the accounts, and returns the time."""
        if (now := perf_counter()) - self._queue_at > _QUEUE_SECONDS:
            self._queue, self._stolen, self._queue_at = system.queue_seconds(self._pid), system.stolen_seconds(), now
        self._collections = self._full_collections()
        self._cpu, self._cpu_at = system.cpu_seconds(self._pid), perf_counter()
        self.stale_at, self._first = self._cpu_at + self._deadline / 16, self._first or self._cpu_at
        return self._cpu_at

    def judge(self, started: float) -> str | None:
        """What to say of a decision that has just ended, if it was too slow. The first is start-up, and is exempt."""
        elapsed = perf_counter() - started
        if elapsed <= self.quick or started == self._first or self._full_collections() > self._collections:
            return None
        running = max(0.0, system.cpu_seconds(self._pid) - self._cpu - (started - self._cpu_at))
        queued, self._queue_at = system.queue_seconds(self._pid) - self._queue, -math.inf
        stolen = max(map(operator.sub, system.stolen_seconds(), self._stolen), default=0.0)
        seconds = max(0.0, elapsed - running - queued - stolen) + running / LEAGUE_CORES
        if seconds <= self._deadline:
            return None
        return (
            f"would take {seconds * 1e3:.0f} ms on a quarter of a core, where {self._deadline * 1e3:g} ms are allowed"
        )

    def _full_collections(self) -> int:
        return int(gc.get_stats()[-1]["collections"]) if self._shared else 0
