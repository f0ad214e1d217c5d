"""Keeps a thread and its seats on one core while they exchange quickly.

Waking a process on a core that has gone to sleep costs more than a quick decision does: 50 us against 8 in a virtual
machine. Slow decisions are left to the scheduler, which can then run them side by side.
"""

import contextlib
import os
import sys
from collections.abc import Iterable
from time import perf_counter
from typing import Self

from cogas.seats import system

QUICK_SECONDS = 5e-4  # For one exchange.
REVIEW_SECONDS = 0.1


class Affinity:
    def __init__(self, pids: Iterable[int]) -> None:
        self._pids = list(pids)
        self._cores = os.sched_getaffinity(0) if sys.platform == "linux" else set()
        if len(self._pids) > 1 and self._cores:
            for pid in self._pids:  # Then a seat that is woken does not interrupt the asking of the others.
                with contextlib.suppress(OSError):
                    os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))
        self._core: int | None = None  # Where they are pinned.
        self._choosing = False
        self._exchanges, self._since = 0, perf_counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._release()

    def add(self, pid: int) -> None:
        self._pids.append(pid)

    def count(self, exchanges: int, beside: int | None = None) -> None:
        """`beside` is the core of a partner that cannot be moved, and so is followed."""
        self._exchanges += exchanges
        if beside not in self._cores:
            beside = None
        if self._choosing or (beside is not None and self._core not in (None, beside)):
            self._choosing, self._core = False, system.current_core() if beside is None else beside
            self._move([0, *self._pids], {self._core})
        elapsed = perf_counter() - self._since
        if (elapsed > REVIEW_SECONDS or (self._exchanges > 20 and self._core is None)) and len(self._cores) > 1:
            # For one exchange the scheduler may move this thread, as it should if another job has its core.
            self._choosing = elapsed < QUICK_SECONDS * self._exchanges
            self._exchanges, self._since = 0, self._since + elapsed
            self._release()

    def _release(self) -> None:
        if self._core is not None:
            self._core = None
            self._move([0, *self._pids], self._cores)

    @staticmethod
    def _move(pids: list[int], cores: set[int]) -> None:
        for pid in pids:
            with contextlib.suppress(OSError):
                os.sched_setaffinity(pid, cores)
