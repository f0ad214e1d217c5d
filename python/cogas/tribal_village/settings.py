"""The game's parameters, with the names and limits of the league's configuration."""

from typing import Annotated

from msgspec import Meta, Struct

from cogas.tribal_village.rules import MAX_TICKS, TEAM_SIZE

SEEDS = range(1, 2**31)
TICK_SECONDS = 0.05  # In the league. No frame states it.
FIRST_REPLY_SECONDS = 5.1  # The only time that the hosted game waits for an action.

Seed = Annotated[int, Meta(ge=SEEDS[0], le=SEEDS[-1])]
TeamCount = Annotated[int, Meta(ge=2, le=8)]
MaxSteps = Annotated[int, Meta(ge=1, le=MAX_TICKS)]


class Settings(Struct, frozen=True):
    team_count: TeamCount = 3
    max_steps: Annotated[int, Meta(ge=1, le=10_000)] = 2000
    tick_rate: Annotated[float, Meta(gt=0, le=60)] = 1 / TICK_SECONDS  # A second, with the hosted timing.

    def sides(self) -> list[list[int]]:
        return [list(range(team * TEAM_SIZE, (team + 1) * TEAM_SIZE)) for team in range(self.team_count)]


VARIANTS = {"default" if teams == 3 else f"{teams}-teams": {"team_count": teams} for teams in (3, 2, 4, 5, 6, 7, 8)}
