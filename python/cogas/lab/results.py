"""What came of an episode."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from cogas.contract.errors import PolicyError
from cogas.seats.seat import Kind

FAILURES: tuple[Kind, ...] = ("died", "hung", "fault")


class Incident(Struct, frozen=True):
    """The first of its kind in a seat. Stores keep it, so a new field needs a default."""

    kind: Kind
    seat: int
    policy: str
    step: int
    text: str  # A traceback, or what happened, which may be followed by the end of a program's log.

    @property
    def headline(self) -> str:
        place = f"Policy {self.policy}, in seat {self.seat} at step {self.step},"
        lines = self.text.splitlines() or [""]
        if self.kind == "raised":
            return f"{place} failed: {lines[-1]}"
        return f"{place} {lines[0]}{', which would fail a hosted episode' if self.kind == 'fault' else ''}."

    def as_error(self, seed: int) -> PolicyError:
        return PolicyError(f"stopped at the first error, on seed {seed}. {self}")

    def __str__(self) -> str:
        if self.kind == "raised":
            return f"Policy {self.policy} failed in seat {self.seat} at step {self.step}.\n{self.text}"
        return "\n".join([self.headline, *self.text.splitlines()[1:]])


def of_kind(incidents: Iterable[Incident], *kinds: Kind) -> list[Incident]:
    return [incident for incident in incidents if incident.kind in kinds]


class Result(Struct, kw_only=True):
    game: str
    variant: str
    settings: dict[str, Any]
    seed: int
    late: float
    late_side: int
    steps: int
    sides: list[list[int]]  # The seats of each side.
    policies: list[str]  # Per side. A mixed side has its names joined by `+`.
    side_scores: list[float]
    seat_policies: list[str]
    scores: list[float]  # Per seat.
    fallbacks: list[int]  # Per seat: actions that the game replaced.
    failures: list[Incident]  # Seats that died or hung, and faults that would have failed a hosted episode.
    errors: list[Incident]  # Seats whose policy raised.
    slow: list[Incident]  # Seats that would have been late on a quarter of a core.
    caveat: str


class Difference(Struct):
    tick: int
    seat: int
    recorded: str
    now: str


class Resumed(Result, kw_only=True):
    """An episode that was played on from a recording."""

    replay: str
    at: int
    recorded_side_scores: list[float]
    first_difference: Difference | None  # Before `at`, between a policy's action and the recorded one.
    recorded_actions: int  # Those that recorded seats repeated from `at` on, beside seats that were handed over.
    newly_failed: float | None  # The share of them that failed, and had not in the recording.
