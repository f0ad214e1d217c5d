"""An episode in which some seats are real `cogas play` processes, as in a league."""

import asyncio
import contextlib
import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cogas.lab.episode import Episode, Result, Setup, prepare
from cogas.lab.serving import serving
from cogas.net import artifact, environment
from cogas.net.server import Waits
from cogas.net.timings import Timings
from cogas.registry import AnyGame, find_settings

EXIT_SECONDS = 30.0  # What a league gives a player to exit after the game.


@dataclass(frozen=True)
class Performance:
    """How one of those processes did."""

    seat: int
    exit_code: int | None  # None if it had to be stopped.
    missed: int  # Asks that the server got no reply to in time.
    timings: Timings | None  # None if it left no record.


def side_against_baseline(
    game: AnyGame, policy: str | None, seed: int, variant: str | None, settings: Mapping[str, object] | None
) -> Setup:
    sides = game.sides(find_settings(game, variant, settings or {})[1])
    policies = [game.default_policy if policy is None else policy, "baseline"][: len(sides)]
    return prepare(game.name, policies, seed=seed, variant=variant, settings=settings)


def rehearse(
    setup: Setup, seats: Sequence[int], waits: Waits, version: str | None = None
) -> tuple[Result | None, list[Performance]]:
    """`seats` all play one policy. The episode is abandoned, with no result, as soon as one of them leaves it."""
    recipe = setup.lineup[seats[0]]
    assert recipe
    recipe.build()  # If the processes' policy cannot be loaded, that is reported once, before any of them starts.
    with tempfile.TemporaryDirectory(prefix="cogas-") as folder:
        return asyncio.run(_rehearse(setup, seats, waits, version, Path(folder)))


async def _rehearse(
    setup: Setup, seats: Sequence[int], waits: Waits, version: str | None, folder: Path
) -> tuple[Result | None, list[Performance]]:
    lineup = [None if seat in seats else recipe for seat, recipe in enumerate(setup.lineup)]
    records = {seat: folder / f"{seat}.zip" for seat in seats}
    async with serving(Episode(replace(setup, lineup=lineup)), waits, version=version) as served:
        players = {
            seat: asyncio.create_task(_player(setup.game, setup.players[seat], url, records[seat]))
            for seat, url in served.server.urls().items()
        }
        game = asyncio.create_task(served.play())
        await asyncio.wait([game, *players.values()], return_when=asyncio.FIRST_COMPLETED)
        result = await game if game.done() or served.episode.engine.done else None
        hung = waits.lockstep and served.server.missed
        await asyncio.wait(players.values(), timeout=EXIT_SECONDS if result and not hung else 0)
        codes = {seat: task.result() if task.done() else None for seat, task in players.items()}
        for task in (game, *players.values()):
            task.cancel()
        await asyncio.gather(game, *players.values(), return_exceptions=True)
    timings = {seat: artifact.Artifact(path).summary.timings for seat, path in records.items() if path.exists()}
    return result, [Performance(seat, codes[seat], served.server.missed[seat], timings.get(seat)) for seat in seats]


async def _player(game: str, policy: str, url: str, record: Path) -> int:
    variables = {**os.environ, environment.SOCKET_URLS[0]: url, environment.ARTIFACT_URL: record.as_uri()}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "cogas", "play", game, "-p", policy, env=variables
    )
    try:
        return await process.wait()
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()
