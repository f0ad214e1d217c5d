"""A local episode on MettaGrid itself, which is imported only when an episode starts."""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

from cogas.cogs_vs_clips.engine import CogsEngine
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import InputError


def missing_engine() -> str | None:
    """Why no local game can be played here, if none can."""
    if find_spec("mettagrid"):
        return None
    install = 'in the checkout of cogas, pip install ".[cogs-vs-clips]"'
    if sys.version_info >= (3, 13) or sys.platform == "win32":
        return f"this variant's engine, mettagrid, needs Python 3.11 or 3.12 on Linux or macOS; there, {install}"
    return f"this variant's engine, mettagrid, is not installed: {install}"


def objects_of(simulation: Any, *kinds: str) -> list[dict[str, Any]]:
    others = [name for name in simulation.object_type_names if name and name not in kinds]
    return list(simulation.grid_objects(ignore_types=others).values())


class MettaGridEngine(CogsEngine):
    def __init__(self, seed: int, settings: Settings, record: bool = False) -> None:
        if reason := missing_engine():
            raise InputError(reason)
        from mettagrid.simulator import Simulation

        from cogas.cogs_vs_clips.mettagrid.mission import mission
        from cogas.cogs_vs_clips.mettagrid.recorder import Recorder

        super().__init__(settings)
        self.simulation = Simulation(mission(seed, settings), seed=seed)
        self._recorder = Recorder(self.simulation) if record else None
        self._core = self.simulation._c_sim  # The wrapper's own `step` adds only timers and talk.
        self._tokens, self.actions = self._core.observations(), self._core.actions()  # Live arrays.

    def _frames(self) -> tuple[list[bytes], tuple[float, ...]]:
        return [tokens.tobytes() for tokens in self._tokens], (self.scores()[0],)

    def _play(self, actions: bytes) -> None:
        self.actions[:] = list(actions)
        self._core.step()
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
