"""How to build a policy, once for each seat and episode."""

import contextlib
import functools
import importlib
import inspect
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cogas.game import InputError, Policy, Tunable
from cogas.seats.imports import LateImporter, OwnImports
from cogas.seats.settings import typed
from cogas.seats.sources import Sources, users_line
from cogas.tunable import settings_of

Factory = Callable[..., Policy[Any, Any]]


@dataclass(frozen=True)
class Recipe:
    name: str  # As the user gave it, with its settings.
    target: str | Factory  # `package.module:Name`; `Name` alone in the file of `sources`; or the factory itself.
    settings: Mapping[str, str] = field(default_factory=dict)
    sources: Sources | None = None  # The user's own code. None for a built-in policy and for a bare factory.

    @property
    def is_users(self) -> bool:
        return not (isinstance(self.target, str) and self.target.startswith("cogas."))

    def build(self) -> Policy[Any, Any]:
        """A new policy. Whatever goes wrong is an `InputError` that names the user's file and line."""
        imports = OwnImports(self.sources) if self.sources and not self.sources.imported else None
        with blamed_on(self.name), imports or contextlib.nullcontext():
            factory = self._factory(imports)
            policy = self._configured(factory)() if self.settings else factory()
        if not callable(getattr(policy, "act", None)):
            raise InputError(f"{self.name} is not a policy: it has no method act(observation)")
        return LateImporter(policy, imports) if imports and self.sources and self.sources.imports_late else policy

    def defaults(self) -> dict[str, Any]:
        """The settings of a built-in policy, with their default values."""
        return {name: each.default for name, each in settings_of(self._factory(None)).items()}

    def _factory(self, imports: OwnImports | None) -> Factory:
        if not isinstance(self.target, str):
            return self.target
        module_name, _, name = self.target.rpartition(":")
        module = imports.run_entry() if imports else importlib.import_module(module_name)
        try:
            factory: Factory = operator.attrgetter(name)(module)
        except AttributeError:
            found = [key for key, value in vars(module).items() if inspect.isclass(value) and hasattr(value, "act")]
            hint = f"; its policies are {', '.join(found)}" if found else ""
            raise InputError(f"{module.__file__} defines no {name!r}{hint}") from None
        if not callable(factory):
            raise InputError(f"{self.name} is not a class or a function: each seat must build its own policy")
        return factory

    def _configured(self, factory: Factory) -> Factory:
        kinds = {name: each.type for name, each in settings_of(factory).items()}
        values = typed(self.settings, kinds, f"policy {self.name.rpartition('@')[0]}")
        if Tunable in getattr(factory, "__mro__", ()) and _takes_any(factory):
            return functools.partial(factory, **values)
        arguments = {name: values.pop(name) for name in inspect.signature(factory).parameters if name in values}
        if values and inspect.isclass(factory):
            factory = type(factory.__name__, (factory,), values)
        return functools.partial(factory, **arguments)


def _takes_any(factory: Factory) -> bool:
    return any(each.kind is each.VAR_KEYWORD for each in inspect.signature(factory).parameters.values())


@contextlib.contextmanager
def blamed_on(policy: str) -> Iterator[None]:
    """Turns an error in loading a policy into an `InputError` that says where it arose."""
    try:
        yield
    except (Exception, SystemExit) as error:
        line = users_line(error)
        if isinstance(error, InputError) and not line:
            raise
        place = f"{line}: " if line else ""
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.lineno:
            place, cause = f"{error.filename}, line {error.lineno}: ", f"{type(error).__name__}: {error.msg}"
        raise InputError(f"cannot load policy {policy}: {place}{cause}") from error
