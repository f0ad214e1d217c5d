"""What a game's audit finds in a replay: plain data that the lab prints and compares."""

from collections.abc import Callable, Sequence
from typing import Self

from msgspec import Struct, field


class Counter(Struct, frozen=True):
    """One count over a whole episode. `None` stands for "never happened" or "not known"."""

    about: str
    sides: Sequence[float | None]
    seats: Sequence[float | None] | None = None

    @classmethod
    def of_seats(
        cls,
        about: str,
        seats: Sequence[float | None],
        sides: Sequence[Sequence[int]],
        combine: Callable[[list[float]], float] = sum,
    ) -> Self:
        """A counter whose value for a side combines the known values of its seats."""
        known = [[value for seat in side if (value := seats[seat]) is not None] for side in sides]
        return cls(about, [combine(values) if values else None for values in known], seats)


class Curve(Struct, frozen=True):
    """A quantity over time: for each side, one value for each of `steps`. A few hundred points are plenty."""

    steps: list[int]
    sides: list[list[float]]


class Findings(Struct, kw_only=True):
    """One replay, audited."""

    verified: bool | None  # Whether all that the replay records came out again; None where that cannot be tried.
    seed: int | None
    steps: int
    sides: Sequence[Sequence[int]]
    players: Sequence[str]  # Per seat.
    scores: Sequence[float]  # Per seat, as recorded.
    counters: dict[str, Counter]
    curves: dict[str, Curve] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # Sentences for the reader, such as why it did not verify.
