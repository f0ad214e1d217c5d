"""One local episode with some of its seats left to sockets."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass

from cogas.game import Hosting, InputError
from cogas.lab.episode import Episode, Result
from cogas.net.server import Server, Waits


@dataclass(frozen=True)
class Served:
    episode: Episode
    server: Server

    async def play(self) -> Result:
        episode, server = self.episode, self.server
        await server.start()
        episode.notify(server.tell)
        while not episode.engine.done:
            asks = episode.engine.awaited()
            # The local seats go first, so that their thinking is not taken from the others' time.
            actions = {seat: episode.seats[seat].act(asks[seat]) for seat in asks if seat in episode.seats}
            actions |= await server.collect({seat: asks[seat] for seat in asks if seat not in episode.seats})
            episode.step({seat: actions[seat] for seat in asks})
            episode.notify(server.tell)
        await server.finish()
        return episode.finish()


@contextlib.asynccontextmanager
async def serving(
    episode: Episode, waits: Waits, *, port: int = 0, token: str | None = None, version: str | None = None
) -> AsyncIterator[Served]:
    """Listens on 127.0.0.1 for the episode's remote seats. Port 0 takes a free one."""
    game, setup = episode.game, episode.setup
    if version is None:
        version = next(iter(game.versions), "")
    elif version not in game.versions:
        known = f"its versions are {', '.join(game.versions)}" if game.versions else "it has only one"
        raise InputError(f"unknown protocol version {version!r} of {game.name}; {known}")
    host = game.host(episode.engine, Hosting(setup.players, waits.lockstep, version))
    server = Server(host, [seat for seat, recipe in enumerate(setup.lineup) if not recipe], waits, token)
    async with server.listening(port):
        yield Served(episode, server)
