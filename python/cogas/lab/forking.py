"""Writes an editable copy of a built-in policy."""

import importlib.util
import re
from pathlib import Path

from msgspec import Struct

from cogas import files
from cogas.game import InputError
from cogas.registry import find_game
from cogas.seats.loading import build
from cogas.seats.names import find_policy
from cogas.seats.recipe import BuiltIn

_ENTRY = "policy"


class Fork(Struct):
    game: str
    original: str
    policy: str  # The name that plays the copy.
    files: list[str]


def fork(game: str, folder: files.StrPath, policy: str | None = None) -> Fork:
    """Copies a built-in policy, by default the champion, with all that it takes from the game's other policies."""
    found = find_game(game)
    recipe = find_policy(found, found.default_policy if policy is None else policy)
    if not isinstance(recipe.code, BuiltIn):
        raise InputError(f"only a built-in policy is forked, and those of {found.name} are {', '.join(found.policies)}")
    build(recipe)  # Wrong settings are refused before anything is written.
    module, _, name = recipe.code.target.partition(":")
    sources, target = _Copy(module, name).sources, Path(folder)
    if target.suffix.lower() == ".py":
        raise InputError(f"a fork is a folder, so its name cannot end in .py: {target}")
    try:
        if target.exists() and any(target.iterdir()):
            raise InputError(f"{target} is not empty, and nothing in it is overwritten: name a new folder")
        for file, data in sources.items():
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            files.write_whole(target / file, data)
    except OSError as error:
        raise InputError(f"cannot write to {target}: {error.strerror or error}") from None
    return Fork(found.name, recipe.name, f"{target}:{name}{recipe.name.removeprefix(recipe.stem)}", sorted(sources))


class _Copy:
    """The sources of a module or package, and of the modules that it imports from the package of policies round it."""

    def __init__(self, module: str, name: str) -> None:
        self.sources: dict[str, bytes] = {}  # By their paths in the copy.
        family = re.match(r".*\.policies(?=\.)", module)
        self._family = family[0] if family else module
        self._places: dict[str, str] = {}  # Each module's dotted name within the copy.
        is_package = _origin(module).name == "__init__.py"
        self._add(module, "" if is_package else _ENTRY)
        if not is_package:
            self.sources["__init__.py"] = f'from .{_ENTRY} import {name}\n\n__all__ = ["{name}"]\n'.encode()

    def _add(self, module: str, place: str) -> None:
        self._places[module], origin = place, _origin(module)
        if origin.name != "__init__.py":
            self._write(f"{place}.py", origin, module.rpartition(".")[0], relocated=True)
            return
        for path in sorted(origin.parent.rglob("*.py")):
            self._write(Path(place, path.relative_to(origin.parent)).as_posix(), path, module, relocated=False)

    def _write(self, file: str, origin: Path, package: str, *, relocated: bool) -> None:
        def relative(statement: re.Match[str]) -> str:
            module = importlib.util.resolve_name(statement[2], package) if relocated else statement[2]
            if not f"{module}.".startswith(f"{self._family}.") or module == self._family:
                return f"{statement[1]}from {module} import"
            return f"{statement[1]}from {'.' * (file.count('/') + 1)}{self._place_of(module)} import"

        self.sources[file] = b""  # Its name is taken.
        text = origin.read_text(encoding="utf-8")
        self.sources[file] = re.sub(r"^( *)from ([\w.]+) import", relative, text, flags=re.MULTILINE).encode()
        for data in origin.parent.iterdir():
            if data.suffix != ".py" and data.is_file() and f'"{data.name}"' in text:
                self.sources[Path(file).with_name(data.name).as_posix()] = data.read_bytes()

    def _place_of(self, module: str) -> str:
        for known, place in self._places.items():
            if module == known or (module.startswith(f"{known}.") and _origin(known).name == "__init__.py"):
                return f"{place}{module.removeprefix(known)}".lstrip(".")
        parent = module.rpartition(".")[0]
        whole = parent if parent.endswith(".champion") else module  # A champion's parts belong together.
        place = whole.rpartition(".")[2]
        while any(re.match(rf"{place}(\.py|/)", file) for file in self.sources):
            place += "_"
        self._add(whole, place)
        return self._place_of(module)


def _origin(module: str) -> Path:
    spec = importlib.util.find_spec(module)
    if not (spec and spec.origin and spec.origin.endswith(".py")):
        raise InputError(f"the source of {module} is not installed, so it cannot be forked")
    return Path(spec.origin)
