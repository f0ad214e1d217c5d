"""Finds games, their settings and policies by name, importing only what is asked for."""

import importlib
import inspect
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from cogas.game import Game, InputError, Policy
from cogas.seats.recipe import Factory, Recipe, blamed_on
from cogas.seats.settings import parse_pairs, typed
from cogas.seats.sources import Sources

AnyGame = Game[Any, Any, Any]
PolicySpec = str | Factory

GAMES = {
    "tribal-village": "cogas.tribal_village",
    "cogs-vs-clips": "cogas.cogs_vs_clips",
    "lantern": "cogas.lantern",
    "cogherence": "cogas.cogherence",
    "polis": "cogas.polis",
}


_POLICY = re.compile(r"(?P<target>.*?\.py:[\w.]+|.*\.py|[^@]*)(?:@(?P<settings>.*))?", re.DOTALL | re.IGNORECASE)


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise InputError(f"unknown game {name!r}; the games are {', '.join(GAMES)}")
    game: AnyGame = importlib.import_module(GAMES[name]).GAME
    return game


def find_settings(game: AnyGame, variant: str | None, changes: Mapping[str, object]) -> tuple[str, Any]:
    """The variant's name, and the game's settings for it with `changes` made."""
    if variant is None:
        variant = next(iter(game.variants))
    if variant not in game.variants:
        raise InputError(f"unknown variant {variant!r} of {game.name}; the variants are {', '.join(game.variants)}")
    types = {field.name: field.type for field in msgspec.structs.fields(game.settings)}
    values = {**game.variants[variant], **typed(changes, types, game.name)}
    try:
        return variant, game.settings(**values)
    except ValueError as error:
        raise InputError(f"{game.name} cannot take these settings: {error}") from None


def changed_settings(game: str, variant: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that differ from the variant's own."""
    found = find_game(game)
    usual = msgspec.structs.asdict(found.settings(**found.variants.get(variant, {})))
    return {key: value for key, value in settings.items() if value != usual.get(key)}


def describe_rules(game: str, variant: str, settings: Mapping[str, Any]) -> str:
    changes = (f"{key}={value}" for key, value in changed_settings(game, variant, settings).items())
    return ", ".join([game, f"variant {variant}", *changes])


def find_policy(game: AnyGame, spec: PolicySpec) -> Recipe:
    """Reads a built-in name, `package.module:Name` or `path/file.py:Name`, with any `@key=value,...`; or a class."""
    if not isinstance(spec, str):
        if not callable(spec):
            raise InputError(f"give a policy's name or class, not {spec!r}: each seat must build its own policy")
        return Recipe(getattr(spec, "__name__", type(spec).__name__), spec)
    match = _POLICY.fullmatch(spec)
    assert match
    target = match["target"]
    settings = parse_pairs(match["settings"].split(",")) if match["settings"] is not None else {}
    if target in game.policies:
        return Recipe(spec, game.policies[target], settings)
    place, _, name = target.rpartition(":")
    if not (place and name) or target.lower().endswith(".py"):
        raise InputError(
            f"unknown policy {target!r}; those of {game.name} are {', '.join(game.policies)}. "
            "Give your own as path/file.py:Name or package.module:Name"
        )
    if place.lower().endswith(".py"):
        return Recipe(spec, name, settings, _file_sources(place))
    with blamed_on(spec):
        return Recipe(spec, target, settings, _module_sources(place))


def policy(game: str, name: str | None = None) -> Policy[Any, Any]:
    """Builds a policy for one seat of one episode; the game's best if no name is given."""
    found = find_game(game)
    return find_policy(found, found.default_policy if name is None else name).build()


def _file_sources(name: str) -> Sources:
    path = Path(name).expanduser().resolve()
    try:
        return Sources.read(path.parent, path)
    except OSError as error:
        raise InputError(f"cannot read the policy file {name}: {error.strerror}") from None


def _module_sources(name: str) -> Sources | None:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # Python itself would look there, but not when started as `cogas`.
    module = importlib.import_module(name)
    if name.partition(".")[0] in {"cogas", "__main__"} or not getattr(module, "__file__", None):
        return None
    path = Path(inspect.getfile(module))
    return Sources.read(path.parents[name.count(".") + (path.stem == "__init__")], path, imported=True)
