"""Cogs vs Clips on Polyworld as a PettingZoo parallel environment. It needs the extra `training`."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas._core.polyworld import Mirror
from cogas.cogs_vs_clips.actions import Action, checked
from cogas.cogs_vs_clips.frames import TOKENS
from cogas.cogs_vs_clips.rules import TICKS
from cogas.game import Training


class CogsTraining(Training[Mirror]):
    name, seeds, actions = "cogs_vs_clips_v0", range(2**32), len(Action)
    checked = staticmethod(checked)

    def __init__(self, four_score: bool, max_ticks: int, map_seed: int | None) -> None:
        if not 1 <= operator.index(max_ticks) <= TICKS:
            raise ValueError(f"max_ticks must be from 1 to {TICKS}, not {max_ticks}")
        self.four_score, self.max_ticks, self.map_seed = four_score, max_ticks, map_seed
        self.agents = self.start(0).seats
        self.highs = {"tokens": np.full((TOKENS, 3), 255, np.uint8)}

    def start(self, seed: int) -> Mirror:
        return Mirror(seed, self.map_seed, self.four_score)

    def step(self, world: Mirror, actions: list[int]) -> NDArray[Any]:
        before = world.scores
        world.step(bytes(actions))
        return world.scores - before

    def observe(self, world: Mirror) -> dict[str, NDArray[Any]]:
        return {"tokens": world.observations()}


def parallel_env(
    four_score: bool = False,
    max_ticks: int = TICKS,
    map_seed: int | None = None,
    render_mode: None = None,
    flat: bool = False,
) -> Any:
    """Every seat is an agent, and observes its tokens. A reward is what the tick adds to its team's score."""
    return CogsTraining(four_score, max_ticks, map_seed).environment(flat, render_mode)
