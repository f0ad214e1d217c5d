"""What the board will be after a move."""

from functools import lru_cache

from msgspec import Struct

from cogas.cogherence.board import NEIGHBOURS, Hex, free_corners, reach
from cogas.cogherence.observation import View
from cogas.cogherence.rules import TRIANGLE, Holding, align_cost, contest, pay_upkeep, pressed, strongest


class Move(Struct, frozen=True, gc=False):
    """A turn's board orders."""

    abandons: tuple[Hex, ...] = ()
    aligns: tuple[tuple[Hex, int], ...] = ()  # Each a tile and a force.

    def bill(self, own: Holding) -> int:
        total = 0
        for earlier, (tile, force) in enumerate(self.aligns):
            total += align_cost(force, reach(own, tile), earlier)
        return total


class Position(Struct, frozen=True, gc=False):
    """The part of the game that a plan follows."""

    energy: int
    own: Holding
    prey: Holding  # The rival that is being hunted; empty if none is.
    bystanders: frozenset[Hex]  # All other rivals' tiles, which are taken to stay.

    @classmethod
    def of(cls, view: View, prey: int | None) -> "Position":
        bystanders = frozenset[Hex]().union(*[view.land[seat] for seat in view.rivals if seat != prey])
        return cls(view.energy, view.own, {} if prey is None else view.land[prey], bystanders)


def plain_prey(position: Position) -> Holding:
    """The prey's holding after plain orders: a triangle recycles its strongest tile, and less than one grows."""
    prey = position.prey
    if len(prey) >= TRIANGLE:
        return prey | {strongest(prey): 1}
    corners = free_corners(prey, [position.own, position.bystanders]) if prey else ()
    return prey | {corners[0]: 1} if corners else prey


def after(position: Position, move: Move, bill: int, prey: Holding) -> Position:
    """The next turn's position, leaving the auction aside. `prey` is that rival's holding after its own orders."""
    own, energy = position.own.copy(), position.energy - bill
    for tile in move.abandons:
        energy += own.pop(tile)
    for tile, force in move.aligns:
        if tile in prey or tile in own:
            prey = prey.copy()
            contest((own, prey), tile, {0: force})
        else:
            own[tile] = force
    energy, unpaid = pay_upkeep(own, energy)
    occupied = position.bystanders.union(own, prey)
    return Position(energy, pressed(own, occupied, unpaid), pressed(prey, occupied), position.bystanders)


def borders(holding: Holding) -> int:
    """The pairs of its tiles that touch."""
    return _borders(frozenset(holding))


@lru_cache(maxsize=1024)  # A search meets the same few shapes again and again.
def _borders(tiles: frozenset[Hex]) -> int:
    return sum([len(NEIGHBOURS[tile] & tiles) for tile in tiles]) // 2


def is_triangle(holding: Holding) -> bool:
    return len(holding) == TRIANGLE and borders(holding) == TRIANGLE
