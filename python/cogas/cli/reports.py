"""The command that reads what another has stored: report."""

from collections.abc import Callable
from typing import Any

import click

from cogas.cli import options, streams
from cogas.cli.choosing import print_ladder, print_tuning
from cogas.cli.evaluation import print_evaluation


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--html", metavar="FILE", help="Write its page.")
@options.as_json
def report(folder: str, html: str | None, as_json: bool) -> None:
    """Print what the --out of eval, ladder or tune has stored so far, without playing."""
    from cogas.lab import evaluation, ladder, reporting, tuning

    printers: dict[type, Callable[..., Any]] = {
        evaluation.Evaluation: print_evaluation,
        ladder.Ladder: print_ladder,
        tuning.Tuning: print_tuning,
    }
    out = streams.claim_stdout()
    result = reporting.report(folder, html=html)
    streams.show(out, result, as_json, printers[type(result)], failed=bool(result.failures))
