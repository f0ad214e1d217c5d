"""A user's folder of code, loaded into the caller's process under names of its own, so that it displaces nothing."""

import builtins
import contextlib
import importlib.machinery
import importlib.util
import itertools
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

from cogas.seats.tracebacks import is_library_file

_numbers = itertools.count()


class Guest:
    """The folder as a private package. In its modules, `import helper` means the package's own `helper`."""

    present: ClassVar[dict[str, "Guest"]] = {}

    def __init__(self, root: Path, *, is_package: bool) -> None:
        self._root, self._name = root, f"cogas_policy_{next(_numbers)}"
        self.builtins = vars(builtins) | {"__import__": self._import}
        self.present[self._name] = self
        if Guest not in sys.meta_path:
            sys.meta_path.insert(0, Guest)
        spec = self.spec_of(self._name, root / "__init__.py")
        spec.submodule_search_locations = [str(root)]
        self.package = sys.modules[self._name] = importlib.util.module_from_spec(spec)
        if is_package and (root / "__init__.py").is_file():
            _Loader(self._name, str(spec.origin)).exec_module(self.package)

    def leave(self) -> None:
        del self.present[self._name]
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == self._name]:
            del sys.modules[name]

    @staticmethod
    def spec_of(name: str, path: Path) -> ModuleSpec:
        spec = importlib.util.spec_from_file_location(name, path, loader=_Loader(name, str(path)))
        assert spec
        return spec

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in cls.present:
            return None
        spec = importlib.machinery.FileFinder((path or [""])[0], *_LOADERS).find_spec(name)
        return spec if spec and spec.loader else None

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        # Only C code, such as pickle's, passes a list, and it then looks for the module under its plain name.
        if level or isinstance(fromlist, list) or not self._holds(top):
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{self._name}.{name}", fromlist=fromlist or ["__name__"])
        return module if fromlist else sys.modules[f"{self._name}.{top}"]

    def _holds(self, top: str) -> bool:
        if top == "cogas" or top in sys.stdlib_module_names:
            return False
        return (self._root / f"{top}.py").is_file() or (self._root / top / "__init__.py").is_file()


class _Loader(importlib.machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)  # Never from bytecode, which may be stale.

    def exec_module(self, module: ModuleType) -> None:
        if guest := Guest.present.get(module.__name__.partition(".")[0]):
            vars(module)["__builtins__"] = guest.builtins
        super().exec_module(module)


_LOADERS: list[Any] = [(_Loader, [".py"])]


@contextlib.contextmanager
def visiting(root: Path, *, keep: str = "") -> Iterator[None]:
    """While a guest is built its folder is on the path, for pickles and `importlib`. What that imports is not kept.

    `keep` names a package that is.
    """
    path, before = sys.path[:], set(sys.modules)
    sys.path.insert(0, str(root))
    try:
        yield
    finally:
        added = tuple(str(Path(folder).resolve()) for folder in sys.path if folder not in path)
        sys.path[:] = path
        for name in sys.modules.keys() - before:
            file, top = str(getattr(sys.modules[name], "__file__", "")), name.partition(".")[0]
            if file.startswith(added) and not (is_library_file(file) or top == keep or top in Guest.present):
                del sys.modules[name]
