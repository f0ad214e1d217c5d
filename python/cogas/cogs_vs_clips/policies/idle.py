from cogas.cogs_vs_clips.actions import Action
from cogas.cogs_vs_clips.observation import Observation


class Idle:
    """Stays on its spawn."""

    def act(self, observation: Observation) -> int:
        return Action.NOOP
