"""What a seat sees of the game."""

from msgspec import Struct
from msgspec.structs import replace

from cogas.cogherence.board import INDEX, Deposit, Hex
from cogas.cogherence.rules import TURNS, Holding
from cogas.cogweb import CogwebPacker


class View(Struct, frozen=True):
    """The start of a turn. Rivals' energy and minerals are hidden, and so are all bids and prices."""

    seat: int
    turn: int  # From 1.
    energy: int
    minerals: dict[str, int]
    land: tuple[Holding, ...]  # Per seat, like the next two. Each holding is in board order.
    hearts: tuple[int, ...]
    names: tuple[str, ...]
    deposits: tuple[Deposit, ...]  # In board order.
    seed: int

    @property
    def own(self) -> Holding:
        return self.land[self.seat]

    @property
    def rivals(self) -> list[int]:
        """The other seats, eliminated ones included."""
        return [seat for seat in range(len(self.land)) if seat != self.seat]

    @property
    def hearts_left(self) -> int:
        """The auctions to come, this turn's included. A game that goes on past turn 100 is taken to last 100 more."""
        return TURNS - (max(1, self.turn) - 1) % TURNS

    def deposit(self, tile: Hex) -> Deposit:
        return self.deposits[INDEX[tile]]


class ViewPacker(CogwebPacker[View]):
    """The deposits are most of a view and seldom change, so they are sent only when they have."""

    def __init__(self) -> None:
        super().__init__(View)
        self._deposits: tuple[Deposit, ...] = ()

    def trimmed(self, view: View) -> View:
        known, self._deposits = self._deposits, view.deposits
        return replace(view, deposits=()) if view.deposits is known or view.deposits == known else view

    def restored(self, view: View) -> View:
        self._deposits = view.deposits or self._deposits
        return replace(view, deposits=self._deposits)


def cog_id(seat: int) -> str:
    return f"cog{seat}"
