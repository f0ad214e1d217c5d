"""Finds which game a replay is of."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from cogas import files
from cogas.game import InputError
from cogas.lab.replays import unpacking
from cogas.registry import GAMES, AnyGame, find_game, installed_games

Document = Mapping[str, Any] | bytes  # Parsed JSON, or a binary replay.


@dataclass(frozen=True)
class Source:
    """A replay, unpacked and recognised."""

    path: files.StrPath
    game: AnyGame
    document: Document

    @contextlib.contextmanager
    def blamed(self, verb: str) -> Iterator[None]:
        """Turns what a game raises over a damaged replay into an error that names the file."""
        try:
            yield
        except ValueError as error:
            cause = _in_plain_words(str(error)) if isinstance(error, msgspec.ValidationError) else error
            raise InputError(f"cannot {verb} {self.path} as {self.game.name}: {cause}") from None


def open_replay(path: files.StrPath) -> Source:
    return recognised(path, unpacking.read(path))


def recognised(path: files.StrPath, data: bytes) -> Source:
    try:
        document = unpacking.parse(data)
    except InputError as error:
        for game in _games():
            if data.startswith(game.signatures):
                return Source(path, game, data)
        raise InputError(f"{path} {error}") from None
    if isinstance(document, dict):
        for game in _games():
            if game.recognises(document):
                return Source(path, game, document)
    raise InputError(f"{path} is JSON, but not a replay of {', '.join(installed_games())}")


def _games() -> Iterator[AnyGame]:
    """Other packages' games are slow to look for, and one that cannot be loaded recognises nothing."""
    yield from map(find_game, GAMES)
    for name in sorted(installed_games().keys() - GAMES):
        with contextlib.suppress(InputError):
            yield find_game(name)


def source_of(game: AnyGame, replay: bytes) -> Source:
    """Of what one of the game's engines has written."""
    return Source("the episode", game, replay if replay.startswith(game.signatures) else unpacking.parse(replay))


def _in_plain_words(message: str) -> str:
    """msgspec's messages end in a path such as `$.initial.seed`."""
    fault, _, place = message.partition(" - at `$")
    place = place.strip(".`")
    if missing := re.fullmatch("Object missing required field `(.*)`", fault):
        part = f"it has no {'.'.join(filter(None, [place, missing[1]]))}"
    else:
        wanted = re.match("Expected (.*)", fault)
        part = f"{place or 'a value'} " + (f"should be {wanted[1]}" if wanted else f"is unusable ({fault:.80})")
    return f"{part.replace('`', '')}, so it is damaged or of a version that cogas does not model"
