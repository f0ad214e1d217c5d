"""What is kept of an episode. Later releases must read it as it is: only add fields, each with a default."""

import collections
import hashlib
import shlex
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from cogas.game import dump_json
from cogas.lab.results import Incident
from cogas.lab.setup import Setup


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

    def first_share(self, side: int) -> float | None:
        """1 for the best side, divided among those that tie. None where a side has no rival."""
        best = max(self.side_scores)
        return (self.side_scores[side] == best) / self.side_scores.count(best) if len(self.sides) > 1 else None


def key_of(setup: Setup) -> str:
    """Equal for setups that give the same episode, so long as the code behind their names is the same."""
    lagging = (setup.late, setup.late_side, setup.lags) if setup.late or setup.lags else None
    parts = setup.game, setup.variant, msgspec.structs.asdict(setup.settings), str(setup.seed), setup.players, lagging
    return hashlib.sha256(dump_json(parts).encode()).hexdigest()[:32]


def run_command(
    game: str, variant: str, settings: dict[str, Any], seed: int, sides: Sequence[Sequence[int]], players: Sequence[str]
) -> str:
    """The `cogas run` that plays an episode again."""
    words = ["cogas", "run", game]
    for side in sides:
        usual = collections.Counter(players[seat] for seat in side).most_common(1)[0][0]
        words += ["-p", usual]
        words += [word for seat in side if players[seat] != usual for word in ("--seat", f"{seat}={players[seat]}")]
    words += ["--seed", str(seed), "--variant", variant]
    return shlex.join(words + [word for key, value in settings.items() for word in ("--set", f"{key}={value}")])
