"""The hex board, and the minerals that a seed deals onto it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

RADIUS = 6
MAX_DENSITY = 10

Mineral = Literal["C", "O", "Ge", "S"]
MINERALS: tuple[Mineral, ...] = get_args(Mineral)


class Hex(NamedTuple):
    """A tile, in axial coordinates. Tiles sort in board order, and print as their wire keys."""

    q: int
    r: int

    def __str__(self) -> str:
        return f"{self.q},{self.r}"


class Deposit(NamedTuple):
    mineral: str  # One of `MINERALS`, unless the game has changed.
    density: float
    density0: float  # As dealt.


NO_TILE = Deposit("", 0.0, 0.0)  # In the place of a tile that a server's board lacks.


def distance(a: Hex, b: Hex) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


CENTRE = Hex(0, 0)
_SPAN = range(-RADIUS, RADIUS + 1)
BOARD = tuple(Hex(q, r) for q in _SPAN for r in _SPAN if abs(q + r) <= RADIUS)
INDEX = {tile: index for index, tile in enumerate(BOARD)}
BY_KEY = {str(tile): tile for tile in BOARD}
CORNERS = (Hex(6, 0), Hex(6, -6), Hex(0, -6), Hex(-6, 0), Hex(-6, 6), Hex(0, 6))

_STEPS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
NEIGHBOURS = {
    tile: frozenset(near for q, r in _STEPS if (near := Hex(tile.q + q, tile.r + r)) in INDEX) for tile in BOARD
}


@cache
def distances_from(tile: Hex) -> dict[Hex, int]:
    return {other: distance(tile, other) for other in BOARD}


def reach(tiles: Iterable[Hex], tile: Hex) -> int:
    """The distance from the nearest of `tiles`."""
    least, distances = 2 * RADIUS, distances_from(tile)
    for other in tiles:  # Twice as fast as `min` on so few.
        if (each := distances[other]) < least:
            least = each
    return least


def gap(these: Iterable[Hex], those: Iterable[Hex]) -> int:
    """The distance between two groups of tiles."""
    least = 2 * RADIUS
    for tile in those:
        if (each := reach(these, tile)) < least:
            least = each
    return least


def free_corners(tiles: Iterable[Hex], land: Sequence[Collection[Hex]]) -> list[Hex]:
    """The neutral tiles that touch all of `tiles`, in board order."""
    touching = frozenset.intersection(*map(NEIGHBOURS.__getitem__, tiles))
    return sorted(touching.difference(*land))


def home(seat: int, seats: int) -> Hex:
    return CORNERS[len(CORNERS) * seat // seats]


def mulberry32(seed: int) -> Iterator[int]:
    """The game's random generator, as 32-bit words."""
    word = 2**32 - 1
    state = seed & word
    while True:
        state = (state + 0x6D2B79F5) & word
        x = (state ^ state >> 15) * (state | 1) & word
        y = x ^ (x + (x ^ x >> 7) * (x | 61)) & word
        yield y ^ y >> 14


def deal(seed: int) -> tuple[Deposit, ...]:
    """Each tile's deposit, in board order."""
    draws = (word / 2**32 for word in mulberry32(seed))
    deposits = []
    for tile in BOARD:
        mineral = MINERALS[int(len(MINERALS) * next(draws))]
        root = 0.0 if next(draws) < 0.5 else next(draws)
        density = MAX_DENSITY if tile == CENTRE or tile in CORNERS else MAX_DENSITY * (root * root)
        deposits.append(Deposit(mineral, density, density))
    return tuple(deposits)
