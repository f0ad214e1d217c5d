"""Named numbers and switches, as typed in `--set key=value` and `POLICY@key=value,...`."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from cogas.game import InputError

_SWITCHES = {"on": True, "yes": True, "off": False, "no": False}


def parse_pairs(pairs: Iterable[str]) -> dict[str, str]:
    parsed: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise InputError(f"{pair!r} is not of the form key=value")
        if parsed.setdefault(key, value) != value:
            raise InputError(f"{key} is set twice, to {parsed[key]} and to {value}")
    return parsed


def typed(values: Mapping[str, object], types: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """Converts each value to the type of its name. `owner` says whose settings they are."""
    converted = {}
    for key, value in values.items():
        if key not in types:
            known = f"its settings are {', '.join(types)}" if types else "it has none"
            raise InputError(f"{owner} has no setting {key!r}; {known}")
        try:
            converted[key] = _convert(value, types[key])
        except ValueError as error:
            raise InputError(f"{owner} cannot take {key}={value}: {error}") from None
    return converted


def _convert(value: object, kind: Any) -> Any:
    if hasattr(value, "item"):  # A numpy scalar.
        value = value.item()
    if isinstance(value, str) and kind is bool:
        value = _SWITCHES.get(value.lower(), value)
    elif isinstance(value, str) and isinstance(msgspec.inspect.type_info(kind), msgspec.inspect.FloatType):
        value = float(value)  # Takes `.5`, which JSON's grammar does not.
    result = msgspec.convert(value, kind, strict=False)
    if isinstance(result, float) and math.isnan(result):
        raise ValueError("not a number")
    return result
