"""What a league seat's policy has used, with the processes that it has started."""

import os
from time import perf_counter, process_time_ns

from cogas.seats import processes, system

_QUICK_SECONDS = 0.001  # A decision that is no longer has waited for no other process to speak of.
_LOOK_SECONDS = 1.0


class Meter:
    """Make it in the policy's process, before the policy is loaded."""

    def __init__(self) -> None:
        self._born_with = system.memory("RssAnon") if processes.can_fork() else 0  # The socket's process counts that.
        self._children_ns = self._children_bytes = 0
        self._weigh_at = 0.0

    def cpu_ns(self, asked_at: float = 0.0) -> int:
        """So far. Looking for children is costly, so a quick decision leaves their time to a later one."""
        if perf_counter() - asked_at > _QUICK_SECONDS:
            ended = os.times()
            seconds = ended.children_user + ended.children_system + sum(map(system.cpu_seconds, _descendants()))
            self._children_ns = max(self._children_ns, round(1e9 * seconds))
        return process_time_ns() + self._children_ns

    def weigh(self, now: float) -> None:
        """Call it between decisions, as often as you like."""
        if now >= self._weigh_at:
            self._weigh_at = now + _LOOK_SECONDS
            self._children_bytes = max(self._children_bytes, sum(map(system.own_memory, _descendants())))

    def peak_bytes(self) -> int:
        self.weigh(self._weigh_at)
        return system.peak_memory() - self._born_with + self._children_bytes


def _descendants() -> list[int]:
    return system.tree(os.getpid())[1:]
