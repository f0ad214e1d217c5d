"""The commands that choose among many: ladder and tune."""

from typing import TYPE_CHECKING, Any

import click

from cogas.cli import options, streams
from cogas.cli.evaluation import print_mishaps
from cogas.lab.numbers import bounds, number, share
from cogas.registry import describe_rules

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.ladder import Ladder
    from cogas.lab.tuning import Tuning

WIDEST_CROSS_TABLE = 16


@click.command()
@options.game
@click.argument("policies", nargs=-1, metavar="POLICY...")
@click.option("--league", metavar="NAME", help="Where the game has several; see `cogas games`.")
@click.option("--seeds", metavar="SEEDS", help="Numbers and ranges.  [default: those of --out, or 1-20]")
@options.rules
@click.option("--html", metavar="FILE", help="Write a page with the table and each entrant's versions.")
@options.pool
@options.as_json
def ladder(as_json: bool, **arguments: Any) -> None:
    """Seat the entrants as the game's league does, and rank them. With --out, they join those entered before."""
    from cogas.lab.ladder import ladder

    out = streams.claim_stdout()
    result = ladder(**arguments, progress=True)
    streams.show(out, result, as_json, print_ladder, failed=bool(result.failures))


@click.command()
@options.game
@click.argument("policy")
@click.argument("names", nargs=-1, metavar="[NAME[=LOW:HIGH]]...")
@click.option(
    "--budget", type=int, default=2000, show_default=True, metavar="EPISODES", help="The confirmation included."
)
@click.option("--seed", type=int, default=0, help="Another number gives another search.")
@options.fields
@click.option("--html", metavar="FILE", help="Write a page with the search and the confirmation.")
@options.pool
@options.as_json
def tune(as_json: bool, **arguments: Any) -> None:
    """Search the named settings of POLICY, or all that have bounds, and confirm the best on fresh seeds."""
    from cogas.lab.tuning import tune

    out = streams.claim_stdout()
    result = tune(**arguments, progress=True)
    streams.show(out, result, as_json, print_tuning, failed=bool(result.failures))


def print_ladder(printer: "Printer", result: "Ladder") -> None:
    print_mishaps(printer, result.failures, result.errors, result.slow)
    rules = describe_rules(result.game, result.variant, result.changed_settings)
    printer.line(f"{rules}, league {result.league}: {result.seeds} seeds, {result.episodes} episodes", "bold")
    printer.table(
        ["", "Entrant", "Rating", "Mean", "95% interval", "First places", "Games", "Ahead of the next"],
        [
            (rank, e.name, e.rating, e.mean, bounds(e.ci95), share(e.first_rate), e.games, result.lead_of(e))
            for rank, e in enumerate(result.entrants, 1)
        ],
    )
    if len(result.entrants) <= WIDEST_CROSS_TABLE:
        rows = enumerate(zip(result.entrants, result.cross_table, strict=True), 1)
        printer.table(
            ["", "Beats", *(str(rank + 1) for rank in range(len(result.entrants)))],
            [(rank, entrant.name, *map(share, row)) for rank, (entrant, row) in rows],
        )
    printer.line(f"Ranked by {result.ranked_by}. {result.verdict}", "bold")
    if result.caveat:
        printer.line(result.caveat)


def print_tuning(printer: "Printer", result: "Tuning") -> None:
    print_mishaps(printer, result.failures, result.errors, result.slow)
    rules = describe_rules(result.game, result.variant, result.changed_settings)
    printer.line(f"{rules}: {result.episodes} of {result.budget} episodes", "bold")
    if result.settings:
        printer.table(
            ["Setting", "Start", "Found", "Worth", "95% interval", ""],
            [
                (s.name, str(s.start), str(s.value), s.effect, bounds(s.ci95), "mattered" * s.mattered)
                for s in result.settings
            ],
        )
    if result.fields:
        printer.table(
            ["Field", "Found", "Start", "Difference", "95% interval", ""],
            [
                (f.name, f.candidate, f.baseline, f.difference, bounds(f.ci95), "held out" * f.held_out)
                for f in result.fields
            ],
        )
        printer.line(f"Difference {number(result.difference)}, 95% interval {bounds(result.ci95)}.")
    printer.line(result.verdict, "bold")
    if result.caveat:
        printer.line(result.caveat)
    printer.line(result.policy, "bold")
