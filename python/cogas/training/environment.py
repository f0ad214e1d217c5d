"""A game's mirror as a PettingZoo parallel environment. It needs the extra `training`."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas.training import Training

try:
    from gymnasium import spaces
    from pettingzoo import ParallelEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'{error}: install cogas with its extra `training`, as by pip install ".[training]" in its folder',
        name=error.name,
    ) from None

Infos = dict[str, dict[str, Any]]


class MirrorEnv(ParallelEnv):  # type: ignore[misc]
    """`world` is the mirror that is being played. With `flat`, an observation is one vector of float32."""

    render_mode = None

    def __init__(self, training: Training[Any], flat: bool, render_mode: object) -> None:
        if render_mode is not None:
            raise ValueError(f"there is no render mode {render_mode!r}; `cogas audit --html` draws a replay")
        self.metadata = {"name": training.name, "render_modes": []}
        self.world = training.start(training.seeds[0])
        self.possible_agents = [f"agent_{slot}" for slot in range(training.agents)]
        self.agents: list[str] = []
        self._training, self._flat = training, flat
        self._slots = {agent: slot for slot, agent in enumerate(self.possible_agents)}
        # Only a seed makes a generator. One made here would be copied with the environment, and give the same worlds.
        self._seeds: np.random.Generator | None = None
        highs = self._arranged({name: high[np.newaxis] for name, high in training.highs.items()})[0]
        self.observation_spaces = {agent: _space(highs) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(training.actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[dict[str, Any], Infos]:
        """A seed that the game allows is the world's own. Any seed also fixes the worlds of later unseeded resets."""
        allowed = self._training.seeds
        if seed is not None:
            seed = operator.index(seed)
            self._seeds = np.random.default_rng(seed)
        if seed is None or seed not in allowed:
            seed = int(np.random.default_rng(self._seeds).integers(allowed.start, allowed.stop))
        self.world = self._training.start(seed)
        self.agents = list(self.possible_agents)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is left out waits."""
        world, agents, training = self.world, self.agents, self._training
        if not agents:
            raise ValueError("no game is running: call reset()")
        chosen = [0] * len(agents)
        for agent, action in actions.items():
            if agent not in self._slots:
                raise ValueError(f"unknown agent {agent!r}; the agents are {agents[0]} to {agents[-1]}")
            chosen[self._slots[agent]] = training.checked(action)
        rewards = dict(zip(agents, training.step(world, chosen).tolist(), strict=False))
        truncated = world.tick == training.max_ticks
        terminations = dict.fromkeys(agents, world.done and not truncated)
        if world.done or truncated:
            self.agents = []
        return self._observations(), rewards, terminations, dict.fromkeys(agents, truncated), {a: {} for a in agents}

    def _observations(self) -> dict[str, Any]:
        return dict(zip(self.possible_agents, self._arranged(self._training.observe(self.world)), strict=False))

    def _arranged(self, parts: Mapping[str, NDArray[Any]]) -> Any:
        """For each seat: its one array, or a dictionary of several."""
        if self._flat:
            return np.hstack([part.reshape(len(part), -1) for part in parts.values()], dtype=np.float32)
        if len(parts) == 1:
            return next(iter(parts.values()))
        return [dict(zip(parts, own, strict=False)) for own in zip(*parts.values(), strict=False)]


def _space(highs: Any) -> Any:
    if isinstance(highs, dict):
        return spaces.Dict(**{name: _space(high) for name, high in highs.items()})
    return spaces.Box(0, highs, dtype=highs.dtype)
