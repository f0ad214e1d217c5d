"""The commands that compare two policies: eval and report."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from cogas.cli import options, streams
from cogas.lab.numbers import bounds, number
from cogas.registry import describe_rules

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.evaluation.report import Comparison, Evaluation

LISTED_MISHAPS = 10


@click.command("eval")
@options.game
@click.argument("candidate")
@click.argument("baseline")
@click.option(
    "--field", "fields", multiple=True, metavar="POLICY", help="The rivals; A+B is a mixed table.  [default: BASELINE]"
)
@click.option("--seeds", default="1-100", show_default=True, metavar="SEEDS", help="Numbers and ranges: 1-100,250.")
@click.option("--seats", type=int, metavar="K", help="Test only K of a side's seats, rotated by seed.")
@click.option("--mates", metavar="POLICY", help="The side's other seats.  [default: BASELINE]")
@options.rules
@click.option(
    "--late", type=float, default=0.0, metavar="P", help="The chance that an action of the tested side is late."
)
@click.option("--sprt", type=float, metavar="GAIN", help="Stop once it is clear whether the gain is this or none.")
@click.option("--counters", is_flag=True, help="Also compare each audit counter.")
@click.option("--html", metavar="FILE", help="Write a page with the counters and both policies' curves.")
@click.option("--out", metavar="DIR", help="Store each episode as it ends; run again to resume.")
@click.option("--workers", type=int, metavar="N", help="Episodes played at once.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this dask.distributed cluster.")
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="A step that takes longer is a hang.  [default: 10, or the game's deadline if longer]",
)
@options.as_json
def evaluate(as_json: bool, **arguments: Any) -> None:
    """Say whether CANDIDATE scores more than BASELINE, on the same seeds, in every side, against each field."""
    from cogas.lab import evaluation

    out = streams.claim_stdout()
    result = evaluation.evaluate(**arguments, progress=True)
    streams.show(out, result, as_json, _print, failed=bool(result.failures))


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--html", metavar="FILE", help="Write the page of `eval --html`.")
@options.as_json
def report(folder: str, html: str | None, as_json: bool) -> None:
    """Print the evaluation that `eval --out DIR` has stored, without playing."""
    from cogas.lab import evaluation

    out = streams.claim_stdout()
    streams.show(out, evaluation.load_evaluation(folder, html=html), as_json, _print)


def _print(printer: "Printer", result: "Evaluation") -> None:
    def compare(heading: str, signs: list[str], rows: Iterable["Comparison"]) -> None:
        printer.table(
            [heading, "Candidate", "Baseline", "Difference", "95% interval", *signs],
            [(r.name, r.candidate, r.baseline, r.difference, bounds(r.ci95), r.wins, r.ties, r.losses) for r in rows],
        )

    rules = describe_rules(result.game, result.variant, result.settings)
    printer.line(f"{rules}: {result.seeds} seeds, {result.episodes} episodes", "bold")
    arms = {"candidate": result.candidate, "baseline": result.baseline}
    printer.table(
        ["", "Policy", "Mean", "Lowest", "Fallbacks"],
        [(role, arm.policy, arm.mean, arm.lowest, arm.fallbacks) for role, arm in arms.items()],
    )
    compare("Field", ["Wins", "Ties", "Losses"], result.fields)
    if result.counters:
        compare("Counter", ["Higher", "Equal", "Lower"], result.counters.values())
    if result.worst:
        printer.line("Worst seeds, each with its mean difference and its worst episode:")
    for worst in result.worst:
        printer.line(f"  {number(worst.difference):>9}  {worst.command}")
    for title, mishaps in {
        "Did not finish:": result.failures,
        "A policy raised, and play went on:": result.errors,
    }.items():
        if mishaps:
            printer.line(f"\n{title} seeds {', '.join(dict.fromkeys(str(mishap.seed) for mishap in mishaps))}")
        for mishap in mishaps[:LISTED_MISHAPS]:
            printer.line(f"  seed {mishap.seed}: {mishap.message}\n    {mishap.command}")
    interval = f", 95% interval {bounds(result.ci95)}" if result.ci95 else ""
    pairs = f"{result.wins} wins, {result.ties} ties, {result.losses} losses"
    printer.line(f"\nDifference {number(result.difference)}{interval}; {pairs}.")
    printer.line(result.verdict, "bold")
    if result.caveat:
        printer.line(result.caveat)
