"""The parameters of `--set`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.rules import COGS, TICKS


class Settings(Struct, frozen=True):
    max_steps: Annotated[int, Meta(ge=1, le=TICKS)] = TICKS
    shared_junctions: bool = True  # On MettaGrid an Aligner may take a Clip junction, which then has both teams' tags.
    world: Literal["mettagrid", "cooperative", "four-score"] = "cooperative"
    map_seed: Annotated[int, Meta(ge=-(2**31), lt=2**32)] | None = None  # None is the episode's seed.
    horizon: Annotated[int, Meta(ge=1, le=TICKS)] | None = None  # The length that MettaGrid is told. None is max_steps.

    def __post_init__(self) -> None:
        if self.map_seed is not None and self.mode is Mode.FOUR_SCORE:
            raise ValueError("FourScore has one map, and takes no map_seed")
        if self.mode is not Mode.METTAGRID and (self.horizon or not self.shared_junctions):
            raise ValueError("only the variants machina-1-daily and neutral-only have horizon and shared_junctions")
        if self.max_steps > self.length:
            raise ValueError(f"max_steps, {self.max_steps}, is past the horizon, {self.length}")

    @property
    def length(self) -> int:
        """The ticks that a score is the mean over. Polyworld has one length, so a shorter game is the start of that."""
        return self.horizon or self.max_steps if self.mode is Mode.METTAGRID else TICKS

    @property
    def mode(self) -> Mode:
        return Mode[self.world.upper().replace("-", "_")]

    def sides(self) -> list[list[int]]:
        return [list(range(first, first + COGS)) for first in range(0, self.mode.seats, COGS)]
