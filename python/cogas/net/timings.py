"""How long a seat took, from frame in to frame out, and what it used."""

import math
import time
from collections.abc import Sequence

import msgspec

from cogas.seats import system


class Decision(msgspec.Struct, array_like=True, gc=False):
    """One answered frame. Times are in nanoseconds: by the clock, except for the policy's part of `cpu`."""

    ask: int | str  # The frame's tick or id.
    decoding: int
    policy: int
    encoding: int
    cpu: int

    @property
    def total(self) -> int:
        return self.decoding + self.policy + self.encoding


class Percentiles(msgspec.Struct):
    p50: float
    p90: float
    p99: float
    max: float

    @classmethod
    def of_nanoseconds(cls, times: Sequence[int]) -> "Percentiles":
        """In microseconds, by nearest rank."""
        ranked = sorted(times) or [0]
        return cls(*(ranked[math.ceil(share * len(ranked)) - 1] / 1e3 for share in (0.5, 0.9, 0.99, 1.0)))


class Timings(msgspec.Struct):
    """Artifacts store it, so a new field needs a default."""

    decisions: list[Decision] = []
    skipped: int = 0  # Asks that were only observed, because a newer one was waiting.
    fallbacks: int = 0  # Asks on which the policy failed, was illegal or, in a turn-based game, was too slow.
    first_action_ms: float = 0.0  # CPU time from the start of the seat to the first reply.
    cpu_s: float = 0.0
    peak_rss_mb: float = 0.0
    late: int = 0  # Ticks that were over before the policy had answered.
    unreadable: int = 0
    mismatches: list[str] = []
    error: str = ""  # The policy's first traceback.
    failure: str = ""  # How its process died or hung, if it did.
    requests: int = 0  # Asks that came and could be read.
    unseen: int = 0  # Ticks or turns for which no frame came, as during an outage.

    @property
    def lost(self) -> int:
        return self.fallbacks + self.late + self.skipped + self.unreadable + self.unseen

    def add(self, decision: Decision, policy_cpu_ns: int = 0) -> None:
        if not self.decisions:
            self.first_action_ms = time.process_time() * 1e3 + policy_cpu_ns / 1e6
        self.decisions.append(decision)

    def close(self) -> None:
        self.cpu_s, self.peak_rss_mb = time.process_time(), system.peak_memory() / 2**20

    def include(self, cpu_s: float, own_bytes: int) -> None:
        """Adds what the policy's process has used."""
        self.cpu_s += cpu_s
        self.peak_rss_mb += own_bytes / 2**20

    def remarks(self) -> list[str]:
        """For the end of a log, since a league keeps only its last lines."""
        return [
            *(f"This was not the game that the policy models: {sentence}" for sentence in self.mismatches),
            *([f"The policy's first error was:\n{self.error}"] if self.error else []),
            *([f"The policy {self.failure}."] if self.failure else []),
        ]

    def first_decision_us(self) -> float:
        return sum(decision.total for decision in self.decisions[:1]) / 1e3

    def in_play(self) -> list[Decision]:
        """All but the first decision, in which a policy sets itself up. That one counts as start-up."""
        return self.decisions[1:]

    def latency_us(self) -> Percentiles:
        return Percentiles.of_nanoseconds([decision.total for decision in self.in_play()])

    def shares(self) -> dict[str, float]:
        """The parts of all the time taken."""
        total = sum(decision.total for decision in self.decisions) or 1
        parts = ("decoding", "policy", "encoding")
        return {part: sum(getattr(decision, part) for decision in self.decisions) / total for part in parts}

    def summary(self) -> str:
        latency = self.latency_us()
        shares = ", ".join(f"{part} {share:.0%}" for part, share in self.shares().items())
        decisions = max(self.requests, len(self.decisions)) + self.unreadable + self.unseen
        return (
            f"{decisions} decisions, {self.lost} lost ({self.fallbacks} fallbacks, {self.late} late, "
            f"{self.skipped} skipped in a backlog, {self.unreadable} unreadable, {self.unseen} never received); "
            f"latency p50 {latency.p50:.0f} us, p99 {latency.p99:.0f} us, max {latency.max:.0f} us ({shares}); "
            f"first decision {self.first_decision_us():.0f} us, sent after {self.first_action_ms:.0f} ms of CPU; "
            f"{self.cpu_s:.2f} s of CPU in all; "
            f"peak memory {self.peak_rss_mb:.0f} MiB"
        )
