"""One seat in a game on a server, from loading its policy to storing its record."""

import contextlib
import gc
from typing import Any

from cogas.game import InputError, Policy, Unreadable
from cogas.net.client import Client, Frame
from cogas.net.player import Player
from cogas.net.redaction import Redactor
from cogas.registry import GAMES, AnyGame, find_game, find_policy
from cogas.seats.seat import to_stderr


def choose_policy(game: AnyGame, spec: str | None, prompt: str | None = None) -> tuple[str, Policy[Any, Any]]:
    """The policy that `-p` or the text of `--prompt` asks for, and its name."""
    if prompt is None:
        recipe = find_policy(game, game.default_policy if spec is None else spec)
        return recipe.name, recipe.build()
    if spec is not None:
        raise InputError("give a policy or a prompt, not both")
    if not game.prompted:
        raise InputError(f"{game.name} takes no prompt")
    return "prompt", game.prompted(prompt)


def play(
    game: AnyGame, name: str, policy: Policy[Any, Any], url: str, connect_seconds: float, artifact_url: str | None
) -> None:
    player = Player(game, policy)
    recorder = None
    if artifact_url:
        from cogas.net import artifact

        recorder = artifact.Recorder(Redactor([url, artifact_url]))
    client = Client(url, player, lambda frame: _other_game(game, frame), recorder.exchange if recorder else None)
    gc.freeze()  # A full collection would otherwise walk every imported module in the middle of a tick.
    to_stderr(f"Playing {game.name} as {name}.")
    client.play(connect_seconds)
    player.finish()
    to_stderr(player.timings.summary())
    if artifact_url and recorder:
        try:
            artifact.store(artifact_url, recorder.close(game.name, name, player.timings))
        except Exception as error:  # A failed upload never fails the game.
            to_stderr(f"The artifact was not stored: {error}")


def _other_game(expected: AnyGame, frame: Frame) -> str | None:
    names = []
    for game in map(find_game, GAMES):
        with contextlib.suppress(Exception):
            if game is not expected:
                message = game.protocol(game.introduce(find_policy(game, "idle").build())).decode(frame)
                names += [] if isinstance(message, Unreadable) else [game.name]
    return " or ".join(names) or None
