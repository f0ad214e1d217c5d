from cogas.tribal_village.codes import WAIT
from cogas.tribal_village.protocol import Observation


class Idle:
    """Always waits."""

    def act(self, observation: Observation) -> int:
        return WAIT
