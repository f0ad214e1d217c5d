import random

from cogas.tribal_village.actions import ACTIONS
from cogas.tribal_village.observation import Observation


class Random:
    """Picks any of the 64 actions. The seed and its slot decide which, so a game repeats."""

    def __init__(self) -> None:
        self._random: random.Random | None = None

    def act(self, observation: Observation) -> int:
        if self._random is None:
            self._random = random.Random(f"random {observation.seed} {observation.slot}")
        return self._random.randrange(ACTIONS)
