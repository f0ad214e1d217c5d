"""The parameters of a match."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cogas._core import lantern as native
from cogas.lantern.vault import CRATE_BODY, TURN_TICKS

SEEDS = range(2**63)
MOST_TURNS = 10_000  # In an act.

ActTicks = Annotated[int, Meta(ge=TURN_TICKS, le=MOST_TURNS * TURN_TICKS, multiple_of=TURN_TICKS)]


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    prep_ticks: ActTicks = 720  # The length of each build act.
    hunt_ticks: ActTicks = 1800
    rules_version: Literal[1, 2] = 2

    @property
    def half_ticks(self) -> int:
        return self.prep_ticks + self.hunt_ticks

    @property
    def turns(self) -> int:
        return 2 * self.half_ticks // TURN_TICKS

    def world(self, seed: int | None) -> native.World:
        """The world at tick 0. Without a seed, its sounds have no jitter."""
        return native.World(self.prep_ticks, self.hunt_ticks, CRATE_BODY[self.rules_version], seed)
