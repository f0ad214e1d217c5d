"""JSON as the games' servers write it, with the half characters of text that was cut inside an emoji.

msgspec refuses a whole document over one of those, so `json`, at a third of its speed, reads what it refuses.
"""

import json
from typing import Any

import msgspec


def parse_json(text: str | bytes, kind: Any = Any, *, javascript: bool = False) -> Any:
    """Parses the text as a value of the type `kind`. Raises `ValueError` for anything else.

    With `javascript`, numbers are read as Node reads them: `1.0` is an integer, and `NaN` is not JSON.
    """
    try:
        value = json.loads(text, parse_float=_number, parse_constant=_refuse) if javascript else _loads(text)
        return value if kind is Any or type(value) is kind else msgspec.convert(value, kind)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def dump_json(value: object) -> str:
    """Compact JSON of plain values, structs, and numpy's numbers, texts and arrays. Raises `TypeError` for others."""
    try:
        return _encode(value).decode()
    except UnicodeEncodeError:  # Only `json` can escape half a character.
        return json.dumps(msgspec.to_builtins(value, enc_hook=_plain), separators=(",", ":"))


def _loads(text: str | bytes) -> Any:
    try:
        return _decode(text)
    except ValueError:
        return json.loads(text)


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"{type(value).__name__} cannot be written as JSON")
    return float(value) if type(plain := value.tolist()) is type(value) else plain  # A long double stays itself.


def _number(digits: str) -> float:
    number = float(digits)
    return int(number) if number.is_integer() else number


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


_decode = msgspec.json.Decoder().decode
_encode = msgspec.json.Encoder(enc_hook=_plain).encode
