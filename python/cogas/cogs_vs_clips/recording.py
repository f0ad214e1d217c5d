"""A replay of either engine as arrays, which the audit and the timeline read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.rules import ELEMENTS, Kind, Owner, Rig
from cogas.cogs_vs_clips.settings import Settings

WINDOW = 200  # The ticks that a cog must go without progress to be counted as stalled: one wave.
YARD = 8  # It has also stayed within a square of this side.

Table = NDArray[np.void] | Mapping[str, NDArray[Any]]  # Columns by name, as a Mirror has them.
Verdict = tuple[bool | None, list[str]]  # Whether all came out again, and sentences on why not.


class Outcome(IntEnum):
    """What an action did."""

    NOTHING = 0
    MOVED = 1
    BLOCKED = 2
    MINED = 3
    DEPOSITED = 4
    FITTED = 5
    TOOK_HEART = 6
    ALIGNED = 7
    SCRAMBLED = 8
    NO_ENERGY = 9


@dataclass(frozen=True, kw_only=True)
class Recording:
    """State 0 is the start, and the actions of tick t lead from state t to the next."""

    seed: int | None
    settings: Settings
    players: Sequence[str]
    scores: Sequence[float]  # By seat, at the end.
    verify: Callable[[], Verdict]
    walls: NDArray[Any]
    stations: Table  # [stations], at the start.
    changes: Table  # Each new owner or stock of a station, with the first state that has it as its `tick`.
    actions: NDArray[np.uint8]  # [ticks, seats]
    cogs: Table  # [states, seats]
    teams: Table  # [states, teams]

    @property
    def mode(self) -> Mode:
        return self.settings.mode

    @cached_property
    def cells(self) -> NDArray[Any]:
        return np.stack([self.cogs["row"], self.cogs["col"]], axis=2)

    @cached_property
    def load(self) -> NDArray[Any]:
        return np.add.reduce([self.cogs[element] for element in ELEMENTS], dtype=np.int16)  # type: ignore[no-any-return]

    @cached_property
    def outcomes(self) -> NDArray[Any]:
        """[ticks, seats]"""
        return np.ascontiguousarray(self.cogs["outcome"][1:])

    @cached_property
    def failed(self) -> NDArray[np.bool]:
        fruitless = (self.outcomes == Outcome.NOTHING) & (self.actions != 0)
        return np.asarray(fruitless | (self.outcomes == Outcome.BLOCKED) | (self.outcomes == Outcome.NO_ENERGY))

    @cached_property
    def deposited(self) -> NDArray[Any]:
        return np.where(self.outcomes == Outcome.DEPOSITED, self.load[:-1] - self.load[1:], 0)

    @cached_property
    def lost_rig(self) -> NDArray[np.bool]:
        return np.asarray((self.cogs["rig"][:-1] != Rig.NONE) & (self.cogs["rig"][1:] == Rig.NONE))

    @cached_property
    def handovers(self) -> list[tuple[int, int, int, int]]:
        """For each change of a junction's owner: the tick, the station, the old owner and the new one."""
        owners, found = self.stations["owner"].tolist(), []
        of_junctions = self.stations["kind"][self.changes["station"]] == Kind.JUNCTION
        columns = (self.changes[name][of_junctions].tolist() for name in ("tick", "station", "owner"))
        for state, station, owner in zip(*columns, strict=True):
            found.append((state - 1, station, owners[station], owner))
            owners[station] = owner
        return found

    def team_of(self, owner: int) -> int | None:
        """The team for which a junction of this owner scores."""
        if self.mode is Mode.FOUR_SCORE:
            return owner - 1 if owner else None
        return 0 if owner & Owner.COGS else None

    @cached_property
    def stalls(self) -> list[tuple[int, int, int]]:
        """Seat, first tick and length of each stretch of windows in which a cog got nowhere and nothing new."""
        after = np.dstack([self.cells, self.load, self.cogs["hearts"], self.cogs["rig"]])[1:]
        if len(after) < WINDOW:
            return []
        spans = _over_windows(np.maximum, after) - _over_windows(np.minimum, after)
        starts = (np.maximum(spans[..., 0], spans[..., 1]) < YARD) & (
            spans[..., 2] | spans[..., 3] | spans[..., 4] == 0
        )
        stalled = _over_windows(np.maximum, np.pad(starts, [(WINDOW - 1, WINDOW - 1), (0, 0)]))
        edges = np.argwhere(np.diff(stalled.T, prepend=False, append=False)).tolist()
        return [(seat, first, end - first) for (seat, first), (_, end) in zip(edges[::2], edges[1::2], strict=True)]


def _over_windows(extreme: np.ufunc, rows: NDArray[Any]) -> NDArray[Any]:
    """The extreme of every WINDOW successive rows, by doubling the rows that each entry covers."""
    covered = 1
    while covered < WINDOW:
        shift = min(covered, WINDOW - covered)
        rows, covered = extreme(rows[:-shift], rows[shift:]), covered + shift
    return rows
