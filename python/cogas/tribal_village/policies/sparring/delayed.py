from typing import Annotated

from cogas.game import Tunable, setting
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.policies.baseline import tape_of


class Delayed(Tunable):
    """`baseline`, some ticks behind: a bundled player that connected late and counts ticks for itself."""

    ticks: Annotated[int, setting("How far it is behind.", 0, 10_000)] = 30

    def act(self, observation: Observation) -> int:
        tape, tick = tape_of(observation), observation.tick - self.ticks
        return tape[tick] if 0 <= tick < len(tape) else WAIT
