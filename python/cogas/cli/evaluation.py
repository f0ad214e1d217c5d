"""The command that scores a policy, or compares two: eval."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from cogas.cli import options, streams
from cogas.lab.numbers import bounds, number, share
from cogas.registry import describe_rules

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.evaluation.report import Comparison, Evaluation
    from cogas.lab.mishaps import Mishap

LISTED_MISHAPS = 5
LISTED_SEEDS = 50


@click.command("eval")
@options.game
@click.argument("candidate")
@click.argument("baseline", required=False)
@click.option("--seeds", default="1-100", show_default=True, metavar="SEEDS", help="Numbers and ranges: 1-100,250.")
@options.fields
@click.option("--from", "from_replay", metavar="PATH", help="Play in these replays, against their recorded scores.")
@click.option("--player", metavar="NAME", help="With --from, whose seats the candidate takes.")
@options.at
@click.option("--sprt", type=float, metavar="GAIN", help="Stop once it is clear whether the gain is this or none.")
@click.option("--counters", is_flag=True, help="Also compare each audit counter, and how often each label is noted.")
@click.option("--html", metavar="FILE", help="Write a page with the counters and both policies' curves.")
@options.pool
@options.as_json
def evaluate(as_json: bool, **arguments: Any) -> None:
    """Say whether CANDIDATE scores more than BASELINE, on the same seeds, in every side, against each field.

    With no BASELINE, score CANDIDATE alone. Exits 1 if a seat died or hung.
    """
    from cogas.lab import evaluation

    out = streams.claim_stdout()
    result = evaluation.evaluate(**arguments, progress=True)
    streams.show(out, result, as_json, print_evaluation, failed=bool(result.failures))


def print_mishaps(
    printer: "Printer", failures: Sequence["Mishap"], errors: Sequence["Mishap"], slow: Sequence["Mishap"]
) -> None:
    titles = "FAILED: a seat died, hung or broke the protocol", "A policy raised", "A policy was too slow for a league"
    for title, mishaps in zip(titles, (failures, errors, slow), strict=True):
        if mishaps:
            seeds = list(dict.fromkeys(str(mishap.seed) for mishap in mishaps))
            more = " and more" if len(seeds) > LISTED_SEEDS else ""
            printer.line(f"{title}, on seeds {', '.join(seeds[:LISTED_SEEDS])}{more}", "bold")
            for mishap in mishaps[:LISTED_MISHAPS]:
                printer.line(f"  seed {mishap.seed}: {mishap.message}\n    {mishap.command}")
            printer.line()


def print_evaluation(printer: "Printer", result: "Evaluation") -> None:
    print_mishaps(printer, result.failures, result.errors, result.slow)
    for skipped in result.skipped:
        printer.line(f"Skipped: {skipped.error}")
    rules = describe_rules(result.game, result.variant, result.changed_settings)
    printer.line(f"{rules}: {result.seeds} seeds, {result.episodes} episodes", "bold")
    arms = {"candidate": result.candidate, "baseline": result.baseline}
    printer.table(
        ["", "Policy", "Mean", "95% interval", "Lowest", "First places", "Fallbacks"],
        [
            (role, arm.policy, arm.mean, bounds(arm.ci95), arm.lowest, share(arm.first_rate), arm.fallbacks)
            for role, arm in arms.items()
            if arm
        ],
    )
    paired = result.baseline is not None
    _compare(printer, "Field", result.fields, ["Pairs better", "Equal", "Worse"] if paired else None)
    if result.counters:
        _compare(printer, "Counter", result.counters.values(), ["Higher", "Equal", "Lower"] if paired else None)
    if result.worst:
        printer.line(
            f"Worst seeds, each with its {'mean difference' if paired else 'lowest score'} and its worst episode:"
        )
    for worst in result.worst:
        printer.line(f"  {number(worst.difference if paired else worst.candidate):>9}  {worst.command}")
    printer.line()
    if paired:
        interval = f", 95% interval {bounds(result.ci95)}" if result.ci95 else ""
        pairs = f"{result.wins} pairs were better, {result.ties} equal and {result.losses} worse"
        printer.line(f"Difference {number(result.difference)}{interval}; {pairs}.")
    printer.line(result.verdict, "bold")
    if result.caveat:
        printer.line(result.caveat)


def _compare(printer: "Printer", heading: str, rows: Iterable["Comparison"], signs: list[str] | None) -> None:
    def remark(row: "Comparison") -> str:
        return "moved" if row.flagged else "held out" if row.held_out else ""

    if signs is None:
        printer.table(
            [heading, "Mean", "95% interval", ""], [(r.name, r.candidate, bounds(r.ci95), remark(r)) for r in rows]
        )
        return
    printer.table(
        [heading, "Candidate", "Baseline", "Difference", "95% interval", *signs, ""],
        [
            (r.name, r.candidate, r.baseline, r.difference, bounds(r.ci95), r.wins, r.ties, r.losses, remark(r))
            for r in rows
        ],
    )
