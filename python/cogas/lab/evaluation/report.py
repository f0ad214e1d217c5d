"""The result of an evaluation. Its attributes are the keys of `cogas eval --json`."""

from typing import Any

from msgspec import Struct

from cogas.lab.evaluation.statistics import SequentialTest


class Arm(Struct):
    policy: str
    mean: float | None  # None only if no pair of episodes finished.
    lowest: float | None  # Its worst single episode.
    fallbacks: int


class Comparison(Struct):
    """The means of one quantity under both policies. Wins, ties and losses count pairs of episodes."""

    name: str
    candidate: float | None
    baseline: float | None
    difference: float | None
    ci95: tuple[float, float] | None
    wins: int
    ties: int
    losses: int


class WorstSeed(Struct):
    """A seed's mean difference, and the pair in which the candidate did worst."""

    seed: int
    difference: float
    side: int
    candidate: float
    baseline: float
    command: str


class Mishap(Struct):
    seed: int
    side: int
    message: str
    command: str


class Overlay(Struct):
    steps: list[float]
    candidate: list[float]
    baseline: list[float]


class Evaluation(Struct, kw_only=True):
    game: str
    variant: str
    settings: dict[str, Any]
    late: float
    seats: int | None
    mates: str | None
    candidate: Arm
    baseline: Arm
    difference: float | None  # Candidate minus baseline.
    ci95: tuple[float, float] | None
    wins: int
    ties: int
    losses: int
    seeds: int
    episodes: int  # Those that finished: two for each pair.
    episodes_cpu_s: float
    verdict: str
    fields: list[Comparison]
    worst: list[WorstSeed]
    failures: list[Mishap]  # Episodes that crashed or hung.
    errors: list[Mishap]  # Episodes in which a policy raised, and play went on.
    counters: dict[str, Comparison]
    curves: dict[str, Overlay]
    caveat: str


def verdict(scores: Comparison, seeds: int, one_game: bool, failed: int, test: SequentialTest | None) -> str:
    sentences = [_finding(scores, seeds, one_game)]
    if test and test.gain is not None:
        gain = f"a gain of {test.gain:g}"
        answer = {True: f"{gain} to none", False: f"no gain to {gain}", None: f"neither {gain} nor none"}[test.found]
        sentences.append(f"After {seeds} seeds, the sequential test prefers {answer}.")
    if failed:
        sentences.append(f"{failed} episode(s) crashed or hung, and their pairs are left out.")
    return " ".join(sentences)


def _finding(scores: Comparison, seeds: int, one_game: bool) -> str:
    if scores.difference is None:
        return "No pair of episodes finished."
    gap = f"{abs(scores.difference):.6g} {'more' if scores.difference > 0 else 'less'}"
    scored = f"the candidate scored {gap if scores.difference else 'the same'}"
    if seeds == 1:
        return f"On this seed {scored}. One seed gives no interval."
    if one_game:
        return f"Every seed gave the same game, so seeds add no evidence: {scored}."
    if scores.ci95 is None:
        return f"On every seed {scored}, so seeds add no evidence."
    if scores.ci95[0] > 0:
        return f"The candidate is better: it scores {gap} on average."
    if scores.ci95[1] < 0:
        return f"The candidate is worse: it scores {gap} on average."
    return "No clear difference: the interval includes zero. More seeds would narrow it."
