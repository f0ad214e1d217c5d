"""A local episode, played on the mirror."""

from collections.abc import Mapping, Sequence
from itertools import count, repeat

import numpy as np

from cogas._core.tribal_village import Mirror
from cogas.game import Engine, Missed
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.replay import write_replay
from cogas.tribal_village.settings import Settings


class VillageEngine(Engine[Observation, int]):
    def __init__(self, seed: int, settings: Settings, record: bool = False) -> None:
        """A mirror keeps its actions in any case, so `record` changes nothing."""
        self.seed, self.settings = seed, settings
        self.world = Mirror(seed, settings.team_count, settings.max_steps)
        self.steps = 0
        self.fallbacks = [0] * self.world.agents
        self._rewards = np.zeros(self.world.agents, np.float32)
        # As on the hosted server, a seat's action stays in force until it sends another.
        self._registers = bytearray(self.world.agents)
        self._actions = np.frombuffer(self._registers, np.uint8)

    @property
    def done(self) -> bool:
        return self.world.done

    def observations(self) -> dict[int, Observation]:
        seats = self._rewards.tolist(), self.scores(), self.world.dead.tolist()
        game = repeat(self.seed), repeat(self.settings.team_count), repeat(self.settings.max_steps)
        return dict(enumerate(map(Observation, count(), repeat(self.steps), *seats, *game)))

    def awaited(self) -> dict[int, Observation]:
        return self.observations()

    def notices(self) -> list[tuple[int, Observation]]:
        return list(self.observations().items()) if self.world.done else []

    def step(self, actions: Mapping[int, int | Missed]) -> None:
        registers = self._registers
        for seat, action in actions.items():
            if isinstance(action, int):
                registers[seat] = action
                continue
            self.fallbacks[seat] += 1
            if action is Missed.FAILED:
                registers[seat] = WAIT
        self._rewards = self.world.step(self._actions)
        self.steps += 1

    def scores(self) -> list[float]:
        scores: list[float] = self.world.scores.tolist()
        return scores

    def replay(self, players: Sequence[str]) -> bytes:
        return write_replay(self.world, players, self.settings.tick_rate)
