"""A policy's settings, as typed in `POLICY@key=value,...`."""

import functools
import inspect
from collections.abc import Iterable, Mapping

from cogas.contract.tunable import settings_of, typed
from cogas.game import InputError, Tunable
from cogas.seats.recipe import Factory


def parse_pairs(pairs: Iterable[str]) -> dict[str, str]:
    parsed: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            hint = ": a comma divides settings, so a number has none" if parsed and key.isdigit() else ""
            raise InputError(f"{pair!r} is not of the form key=value{hint}")
        if parsed.setdefault(key, value) != value:
            raise InputError(f"{key} is set twice, to {parsed[key]} and to {value}")
    return parsed


def configured(factory: Factory, settings: Mapping[str, str], owner: str) -> Factory:
    """Settings reach the parameters of their names, or else class attributes."""
    if not settings:
        return factory
    values = typed(settings, {name: each.type for name, each in settings_of(factory).items()}, owner)
    parameters = inspect.signature(factory).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    if takes_any and Tunable in getattr(factory, "__mro__", ()):
        return functools.partial(factory, **values)
    arguments = {name: values.pop(name) for name in parameters if name in values}
    if values and inspect.isclass(factory):
        factory = type(factory.__name__, (factory,), values)
    return functools.partial(factory, **arguments)
