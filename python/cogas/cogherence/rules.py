"""The game's numbers, and the rules that change who holds what. The engine and the champion's forecasts share them."""

from collections.abc import Collection, Mapping, Sequence, Set
from math import isqrt

from cogas.cogherence.board import NEIGHBOURS, Hex

TURNS = 100
START_ENERGY = 100
MAX_COHERENCE = 10
MAX_FORCE = 10
MAX_ALIGN_COST = 100  # Not counting the surcharge.
SURCHARGE = 10  # On an align, for each earlier one in the same turn.
TRANSFER_FEE = 1
RESERVE_PRICE = 1  # Of a heart with a single bid.

# What follows from the rules: three tiles that touch heal by 6 a turn, and owe 3. No other shape earns as much.
TRIANGLE = 3  # Tiles.
HEALING = 2  # Of each of its tiles, each turn.
INCOME = 3  # Of a triangle, each turn.

Holding = dict[Hex, int]  # One cog's tiles, each with its coherence.


def align_cost(force: int, distance: int, earlier_aligns: int = 0) -> int:
    return force * force + distance * distance + SURCHARGE * earlier_aligns


def upkeep(tiles: int) -> int:
    """What a cog with so many tiles owes in a turn."""
    return tiles * isqrt(tiles)


def strongest_first(holding: Mapping[Hex, int]) -> list[Hex]:
    """Ties come in board order."""
    return sorted(sorted(holding), key=holding.__getitem__, reverse=True)


def strongest(holding: Mapping[Hex, int]) -> Hex:
    """The first of `strongest_first`."""
    return max(sorted(holding), key=holding.__getitem__)


def pay_upkeep(holding: Holding, energy: int) -> tuple[int, Sequence[Hex]]:
    """The energy that is left after upkeep, and the tiles that it did not cover."""
    rate = isqrt(len(holding))
    if energy >= rate * len(holding):
        return energy - rate * len(holding), ()
    return energy % rate, strongest_first(holding)[energy // rate :]


def contest(land: Sequence[Holding], tile: Hex, forces: Mapping[int, int]) -> int | None:
    """Settles a tile on which some seats have put forces, changing `land`. Returns the seat that then holds it."""
    winner, first, second = 0, 0, 0
    for seat, holding in enumerate(land):
        strength = holding.pop(tile, 0) + forces.get(seat, 0)
        if strength > first:
            winner, first, second = seat, strength, first
        elif strength > second:
            second = strength
    if first == second:
        return None
    land[winner][tile] = min(MAX_COHERENCE, first - second)
    return winner


def pressure(tile: Hex, holding: Collection[Hex], occupied: Set[Hex], paid: bool = True) -> int:
    """The change in a tile's coherence: up for each allied neighbour if it was paid for, down for each enemy."""
    change = 0
    for neighbour in NEIGHBOURS[tile] & occupied:
        change += paid if neighbour in holding else -1
    return change


def pressed(holding: Holding, occupied: Set[Hex], unpaid: Collection[Hex] = ()) -> Holding:
    """What pressure leaves of a holding. `occupied` is every cog's tiles."""
    left = {}
    for tile, coherence in holding.items():
        coherence += pressure(tile, holding, occupied, tile not in unpaid)
        if coherence > 0:
            left[tile] = coherence if coherence < MAX_COHERENCE else MAX_COHERENCE
    return left
