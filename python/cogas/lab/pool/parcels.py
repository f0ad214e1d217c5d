"""A policy's files, packed to be played elsewhere."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from cogas.game import InputError
from cogas.lab.pool import digests
from cogas.seats.recipe import Recipe, Source
from cogas.seats.tracebacks import is_library_file

MAX_BYTES = 512 << 20
_MOST_NEIGHBOURS = 2000


@dataclass(frozen=True)
class Parcel:
    """Only files under the policy's folder or the current one travel. Installed packages do not."""

    base: Path  # The folder that holds both.
    files: dict[str, bytes]  # By their paths from there.

    @classmethod
    def of(cls, recipe: Recipe, keys: Iterable[str], depends: Iterable[Path]) -> Self:
        """With the files that it was seen to use, those that it names, and the modules that it may yet import."""
        paths = [digests.path_of(recipe, key) for key in keys] + [recipe.folder / name for name in recipe.named_files()]
        paths += [
            file.absolute() for path in depends for file in (digests.files_under(path) if path.is_dir() else [path])
        ]
        if isinstance(recipe.code, Source):
            paths += [path for path, _ in zip(_modules(recipe.root), range(_MOST_NEIGHBOURS), strict=False)]
        base = Path(os.path.commonpath([recipe.root, recipe.folder]))
        own = [
            path
            for path in {Path(os.path.normpath(path)) for path in paths}
            if (path.is_relative_to(recipe.root) or path.is_relative_to(recipe.folder))
            and path.is_file()
            and not is_library_file(str(path))
        ]
        if sum(path.stat().st_size for path in own) > MAX_BYTES:
            raise InputError(f"the files of {recipe.stem} are too large to copy: the limit is {MAX_BYTES >> 20} MiB")
        return cls(base, {path.relative_to(base).as_posix(): path.read_bytes() for path in own})

    def opened(self, recipe: Recipe, folder: Path) -> Recipe:
        """The recipe itself where its files are as they were packed; otherwise that of a copy in `folder`."""
        paths = {self.base / name: data for name, data in self.files.items()}
        if recipe.folder.is_dir() and all(path.is_file() and path.read_bytes() == data for path, data in paths.items()):
            return recipe
        return self.unpacked(recipe, folder)

    def unpacked(self, recipe: Recipe, folder: Path) -> Recipe:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755)  # It may be a program.
        code, current = recipe.code, folder / recipe.folder.relative_to(self.base)
        current.mkdir(parents=True, exist_ok=True)
        if isinstance(code, Source) and not is_library_file(f"{code.root}{os.sep}"):
            code = code._replace(root=folder / code.root.relative_to(self.base))
        return replace(recipe, code=code, folder=current)


def _modules(folder: Path) -> Iterator[Path]:
    """Those in a folder and in its packages."""
    yield from sorted(folder.glob("*.py"))
    for marker in sorted(folder.glob("*/__init__.py")):
        yield from _modules(marker.parent)
