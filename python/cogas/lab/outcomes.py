"""What is kept of an episode. Later releases must read it as it is: only add fields, each with a default."""

import collections
import hashlib
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from cogas.game import Counter, Curve, dump_json
from cogas.lab.results import Incident
from cogas.lab.setup import Setup

CURVE_POINTS = 101
NOTED = "note:"  # With a label, the name of its counter. An episode that lacks one has not noted that label.
MOST_LABELS = 100  # That are counted in an episode.


class Outcome(Struct, kw_only=True, omit_defaults=True):
    key: str  # Of its setup.
    game: str
    variant: str
    settings: dict[str, Any]  # Those that differ from the variant's.
    seed: int
    players: list[str]  # Per seat, like `scores` and `fallbacks`.
    sides: list[list[int]]
    scores: list[float]
    side_scores: list[float]
    fallbacks: list[int]
    incidents: list[Incident] = []
    cpu_s: float = 0.0
    counters: dict[str, list[float | None]] = {}  # Per side.
    curves: dict[str, tuple[list[float], list[list[float]]]] = {}  # Steps, and each side's values.
    abouts: dict[str, str] = {}  # What each counter counts.
    start: tuple[str, int] | None = None  # The replay and the tick that it was played on from.
    repeats: tuple[int, int] = (0, 0)  # Then, the recorded seats' actions that newly failed, and all of them.

    def first_share(self, side: int) -> float | None:
        """1 for the best side, divided among those that tie. None where a side has no rival."""
        best = max(self.side_scores)
        return (self.side_scores[side] == best) / self.side_scores.count(best) if len(self.sides) > 1 else None


def add_findings(
    outcome: Outcome, counters: Mapping[str, Counter], curves: Mapping[str, Curve], noted: Mapping[tuple[int, str], int]
) -> None:
    """`noted` is how often each seat noted each label."""
    outcome.counters = {name: list(counter.sides) for name, counter in counters.items()}
    outcome.abouts = {name: counter.about for name, counter in counters.items()}
    labels = collections.Counter[str]()
    for (_, label), count in noted.items():
        labels[label] += count
    for label, _ in labels.most_common(MOST_LABELS):
        outcome.counters[NOTED + label] = [sum(noted.get((seat, label), 0) for seat in side) for side in outcome.sides]
        outcome.abouts[NOTED + label] = "Times that the side's seats noted this"
    for name, curve in curves.items():
        if curve.steps:
            steps = np.linspace(curve.steps[0], curve.steps[-1], min(CURVE_POINTS, len(curve.steps)))
            outcome.curves[name] = (
                steps.tolist(),
                [np.interp(steps, curve.steps, side).tolist() for side in curve.sides],
            )


def key_of(setup: Setup) -> str:
    """Equal for setups that give the same episode, so long as the code behind their names is the same."""
    lagging = (setup.late, setup.late_side, setup.lags) if setup.late or setup.lags else None
    parts: tuple[object, ...] = (
        setup.game,
        setup.variant,
        msgspec.structs.asdict(setup.settings),
        str(setup.seed),
        setup.players,
        lagging,
    )
    if setup.start:
        parts += setup.start.digest, setup.start.at
    return hashlib.sha256(dump_json(parts).encode()).hexdigest()[:32]


def run_command(
    game: str,
    variant: str,
    settings: dict[str, Any],
    seed: int,
    sides: Sequence[Sequence[int]],
    players: Sequence[str],
    start: tuple[str, int] | None = None,
) -> str:
    """The `cogas run` that plays an episode again."""
    words = ["cogas", "run", game]
    for side in sides:
        usual = collections.Counter(players[seat] for seat in side).most_common(1)[0][0]
        words += ["-p", usual]
        words += [word for seat in side if players[seat] != usual for word in ("--seat", f"{seat}={players[seat]}")]
    if start:
        return shlex.join([*words, "--from", start[0], "--at", str(start[1])])
    words += ["--seed", str(seed), "--variant", variant]
    return shlex.join(words + [word for key, value in settings.items() for word in ("--set", f"{key}={value}")])
