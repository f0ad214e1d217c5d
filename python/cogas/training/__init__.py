"""What a game says of its mirror, so that it can be a PettingZoo environment."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

World = TypeVar("World")


class Training(ABC, Generic[World]):
    """A mirror has `tick` and `done`; action 0 waits; arrays are numpy's."""

    name: str
    seeds: range
    actions: int
    checked: Callable[[Any], int]
    agents: int  # The first seats.
    max_ticks: int
    highs: Mapping[str, Any]  # For each part of one seat's observation, an array of its greatest values.

    @abstractmethod
    def start(self, seed: int) -> World: ...

    @abstractmethod
    def step(self, world: World, actions: list[int]) -> Any:
        """Takes each agent's action, and returns an array of the seats' rewards."""

    @abstractmethod
    def observe(self, world: World) -> Mapping[str, Any]:
        """The parts of `highs`, each an array with a row for every seat."""

    def environment(self, flat: bool, render_mode: object) -> Any:
        """The PettingZoo parallel environment."""
        from cogas.training.environment import MirrorEnv

        return MirrorEnv(self, flat, render_mode)
