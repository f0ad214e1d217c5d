"""A local episode on MettaGrid, the game's own engine. It is imported only when an episode starts."""

import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

import msgspec

from cogas.cogs_vs_clips.actions import Action
from cogas.cogs_vs_clips.observation import Observation, Tables
from cogas.cogs_vs_clips.rules import COGS
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import Engine, InputError, Missed


def missing_engine() -> str | None:
    """Why no local game can be played here, if none can."""
    if find_spec("mettagrid"):
        return None
    install = 'in the checkout of cogas, pip install ".[cogs-vs-clips]"'
    if sys.version_info >= (3, 13) or sys.platform == "win32":
        return f"the engine of Cogs vs Clips, mettagrid, needs Python 3.11 or 3.12 on Linux or macOS; there, {install}"
    return f"the engine of Cogs vs Clips, mettagrid, is not installed: {install}"


def objects_of(simulation: Any, *kinds: str) -> list[dict[str, Any]]:
    others = [name for name in simulation.object_type_names if name and name not in kinds]
    return list(simulation.grid_objects(ignore_types=others).values())


class CogsEngine(Engine[Observation, int]):
    def __init__(self, seed: int, settings: Settings, record: bool = False) -> None:
        if reason := missing_engine():
            raise InputError(reason)
        from mettagrid.policy.policy_env_interface import PolicyEnvInterface
        from mettagrid.simulator import Simulation

        from cogas.cogs_vs_clips.mission import mission
        from cogas.cogs_vs_clips.recorder import Recorder

        self.steps = 0
        self.fallbacks = [0] * COGS
        self.simulation = Simulation(mission(seed, settings.shared_junctions), seed=seed)
        self.policy_env: dict[str, Any] = PolicyEnvInterface.from_mg_cfg(self.simulation.config).model_dump(mode="json")
        height, width = self.policy_env["egocentric_shape"]
        names = {"features": self.policy_env["obs_features"], "tags": self.policy_env["tags"]}
        self.tables = msgspec.convert({"width": width, "height": height, **names}, Tables)
        self._max_steps = settings.max_steps
        self._recorder = Recorder(self.simulation) if record else None
        self._core = self.simulation._c_sim  # The wrapper's own `step` adds only timers and talk.
        self._tokens, self.actions = self._core.observations(), self._core.actions()  # Live arrays.

    @property
    def done(self) -> bool:
        return self.steps >= self._max_steps

    def awaited(self) -> Mapping[int, Observation]:
        score = self.scores()[0]
        return {
            seat: Observation(seat, self.steps, score, tokens.tobytes(), self.tables)
            for seat, tokens in enumerate(self._tokens)
        }

    def step(self, actions: Mapping[int, int | Missed]) -> None:
        for seat in range(COGS):
            action = actions[seat]
            if isinstance(action, Missed):
                action = Action.NOOP
                self.fallbacks[seat] += 1
            self.actions[seat] = action
        self._core.step()
        self.steps += 1
        if self._recorder:
            self._recorder.add_tick(self.actions, self._core.rewards())

    def scores(self) -> list[float]:
        scores: list[float] = self._core.get_episode_rewards().tolist()
        return scores

    def objects(self, kind: str) -> list[dict[str, Any]]:
        """The engine's own records of one type of thing, such as `junction`. For tests and audits, not for policies."""
        return objects_of(self.simulation, kind)

    def replay(self, players: Sequence[str]) -> bytes:
        if not self._recorder:
            raise RuntimeError("this engine was not built to record")
        return self._recorder.finish(players)
