"""The Python files behind a user's policy: to tell its versions apart, and to carry it to a worker."""

import ast
import hashlib
import os
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    imported: bool  # Whether the file was named as a module. Otherwise it is run afresh for each seat.
    imports_late: bool  # Whether one of the files is imported below the top level, as in a function.

    @classmethod
    def read(cls, root: Path, entry: Path, *, imported: bool = False) -> Self:
        files: dict[str, bytes] = {}
        name, late = entry.relative_to(root), False
        waiting = [entry, *_files_of(root, name.parts[0])]
        while waiting:
            path = waiting.pop()
            if (key := path.relative_to(root).as_posix()) not in files:
                files[key] = path.read_bytes()
                # In a folder of installed packages, the neighbours are other projects.
                for module, nested in () if root.name in _PACKAGE_FOLDERS else _imports(files[key]):
                    waiting += (found := _files_of(root, module))
                    late |= nested and bool(found)
        return cls(root, name.as_posix(), files, imported, late)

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

    def module_names(self) -> set[str]:
        """The top-level names under which its files are imported."""
        return {Path(name).parts[0].removesuffix(".py") for name in self.files if self.imported or name != self.entry}


def is_library_file(filename: str) -> bool:
    """Whether it is Python's, ours or an installed package's, rather than the user's own."""
    return filename.startswith(_LIBRARIES) or not _PACKAGE_FOLDERS.isdisjoint(Path(filename).parts)


def users_line(error: BaseException) -> str | None:
    """The innermost place in the user's own code that the error passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_library_file(frame.filename)]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else None


def _imports(source: bytes) -> Iterator[tuple[str, bool]]:
    """The top-level name of each import in the source, and whether it stands inside a block."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return  # Running the file reports the mistake, with its name and line.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.col_offset > 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node.col_offset > 0


def _files_of(root: Path, module: str) -> list[Path]:
    if module in _NEVER_LOCAL:
        return []
    return [*root.glob(f"{module}.py"), *root.glob(f"{module}/**/*.py")] if module.isidentifier() else []
