"""The commands that show and copy the built-in policies: games and fork."""

from typing import TYPE_CHECKING, Any

import click
import msgspec

from cogas.cli import options, streams
from cogas.registry import AnyGame, find_game, installed_games
from cogas.seats.loading import built_in_settings
from cogas.seats.names import find_policy

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.forking import Fork


@click.command()
@click.argument("game", required=False)
@options.as_json
def games(game: str | None, as_json: bool) -> None:
    """List games, variants, fields and policies. For one GAME, also each setting's meaning and bounds."""
    out = streams.claim_stdout()
    listing = {each.name: _describe(each) for each in map(find_game, [game] if game else installed_games())}
    streams.show(out, {"games": listing}, as_json, _print_games)


@click.command()
@options.game
@click.argument("folder", metavar="DIR")
@options.policy
@options.as_json
def fork(as_json: bool, **arguments: Any) -> None:
    """Write an editable copy of a built-in policy, which plays as the original until it is edited."""
    from cogas.lab import forking

    streams.show(streams.claim_stdout(), forking.fork(**arguments), as_json, _print_fork)


def _describe(game: AnyGame) -> dict[str, Any]:
    settings = {name: built_in_settings(find_policy(game, name)) for name in game.policies}
    return {
        "title": game.title,
        "variants": game.variants,
        "settings": msgspec.structs.asdict(game.settings()),
        "versions": list(game.versions),
        "fields": dict(game.fields),
        "leagues": dict(game.leagues),
        "default_policy": game.default_policy,
        "policies": {name: {key: each.default for key, each in own.items()} for name, own in settings.items()},
        "policy_settings": {
            name: {
                key: {"default": s.default, "low": s.low, "high": s.high, "about": s.about} for key, s in own.items()
            }
            for name, own in settings.items()
        },
    }


def _print_games(printer: "Printer", listing: dict[str, Any]) -> None:
    for name, entry in listing["games"].items():
        printer.line(f"{name}: {entry['title']}", "bold")
        printer.line(f"Variants: {', '.join(entry['variants'])}")
        printer.line(f"Settings: {_pairs(entry['settings']) or 'none'}")
        if entry["leagues"]:
            printer.line(f"Leagues: {', '.join(entry['leagues'])}")
        if entry["versions"]:
            printer.line(f"Protocols: {', '.join(entry['versions'])}")
        printer.table(["Policy", "Settings"], [(policy, _pairs(each)) for policy, each in entry["policies"].items()])
        if entry["fields"]:
            rows = [(key, "held out" * each.held_out, each.about) for key, each in entry["fields"].items()]
            printer.table(["Field of the gauntlet", "", ""], rows)
        for policy, settings in entry["policy_settings"].items() if len(listing["games"]) == 1 else ():
            if any(each["about"] for each in settings.values()):
                rows = [(key, *map(_plain, each.values())) for key, each in settings.items()]
                printer.table([f"Setting of {policy}", "Default", "From", "To", "Meaning"], rows)


def _print_fork(printer: "Printer", result: "Fork") -> None:
    import shlex

    printer.line(f"Copied {result.original} of {result.game}: {', '.join(result.files)}")
    printer.line("Edit it, and compare it with the original:")
    printer.line(f"  {shlex.join(['cogas', 'eval', result.game, result.policy, result.original])}", "bold")


def _pairs(settings: dict[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in settings.items())


def _plain(value: object) -> str:
    return "" if value is None else str(value)
