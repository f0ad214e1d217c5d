from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import Action


class Idle:
    """Stays on its spawn."""

    def act(self, observation: Observation) -> int:
        return Action.NOOP
