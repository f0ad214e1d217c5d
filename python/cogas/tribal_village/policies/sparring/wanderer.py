import random
from typing import Annotated

from cogas.game import Tunable, setting
from cogas.tribal_village.actions import WAIT, Verb, action
from cogas.tribal_village.observation import Observation


class Wanderer(Tunable):
    """Walks at random. The seed and its slot decide where, so a game repeats."""

    stride: Annotated[int, setting("The steps that it takes before it picks another direction.", 1, 100)] = 1

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self._random: random.Random | None = None
        self._action = WAIT

    def act(self, observation: Observation) -> int:
        if self._random is None:
            self._random = random.Random(f"wanderer {observation.seed} {observation.slot}")
        if observation.tick % self.stride == 0:
            self._action = action(Verb.MOVE, self._random.getrandbits(3))
        return self._action
