"""Gives each seat its own copy of a policy file and of the modules beside it, as its own process would in a league."""

import sys
import types
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from cogas.game import Policy
from cogas.seats.sources import Sources, is_library_file


class OwnImports:
    """While it is entered, importing one of the sources' modules gives this object's copy of it."""

    _entered: ClassVar[list["OwnImports"]] = []  # A policy may build and call another.

    def __init__(self, sources: Sources) -> None:
        self._sources, self._names = sources, sources.module_names()
        self._modules: dict[str, types.ModuleType] = {}

    def __enter__(self) -> None:
        if self._entered:
            self._entered[-1]._remember()
        self._entered.append(self)
        self.install()

    def __exit__(self, *_: object) -> None:
        self._entered.pop()._remember()
        if self._entered:
            self._entered[-1].install()

    def install(self) -> None:
        """Puts this copy, at first empty, in place of any modules of the same names."""
        if self._names:
            for name in self._loaded():
                del sys.modules[name]
            sys.modules.update(self._modules)
            root = str(self._sources.root)
            sys.path[:] = [root, *(folder for folder in sys.path if folder != root)]

    def run_entry(self) -> types.ModuleType:
        sources = self._sources
        module = types.ModuleType(f"cogas_policy_{Path(sources.entry).stem}")
        module.__file__ = str(sources.root / sources.entry)
        sys.modules[module.__name__] = module  # Dataclasses and pickle look for it there.
        exec(_compiled(sources.files[sources.entry], module.__file__), vars(module))
        return module

    def _remember(self) -> None:
        if self._names:
            self._modules = self._loaded()

    def _loaded(self) -> dict[str, types.ModuleType]:
        return {
            name: module
            for name, module in sys.modules.copy().items()
            if name.partition(".")[0] in self._names and not is_library_file(getattr(module, "__file__", None) or "")
        }


class LateImporter:
    """Stands for a policy that imports its neighbours inside functions, so that each call finds its own copies."""

    def __init__(self, policy: Policy[Any, Any], imports: OwnImports) -> None:
        self._policy, self._imports = policy, imports

    def act(self, observation: Any) -> Any:
        return self._call("act", observation)

    def observe(self, observation: Any) -> None:
        self._call("observe", observation)

    def finish(self) -> None:
        self._call("finish")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._policy, name)

    def _call(self, name: str, *arguments: object) -> Any:
        with self._imports:
            return method(*arguments) if (method := getattr(self._policy, name, None)) else None


@lru_cache(maxsize=16)
def _compiled(source: bytes, filename: str) -> types.CodeType:
    return compile(source, filename, "exec", dont_inherit=True)
