"""Tribal Village as a PettingZoo parallel environment. It needs the extra `training`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas._core.tribal_village import Mirror
from cogas.game import Training
from cogas.tribal_village.actions import ACTIONS, Direction, checked_action
from cogas.tribal_village.rules import HEIGHT, TEAM_SIZE, WIDTH, Item, Terrain, Thing
from cogas.tribal_village.settings import SEEDS


class VillageTraining(Training[Mirror]):
    name, seeds, actions = "tribal_village_v0", SEEDS, ACTIONS
    checked = staticmethod(checked_action)

    def __init__(self, teams: int, max_ticks: int, learning_teams: int) -> None:
        self.teams, self.max_ticks, self.agents = teams, max_ticks, learning_teams * TEAM_SIZE
        windows, _ = self.start(SEEDS[0]).observe()
        if not 1 <= learning_teams <= teams:
            raise ValueError(f"learning_teams must be from 1 to {teams}, not {learning_teams}")
        cell = np.array([max(Terrain), Thing.LANTERN + 1, 2, 255], np.uint8)
        load, unbounded = 5, max_ticks + 5  # Bread and hearts have no cap, but take time to make.
        items = [unbounded if item is Item.BREAD else load for item in Item]
        status = [*items, 5, max(Direction), WIDTH - 1, HEIGHT - 1, WIDTH - 1, HEIGHT - 1, unbounded, max_ticks]
        self.highs = {"window": np.broadcast_to(cell, windows[0].shape), "status": np.array(status, np.int16)}

    def start(self, seed: int) -> Mirror:
        return Mirror(seed, self.teams, self.max_ticks)

    def step(self, world: Mirror, actions: list[int]) -> NDArray[Any]:
        chosen = world.stock_actions() if self.agents < world.agents else np.empty(world.agents, np.uint8)
        chosen[: self.agents] = actions
        return world.step(chosen)

    def observe(self, world: Mirror) -> dict[str, NDArray[Any]]:
        windows, statuses = world.observe()
        return {"window": windows, "status": statuses}


def parallel_env(
    teams: int = 3,
    max_ticks: int = 2000,
    learning_teams: int | None = None,
    render_mode: None = None,
    flat: bool = False,
) -> Any:
    """The first `learning_teams` villages are the agents, and stock villagers play the rest. By default, all learn.

    A dead villager stays among the agents, since it may respawn.
    """
    training = VillageTraining(teams, max_ticks, teams if learning_teams is None else learning_teams)
    return training.environment(flat, render_mode)
