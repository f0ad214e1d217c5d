"""Reading what the other end has sent."""

import re
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_origin

import msgspec

from cogas.game import dump_json, parse_json

_PLAIN_FIELD = re.compile(r'"(\w{1,32})"\s*:\s*(?:"(\w{1,32})"|(\d{1,15})(?=\s*[,}]))', re.ASCII)


def load(text: str | bytes) -> Any:
    """Parses JSON as the hosted games do. Raises `ValueError` for anything else."""
    return parse_json(text, javascript=True)


def legible(text: str) -> dict[str, str | int]:
    """The words and whole numbers in a text that is no longer JSON, by key. The first of each key counts."""
    return {key: word or int(digits) for key, word, digits in reversed(_PLAIN_FIELD.findall(text))}


def as_sent(value: object, kind: Any) -> Any:
    """What the other end would read, as a `kind`. So numpy's values, and whole floats, count as plain ones."""
    return parse_json(dump_json(value), kind, javascript=True)


def salvage(value: Any, kind: Any) -> Any:
    """Converts `value`, leaving out each field, entry and item that cannot be read: a surprise costs only itself."""
    try:
        return msgspec.convert(value, kind)
    except ValueError:
        if isinstance(value, list) and get_origin(kind) in (list, tuple):
            items = _readable({n: (item, get_args(kind)[0]) for n, item in enumerate(value)})
            return get_origin(kind)(items.values())
        if isinstance(value, dict) and get_origin(kind) is dict:
            return _readable({key: (entry, get_args(kind)[1]) for key, entry in value.items()})
        if isinstance(value, dict) and hasattr(kind, "__struct_fields__"):
            kinds = _field_kinds(kind)
            return msgspec.convert(_readable({key: (value[key], kinds[key]) for key in kinds if key in value}), kind)
        raise


@cache
def _field_kinds(struct: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(struct)}


def _readable(parts: dict[Any, tuple[Any, Any]]) -> dict[Any, Any]:
    read = {}
    for key, (value, kind) in parts.items():
        with suppress(ValueError):
            read[key] = salvage(value, kind)
    return read
