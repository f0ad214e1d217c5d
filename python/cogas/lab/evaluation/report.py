"""The result of an evaluation. Its attributes are the keys of `cogas eval --json`."""

from typing import Any

from msgspec import Struct

from cogas.lab.mishaps import Mishap
from cogas.lab.replays.folders import Unreadable


class Arm(Struct):
    policy: str
    mean: float | None  # None only if no episode is stored yet.
    lowest: float | None  # Its worst single episode.
    fallbacks: int
    ci95: tuple[float, float] | None  # Of its mean.
    first_rate: float | None  # Its share of first places. None in a game with one side.


class Comparison(Struct):
    """The means of one quantity under both policies. Wins, ties and losses count pairs of episodes.

    With no baseline, the interval is that of the candidate's mean.
    """

    name: str
    candidate: float | None
    baseline: float | None
    difference: float | None
    ci95: tuple[float, float] | None
    wins: int
    ties: int
    losses: int
    flagged: bool = False  # For a counter: it has moved, even allowing for the number of counters.
    held_out: bool = False  # For a field: no built-in policy was tuned on it.
    about: str = ""  # For a counter: what it counts.


class WorstSeed(Struct):
    """A seed's mean difference, and the pair in which the candidate did worst. Alone, its lowest episode."""

    seed: int
    difference: float | None
    side: int
    candidate: float
    baseline: float | None
    command: str
    field: str = ""


class Overlay(Struct):
    steps: list[float]
    candidate: list[float]
    baseline: list[float] | None = None


class Evaluation(Struct, kw_only=True):
    game: str
    variant: str
    settings: dict[str, Any]
    changed_settings: dict[str, Any]  # Those that differ from the variant's.
    late: float
    seats: int | None
    mates: str | None
    failures: list[Mishap]  # Every episode in which a seat died or hung, or would have failed a hosted one.
    errors: list[Mishap]  # Episodes in which a policy raised, and play went on.
    slow: list[Mishap]  # Episodes in which a policy would have been late on a quarter of a core.
    candidate: Arm
    baseline: Arm | None
    difference: float | None  # Candidate minus baseline.
    ci95: tuple[float, float] | None  # Of the difference, or with no baseline of the candidate's mean.
    wins: int  # Pairs in which the candidate scored more.
    ties: int
    losses: int
    seeds: int
    episodes: int  # One for each policy at each table of each seed.
    played: int  # The episodes that this call had to play. One may serve at several tables.
    episodes_cpu_s: float
    verdict: str
    fields: list[Comparison]
    worst: list[WorstSeed]
    counters: dict[str, Comparison]
    curves: dict[str, Overlay]
    caveat: str
    newly_failed: float | None = None  # In replays: the share of the recorded seats' actions that did not fail before.
    skipped: list[Unreadable] = []  # Replays that could not be played on.
