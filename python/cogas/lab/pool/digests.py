"""Digests of the files that decide a result."""

import hashlib
import importlib.util
import os
import re
from collections.abc import Iterable, Sequence
from importlib import machinery, metadata
from pathlib import Path

from cogas.files import STORE_FILE
from cogas.game import InputError
from cogas.registry import find_game, place_of
from cogas.seats.recipe import Pickled, Recipe
from cogas.seats.tracebacks import PACKAGE, is_library_file
from cogas.seats.tracking import Opened, Stamp, is_aside, is_listing, is_variable, stamp_of

ABSENT = "absent"
OWN = "cogas"  # The owner of our own files, and of a game's.
# Keys that stand for something other than a file.
CLASS, IMPORTS = "<class>", "<imports>"

_CODE = (".py", ".json", ".txt", ".npy", ".npz", *machinery.EXTENSION_SUFFIXES)


class ChangedError(InputError):
    def __init__(self, path: object) -> None:
        super().__init__(path)

    def __str__(self) -> str:
        return (
            f"{self.args[0]} changed while episodes that depend on it were being played. "
            "Results of two versions are never mixed: undo the change to resume, or start again. "
            "If the policy rewrites it, it keeps something from one episode to the next, which no league allows"
        )


class Digests:
    """Reads each version of a file once."""

    def __init__(self) -> None:
        self._known: dict[tuple[Path, Stamp], str] = {}

    def of(self, path: Path, stamp: Stamp | None = None) -> str:
        """Of the version that had `stamp`, or else of the present one. Raises `ChangedError` if that is gone."""
        if stamp is None and path.is_dir():
            return _of_bytes(repr([str(each.relative_to(path)) for each in files_under(path)]).encode())
        if not (stamp := stamp_of(path) if stamp is None else stamp):
            return ABSENT
        if is_listing(path) or is_variable(path):
            return _of_bytes(repr(stamp).encode())
        if (path, stamp) not in self._known:
            try:
                with path.open("rb") as file:
                    digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
            except OSError:
                digest = ABSENT
            if stamp_of(path) != stamp:
                raise ChangedError(path)
            self._known[path, stamp] = digest
        return self._known[path, stamp]

    def of_opened(self, recipe: Recipe, opened: Sequence[Opened]) -> dict[str, str]:
        """By each file's key. One that a policy missed and then wrote, as a cache is, was no input."""
        keyed = [(key_of(recipe, path), stamp) for path, stamp in opened]
        made = {key for key, stamp in keyed if stamp is None}
        found: dict[str, str] = {}
        for key, stamp in keyed:
            if stamp or (stamp is not None and key not in made):
                digest = self.of(path_of(recipe, key), stamp)
                if found.setdefault(key, digest) != digest:
                    raise ChangedError(path_of(recipe, key))
        return found


def key_of(recipe: Recipe, path: str) -> str:
    """Relative where it can be, so that a folder of policies and results may be moved as a whole."""
    if is_variable(path):
        return path
    if not Path(path).is_absolute():
        return f"./{Path(path).as_posix()}"
    whole = Path(os.path.normpath(path))
    around = recipe.root.parent if len(recipe.root.parts) > 2 and not is_library_file(path) else recipe.root
    return Path(os.path.relpath(whole, recipe.root) if whole.is_relative_to(around) else whole).as_posix()


def path_of(recipe: Recipe, key: str) -> Path:
    if is_variable(key):
        return Path(key)
    return recipe.folder / key if key.startswith("./") else Path(os.path.normpath(recipe.root / key))


def of_loading(recipe: Recipe, loaded: Iterable[str]) -> dict[str, str]:
    """What no one file shows: which of the user's files were loaded, and a class that was given in Python."""
    own = sorted(key for key in loaded if not is_library_file(str(path_of(recipe, key))))
    return {IMPORTS: _of_bytes(repr(own).encode())} | of_class(recipe)


def of_class(recipe: Recipe) -> dict[str, str]:
    return {CLASS: recipe.code.digest} if isinstance(recipe.code, Pickled) else {}


def own_files(game: str) -> dict[str, Path]:
    """Our code and tables, and those of a game from another package, by keys that are alike on every machine."""
    roots = {PACKAGE}
    spec = importlib.util.find_spec(re.split("[.:]", place_of(game)[1])[0])
    if spec and spec.origin:
        roots.add(Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin))
    paths = [(root, path) for root in roots for path in (files_under(root) if root.is_dir() else [root])]
    return {path.relative_to(root.parent).as_posix(): path for root, path in paths if path.name.endswith(_CODE)}


def of_own_code(game: str, digests: Digests) -> dict[str, str]:
    found = {key: digests.of(path) for key, path in own_files(game).items()}
    return found | {f"the version of {name}": _version(name) for name in find_game(game).engine_packages}


def files_under(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_aside(Path(parent, name))]
        found += [Path(parent, name) for name in names if not name.startswith(STORE_FILE)]
    return sorted(found)


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ABSENT


def _of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
