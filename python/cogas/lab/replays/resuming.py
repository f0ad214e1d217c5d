"""Playing on from a recording: some seats are handed to policies, and the others repeat their recorded actions."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from cogas import files
from cogas.game import Engine, InputError, Missed, Timeline
from cogas.lab.replays import unpacking
from cogas.lab.replays.opening import recognised, source_of
from cogas.lab.replays.viewing import Replay
from cogas.lab.results import Difference, Result, Resumed
from cogas.lab.setup import RECORDED, Setup
from cogas.registry import AnyGame, changed_settings
from cogas.seats.recipe import BuiltIn, Recipe

Decide = Callable[[Mapping[int, Any]], dict[int, Any]]


class Recorded:
    """Holds a seat whose actions `Resumption` takes from the recording."""

    def act(self, observation: object) -> Any:
        raise AssertionError("a recorded seat is never asked")


RECORDED_RECIPE = Recipe(RECORDED, RECORDED, BuiltIn(f"{__name__}:Recorded"))


class Start:
    """A replay, and the tick from which policies' own actions are played. It travels to workers with its bytes."""

    def __init__(self, game: AnyGame, path: files.StrPath, at: int = 0) -> None:
        self._data = unpacking.read(path)
        self.path, self.at, self.digest = str(path), at, hashlib.sha256(self._data).hexdigest()
        found = self.replay.audit
        self.side_scores = found.side_scores
        if found.game != game.name:
            raise InputError(f"{path} is a replay of {found.game}, not of {game.name}")
        if not 0 <= at <= found.steps:
            raise InputError(f"there is no tick {at}: {path} has ticks 0 to {found.steps}")

    def __getstate__(self) -> dict[str, Any]:
        data = self._data or unpacking.read(self.path)
        if hashlib.sha256(data).hexdigest() != self.digest:
            raise InputError(f"{self.path} has changed since it was read")
        return {name: value for name, value in vars(self).items() if name != "replay"} | {"_data": data}

    @cached_property
    def replay(self) -> Replay:
        return Replay(recognised(self.path, self._data))

    def put_away(self) -> None:
        """Frees the memory of a start that only waits to be sent to a worker."""
        del self.replay
        self._data = b""

    def setup(self, lineup: Sequence[Recipe | None]) -> Setup:
        """With the recorded seed and settings, under the name of the nearest variant."""
        game, script = self.replay.source.game, self.replay.script
        settings = msgspec.structs.asdict(script.settings)
        variant = min(game.variants, key=lambda name: len(changed_settings(game.name, name, settings)))
        return Setup(game.name, script.seed, variant, script.settings, lineup, start=self)

    def resume(self, setup: Setup, engine: Engine[Any, Any]) -> "Resumption":
        return Resumption(self, setup, engine)


class Resumption:
    """Stands between an engine and its seats. Before the start, policies decide in vain."""

    def __init__(self, start: Start, setup: Setup, engine: Engine[Any, Any]) -> None:
        self._start, self._engine, self._script = start, engine, start.replay.script
        self._game = start.replay.source.game
        self._recorded = {seat for seat, name in enumerate(setup.players) if name == RECORDED}
        self._difference: Difference | None = None

    def around(self, decide: Decide) -> Decide:
        def resume(asks: Mapping[int, Any]) -> dict[int, Any]:
            engine, script = self._engine, self._script
            own = decide({seat: seen for seat, seen in asks.items() if seat not in self._recorded})
            if engine.steps * self._game.step_ticks < self._start.at:
                own = {seat: action for seat, action in own.items() if self._as_recorded(seat, action)}
            return {seat: own[seat] if seat in own else script.action(engine, seat) for seat in asks}

        return resume

    def result(self, result: Result) -> Resumed:
        """The engine must have recorded the episode."""
        failed, repeated = self._failures(result.seat_policies)
        return Resumed(
            **msgspec.structs.asdict(result),
            replay=self._start.path,
            at=self._start.at,
            recorded_side_scores=self._start.side_scores,
            first_difference=self._difference,
            recorded_actions=repeated,
            newly_failed=failed / repeated if repeated else None,
        )

    def _as_recorded(self, seat: int, action: Any) -> bool:
        """If so, the policy's own action is played, which keeps whatever the engine remembers of its form."""
        engine, script = self._engine, self._script
        if script.matches(engine, seat, action):
            return True
        if not self._difference and action is not Missed.LATE:
            both = (script.action(engine, seat), action)
            words = ("a fallback" if isinstance(each, Missed) else script.in_words(each) for each in both)
            self._difference = Difference(engine.steps * self._game.step_ticks, seat, *words)
        return False

    def _failures(self, players: Sequence[str]) -> tuple[int, int]:
        """Of the recorded seats' actions from the start on: how many fail that did not before, and how many in all."""
        if not (self._game.timeline and 0 < len(self._recorded) < len(players)):
            return 0, 0
        before = self._start.replay.timeline
        after = self._game.timeline(source_of(self._game, self._engine.replay(players)).document)
        part = slice(self._start.at, min(before.ticks, after.ticks)), sorted(self._recorded)
        repeated = _acted(before)[part] & _acted(after)[part]
        return int((repeated & after.failed[part] & ~before.failed[part]).sum()), int(repeated.sum())


def _acted(timeline: Timeline) -> NDArray[np.bool_]:
    actions = timeline.actions
    if actions.table is None:
        return np.ones(timeline.failed.shape, bool)
    acted: NDArray[np.bool_] = np.array([action is not None for action in actions.table], bool)[actions.cells]
    return acted
