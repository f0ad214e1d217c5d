"""Reads a policy's name. Nothing of the user's is imported or run."""

import importlib.machinery
import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cogas.game import InputError, Policy
from cogas.registry import AnyGame, find_game
from cogas.seats.loading import FOLDER_ENTRIES, build
from cogas.seats.recipe import BuiltIn, Command, Given, PolicySpec, Recipe, Source
from cogas.seats.settings import parse_pairs
from cogas.spelling import spelt

COMMAND = "cmd:"

# A path may hold an `@` too, so the settings begin at the first one after `:Name`.
_POLICY = re.compile(
    r"(?P<target>.*?\.py:[\w.]+|[^=]*?:[\w.]+|.*\.py|[^@]*)\s*(?:@(?P<settings>.*))?", re.DOTALL | re.IGNORECASE
)


def policy(game: str, name: str | None = None) -> Policy[Any, Any]:
    """Builds a policy for one seat of one episode, in this process; the game's best if no name is given."""
    found = find_game(game)
    return build(find_policy(found, found.default_policy if name is None else name))


def find_policy(game: AnyGame, spec: PolicySpec, folder: Path | None = None) -> Recipe:
    """Reads a built-in name, `PLACE:Name` or `cmd:COMMAND`; the first two with any `@key=value,...`. Or a class.

    Paths start from `folder`, by default the current one.
    """
    folder = folder or Path.cwd()
    if not isinstance(spec, str):
        if not callable(spec):
            raise InputError(f"give a policy's name or class, not {spec!r}: each seat must build its own policy")
        name = getattr(spec, "__name__", type(spec).__name__)
        return Recipe(name, name, Given(spec))
    spec = spec.strip()
    if "\0" in spec:
        raise InputError(f"a policy's name cannot hold a NUL character: {spec!r}")
    if _is_command(spec):
        return Recipe(spec, spec, _command(spec, folder), folder=folder)
    match = _POLICY.fullmatch(spec)
    assert match
    target = match["target"].strip()
    settings = parse_pairs(match["settings"].split(",")) if match["settings"] is not None else {}
    if own := spelt(target, game.policies):
        return Recipe(own + spec[len(target) :], own, BuiltIn(game.policies[own]), settings)
    place, _, attribute = target.rpartition(":")
    if not (place and attribute) or target.lower().endswith(".py"):
        raise InputError(
            f"unknown policy {target!r}; those of {game.name} are {', '.join(game.policies)}. "
            "Give your own as path/file.py:Name, path/folder:Name, package.module:Name or cmd:COMMAND"
        )
    try:
        return Recipe(spec, target, _source(place, attribute, folder), settings, folder)
    except OSError as error:
        raise InputError(f"cannot read the policy at {place}: {error.strerror}") from None


def table_of(game: AnyGame, text: str) -> Sequence[str]:
    """The names in `A+B`. A plus may also stand in a number (`1e+3`), a path (`c++/a.py:A`) or a command."""
    members: list[str] = []
    for piece in text.split("+"):
        if members and not (_is_whole(game, members[-1], text) and _may_begin(game, piece, members[-1])):
            members[-1] += f"+{piece}"
        else:
            members.append(piece)
    return [member.strip() for member in members]


def _is_whole(game: AnyGame, name: str, text: str) -> bool:
    return ":" in name or ":" not in text or bool(spelt(name.partition("@")[0], game.policies))


def _may_begin(game: AnyGame, piece: str, after: str) -> bool:
    if _is_command(after):
        quoted = after.count("'") % 2 or after.count('"') % 2
        return not quoted and (":" in piece or bool(spelt(piece.partition("@")[0], game.policies)))
    return not ("@" in after and piece[:1].isdigit() and ":" not in piece)


def _is_command(spec: str) -> bool:
    return spec.lstrip()[: len(COMMAND)].lower() == COMMAND


def _command(spec: str, folder: Path) -> Command:
    text = spec[len(COMMAND) :]
    try:
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise InputError(f"cannot read the command of {spec}: {error}") from None
    if not words:
        raise InputError("cmd: needs a command after it, as in 'cmd:node bot.js'")
    program = words[0] if words[0] == Path(words[0]).name else str(folder / words[0])
    if not shutil.which(program):
        cause = "is not executable, or lacks its ./" if os.path.isfile(folder / program) else "was not found"  # noqa: PTH113
        raise InputError(f"cannot run {spec}: the program {words[0]} {cause}. No shell is used: for one, write sh -c")
    return Command(tuple(words))


def _source(place: str, attribute: str, folder: Path) -> Source:
    path = Path(place).expanduser() if place.startswith(("~/", "~\\")) else folder / place
    if place.lower().endswith(".py"):
        path = path.resolve()
        path.open("rb").close()
        return Source("file", path.parent, path.name, attribute)
    if any((path / entry).is_file() for entry in FOLDER_ENTRIES):
        return Source("folder", path.resolve(), "", attribute)
    if all(part.isidentifier() for part in place.split(".")):
        return Source("module", _root_of(place.partition(".")[0], folder), place, attribute)
    if Path(f"{path}.py").is_file():
        raise InputError(f"{place} is not a folder: name the file with its ending, as {place}.py:{attribute}")
    if path.is_dir():
        raise InputError(
            f"the folder {place} has no {' or '.join(FOLDER_ENTRIES)}: name a file, as {place}/FILE.py:Name"
        )
    raise InputError(f"there is no folder {place}, and it is not the name of a module. A file's name ends in .py")


def _root_of(package: str, current: Path) -> Path:
    """The current folder comes first, as under `python -m`."""
    for folder in (current, *map(Path, sys.path)):
        if (spec := importlib.machinery.PathFinder.find_spec(package, [str(folder)])) and spec.origin:
            return folder.resolve()
    return current
