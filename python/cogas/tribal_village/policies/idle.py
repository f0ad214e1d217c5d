from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation


class Idle:
    """Always waits."""

    def act(self, observation: Observation) -> int:
        return WAIT
