"""The conditions that a game offers to test and rank policies in."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct


class Lag(Struct, frozen=True):
    """Actions that do not reach the game in time.

    A `late` policy acts, but in vain. A `stalled` one only observes, as in a backlog. An `absent` one is not called.
    """

    kind: Literal["late", "stalled", "absent"] = "late"
    chance: float = 1.0  # For each action.
    steps: tuple[int, int] | None = None  # From the first up to the second. None is the whole game.
    rivals: bool = False  # Whether it strikes the other sides, rather than the side under test.
    seats: int | None = None  # It strikes only so many seats of a side, rotated by seed.


class Field(Struct, frozen=True, kw_only=True):
    """A named set of conditions to play a policy in. Policies are built-in names, with any settings."""

    about: str
    rivals: Sequence[str] = ()  # Of the other sides, the last filling the rest. Every seating of them is played.
    seats: int | None = None  # Only so many of the side's seats are under test, rotated by seed,
    mates: str | None = None  # beside these.
    lags: Sequence[Lag] = ()
    variant: str | None = None  # Where the field belongs to one variant,
    settings: Mapping[str, Any] = {}  # or needs settings of its own.
    held_out: bool = False  # Nothing is tuned on it, so that its score shows how a policy meets strangers.


class League(Struct, frozen=True, kw_only=True):
    """How a league seats its entrants."""

    about: str
    # How many of a side's seats an entrant holds. With None it holds them all, and plays several sides if it must.
    seats: int | None = None
    filler: str | None = None  # The built-in policy that takes the seats that are left; by default, the baseline.
    variant: str | None = None
