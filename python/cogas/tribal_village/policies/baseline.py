"""The published villager: four Lighters, a Hunter and a Farmer in each village."""

from functools import lru_cache

from cogas._core.tribal_village import Mirror
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.rules import MAX_TICKS


@lru_cache(maxsize=4)
def stock_tape(seed: int, teams: int, max_ticks: int) -> tuple[bytes, ...]:
    """For each slot, its action on every tick of the game in which all play stock and on time."""
    world = Mirror(seed, teams, min(max_ticks, MAX_TICKS))
    world.run_stock()
    return tuple(actions.tobytes().ljust(world.max_ticks + 1, bytes([WAIT])) for actions in world.tape.T)


def tape_of(observation: Observation) -> bytes:
    return stock_tape(observation.seed, observation.teams, observation.max_ticks)[observation.slot]


class Baseline:
    """Plays its part of the all-stock game, whatever really happens.

    Its action depends on the tick alone, so repeated ticks, skipped ticks and reconnects cannot put it out of step.
    """

    def act(self, observation: Observation) -> int:
        tape = tape_of(observation)
        return tape[observation.tick] if observation.tick < len(tape) else WAIT
