"""The Python files behind a user's policy: loading them, telling versions apart, and carrying them to a worker."""

import ast
import hashlib
import os
import sys
import types
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

_NEVER_LOCAL = sys.stdlib_module_names | {"cogas"}
_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
_LIBRARIES = (f"{Path(__file__).parent}{os.sep}", f"{Path(os.__file__).parent}{os.sep}", "<")


@dataclass(frozen=True)
class Sources:
    """A snapshot of one Python file and of the modules and packages beside it that it imports."""

    root: Path  # The folder from which they are imported.
    entry: str  # The file itself. Like the keys of `files`, a path from `root`.
    files: dict[str, bytes]
    imported: bool  # Whether the file was named as a module. Otherwise it is run by `execute`.

    @classmethod
    def read(cls, root: Path, entry: Path, *, imported: bool = False) -> Self:
        files: dict[str, bytes] = {}
        name = entry.relative_to(root)
        waiting = [entry, *_files_of(root, name.parts[0])]
        while waiting:
            path = waiting.pop()
            if (key := path.relative_to(root).as_posix()) not in files:
                files[key] = path.read_bytes()
                if root.name not in _PACKAGE_FOLDERS:  # There, its neighbours are other projects.
                    waiting += [file for module in _imports(files[key]) for file in _files_of(root, module)]
        return cls(root, name.as_posix(), files, imported)

    def digest(self) -> str:
        return hashlib.sha256(repr(sorted(self.files.items())).encode()).hexdigest()

    def unpacked(self, folder: Path) -> Self:
        """Itself where its files are as they were read; otherwise, as on another machine, a copy in `folder`."""
        paths = {self.root / name: data for name, data in self.files.items()}
        if all(path.is_file() and path.read_bytes() == data for path, data in paths.items()):
            return self
        root = folder / self.digest()
        for name, data in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(data)
        return replace(self, root=root)

    def forget(self) -> bool:
        """Makes the next import of each of its modules run the file again. Returns whether it has any to import."""
        names = {Path(name).parts[0].removesuffix(".py") for name in self.files if self.imported or name != self.entry}
        for name in [name for name in sys.modules if name.partition(".")[0] in names] if names else ():
            if not is_library_file(getattr(sys.modules[name], "__file__", None) or ""):
                del sys.modules[name]
        return bool(names)

    def come_first(self) -> None:
        sys.path[:] = [str(self.root), *(folder for folder in sys.path if folder != str(self.root))]

    def execute(self) -> types.ModuleType:
        """Runs the file and its neighbours afresh: as in a league, no two seats share their global variables."""
        if self.forget():
            self.come_first()
        module = types.ModuleType(f"cogas_policy_{Path(self.entry).stem}")
        module.__file__ = str(self.root / self.entry)
        sys.modules[module.__name__] = module  # Dataclasses and pickle look for it there.
        exec(_compiled(self.files[self.entry], module.__file__), vars(module))
        return module


def is_library_file(filename: str) -> bool:
    """Whether it is Python's, ours or an installed package's, rather than the user's own."""
    return filename.startswith(_LIBRARIES) or not _PACKAGE_FOLDERS.isdisjoint(Path(filename).parts)


@lru_cache(maxsize=16)
def _compiled(source: bytes, filename: str) -> types.CodeType:
    return compile(source, filename, "exec", dont_inherit=True)


def _imports(source: bytes) -> Iterator[str]:
    """The top-level names that the source imports, inside functions too."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return  # Running the file reports the mistake, with its name and line.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _files_of(root: Path, module: str) -> list[Path]:
    if module in _NEVER_LOCAL:
        return []
    return [*root.glob(f"{module}.py"), *root.glob(f"{module}/**/*.py")] if module.isidentifier() else []
