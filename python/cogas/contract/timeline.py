"""One replay, tick by tick: plain data that a game fills in, and that the terminal, the page and Python read.

A tick is the engine's smallest step. Tick `t` has the state at its start, and the actions and events that lead from
there to tick `t + 1`. So a game of `n` ticks has `n + 1` states.

A place is a pair in the game's own coordinates, as its policies use them: the centre of a cell, tile or pixel.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec import Struct

if TYPE_CHECKING:
    from numpy.typing import NDArray

Place = tuple[float, float]


class Column(Struct, frozen=True):
    """A value for each tick and seat: `cells` is [ticks, seats], with one more axis for a list such as a place.

    With a `table` of JSON values, each cell is an index into it.
    """

    cells: "NDArray[Any]"
    table: Sequence[Any] | None = None

    @classmethod
    def of(cls, rows: Iterable[Iterable[Any]]) -> Self:
        """Takes JSON values, a row for each tick. It is for thousands of values: build millions with numpy."""
        import numpy as np

        known: dict[str, tuple[int, Any]] = {}
        cells = [[known.setdefault(repr(value), (len(known), value))[0] for value in row] for row in rows]
        return cls(np.array(cells, np.int32), [value for _, value in known.values()])

    def at(self, tick: int) -> list[Any]:
        """Each seat's value."""
        cells: list[Any] = self.cells[tick].tolist()
        return cells if self.table is None else [self.table[cell] for cell in cells]


class Event(Struct, frozen=True):
    """Something worth looking for. `text` is a whole phrase that names seats as "seat 3" and sides as "side 1"."""

    tick: int
    kind: str  # One word, by which events are filtered.
    text: str
    seats: Sequence[int] = ()  # Who took part, the one who acted first.
    place: Place | None = None
    values: Mapping[str, Any] = {}  # The figures of the text, for programs.


class Style(Struct, frozen=True):
    """How one kind of thing is drawn on a dark ground. Sizes and outlines are in the map's units."""

    colour: str | None = None  # CSS. None is the colour of the piece's or seat's side.
    shape: Literal["square", "circle", "diamond", "triangle", "hexagon", "cross", "ring"] = "square"
    size: float = 1.0
    about: str = ""
    opaque: bool = False  # Its bounding box cuts off `sight`.
    # For a seat: the outline of what it can see, as x and y from its body when its heading is 0.
    sight: Sequence[tuple[float, float]] = ()
    shines: bool = False  # That outline is always drawn, as light.


class Piece(Struct, frozen=True, gc=False):
    """Something on the map other than a seat."""

    style: str
    place: Place
    side: int | None = None
    label: str = ""  # Written on it, where there is room.
    about: str = ""  # Its state, for whoever clicks on it.
    size: tuple[float, float] | None = None  # Width and height, where they are not the style's.


class Bodies(Struct, frozen=True):
    """Where the seats stand. Each array has a row for each state."""

    places: "NDArray[Any]"  # [states, seats, 2]
    styles: Column  # The name of a style, or None for a seat that is off the map.
    headings: "NDArray[Any] | None" = None  # [states, seats], in degrees clockwise from east.


class Map:
    """The map over time, with y growing downwards. `styles` go from the bottom layer to the top.

    `axes` names a place's two coordinates, each with the x and y that one step along it adds. Place (0, 0) is at
    `origin`. The defaults are those of a grid of cells indexed by x and y.
    """

    def __init__(
        self,
        width: float,
        height: float,
        styles: Mapping[str, Style],
        *,
        axes: Mapping[str, tuple[float, float]] | None = None,
        origin: tuple[float, float] = (0.5, 0.5),
        bodies: Bodies | None = None,
    ) -> None:
        self.width, self.height, self.styles, self.origin, self.bodies = width, height, styles, origin, bodies
        self.axes = axes or {"x": (1, 0), "y": (0, 1)}
        self._standing: dict[Hashable, tuple[Piece, int]] = {}
        self._gone: list[tuple[Piece, int, int]] = []

    def put(self, tick: int, key: Hashable, piece: Piece | None) -> None:
        """From `tick` on, `piece` stands in place of whatever was last put under `key`. None takes that away."""
        if before := self._standing.get(key):
            if before[0] == piece:
                return
            self._gone.append((*self._standing.pop(key), tick))
        if piece is not None:
            self._standing[key] = piece, tick

    def stretches(self, states: int) -> list[tuple[Piece, int, int]]:
        """Every piece, with the first tick that shows it and the first that no longer does."""
        return self._gone + [(piece, first, states) for piece, first in self._standing.values()]


class Timeline(Struct, kw_only=True):
    """All that a replay shows."""

    states: Mapping[str, Column]  # What each seat has, by name: a row for each state.
    actions: Column  # The action in force, in words or as JSON, or None: a row for each tick.
    failed: "NDArray[Any]"  # bool[ticks, seats]: whether that action failed or was replaced.
    events: Sequence[Event]  # In any order of ticks.
    draw: Callable[[], Map | None]  # Only the page calls it.
    unit: str  # Of a score, as in "47 hearts".
    sight: str  # A sentence on what a seat can see.
    ticks_per_second: float  # How fast to play it.

    @property
    def ticks(self) -> int:
        return len(self.failed)
