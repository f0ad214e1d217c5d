"""The bundled player of the hosted game."""

from cogas.polis.actions import IDLE, Decision
from cogas.polis.protocol import Observation


class Idle:
    """Does nothing in any phase."""

    def act(self, observation: Observation) -> Decision:
        return IDLE[observation.view.phase]
