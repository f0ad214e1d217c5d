"""A policy's files, packed to be played elsewhere."""

import itertools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from cogas.game import InputError
from cogas.lab.pool import digests
from cogas.seats.recipe import Command, Recipe, Source
from cogas.seats.tracebacks import is_library_file
from cogas.seats.tracking import is_listing, listed

MAX_BYTES = 512 << 20
_MOST_NEIGHBOURS, _NEIGHBOURS_BYTES = 2000, 8 << 20
_PROGRAMS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")  # How a script begins, and a binary of Linux or of macOS.


@dataclass(frozen=True)
class Parcel:
    """The user's own files in and beside the policy's folder, in the current one, and those that it names."""

    base: Path  # The folder that holds them all.
    files: dict[str, bytes]  # By their paths from there.

    @classmethod
    def of(cls, recipe: Recipe, keys: Iterable[str], depends: Iterable[Path]) -> Self:
        """`keys` are the files that it was seen to use. The modules that it may yet import come too."""
        used = [digests.path_of(recipe, key) for key in keys if not Path(key).is_absolute()]
        paths = [file for path in used for file in files_of(path)]
        paths += [recipe.folder / name for name in recipe.named_files() if name != recipe.installed_program]
        for path in map(Path.absolute, depends):
            paths += digests.files_under(path) if path.is_dir() else [path]
        if isinstance(recipe.code, Source) and not _is_installed(recipe):
            paths += itertools.islice(_modules(recipe.root), _MOST_NEIGHBOURS)
        own = {Path(os.path.normpath(path)) for path in paths if path.is_file() and not is_library_file(str(path))}
        if sum(path.stat().st_size for path in own) > MAX_BYTES:
            raise InputError(f"the files of {recipe.stem} are too large to copy: the limit is {MAX_BYTES >> 20} MiB")
        base = Path(os.path.commonpath([recipe.folder, *own, *([] if _is_installed(recipe) else [recipe.root])]))
        return cls(base, {path.relative_to(base).as_posix(): path.read_bytes() for path in own})

    def is_in_place(self) -> bool:
        return all(
            (path := self.base / name).is_file() and path.read_bytes() == data for name, data in self.files.items()
        )

    def unpack(self, folder: Path) -> None:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            if data.startswith(_PROGRAMS):
                (folder / name).chmod(0o755)

    def moved(self, recipe: Recipe, folder: Path) -> Recipe:
        """The recipe of the copy that is unpacked in `folder`."""

        def near(word: str) -> str:
            """An absolute path would still lead to the original."""
            option, equals, path = word.rpartition("=")
            if not (Path(path).is_absolute() and Path(os.path.relpath(path, self.base)).as_posix() in self.files):
                return word
            return f"{option}{equals}.{os.sep}{os.path.relpath(path, recipe.folder)}"

        code, current = recipe.code, folder / recipe.folder.relative_to(self.base)
        current.mkdir(parents=True, exist_ok=True)
        if isinstance(code, Source) and not _is_installed(recipe):
            code = code._replace(root=folder / code.root.relative_to(self.base))
        elif isinstance(code, Command):
            code = Command(tuple(map(near, code.words)))
        settings = {name: near(value) for name, value in recipe.settings.items()}
        return replace(recipe, code=code, settings=settings, folder=current)


def files_of(path: Path) -> list[Path]:
    """A file, or all that a listing names."""
    named = listed(path) if is_listing(path) else [path]
    return [file for each in named for file in (digests.files_under(each) if each.is_dir() else [each])]


def neighbours(recipe: Recipe) -> list[Path]:
    """The smallest files in a policy's folder and one level down, which it may use unseen or only in a later game."""
    if isinstance(recipe.code, Command):
        folders = {(recipe.folder / name).parent for name in recipe.named_files() if name != recipe.installed_program}
    else:
        folders = set() if _is_installed(recipe) else {recipe.root}
    near = [path for folder in folders for path in listed(folder / "*.*")]
    near += [path for folder in near if folder.name != "node_modules" for path in listed(folder / "*.*")]
    sizes = sorted((path.stat().st_size, path) for path in near if os.access(path, os.R_OK) and path.is_file())
    del sizes[_MOST_NEIGHBOURS:]
    totals = itertools.accumulate(size for size, _ in sizes)
    return [path for (_, path), total in zip(sizes, totals, strict=True) if total <= _NEIGHBOURS_BYTES]


def _is_installed(recipe: Recipe) -> bool:
    return is_library_file(f"{recipe.root}{os.sep}")


def _modules(folder: Path) -> Iterator[Path]:
    """Those in a folder and in its packages."""
    yield from sorted(folder.glob("*.py"))
    for marker in sorted(folder.glob("*/__init__.py")):
        yield from _modules(marker.parent)
