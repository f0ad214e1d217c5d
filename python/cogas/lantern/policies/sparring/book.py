"""A rival that plays fixed orders. `benchmarks/lantern_rivals.py` searches for them."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from cogas.game import parse_json
from cogas.lantern.actions import Order
from cogas.lantern.model import WAIT
from cogas.lantern.observation import View

Orders = Mapping[str, Sequence[Sequence[int]]]  # By role and alias, such as "hider Moth-1": a row for each turn.


class Book:
    """A sparring rival whose fixed orders were searched to beat the champion of 0.1.0."""

    def __init__(self, orders: Orders | None = None, digs: bool = True) -> None:
        name = "book.json" if digs else "sweep.json"
        self._orders = orders or parse_json(files(__package__).joinpath(name).read_bytes())
        self._first_turn: dict[int, int] = {}  # Of each half, the first in which this seat was asked.

    def act(self, view: View) -> Order:
        rows = self._orders[f"{view.role} {view.you.alias}"]
        step = view.turn - self._first_turn.setdefault(view.half, view.turn)
        return Order.of_row(rows[step] if step < len(rows) else WAIT)
