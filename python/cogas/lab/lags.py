"""Draws the actions that miss their deadline in a local episode."""

import random
from collections.abc import Collection, Sequence

from cogas.game import Lag
from cogas.lab.setup import Setup


def rotated(side: Sequence[int], index: int, seed: int, count: int) -> list[int]:
    """So many of the seats of side number `index`. Each has its turn as the seed goes up."""
    return [side[(seed + index + turn) % len(side)] for turn in range(count)]


class Lags:
    def __init__(self, setup: Setup, sides: Sequence[Sequence[int]]) -> None:
        self._struck = []
        for number, lag in enumerate([*([Lag(chance=setup.late)] if setup.late else []), *setup.lags]):
            for index, side in enumerate(sides):
                if (index != setup.late_side) == lag.rivals:
                    for seat in side if lag.seats is None else rotated(side, index, setup.seed, lag.seats):
                        # A text seed is hashed with SHA-512, alike on every platform. Each seat has its own stream.
                        stream = random.Random(f"late {setup.seed} {seat}{' again' * number}")
                        self._struck.append(
                            (seat, lag.kind, lag.chance, range(*lag.steps or (0, 2**62)), stream.random)
                        )

    def __bool__(self) -> bool:
        return bool(self._struck)

    def draw(self, step: int, awaited: Collection[int]) -> dict[int, str]:
        """The kind of lag of each of these seats that has one now."""
        return {
            seat: kind
            for seat, kind, chance, steps, draw in self._struck
            if seat in awaited and step in steps and draw() < chance
        }
