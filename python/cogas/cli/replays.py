"""The commands that read replays."""

from typing import TYPE_CHECKING

import click

from cogas.cli import options, streams

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.replays.auditing import Audit


@click.command()
@click.argument("replay")
@click.option("--html", metavar="FILE", help="Write one page with the curves, the counters and the map over time.")
@options.as_json
def audit(replay: str, html: str | None, as_json: bool) -> None:
    """Play a replay again, check its recorded scores and count what happened. Exits 1 if it does not verify."""
    from cogas.lab.replays import auditing

    out = streams.claim_stdout()
    result = auditing.audit(replay, html=html)
    streams.show(out, result, as_json, _print_audit, failed=result.verified is False)


def _print_audit(printer: "Printer", result: "Audit") -> None:
    seed = "" if result.seed is None else f", seed {result.seed}"
    printer.line(f"{result.game}{seed}: {result.steps} steps", "bold")
    sides = range(len(result.sides))
    printer.table(["Side", "Score", "Players"], zip(sides, result.side_scores, result.side_names(), strict=True))
    printer.table(
        ["Counter", *(f"Side {side}" for side in sides), ""],
        [(name, *counter.sides, counter.about) for name, counter in result.counters.items()],
    )
    if len(result.players) > len(sides):
        printer.line("Counters by seat are in --json and --html.")
    for note in result.notes:
        printer.line(note)
    printer.line(result.verdict, "bold")
