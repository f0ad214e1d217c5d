"""The commands that play: run, play and serve."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cogas.cli import options, streams
from cogas.game import EpisodeFailedError, InputError
from cogas.lab.numbers import number
from cogas.net import environment
from cogas.registry import changed_settings, describe_rules, find_game

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.results import Result, Resumed


@click.command()
@options.episode
@click.option("--from", "from_replay", metavar="REPLAY", help="Play on from it. A side with no -p repeats its actions.")
@options.at
def run(as_json: bool, **arguments: Any) -> None:
    """Play one local episode. With no -p, the champion plays side 0 and the baseline the others.

    Exits 1 if a seat died or hung.
    """
    from cogas.lab import episode

    out = streams.claim_stdout()
    if click.get_current_context().get_parameter_source("seed") is click.core.ParameterSource.DEFAULT:
        arguments["seed"] = None
    result = episode.run(**arguments)
    streams.show(out, result, as_json, print_result, failed=bool(result.failures))


@click.command()
@click.argument("game", envvar="COGAS_GAME")
@click.option("-p", "--policy", envvar="COGAS_POLICY", metavar="POLICY", help="The policy.  [default: champion]")
@click.option("--url", envvar=environment.SOCKET_URLS, help="The seat's socket.  [default: COWORLD_PLAYER_WS_URL]")
@click.option("--prompt", metavar="FILE", help="Register this UTF-8 text, where the game's own model plays the seat.")
@click.option("--connect-timeout", type=click.FloatRange(0), default=60.0, show_default=True, metavar="SECONDS")
@options.verbose
def play(
    game: str, policy: str | None, url: str | None, prompt: str | None, connect_timeout: float, verbose: bool
) -> None:
    """Hold one seat on a server until the game ends. COGAS_GAME and COGAS_POLICY stand in for GAME and -p."""
    from cogas.net import play as playing
    from cogas.seats.seat import logs_shown

    found = find_game(game)
    if prompt is not None and policy == os.environ.get("COGAS_POLICY"):
        policy = None  # The league image always sets that variable.
    recipe = playing.choose_policy(found, policy, None if prompt is None else _read_text(prompt))
    if not url:
        raise InputError("no server was named: give --url or set COWORLD_PLAYER_WS_URL")
    with logs_shown(users_too=False):
        playing.play(found, recipe, url.strip(), connect_timeout, os.environ.get(environment.ARTIFACT_URL), verbose)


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
    from cogas.lab.episode import Episode, Service, play_out
    from cogas.lab.seating import Conduct
    from cogas.lab.setup import check_positive, prepare
    from cogas.net.lobby import ADDRESS
    from cogas.net.server import Waits

    def announce(episode: Episode) -> None:
        assert episode.server
        streams.announce(f"Serving {episode.game.name} on {ADDRESS}:{episode.server.port}")
        for seat, url in episode.server.urls().items():
            if not episode.setup.lineup[seat]:
                streams.announce(f"seat {seat}: {url.rpartition('=')[0] + '=<your --token>' if token else url}")

    out = streams.claim_stdout()
    conduct = Conduct(**{name: arguments.pop(name) for name in ("in_process", "timeout", "strict", "verbose")})
    check_positive(timeout=conduct.timeout)
    service = Service(Waits(lockstep, patience, connect=connect_timeout), port, token, version)
    try:
        result = play_out(prepare(**arguments, served=True), conduct, replay, service, announce)
    except EpisodeFailedError as error:
        if as_json:
            streams.show(out, {"failed_seat": error.seat, "message": str(error)}, as_json, print)
        raise
    streams.show(out, result, as_json, print_result, failed=bool(result.failures))


def print_result(printer: "Printer", result: "Result") -> None:
    from cogas.lab.results import Resumed

    for incident in result.failures:
        printer.line(f"FAILED: {incident.headline}", "bold")
    for incident in {(each.kind, each.policy): each for each in reversed(result.slow + result.errors)}.values():
        printer.line(incident.headline)
    rules = describe_rules(result.game, result.variant, changed_settings(result.game, result.variant, result.settings))
    printer.line(f"{rules}, seed {result.seed}: {result.steps} steps", "bold")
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
    if isinstance(result, Resumed):
        _print_resumed(printer, result)
    if result.caveat:
        printer.line(result.caveat)


def _print_resumed(printer: "Printer", result: "Resumed") -> None:
    scores = ", ".join(map(number, result.recorded_side_scores))
    printer.line(f"Played on from tick {result.at} of {result.replay}, whose sides scored {scores}.")
    if change := result.first_difference:
        printer.line(
            f"Before that, the first action that differs is seat {change.seat}'s at tick {change.tick}:", "bold"
        )
        printer.line(f"  recorded  {change.recorded}\n  now       {change.now}")
    elif result.at and set(result.seat_policies) != {"recorded"}:
        printer.line("Before that, every action is as recorded.")
    if result.newly_failed is not None:
        printer.line(f"Recorded seats cannot react: {result.newly_failed:.1%} of their actions newly failed.")


def _read_text(path: str) -> str:
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
