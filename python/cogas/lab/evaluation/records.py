"""What an evaluation stores. Later releases must read these as they are: only add fields, each with a default."""

from typing import Any

from msgspec import Struct


class Header(Struct, kw_only=True):
    """What was evaluated. Episodes may be pooled only where all of it is equal."""

    game: str
    variant: str
    settings: dict[str, Any]
    changed_settings: dict[str, Any]  # Those that differ from the variant's.
    late: float
    candidate: str
    baseline: str
    fields: list[str]
    seats: int | None
    mates: str | None
    sides: list[list[int]]
    caveat: str
    code: dict[str, str]  # A digest of each user's policy, and under "cogas" of the game's own code.


class Job(Struct, frozen=True):
    """One episode of a plan. Jobs `2n` and `2n + 1` of a seed are a pair: the candidate's, then the baseline's."""

    seed: int
    number: int


class Outcome(Struct, kw_only=True, omit_defaults=True):
    job: Job
    field: int  # An index into the header's fields.
    side: int  # The side under test, which the figures below describe.
    players: list[str]  # Per seat.
    score: float | None = None  # None if the episode did not finish.
    fallbacks: int = 0
    error: str = ""  # Why it did not finish, or else the first mistake of a policy in it.
    cpu_s: float = 0.0
    code: dict[str, str] = {}  # The path and digest of each of the user's Python files that its worker had run.
    counters: dict[str, float | None] = {}
    curves: dict[str, tuple[list[float], list[float]]] = {}  # Steps and values.
