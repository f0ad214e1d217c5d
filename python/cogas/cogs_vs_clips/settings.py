"""The parameters of `--set`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.rules import COGS, TICKS


class Settings(Struct, frozen=True):
    # On Polyworld a shorter game is the start of a full one. MettaGrid takes the mean over the ticks that it has.
    max_steps: Annotated[int, Meta(ge=1, le=TICKS)] = TICKS
    shared_junctions: bool = True  # On MettaGrid an Aligner may take a Clip junction, which then has both teams' tags.
    world: Literal["mettagrid", "cooperative", "four-score"] = "mettagrid"
    map_seed: Annotated[int, Meta(ge=-(2**31), lt=2**32)] | None = None  # Cooperative's. None is the episode's seed.

    def __post_init__(self) -> None:
        if self.map_seed is not None and self.mode is not Mode.COOPERATIVE:
            raise ValueError("only the variant polyworld-machina-daily has a map_seed")
        if not self.shared_junctions and self.mode is not Mode.METTAGRID:
            raise ValueError("only the MettaGrid variants, such as machina-1-daily, have shared_junctions")

    @property
    def mode(self) -> Mode:
        return Mode[self.world.upper().replace("-", "_")]

    def sides(self) -> list[list[int]]:
        return [list(range(first, first + COGS)) for first in range(0, self.mode.seats, COGS)]
