"""The five orders, the checks that a list of them must pass, and the bundle through which policies give them."""

import operator
from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta, Struct

from cogas.cogherence.board import BY_KEY, MINERALS, NO_TILE, Hex, Mineral, reach
from cogas.cogherence.observation import View, cog_id
from cogas.cogherence.rules import MAX_ALIGN_COST, MAX_FORCE, TRANSFER_FEE, align_cost


class AlignTerms(Struct, frozen=True):
    tile: str
    force: Annotated[int, Meta(ge=1, le=MAX_FORCE)]


class TransferTerms(Struct, frozen=True):
    to: str
    mineral: Mineral
    amount: Annotated[int, Meta(ge=1)]


class Align(AlignTerms, frozen=True, tag="align"):
    pass


class Transfer(TransferTerms, frozen=True, tag="transfer"):
    pass


class Abandon(Struct, frozen=True, tag="abandon"):
    tile: str


class Exploit(Struct, frozen=True, tag="exploit"):
    tile: str


class Bid(Struct, frozen=True, tag="bid"):
    energy: Annotated[int, Meta(ge=0)]


Order = Align | Abandon | Exploit | Transfer | Bid


class IllegalOrderError(ValueError):
    """The host would reject a list with this order. The message is the host's own."""


class Orders:
    """One turn's orders, which are always well-formed, legal and affordable.

    A call that would break that raises `ValueError` or `TypeError` and adds nothing. Calls chain:
    `Orders(view).abandon(tile).align(tile).bid_up_to(3)`. An empty bundle holds.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._orders: list[tuple[Order, int]] = []
        self._committed = 0
        self._aligns = 0
        self._has_bid = False
        self._sent: dict[Mineral, int] = {}

    @classmethod
    def of(cls, view: View, orders: Iterable[Order]) -> Self:
        """Checks a whole list of well-formed orders, finding the fault that the host would find first."""
        bundle = cls(view)
        for order in orders:
            bundle._append(order, bundle._price(order))
        for mineral in bundle._sent:
            bundle._check_stock(mineral, 0)
        bundle._check_energy(0)
        return bundle

    def __repr__(self) -> str:
        return f"Orders({self.listed})"

    @property
    def listed(self) -> list[Order]:
        return [order for order, _ in self._orders]

    @property
    def priced(self) -> list[tuple[Order, int]]:
        """Each order with the energy that it commits."""
        return list(self._orders)

    @property
    def spare(self) -> int:
        """The energy that further orders may use. Refunds come too late for this turn, and upkeep is not set aside."""
        return self._view.energy - self._committed

    def align(self, tile: Hex, force: int = 1) -> Self:
        return self._add(Align(_key(tile), _whole("force", force, 1, MAX_FORCE)))

    def abandon(self, tile: Hex) -> Self:
        return self._add(Abandon(_key(tile)))

    def exploit(self, tile: Hex) -> Self:
        return self._add(Exploit(_key(tile)))

    def transfer(self, seat: int, mineral: Mineral, amount: int) -> Self:
        if mineral not in MINERALS:
            raise ValueError(f"the minerals are {', '.join(MINERALS)}, not {mineral!r}")
        plain = MINERALS[MINERALS.index(mineral)]  # It may be numpy's text.
        return self._add(Transfer(cog_id(_whole("seat", seat, 0)), plain, _whole("amount", amount, 1)))

    def bid(self, energy: int) -> Self:
        return self._add(Bid(_whole("a bid", energy, 0)))

    def bid_up_to(self, limit: float) -> Self:
        """Bids as much as `limit` and the spare energy allow, or not at all if that is less than 1."""
        energy = min(limit, self.spare)
        return self.bid(int(energy)) if energy >= 1 else self

    def _add(self, order: Order) -> Self:
        price = self._price(order)
        if isinstance(order, Transfer):
            self._check_stock(order.mineral, order.amount)
        self._check_energy(price)
        self._append(order, price)
        return self

    def _price(self, order: Order) -> int:
        """The energy that the order would commit. Raises if it is illegal at any price."""
        view = self._view
        match order:
            case Align(key, force):
                if key not in BY_KEY or not view.own or view.deposit(BY_KEY[key]) == NO_TILE:
                    raise IllegalOrderError(f"illegal align {key}")
                distance = reach(view.own, BY_KEY[key])
                if (cost := align_cost(force, distance)) > MAX_ALIGN_COST:
                    raise IllegalOrderError(f"align {key} out of reach ({cost}e > {MAX_ALIGN_COST}e)")
                return align_cost(force, distance, self._aligns)
            case Abandon(key) | Exploit(key):
                if BY_KEY.get(key) not in view.own:
                    raise IllegalOrderError(f"illegal {order.__struct_config__.tag} {key}")
                return 0
            case Transfer(to):
                if to not in map(cog_id, view.rivals):
                    raise IllegalOrderError(f"illegal transfer to {to}")
                return TRANSFER_FEE
            case Bid(energy):
                if self._has_bid:
                    raise IllegalOrderError("multiple bids")
                return energy

    def _check_stock(self, mineral: Mineral, more: int) -> None:
        if self._sent.get(mineral, 0) + more > self._view.minerals[mineral]:
            raise IllegalOrderError("insufficient minerals to transfer")

    def _check_energy(self, more: int) -> None:
        if more > self.spare:
            total, energy = self._committed + more, self._view.energy
            raise IllegalOrderError(f"cannot afford committed spend ({total}e total vs {energy}⚡ stored)")

    def _append(self, order: Order, price: int) -> None:
        self._orders.append((order, price))
        self._committed += price
        if isinstance(order, Align):
            self._aligns += 1
        elif isinstance(order, Bid):
            self._has_bid = True
        elif isinstance(order, Transfer):
            self._sent[order.mineral] = self._sent.get(order.mineral, 0) + order.amount


def _key(tile: Hex) -> str:
    try:
        q, r = tile
        return f"{operator.index(q):d},{operator.index(r):d}"
    except (TypeError, ValueError):
        raise TypeError(f"a tile is a pair (q, r) of whole numbers, not {tile!r}") from None


def _whole(name: str, value: int, least: int, most: int | None = None) -> int:
    try:
        number = int(operator.index(value))
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least or (most is not None and number > most):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        raise ValueError(f"{name} must be {bounds}, not {number}")
    return number
