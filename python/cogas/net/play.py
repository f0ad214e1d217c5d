"""One seat in a game on a server, from loading its policy to storing its record.

This process keeps the socket, the clock and the log. The policy has another, so nothing that it does can cost a reply.
"""

import contextlib
import functools
import gc
import secrets
import select
import signal
from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING

from cogas.game import InputError, Unreadable
from cogas.net import environment
from cogas.net.log import Relay
from cogas.net.player import Player
from cogas.net.redaction import Redactor
from cogas.registry import GAMES, AnyGame, find_game
from cogas.seats import processes
from cogas.seats.isolated import IsolatedSeat
from cogas.seats.names import find_policy, policy
from cogas.seats.recipe import Given, Recipe
from cogas.seats.resident import Terms
from cogas.seats.seat import Kind, Tell, to_stderr

if TYPE_CHECKING:
    from cogas.net.client import Client

FINISH_SECONDS = 10.0  # For the policy to take in the last frames, and for its `finish`.
_STOP_SECONDS = 8.0  # For all of the ending, after a signal.
_KEPT_FOR_UPLOAD = 6.0  # Of the time that the platform allows for exiting.


def choose_policy(game: AnyGame, spec: str | None, prompt: str | None = None) -> Recipe:
    """The policy that `-p` or the text of `--prompt` asks for."""
    if prompt is None:
        return find_policy(game, game.default_policy if spec is None else spec)
    if spec is not None:
        raise InputError("give a policy or a prompt, not both")
    if not game.prompted:
        raise InputError(f"{game.name} takes no prompt")
    return Recipe("prompt", "prompt", Given(functools.partial(game.prompted, prompt)))


def play(
    game: AnyGame, recipe: Recipe, url: str, connect_seconds: float, artifact_url: str | None, verbose: bool
) -> None:
    redact, seed, troubles = Redactor([url, artifact_url]), secrets.randbits(32), dict[Kind, str]()

    def tell(kind: Kind, text: str) -> None:
        troubles[kind] = text
        to_stderr(text if kind == "raised" else f"The policy {text}. Every request from now on gets a fallback.")

    with _seated(
        game, recipe, Terms(seed, noting=bool(artifact_url), verbose=verbose, metered=True), tell, redact
    ) as seat:
        from cogas.net import artifact  # Only now, so that the policy's process is without these.
        from cogas.net.client import Client
        from cogas.net.dialling import Address

        address = Address(url)
        seat.wait_until_built(None)
        if not seat.alive:
            raise OSError(f"the policy {recipe.name} ended its process while it was being loaded")
        player, recorder = Player(game, occupant=seat), artifact.Recorder(redact) if artifact_url else None
        identify = functools.partial(_other_game, game)
        client = Client(address, player, seat, identify, recorder.add if recorder else None)
        gc.freeze()  # A full collection would otherwise walk every imported module in the middle of a tick.
        to_stderr(f"Playing {game.name} as {recipe.name}.")
        interrupted = _stop_on_signals(client)
        ending = client.play(connect_seconds)
        exit_by = monotonic() + _STOP_SECONDS if client.stopped else client.last_heard + environment.EXIT_SECONDS
        _wind_up(player, seat, min(monotonic() + FINISH_SECONDS, exit_by - _KEPT_FOR_UPLOAD))
    player.finish()
    client.record()
    timings = player.timings
    timings.include(seat.usage.cpu_s, seat.usage.own_bytes)
    timings.error, timings.failure = troubles.get("raised", ""), troubles.get("died") or troubles.get("hung", "")
    to_stderr("\n".join([ending, *timings.remarks(), timings.summary()]))
    if artifact_url and recorder:
        seed = seed if client.served_seed is None else client.served_seed
        record = recorder.close(artifact.Summary(artifact.FORMAT, game.name, recipe.name, timings, seed))
        artifact.store(artifact_url, record, max(1.0, exit_by - 1 - monotonic()))
    if interrupted:
        raise KeyboardInterrupt


@contextlib.contextmanager
def _seated(game: AnyGame, recipe: Recipe, terms: Terms, tell: Tell, redact: Redactor) -> Iterator[IsolatedSeat]:
    relay = Relay(redact)
    if processes.can_fork():
        process: processes.Process = processes.Forked(relay.inlet)
    else:
        process = processes.Spawned(repeatable=False, output=relay.inlet)
    relay.start()
    try:
        yield IsolatedSeat(process, game, recipe, terms, tell, patience=1.0)
    finally:
        process.close()
        relay.drain()


def _stop_on_signals(client: "Client") -> list[int]:
    """Returns a list that Ctrl-C fills. The platform's SIGTERM is an ordinary end."""
    interrupted: list[int] = []

    def stop(number: int, _: object) -> None:
        interrupted.extend([number] * (number == signal.SIGINT))
        client.stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return interrupted


def _wind_up(player: Player, seat: IsolatedSeat, until: float) -> None:
    player.respond()
    while player.busy and select.select([seat.process.channel], [], [], max(0, until - monotonic()))[0]:
        player.respond()
    seat.finish(max(0.01, until - monotonic()))


def _other_game(expected: AnyGame, frame: str | bytes) -> str | None:
    names = []
    for game in map(find_game, GAMES):
        with contextlib.suppress(Exception):
            if game is not expected:
                message = game.protocol(game.introduce(policy(game.name, "idle"))).decode(frame)
                names += [] if isinstance(message, Unreadable) else [game.name]
    return " or ".join(names) or None
