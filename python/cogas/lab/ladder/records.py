"""What a ladder stores, and its result, whose attributes are the keys of `cogas ladder --json`.

Later releases must read what is stored as it is: only add fields, each with a default.
"""

from typing import Any

from msgspec import Struct

from cogas.lab.mishaps import Mishap
from cogas.lab.statistics import ENOUGH_SEEDS

FILLER = " (filler)"  # After the name of a stock player that fills a seat, since it may be an entrant too.


class Header(Struct, kw_only=True):
    game: str
    league: str
    variant: str
    changed_settings: dict[str, Any]
    places: list[list[int]]
    caveat: str


class Entry(Struct, kw_only=True):
    """One version of one entrant."""

    given: str  # The name that it was entered under,
    stem: str  # and that without settings.
    version: int = 1
    copy: str = ""  # A name that plays its copy, from `folder`. Empty where there is no copy.
    folder: str = ""  # Within the ladder's own.
    root: str = ""  # The policy's own folder, when it was entered.
    retired: str = ""  # Why it can no longer play, if it cannot.

    @property
    def name(self) -> str:
        return versioned(self.given, self.version)


def versioned(name: str, version: int) -> str:
    return name if version == 1 else f"{name} (v{version})"


class Entrant(Struct, kw_only=True):
    policy: str  # As it was entered.
    version: int
    name: str  # Both together.
    copy: str | None  # A command that plays this version from the ladder's copy of it.
    mean: float
    ci95: tuple[float, float] | None
    first_rate: float
    rating: float
    games: int
    ahead_of_next: bool | None  # Whether it can be told apart from the next in the ranking. None for the last.


class Ladder(Struct, kw_only=True):
    game: str
    league: str
    variant: str
    changed_settings: dict[str, Any]
    failures: list[Mishap]
    errors: list[Mishap]
    slow: list[Mishap]
    ranked_by: str  # "rating", or "mean" where all seats share a score.
    entrants: list[Entrant]  # The best first.
    cross_table: list[list[float | None]]  # The share of their meetings in which the row's entrant beat the column's.
    undecided: list[tuple[str, str]]  # Neighbours that cannot yet be told apart.
    seeds: int
    episodes: int
    played: int  # Those that this call had to play.
    verdict: str
    caveat: str

    def lead_of(self, entrant: Entrant) -> str:
        """Over the next, in words. A few seeds can miss rare, large losses."""
        ahead = "clearly" if self.seeds >= ENOUGH_SEEDS else "on these seeds"
        return {True: ahead, False: "not clearly", None: ""}[entrant.ahead_of_next]
