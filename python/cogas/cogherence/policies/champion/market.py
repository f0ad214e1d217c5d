"""The price of a heart, and whether eliminating the rivals who set it would pay."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cogas.cogherence.board import gap
from cogas.cogherence.observation import View
from cogas.cogherence.rules import INCOME, RESERVE_PRICE

from .rivals import Rival
from .settings import Settings


class Market:
    """A winner learns the price from its energy. A loser learns only that the price of winning was above its bid."""

    def __init__(self, settings: Settings) -> None:
        self._prices: deque[float] = deque(maxlen=settings.price_memory)
        self.unsure = True  # No win since the start, or since a bid above the estimate lost: it may be far too low.

    @property
    def price(self) -> float:
        return sum(self._prices) / len(self._prices) if self._prices else RESERVE_PRICE

    def won(self, price: int) -> None:
        self.unsure = False
        self._prices.append(max(RESERVE_PRICE, price))

    def lost(self, bid: int) -> None:
        self.unsure |= bid > self.price
        self._prices.append(max(bid + 1, self.price))


class Met(NamedTuple):
    """The kinds of rival seen at this table. One that we have not yet come near may turn out to be the same."""

    guard: bool
    evader: bool

    def may_guard(self, rival: Rival) -> bool:
        return rival.habits.guards or (self.guard and not rival.habits.evades)


class Hunt(NamedTuple):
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


def hunts(view: View, rivals: Mapping[int, Rival], met: Met, settings: Settings) -> Iterator[Hunt]:
    """The hunt for the nearest rival with an income, then for that and the next, and so on."""
    left = [seat for seat, rival in rivals.items() if rival.earns and rival.hunt_cost < settings.patience]
    place, prey, energy, turns = view.own, list[int](), 0.0, 0.0
    while left:
        distance, seat = min((gap(place, view.land[seat]), seat) for seat in left)
        left.remove(seat)
        rival, tiles = rivals[seat], max(0, distance - settings.close)
        place, prey = view.land[seat], [*prey, seat]
        if rival.predictable and not any(met):
            energy += settings.kill_cost
        elif met.may_guard(rival):
            surprise = len(prey) == 1 and all(view.land)  # Once a rival has fallen, the others are slow to relax.
            hit = settings.duel_hit if rival.dangerous else settings.first_hit if surprise else settings.later_hit
            energy += settings.strike_cost / hit
        else:
            energy += settings.strike_cost / settings.first_hit
        energy += settings.walk_cost * tiles
        turns += settings.kill_turns + tiles
        spare = view.energy + INCOME * turns - energy
        yield Hunt(prey, energy, turns + max(0, -spare) / INCOME, spare)


def gain_from(hunt: Hunt, view: View, rivals: Mapping[int, Rival], price: float, settings: Settings) -> float:
    """The hearts that the hunt would add to those of bidding alone. Only an income keeps the price up for long."""
    turns = view.hearts_left
    budgets = {seat: rival.budget(turns) for seat, rival in rivals.items() if rival.earns}
    theirs, meanwhile = sum(budgets.values()), min(turns, hunt.turns, max(0, hunt.spare) / price)
    left = max(0, 1 - (hunt.turns - meanwhile) * price / max(1, theirs))  # They buy the other hearts of those turns.
    survivors = left * (theirs - sum(budgets[seat] for seat in hunt.prey))
    afterwards = _hearts(budget(view) - hunt.energy - meanwhile * price, survivors, turns - hunt.turns, price)
    guarding = settings.guard_cost * turns * any(rivals[seat].dangerous for seat in hunt.prey)
    return meanwhile + afterwards - _hearts(budget(view) - guarding, theirs, turns, price)


def _hearts(ours: float, theirs: float, turns: float, price: float) -> float:
    """What a budget buys. The price cannot stay above what all budgets together can pay."""
    if ours <= 0 or turns <= 0:
        return 0.0
    return min(turns, ours / min(price, (ours + theirs) / turns))
