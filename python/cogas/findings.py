"""What a game's audit finds in a replay: plain data that the lab prints, compares and draws."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self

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


class Shape(Struct, frozen=True, gc=False):
    """One mark on a map, in the map's own units, with y growing downwards.

    `points` is `(x, y, width, height)` for a rect, `(x, y, radius)` for a circle and `(x0, y0, x1, y1, ...)` for a
    polygon. `style` is a key of the film's legend. `label` is written on the shape.
    """

    kind: Literal["rect", "circle", "polygon"]
    style: str
    points: tuple[float, ...]
    label: str = ""


class Film:
    """A map over time. A shape is stored once for each stretch of shots in which it stays the same.

    `legend` maps each style's name to a CSS colour, from the bottom layer to the top.
    """

    def __init__(self, width: float, height: float, legend: dict[str, str], backdrop: Iterable[Shape] = ()) -> None:
        self.width, self.height, self.legend = width, height, legend
        self.backdrop = list(backdrop)
        self.steps: list[int] = []
        self._shown_since: dict[Shape, int] = {}
        self._ended: list[tuple[Shape, int, int]] = []

    def shoot(self, step: int, shapes: Iterable[Shape]) -> None:
        """Adds a shot: all that stands on the backdrop at `step`. A few hundred shots are plenty."""
        shot, before = len(self.steps), self._shown_since
        self._shown_since = {shape: before.pop(shape, shot) for shape in dict.fromkeys(shapes)}
        self._ended += [(shape, first, shot) for shape, first in before.items()]
        self.steps.append(step)

    def stretches(self) -> list[tuple[Shape, int, int]]:
        """Every shape, with the first shot that shows it and the first that no longer does."""
        end = len(self.steps)
        lasting = [(shape, 0, end) for shape in self.backdrop]
        return lasting + self._ended + [(shape, first, end) for shape, first in self._shown_since.items()]


class Findings(Struct, kw_only=True):
    """One replay, audited."""

    verified: bool | None  # Whether playing it again gave the recorded scores; None where that cannot be tried.
    seed: int | None
    steps: int
    sides: Sequence[Sequence[int]]
    players: Sequence[str]  # Per seat.
    scores: Sequence[float]  # Per seat, as recorded.
    counters: dict[str, Counter]
    curves: dict[str, Curve] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # Sentences for the reader, such as why it did not verify.
    chat: list[tuple[int, int, str]] = field(default_factory=list)  # Step, seat and text.
    film: Film | None = None
    colours: Sequence[str] = ()  # Per side, where the film's differ from those that the page gives to curves.
