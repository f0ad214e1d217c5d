"""Finds games by name, importing only what is asked for."""

import importlib
from typing import Any

from cogas.game import Game, InputError

AnyGame = Game[Any, Any, Any]

GAMES: dict[str, str] = {
    # "tribal-village": "cogas.tribal_village",
    #
    # "cogs-vs-clips": "cogas.cogs_vs_clips",
    #
    # "lantern": "cogas.lantern",
    #
    # "cogherence": "cogas.cogherence",
    #
    # "polis": "cogas.polis",
}


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise InputError(f"unknown game {name!r}; the games are {', '.join(GAMES)}")
    game: AnyGame = importlib.import_module(GAMES[name]).GAME
    return game
