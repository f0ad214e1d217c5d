"""A policy's files, packed to be played elsewhere."""

import inspect
import itertools
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Self

import cloudpickle

from cogas.game import InputError
from cogas.lab.pool import digests
from cogas.seats.recipe import Command, Factory, Recipe, Source
from cogas.seats.tracebacks import is_library_file

MAX_BYTES = 512 << 20
_MOST_NEIGHBOURS = 2000
_PROGRAMS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")  # How a script begins, and a binary of Linux or of macOS.


@dataclass(frozen=True)
class Parcel:
    """The user's own files in and beside the policy's folder, in the current one, and those that it names."""

    base: Path  # The folder that holds them all.
    files: dict[str, bytes]  # By their paths from there.

    @classmethod
    def of(cls, recipe: Recipe, keys: Iterable[str], depends: Iterable[Path]) -> Self:
        """`keys` are the files that it was seen to use. The modules that it may yet import come too."""
        paths = [digests.path_of(recipe, key) for key in keys if not Path(key).is_absolute()]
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


def pickled(factory: Factory) -> bytes:
    """By its name if another process can import its module, which under pytest it often cannot; otherwise whole."""
    module = inspect.getmodule(getattr(factory, "func", factory))
    if module is None or module.__name__ == "__main__" or _can_be_imported(module):
        return bytes(cloudpickle.dumps(factory))
    cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(factory))
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def _can_be_imported(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    if not file or is_library_file(file):
        return True
    parts = module.__name__.split(".")
    return any(
        Path(file).resolve() in (place.with_suffix(".py"), place / "__init__.py")
        for place in (Path(folder).resolve().joinpath(*parts) for folder in sys.path)
    )


def _is_installed(recipe: Recipe) -> bool:
    return is_library_file(f"{recipe.root}{os.sep}")


def _modules(folder: Path) -> Iterator[Path]:
    """Those in a folder and in its packages."""
    yield from sorted(folder.glob("*.py"))
    for marker in sorted(folder.glob("*/__init__.py")):
        yield from _modules(marker.parent)
