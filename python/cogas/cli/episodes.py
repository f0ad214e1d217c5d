"""The commands that play: games, run, play and serve."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from cogas.cli import options, streams
from cogas.game import InputError
from cogas.lab.numbers import number
from cogas.net import environment
from cogas.registry import GAMES, AnyGame, describe_rules, find_game, find_policy

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.episode import Result


@click.command()
@click.argument("game", required=False)
@options.as_json
def games(game: str | None, as_json: bool) -> None:
    """List games, variants, policies and their settings."""
    out = streams.claim_stdout()
    listing = {name: _describe(find_game(name)) for name in ([game] if game else GAMES)}
    streams.show(out, {"games": listing}, as_json, _print_games)


@click.command()
@options.episode
def run(as_json: bool, **arguments: Any) -> None:
    """Play one local episode. With no -p, the champion plays side 0 and the baseline the others."""
    from cogas.lab import episode

    out = streams.claim_stdout()
    streams.show(out, episode.run(**arguments), as_json, _print_result)


@click.command()
@click.argument("game", envvar="COGAS_GAME")
@click.option("-p", "--policy", envvar="COGAS_POLICY", metavar="POLICY", help="The policy.  [default: champion]")
@click.option("--url", envvar=environment.SOCKET_URLS, help="The seat's socket.  [default: COWORLD_PLAYER_WS_URL]")
@click.option("--prompt", metavar="FILE", help="Register this UTF-8 text, where the game's own model plays the seat.")
@click.option("--connect-timeout", type=click.FloatRange(0), default=60.0, show_default=True, metavar="SECONDS")
def play(game: str, policy: str | None, url: str | None, prompt: str | None, connect_timeout: float) -> None:
    """Hold one seat on a server until the game ends. COGAS_GAME and COGAS_POLICY stand in for GAME and -p."""
    from cogas.net import play as playing

    streams.claim_stdout()
    streams.show_log()
    found = find_game(game)
    if prompt is not None and policy == os.environ.get("COGAS_POLICY"):
        policy = None  # The league image always sets that variable.
    name, built = playing.choose_policy(found, policy, None if prompt is None else _read_text(prompt))
    if not url:
        raise InputError("no server was named: give --url or set COWORLD_PLAYER_WS_URL")
    playing.play(found, name, built, url.strip(), connect_timeout, os.environ.get(environment.ARTIFACT_URL))


@click.command()
@options.episode
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 takes a free one.")
@click.option("--token", metavar="T", help="One token for all seats.  [default: random ones, printed]")
@click.option("--lockstep", is_flag=True, help="Wait for every reply, where the hosted game runs on a timer.")
@click.option(
    "--patience",
    type=click.FloatRange(0),
    default=10.0,
    show_default=True,
    metavar="SECONDS",
    help="In lockstep, how long past the hosted deadline to wait before playing on without a seat.",
)
@click.option(
    "--connect-timeout",
    type=click.FloatRange(0),
    metavar="SECONDS",
    help="When to start without absent seats.  [default: the hosted game's]",
)
@options.version
def serve(
    as_json: bool,
    replay: str | None,
    port: int,
    token: str | None,
    lockstep: bool,
    patience: float,
    connect_timeout: float | None,
    version: str | None,
    **arguments: Any,
) -> None:
    """Host one local episode on 127.0.0.1. The policy `remote`, the default, leaves a seat to a socket."""
    import asyncio

    from cogas.lab.episode import Episode, play_out, prepare
    from cogas.lab.serving import serving
    from cogas.net.server import ADDRESS, Waits

    async def host(episode: Episode) -> "Result":
        waits = Waits(lockstep, patience, connect_timeout)
        async with serving(episode, waits, port=port, token=token, version=version) as served:
            streams.announce(f"Serving {episode.game.name} on {ADDRESS}:{served.server.port}")
            for seat, url in served.server.urls().items():
                streams.announce(f"seat {seat}: {url.rpartition('=')[0] + '=<your --token>' if token else url}")
            return await served.play()

    out = streams.claim_stdout()
    result = play_out(prepare(**arguments, served=True), replay, lambda episode: asyncio.run(host(episode)))
    streams.show(out, result, as_json, _print_result)


def _print_games(printer: "Printer", listing: dict[str, Any]) -> None:
    for name, entry in listing["games"].items():
        printer.line(f"{name}: {entry['title']}", "bold")
        printer.line(f"Variants: {', '.join(entry['variants'])}")
        printer.line(f"Settings: {_pairs(entry['settings']) or 'none'}")
        printer.table(["Policy", "Settings"], [(policy, _pairs(each)) for policy, each in entry["policies"].items()])


def _print_result(printer: "Printer", result: "Result") -> None:
    printer.line(
        f"{describe_rules(result.game, result.variant, result.settings)}, seed {result.seed}: {result.steps} steps",
        "bold",
    )
    rows = [
        (
            index,
            result.policies[index],
            result.side_scores[index],
            sum(result.fallbacks[seat] for seat in side),
            "  ".join(f"{seat}: {number(result.scores[seat])}" for seat in side),
        )
        for index, side in enumerate(result.sides)
    ]
    printer.table(["Side", "Policy", "Score", "Fallbacks", "Seats"], rows)
    if result.caveat:
        printer.line(result.caveat)


def _describe(game: AnyGame) -> dict[str, Any]:
    return {
        "title": game.title,
        "variants": game.variants,
        "settings": msgspec.structs.asdict(game.settings()),
        "default_policy": game.default_policy,
        "policies": {name: find_policy(game, name).defaults() for name in game.policies},
    }


def _pairs(settings: dict[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in settings.items())


def _read_text(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
