"""Digests of the code that decides a result, so that results of different code are never pooled."""

import hashlib
import importlib
import inspect
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cloudpickle

from cogas import _core
from cogas.registry import GAMES
from cogas.seats.recipe import Recipe
from cogas.seats.sources import Sources, is_library_file


def of_game(name: str) -> str:
    """Of its Python code, built-in policies included. Alike on every platform."""
    folder = Path(inspect.getfile(importlib.import_module(GAMES[name]))).parent
    paths = sorted(folder.rglob("*.py"), key=lambda path: path.relative_to(folder).parts)
    return _digest(path.read_text(encoding="utf-8").encode() for path in paths)


def of_native_core() -> str:
    return _digest([Path(_core.__file__).read_bytes()])


def of_policy(recipe: Recipe) -> str:
    """Of a user's code, and of any file that one of its settings names. Empty for a plain built-in policy."""
    parts = [path.read_bytes() for value in recipe.settings.values() if (path := Path(value[:200])).is_file()]
    if recipe.sources:
        parts.append(recipe.sources.digest().encode())
    if not isinstance(recipe.target, str):
        module = inspect.getmodule(getattr(recipe.target, "func", recipe.target))
        path = Path(getattr(module, "__file__", None) or "")
        if path.is_file():
            parts.append(Sources.read(path.parent, path).digest().encode())
        if not (path.is_file() and inspect.isclass(recipe.target) and "<locals>" not in recipe.target.__qualname__):
            parts.append(cloudpickle.dumps(recipe.target))  # It holds values that no file shows.
    return _digest(parts) if parts else ""


def of_file(path: str) -> str | None:
    return _digest([Path(path).read_bytes()]) if Path(path).is_file() else None


def watch_users_code() -> dict[str, str]:
    """From now on, collects the digest of each of the user's files that this process runs, however it is found."""
    found: dict[str, str] = {}

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec" and not is_library_file(name := getattr(arguments[0], "co_filename", "<")):
            path = str(Path(name).absolute())
            if path not in found and (digest := of_file(path)):
                found[path] = digest

    sys.addaudithook(on_event)
    return found


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:16]
