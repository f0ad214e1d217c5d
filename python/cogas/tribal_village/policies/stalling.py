"""The game's bundled player as it plays in a league. It ignores pings, so the server drops it every 40 seconds."""

import random
from dataclasses import dataclass

from cogas.game import InputError
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.policies.baseline import tape_of

# How far each number may stray either way, as a share of it.
PACE_SPREAD = 0.05  # Of the period, alike for all seats: the drops follow the clock, and the server's pace varies.
ARRIVAL_SPREAD = 0.015  # Of the period, for each seat: they connect at different times.
LENGTH_SPREAD = 0.1


@dataclass
class Stalling:
    """`baseline`, except that it repeats its last action for about `length` ticks roughly every `period`."""

    period: int = 730
    length: int = 20
    timing: int = 0  # Each value gives every seed other times.

    def __post_init__(self) -> None:
        if not 0 <= self.length < self.period:
            raise InputError("stalling needs a length of 0 or more and a longer period")
        self._tape = b""

    def act(self, observation: Observation) -> int:
        tape = self._tape = self._tape or self._stalled_tape(observation)
        return tape[observation.tick] if observation.tick < len(tape) else WAIT

    def _stalled_tape(self, observation: Observation) -> bytes:
        tape = bytearray(tape_of(observation))
        # A text seed is hashed with SHA-512, alike on every platform.
        server = random.Random(f"stalling {self.timing} {observation.seed}")
        seat = random.Random(f"stalling {self.timing} {observation.seed} {observation.slot}")
        start = self.period * ARRIVAL_SPREAD * seat.uniform(-1, 1)
        while (start := start + self.period * (1 + PACE_SPREAD * server.uniform(-1, 1))) < len(tape) - 1:
            length = self.length * (1 + LENGTH_SPREAD * seat.uniform(-1, 1))
            for tick in range(round(start), min(round(start) + round(length), len(tape))):
                tape[tick] = tape[tick - 1]
        return bytes(tape)
