"""A local episode: on our mirror of Polyworld, or on MettaGrid."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from cogas._core.polyworld import Mirror
from cogas.cogs_vs_clips.actions import Action
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import COGS
from cogas.cogs_vs_clips.settings import Settings
from cogas.cogs_vs_clips.tables import TABLES
from cogas.game import Engine, Missed


class CogsEngine(Engine[Observation, int]):
    """What the two engines share: every seat acts on every tick, and one that has no action waits."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.mode = settings, settings.mode
        self.steps = 0
        self.fallbacks = [0] * self.mode.seats
        self._seats = range(self.mode.seats)

    @property
    def done(self) -> bool:
        return self.steps >= self.settings.max_steps

    @abstractmethod
    def _frames(self) -> tuple[list[bytes], tuple[float, ...]]:
        """Each seat's tokens, and each team's score."""

    @abstractmethod
    def _play(self, actions: bytes) -> None: ...

    def awaited(self) -> Mapping[int, Observation]:
        tokens, scores = self._frames()
        step, mode = self.steps, self.mode
        return {
            seat: Observation(seat, step, scores[seat // COGS], tokens[seat], TABLES, mode, scores)
            for seat in self._seats
        }

    def step(self, actions: Mapping[int, int | Missed]) -> None:
        chosen = [actions[seat] for seat in self._seats]
        try:
            row = bytes(chosen)  # type: ignore[arg-type]
        except TypeError:
            row = bytes(map(self._or_wait, self._seats, chosen))
        self._play(row)
        self.steps += 1

    def _or_wait(self, seat: int, action: int | Missed) -> int:
        if isinstance(action, Missed):
            self.fallbacks[seat] += 1
            return Action.NOOP
        return action


class PolyworldEngine(CogsEngine):
    def __init__(self, seed: int, settings: Settings) -> None:
        super().__init__(settings)
        self.world = Mirror(seed, settings.map_seed, settings.mode is Mode.FOUR_SCORE)
        self._tape = bytearray()

    def _frames(self) -> tuple[list[bytes], tuple[float, ...]]:
        return self.world.frames()

    def _play(self, actions: bytes) -> None:
        self.world.step(actions)
        self._tape += actions

    def scores(self) -> list[float]:
        return [score for score in self.world.frames()[1] for _ in range(COGS)]

    def replay(self, players: Sequence[str]) -> bytes:
        from cogas.cogs_vs_clips.replay import Replay

        return Replay.of_game(self.world, bytes(self._tape), players).to_bytes()


def start(seed: int, settings: Settings, record: bool = False) -> CogsEngine:
    if settings.mode is not Mode.METTAGRID:
        return PolyworldEngine(seed, settings)
    from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine

    return MettaGridEngine(seed, settings, record)
