"""The price of a heart, and whether eliminating the rivals who set it would pay."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cogas.cogherence.board import gap
from cogas.cogherence.observation import View
from cogas.cogherence.policies.triangles import INCOME
from cogas.cogherence.rules import RESERVE_PRICE

from .moves import CLOSE
from .rivals import Rival

MEMORY = 5  # Auctions.

# Roughly what a hunt for a plain triangle takes. Energy includes the income that is given up.
KILL_ENERGY, KILL_TURNS = 30, 5
ENERGY_PER_TILE, TURNS_PER_TILE = 3.5, 1


class Market:
    """A winner learns the price from its energy. A loser learns only that the price of winning was above its bid."""

    def __init__(self) -> None:
        self._prices: deque[float] = deque(maxlen=MEMORY)

    @property
    def price(self) -> float:
        return sum(self._prices) / len(self._prices) if self._prices else RESERVE_PRICE

    def won(self, price: int) -> None:
        self._prices.append(max(RESERVE_PRICE, price))

    def lost(self, bid: int) -> None:
        self._prices.append(max(bid + 1, self.price))


class Campaign(NamedTuple):
    """The elimination of some rivals, nearest first."""

    prey: Sequence[int]  # Their seats.
    energy: float
    turns: float
    spare: float  # The energy in hand that it does not need. Below 0, it has to wait for income.


def budget(view: View) -> int:
    """All that our seat can still spend."""
    return view.energy + INCOME * (view.hearts_left - 1)


def wealth(view: View) -> int:
    """Our energy, and what our tiles would refund."""
    return view.energy + sum(view.own.values())


def fair_bid(view: View, rivals: Mapping[int, Rival]) -> float:
    """The price at which the hearts that are left would use up the table's budgets.

    Beside rivals with an income, one that has none and has never won a heart is priced out, and does not count.
    """
    contested = any(rival.earns for rival in rivals.values())
    buyers = [rival for seat, rival in rivals.items() if rival.earns or view.hearts[seat] or not contested]
    return (budget(view) + sum(rival.budget(view.hearts_left) for rival in buyers)) / view.hearts_left


def campaign_against(view: View, seats: Sequence[int]) -> Campaign:
    place, left, prey, tiles = view.own, list(seats), [], 0
    while left:
        distance, seat = min((gap(place, view.land[seat]), seat) for seat in left)
        left.remove(seat)
        prey.append(seat)
        place, tiles = view.land[seat], tiles + max(0, distance - CLOSE)
    energy = KILL_ENERGY * len(prey) + ENERGY_PER_TILE * tiles
    turns = KILL_TURNS * len(prey) + TURNS_PER_TILE * tiles
    spare = view.energy + INCOME * turns - energy
    return Campaign(prey, energy, turns + max(0, -spare) / INCOME, spare)


def gain_from(campaign: Campaign, view: View, rivals: Mapping[int, Rival], price: float) -> float:
    """The hearts that the campaign would add to those of bidding alone. Only an income keeps the price up for long."""
    turns = view.hearts_left
    budgets = {seat: rival.budget(turns) for seat, rival in rivals.items() if rival.earns}
    survivors = sum(budgets.values()) - sum(budgets[seat] for seat in campaign.prey)
    meanwhile = min(turns, campaign.turns, max(0, campaign.spare) / price)
    afterwards = _hearts(budget(view) - campaign.energy - meanwhile * price, survivors, turns - campaign.turns, price)
    return meanwhile + afterwards - _hearts(budget(view), sum(budgets.values()), turns, price)


def _hearts(ours: float, theirs: float, turns: float, price: float) -> float:
    """What a budget buys. The price cannot stay above what all budgets together can pay."""
    if ours <= 0 or turns <= 0:
        return 0.0
    return min(turns, ours / min(price, (ours + theirs) / turns))
