"""Finds a game and its settings by name, importing only what is asked for."""

import dataclasses
import functools
import pkgutil
import sys
from collections.abc import Mapping
from typing import Any

import msgspec

from cogas.contract.tunable import typed
from cogas.game import Game, InputError
from cogas.spelling import spelt

AnyGame = Game[Any, Any, Any]

GAMES = {
    "tribal-village": "cogas.tribal_village:GAME",
    "cogs-vs-clips": "cogas.cogs_vs_clips:GAME",
    "lantern": "cogas.lantern:GAME",
    "cogherence": "cogas.cogherence:GAME",
    "polis": "cogas.polis:GAME",
}
ENTRY_POINTS = "cogas.games"


def installed_games() -> dict[str, str]:
    """Ours and then those of other packages, each with its `module:GAME`."""
    return _installed_on(tuple(sys.path))


@functools.lru_cache(maxsize=1)
def _installed_on(path: tuple[str, ...]) -> dict[str, str]:
    from importlib.metadata import entry_points

    return GAMES | {each.name: each.value for each in entry_points(group=ENTRY_POINTS) if not spelt(each.name, GAMES)}


def find_game(name: str) -> AnyGame:
    return _loaded(*place_of(name))


def place_of(name: str) -> tuple[str, str]:
    """A game's proper name, and its `module:GAME`."""
    if found := spelt(name, GAMES):
        return found, GAMES[found]
    games = installed_games()
    if found := spelt(name, games):
        return found, games[found]
    raise InputError(f"unknown game {name!r}; the games are {', '.join(games)}")


@functools.cache
def _loaded(name: str, place: str) -> AnyGame:
    try:
        game = pkgutil.resolve_name(place)
    except Exception as error:
        raise InputError(f"cannot load the game {name} from {place}: {type(error).__name__}: {error}") from error
    if not isinstance(game, Game):
        raise InputError(f"cannot load the game {name}: {place} is not a cogas.game.Game")
    return game if game.name == name else dataclasses.replace(game, name=name)


def find_settings(game: AnyGame, variant: str | None, changes: Mapping[str, object]) -> tuple[str, Any]:
    """The variant's name, and the game's settings for it with `changes` made."""
    name = next(iter(game.variants)) if variant is None else spelt(variant, game.variants)
    if name is None:
        raise InputError(f"unknown variant {variant!r} of {game.name}; the variants are {', '.join(game.variants)}")
    types = {field.name: field.type for field in msgspec.structs.fields(game.settings)}
    values = {**game.variants[name], **typed(changes, types, game.name)}
    try:
        return name, game.settings(**values)
    except ValueError as error:
        raise InputError(f"{game.name} cannot take these settings: {error}") from None


def changed_settings(game: str, variant: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that differ from the variant's own."""
    found = find_game(game)
    usual = msgspec.structs.asdict(found.settings(**found.variants.get(variant, {})))
    return {key: value for key, value in settings.items() if value != usual.get(key)}


def describe_rules(game: str, variant: str, changes: Mapping[str, Any]) -> str:
    return ", ".join([game, f"variant {variant}", *(f"{key}={value}" for key, value in changes.items())])


def usual_rival(game: AnyGame) -> str:
    return "baseline" if "baseline" in game.policies else game.default_policy
