"""Named numbers and switches, as typed in `--set key=value` and `POLICY@key=value,...`."""

from collections.abc import Iterable, Mapping
from typing import Any

from cogas.game import InputError
from cogas.tunable import convert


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
            converted[key] = convert(key, value, types[key])
        except InputError as error:
            raise InputError(f"{owner} {error}") from None
    return converted
