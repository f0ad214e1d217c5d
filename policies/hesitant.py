"""An example policy for Tribal Village. Put your own beside it: the league image takes this whole folder.

cogas run tribal-village -p policies/hesitant.py:Hesitant@every=500 -p baseline
"""

from dataclasses import dataclass

import cogas
from cogas.tribal_village import Observation

WAIT = 0


@dataclass
class Hesitant:
    """Plays as the baseline does, but stands still now and then."""

    every: int = 100  # Ticks between pauses.

    def __post_init__(self) -> None:
        self.inner = cogas.policy("tribal-village", "baseline")

    def act(self, observation: Observation) -> int:
        action: int = self.inner.act(observation)
        return WAIT if observation.tick % self.every == 0 else action
