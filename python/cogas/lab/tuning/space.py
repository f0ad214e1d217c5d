"""The settings that a tuning may change, each laid out from 0 to 1."""

import math
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cogas.contract.tunable import Setting, convert, typed
from cogas.game import InputError
from cogas.seats.names import COMMAND
from cogas.seats.recipe import Command, Recipe
from cogas.spelling import spelt

Value = bool | int | float
Names = str | Sequence[str] | Mapping[str, tuple[float, float] | None]

_DIGITS = 3  # Of a searched number: no evaluation could tell more apart.
_NUMBER = r"-?\d+(\.\d*)?|true|false"


@dataclass(frozen=True)
class Axis:
    """Near its lower bound it is linear. Past `knee` from there it is logarithmic, so that wide bounds cost little."""

    name: str
    kind: type
    start: Value
    low: float
    high: float
    knee: float

    def value(self, share: float) -> Value:
        if self.kind is bool:
            return bool(share > 0.5)
        low, high = self._ends
        value = low + self.knee * math.sinh(share * math.asinh((high - low) / self.knee))
        if self.kind is int:
            return int(min(max(round(value), self.low), self.high))
        decimals = _DIGITS - 1 - math.floor(math.log10(min(self.high - self.low, self.knee)))
        return float(min(max(round(value, decimals), self.low), self.high))

    def share(self, value: Value) -> float:
        if self.kind is bool:
            return 0.7 if value else 0.3
        low, high = self._ends
        return min(max(math.asinh((value - low) / self.knee) / math.asinh((high - low) / self.knee), 0.0), 1.0)

    @property
    def _ends(self) -> tuple[float, float]:
        """Each whole number has the same width, the first and the last too."""
        return (self.low - 0.5, self.high + 0.5) if self.kind is int else (self.low, self.high)


class Space:
    """`known` are the policy's settings. A program's are each `--name=NUMBER` or `--name NUMBER` in its command."""

    def __init__(self, recipe: Recipe, known: Mapping[str, Setting], names: Names) -> None:
        self.recipe = recipe
        if isinstance(recipe.code, Command):
            known = {name: Setting(value, type(value)) for name, (_, value) in _options(recipe.code).items()}
        owner = f"policy {recipe.stem}"
        given = typed(recipe.settings, {name: each.type for name, each in known.items()}, owner)
        self._given = {spelt(name, known) or name: text for name, text in recipe.settings.items()}
        wanted = _ranges(names) or {
            name: None for name, each in known.items() if each.kind is bool or None not in (each.low, each.high)
        }
        if not wanted:
            have = f"its settings are {', '.join(known)}" if known else "it has no settings"
            raise InputError(f"{owner} has no setting with bounds: name some, as NAME=LOW:HIGH; {have}")
        axes = {}
        for text, bounds in wanted.items():
            if not (name := spelt(text, known)):
                raise InputError(f"{owner} has no setting {text!r}; its settings are {', '.join(known) or 'none'}")
            axes[name] = _axis(name, known[name], given.get(name, known[name].default), bounds)
        self.axes = [axes[name] for name in known if name in axes]
        self.start = {axis.name: axis.start for axis in self.axes}

    def values(self, point: Sequence[float]) -> dict[str, Value]:
        return {axis.name: axis.value(share) for axis, share in zip(self.axes, point, strict=False)}

    def candidate(self, values: Mapping[str, Value]) -> Recipe:
        changes = {name: str(value).lower() for name, value in values.items() if value != self.start[name]}
        if not changes:
            return self.recipe
        if not isinstance(code := self.recipe.code, Command):
            return replace(self.recipe, settings=self._given).with_settings(changes)
        words, options = list(code.words), _options(code)
        for name, text in changes.items():
            index = options[name][0]
            words[index] = "".join(words[index].rpartition("=")[:2]) + text
        return replace(self.recipe, name=COMMAND + shlex.join(words), code=Command(tuple(words)))


def _ranges(names: Names) -> dict[str, tuple[object, object] | None]:
    if isinstance(names, Mapping):
        return dict(names)
    ranges: dict[str, tuple[object, object] | None] = {}
    for text in [names] if isinstance(names, str) else names:
        name, equals, bounds = (part.strip() for part in text.partition("="))
        low, colon, high = bounds.partition(":")
        if equals and not (colon and low.strip() and high.strip()):
            raise InputError(
                f"a setting to search is NAME or NAME=LOW:HIGH, not {text!r}. To fix one, write POLICY@{text}"
            )
        ranges[name] = (low.strip(), high.strip()) if equals else None
    return ranges


def _axis(name: str, setting: Setting, start: Value, bounds: tuple[object, object] | None) -> Axis:
    if setting.kind is bool:
        return Axis(name, bool, start, 0, 1, 1)
    if setting.kind is str:
        raise InputError(f"{name} is a text, and only numbers and switches are searched")
    if bounds:
        low, high = (convert(name, bound, setting.type) for bound in bounds)
    elif setting.low is None or setting.high is None:
        raise InputError(f"{name} has no bounds of its own: give them, as {name}=LOW:HIGH")
    else:
        low, high = setting.low, setting.high
    if not (low < high and math.isfinite(high - low)):
        raise InputError(f"the bounds of {name} must be finite and rise, and {low}:{high} does not")
    knee = high - low if bounds else max(min(abs(setting.default - low), high - low), (high - low) / 30)
    return Axis(name, setting.kind, start, low, high, knee)


def _options(command: Command) -> dict[str, tuple[int, Value]]:
    """For each, the index of the word that holds its value, and that value."""
    found: dict[str, tuple[int, Value]] = {}
    for index, word in enumerate(command.words[1:], 1):
        name, equals, text = word.rpartition("=")
        name = name if equals else command.words[index - 1] * command.words[index - 1].startswith("-")
        if name.lstrip("-") and re.fullmatch(_NUMBER, text):
            found[name.lstrip("-")] = (
                index,
                text == "true" if text.isalpha() else float(text) if "." in text else int(text),
            )
    return found
