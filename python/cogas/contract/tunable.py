"""The settings of a policy: each with a default, a meaning and bounds."""

import functools
import inspect
import math
import typing
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from cogas.contract.errors import InputError
from cogas.spelling import spelt

_KINDS = {kind.__name__: kind for kind in (bool, int, float, str)}
_SWITCHES = {"on": True, "yes": True, "off": False, "no": False}


def setting(about: str, low: float | None = None, high: float | None = None) -> Meta:
    """Describes a setting, as in `hunters: Annotated[int, setting("Villagers that hunt.", 0, 6)] = 3`."""
    return Meta(ge=low, le=high, description=about)


class Setting(NamedTuple):
    default: Any
    kind: type
    about: str = ""
    low: float | None = None
    high: float | None = None

    @property
    def type(self) -> Any:
        """What `convert` takes."""
        bounded = self.low is not None or self.high is not None
        return Annotated[self.kind, Meta(ge=self.low, le=self.high)] if bounded else self.kind


class Tunable:
    """A struct of settings: its class attributes. The constructor takes changes to them, and checks their bounds."""

    def __init__(self, **changes: object) -> None:
        known = _settings_of_class(type(self))
        if unknown := [name for name in changes if name not in known]:
            raise InputError(f"there is no setting {unknown[0]!r}; the settings are {', '.join(known)}")
        for name, each in known.items():
            setattr(self, name, convert(name, changes[name], each.type) if name in changes else each.default)


def settings_of(factory: Callable[..., object]) -> dict[str, Setting]:
    """Each parameter and class attribute whose default is a number, a switch or a text."""
    hints: dict[str, Any] = {}
    defaults: dict[str, Any] = {}
    for base in reversed(getattr(factory, "__mro__", ())):
        hints |= _annotations(base)
        defaults |= vars(base)
    parameters = inspect.signature(factory).parameters
    hints |= _annotations(factory.__init__ if inspect.isclass(factory) else factory)
    defaults |= {name: each.default for name, each in parameters.items()}
    return {
        name: _described(default, hints.get(name))
        for name, default in defaults.items()
        if type(default) in _KINDS.values() and not name.startswith("_")
    }


_settings_of_class: Callable[[type], dict[str, Setting]] = functools.lru_cache(maxsize=64)(settings_of)


def typed(values: Mapping[str, object], types: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """Converts each value to the type of its name, however that is spelt. `owner` says whose settings they are."""
    converted: dict[str, Any] = {}
    for key, value in values.items():
        if not (name := spelt(key, types)):
            known = f"its settings are {', '.join(types)}" if types else "it has none"
            raise InputError(f"{owner} has no setting {key!r}; {known}")
        try:
            result = convert(key, value, types[name])
        except InputError as error:
            raise InputError(f"{owner} {error}") from None
        if converted.setdefault(name, result) != result:
            raise InputError(f"{name} is set twice, to {converted[name]} and to {result}")
    return converted


def convert(name: str, value: object, kind: Any) -> Any:
    """Gives a setting's value, typed or as text, its type and checks its bounds. Raises `InputError`."""
    given = value = value.item() if hasattr(value, "item") else value  # A numpy scalar.
    try:
        if isinstance(value, str):
            value = _from_text(value, msgspec.inspect.type_info(kind))
        result = msgspec.convert(value, kind, strict=False)
        if isinstance(result, float) and math.isnan(result):
            raise ValueError("not a number")
    except ValueError as error:
        raise InputError(f"cannot take {name}={given}: {error}") from None
    return result


def _from_text(text: str, kind: msgspec.inspect.Type) -> object:
    if isinstance(kind, msgspec.inspect.Metadata):
        kind = kind.type
    if isinstance(kind, msgspec.inspect.BoolType):
        return _SWITCHES.get(text.lower(), text)
    if isinstance(kind, msgspec.inspect.IntType | msgspec.inspect.FloatType):
        if "," in text:
            raise ValueError("a number has no comma: write 2000 for two thousand, and 2.5 for two and a half")
        if isinstance(kind, msgspec.inspect.FloatType):
            return float(text)  # Takes `.5`, which JSON's grammar does not.
        if not float(text).is_integer():
            raise ValueError("it must be a whole number")
    return text


def _annotations(owner: Any) -> dict[str, Any]:
    try:
        return inspect.get_annotations(owner, eval_str=True)
    except (NameError, AttributeError):  # It names a type that is imported only for a type checker.
        return inspect.get_annotations(owner)
    except TypeError:
        return {}


def _described(default: Any, hint: Any) -> Setting:
    hint, *extras = typing.get_args(hint) if typing.get_origin(hint) is Annotated else [hint]
    kind = _KINDS.get(str(getattr(hint, "__name__", hint)), type(default))
    meta = next((extra for extra in extras if isinstance(extra, Meta)), Meta())
    return Setting(default, kind, meta.description or "", meta.ge, meta.le)
