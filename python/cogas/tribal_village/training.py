"""Tribal Village as a PettingZoo parallel environment. It needs the extra `training`."""

import operator
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from cogas._core.tribal_village import Mirror
from cogas.tribal_village.actions import ACTIONS, WAIT, Direction, checked_action
from cogas.tribal_village.rules import HEIGHT, TEAM_SIZE, WIDTH, Item, Terrain, Thing
from cogas.tribal_village.settings import SEEDS

try:
    from gymnasium import spaces
    from pettingzoo import ParallelEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'{error}: install cogas with its extra `training`, as by pip install ".[training]" in its folder',
        name=error.name,
    ) from None

Observations = dict[str, dict[str, NDArray[Any]]]
Infos = dict[str, dict[str, Any]]


class VillageEnv(ParallelEnv):  # type: ignore[misc]
    """The first `learning_teams` villages are the agents, and stock villagers play the rest. By default, all learn.

    A dead villager stays among the agents, since it may respawn. `world` is the mirror that is being played.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "tribal_village_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self, teams: int = 3, max_ticks: int = 2000, learning_teams: int | None = None, render_mode: None = None
    ) -> None:
        if render_mode is not None:
            raise ValueError(f"there is no render mode {render_mode!r}; `cogas audit --html` draws a replay")
        self.world = Mirror(SEEDS[0], teams, max_ticks)
        learning_teams = teams if learning_teams is None else learning_teams
        if not 1 <= learning_teams <= teams:
            raise ValueError(f"learning_teams must be from 1 to {teams}, not {learning_teams}")
        self.possible_agents = [f"agent_{slot}" for slot in range(learning_teams * TEAM_SIZE)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: _observation_space(self.world) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self._slots = {agent: slot for slot, agent in enumerate(self.possible_agents)}
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        """A seed that the game allows is the world's own. Any seed also fixes the worlds of later unseeded resets."""
        if seed is not None:
            seed = operator.index(seed)
            self._seeds = np.random.default_rng(seed)
        if seed is None or seed not in SEEDS:
            seed = int(self._seeds.integers(SEEDS.start, SEEDS.stop))
        self.world = Mirror(seed, self.world.teams, self.world.max_ticks)
        self.agents = list(self.possible_agents)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is left out waits."""
        world, agents = self.world, self.agents
        if not agents:
            raise ValueError("no game is running: call reset()")
        chosen = world.stock_actions() if len(agents) < world.agents else np.empty(world.agents, np.uint8)
        chosen[: len(agents)] = WAIT
        for agent, action in actions.items():
            if agent not in self._slots:
                raise ValueError(f"unknown agent {agent!r}; the agents are {agents[0]} to {agents[-1]}")
            chosen[self._slots[agent]] = checked_action(action)
        rewards = dict(zip(agents, world.step(chosen).tolist(), strict=False))
        truncated = world.tick == world.max_ticks
        terminations = dict.fromkeys(agents, world.done and not truncated)
        if world.done:
            self.agents = []
        return self._observations(), rewards, terminations, dict.fromkeys(agents, truncated), {a: {} for a in agents}

    def _observations(self) -> Observations:
        each = zip(self.possible_agents, *self.world.observe(), strict=False)
        return {agent: {"window": window, "status": status} for agent, window, status in each}


parallel_env = VillageEnv  # PettingZoo's name for it.


def _observation_space(world: Mirror) -> Any:
    windows, _ = world.observe()
    cell = np.array([max(Terrain), Thing.LANTERN + 1, 2, 255], np.uint8)
    load, unbounded = 5, world.max_ticks + 5  # Bread and hearts have no cap, but take time to make.
    items = [unbounded if item is Item.BREAD else load for item in Item]
    status = [*items, 5, max(Direction), WIDTH - 1, HEIGHT - 1, WIDTH - 1, HEIGHT - 1, unbounded, world.max_ticks]
    return spaces.Dict(
        window=spaces.Box(0, np.broadcast_to(cell, windows[0].shape), dtype=np.uint8),
        status=spaces.Box(0, np.array(status, np.int16), dtype=np.int16),
    )
