"""What a seat tells its cog for one turn, and the game's repairs of it."""

import math
import numbers
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

import numpy as np
from msgspec import Struct, structs

from cogas._core.lantern import PlainOrders
from cogas.lantern.vault import HEIGHT, WIDTH, Point

Intent = Literal["push", "lock", "hide", "flee", "scout", "wait", "sweep", "beeline", "chase", "pry", "hold"]
Aim = Literal["target", "sweep", "hold", "track"]
CrateId = Literal["C0", "C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9"]
StockName = Literal["warden", "moth"]  # In place of an order: the game's own player of that name chooses.

# The native world numbers intents and aims in these orders.
INTENTS: tuple[Intent, ...] = get_args(Intent)
AIMS: tuple[Aim, ...] = get_args(Aim)
HIDER_INTENTS = INTENTS[:6]
SEEKER_INTENTS = INTENTS[5:]
STOCK_NAMES: tuple[StockName, ...] = get_args(StockName)
CRATE_IDS: tuple[CrateId, ...] = get_args(CrateId)

LOWEST_TARGET, HIGHEST_TARGET = (8, 8), (WIDTH - 8, HEIGHT - 8)
NOTE_LENGTH, SAY_LENGTH = 140, 32

Row = tuple[int, int, int, int, int, int]  # An order for the native world: intent, x, y, crate, aim and crawl.
INTENT, TARGET, CRATE, AIM, CRAWL = 0, slice(1, 3), 3, 4, 5  # Its columns.

_INTENT_CODES: dict[Any, Any] = {name: code for code, name in enumerate(INTENTS)}
_AIM_CODES = {name: code for code, name in enumerate(AIMS)}
_CRATE_CODES: dict[Any, Any] = {name: code for code, name in enumerate((None, *CRATE_IDS), -1)}
PLAIN_ORDERS = PlainOrders(_INTENT_CODES, _CRATE_CODES, {None: _AIM_CODES["target"], **_AIM_CODES})

_BLANKS = " \t\n\r\f\v"
_BREAKS_TO_SPACES = str.maketrans("\n\r\t", "   ")
_NUMBER_IN_TEXT = re.compile(r"([^0-9.]*)0*([0-9]{1,9})")
_CRATE_IN_TEXT = re.compile(r"c?0*([0-9])")


class Order(Struct, frozen=True, gc=False):
    """With no target, the cog's own pixel is meant. With no crate, `push`, `lock` and `pry` take the nearest."""

    intent: Intent
    target: Point | None = None
    crate: str | None = None
    aim: Aim = "target"
    crawl: bool = False
    note: str = ""  # For spectators, as is `say`.
    say: str = ""

    def row(self, own_pixel: Point) -> Row:
        x, y = self.target or own_pixel
        return _INTENT_CODES[self.intent], x, y, _CRATE_CODES[self.crate], _AIM_CODES[self.aim], self.crawl

    @classmethod
    def of_row(cls, row: Sequence[int], note: str = "", say: str = "") -> "Order":
        intent, x, y, crate, aim, crawl = map(int, row)
        return cls(INTENTS[intent], (x, y), CRATE_IDS[crate] if crate >= 0 else None, AIMS[aim], bool(crawl), note, say)


def read_order(raw: object) -> Order:
    """Makes those of the game's repairs that need no world. Raises `ValueError` for what the game calls invalid."""
    if type(raw) is not dict:
        if not isinstance(raw, Order | Mapping):
            raise ValueError("an order is an Order, or a dictionary as on the wire")
        raw = structs.asdict(raw) if isinstance(raw, Order) else dict(raw)
    intent = _name(_plain(raw.get("intent")))
    if intent not in _INTENT_CODES:
        raise ValueError(f"its intent {raw.get('intent')!r:.40} must be one of {', '.join(INTENTS)}")
    aim, crate, crawl, note, say = (_plain(raw.get(key)) for key in ("aim", "crate", "crawl", "note", "say"))
    return Order(
        intent,
        _target(_plain(raw.get("target"))),
        None if crate is None else _crate(crate),
        aim if (aim := _name(aim)) in _AIM_CODES else "target",
        crawl if type(crawl) is bool else _switch(crawl),
        _text(note, NOTE_LENGTH) if isinstance(note, str) and note else "",
        _text(say, SAY_LENGTH) if isinstance(say, str) and say else "",
    )


def checked(action: object) -> Order | StockName:
    """What a policy returned, as an action."""
    action = _plain(action)
    if isinstance(action, str) and action in STOCK_NAMES:
        return STOCK_NAMES[STOCK_NAMES.index(action)]
    return read_order(action)


def _plain(value: object) -> object:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def _name(value: object) -> Any:
    return value.strip(_BLANKS).lower() if isinstance(value, str) else None


def _target(value: Any) -> Point | None:
    if isinstance(value, (list, tuple)) and len(value) >= 2:
        x, y = value[0], value[1]
    elif isinstance(value, Mapping):
        x, y = value.get("x"), value.get("y")
    else:
        return None
    if type(x) is not int or type(y) is not int:
        x, y = _number(_plain(x)), _number(_plain(y))
    return None if x is None or y is None else clamped(x, y)


def clamped(x: int, y: int) -> Point:
    (left, top), (right, bottom) = LOWEST_TARGET, HIGHEST_TARGET
    return left if x < left else right if x > right else x, top if y < top else bottom if y > bottom else y


def _number(value: Any) -> int | None:
    if isinstance(value, str):
        match = _NUMBER_IN_TEXT.match(value)
        return match and int(match[2]) * (-1 if "-" in match[1] else 1)
    if _is_integer(value) or (isinstance(value, (float, np.floating)) and math.isfinite(value)):
        return int(value)
    return None


def _is_integer(value: object) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def _crate(value: Any) -> str | None:
    if isinstance(value, str):
        match = _CRATE_IN_TEXT.fullmatch(text := _name(value))
        return CRATE_IDS[int(match[1])] if match and len(text) <= 3 else None
    return CRATE_IDS[value] if _is_integer(value) and 0 <= value < len(CRATE_IDS) else None


def _switch(value: object) -> bool:
    if isinstance(value, str):
        return _name(value) in ("true", "1", "yes")
    return isinstance(value, numbers.Integral) and bool(value)


def _text(value: str, length: int) -> str:
    text = value.translate(_BREAKS_TO_SPACES).strip(_BLANKS)[:length]
    return text.encode(errors="replace").decode()  # Half of a surrogate pair cannot be written to a frame.
