"""Turns a recipe into a policy: in a process that is the policy's own, or as a guest in the caller's."""

import contextlib
import importlib
import importlib.machinery
import importlib.util
import inspect
import operator
import pickle
import pkgutil
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from cogas.contract.tunable import Setting, settings_of
from cogas.game import InputError, Policy
from cogas.seats.guests import Guest, visiting
from cogas.seats.recipe import BuiltIn, Factory, Given, Pickled, Recipe, Source
from cogas.seats.settings import configured
from cogas.seats.tracebacks import users_line

FOLDER_ENTRIES = ("__init__.py", "policy.py")  # Where a folder's policy is looked for.


def build(recipe: Recipe) -> Policy[Any, Any]:
    """A new policy in the caller's process, whose modules and path stay as they were. Raises only `InputError`."""
    if not isinstance(source := recipe.code, Source):
        return construct(recipe, load(recipe))
    if source.kind == "module":
        with blamed_on(recipe.name), visiting(source.root, keep=source.place.partition(".")[0]):
            return construct(recipe, _attribute(importlib.import_module(source.place), source))
    with blamed_on(recipe.name), visiting(source.root):
        guest = Guest(source.root, is_package=source.kind == "folder")
        policy = construct(recipe, _from_package(guest.package, source))
    with contextlib.suppress(TypeError):
        weakref.finalize(policy, guest.leave)
    return policy


def load(recipe: Recipe) -> Factory:
    """The class or function. A user's code takes over this process's path and modules, as under `python bot.py`."""
    with blamed_on(recipe.name):
        match recipe.code:
            case BuiltIn(target):
                factory: Factory = pkgutil.resolve_name(target)
            case Given(factory):
                pass
            case Pickled(data):
                factory = pickle.loads(data)
            case Source() as source:
                factory = _move_in(source)
            case _:
                raise InputError(f"{recipe.name} is a program, which holds a seat by itself: run it in place of cogas")
    return factory


def construct(recipe: Recipe, factory: Factory) -> Policy[Any, Any]:
    with blamed_on(recipe.name):
        policy = configured(factory, recipe.settings, f"policy {recipe.stem}")()
    if not callable(getattr(policy, "act", None)):
        raise InputError(f"{recipe.name} is not a policy: it has no method act(observation)")
    return policy


def built_in_settings(recipe: Recipe) -> dict[str, Setting]:
    return settings_of(load(recipe))


@contextlib.contextmanager
def blamed_on(policy: str) -> Iterator[None]:
    """Turns an error in loading a policy into an `InputError` that says where it arose."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        line = users_line(error)
        if isinstance(error, InputError) and (not line or str(error).startswith(f"cannot load policy {policy}:")):
            raise
        place = f"{line}: " if line else ""
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.lineno:
            place, cause = f"{error.filename}, line {error.lineno}: ", f"{type(error).__name__}: {error.msg}"
        if isinstance(error, SyntaxError | ValueError) and "null bytes" in cause:
            cause += ". If it was saved as UTF-16, save it as UTF-8"
        raise InputError(f"cannot load policy {policy}: {place}{cause}") from error


def _move_in(source: Source) -> Factory:
    sys.dont_write_bytecode = (
        True  # Python takes bytecode for current after an edit that keeps the second and the size.
    )
    sys.path.insert(0, str(source.root))
    if source.kind == "module":
        return _attribute(importlib.import_module(source.place), source)
    is_package = (source.root / FOLDER_ENTRIES[0]).is_file()
    if source.kind == "file" and not is_package:
        path = source.root / source.place
        module = _new_module(path.stem, path)
        sys.modules["__main__"] = module  # A pickle that was made by `python bot.py` looks for its classes there.
        _execute(module)
        return _attribute(module, source)
    sys.path.append(str(source.root.parent))
    package = _new_module(source.root.name, source.root / FOLDER_ENTRIES[0])
    if source.kind == "folder" and is_package:
        _execute(package)
    return _from_package(package, source)


def _new_module(name: str, path: Path) -> ModuleType:
    """Under its own name, unless a library has that."""
    if not name.isidentifier() or name in sys.modules or name in sys.stdlib_module_names:
        name = "cogas_policy"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    return module


def _execute(module: ModuleType) -> None:
    assert module.__loader__
    module.__loader__.exec_module(module)  # type: ignore[attr-defined]


def _from_package(package: ModuleType, source: Source) -> Factory:
    path = source.root / (source.place or FOLDER_ENTRIES[1])
    if source.kind == "folder" and (hasattr(package, source.attribute.partition(".")[0]) or not path.is_file()):
        return _attribute(package, source)
    name = f"{package.__name__}.{path.stem.replace('.', '_')}"
    if name not in sys.modules:
        spec = Guest.spec_of(name, path)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        _execute(sys.modules[name])
    return _attribute(sys.modules[name], source)


def _attribute(module: ModuleType, source: Source) -> Factory:
    try:
        factory: Factory = operator.attrgetter(source.attribute)(module)
    except AttributeError:
        found = [key for key, value in vars(module).items() if inspect.isclass(value) and hasattr(value, "act")]
        hint = f"; its policies are {', '.join(found)}" if found else ""
        where = getattr(module, "__file__", None) or source.root / source.place
        raise InputError(f"{where} defines no {source.attribute!r}{hint}") from None
    if not callable(factory):
        raise InputError(f"{source.attribute} is not a class or a function: each seat must build its own policy")
    return factory
