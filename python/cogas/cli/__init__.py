"""The `cogas` command: parsing and printing only. Each command imports its work when it runs."""

import os
import signal
import sys

import click

from cogas.cli import streams
from cogas.cli.choosing import ladder, tune
from cogas.cli.episodes import play, run, serve
from cogas.cli.evaluation import evaluate
from cogas.cli.inspection import check, profile
from cogas.cli.policies import fork, games
from cogas.cli.replays import audit, show
from cogas.cli.reports import report
from cogas.contract.errors import EpisodeFailedError, InputError, PolicyError
from cogas.seats.tracebacks import users_line

INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="cogas")
def cogas() -> None:
    """Local games, strong players, a client and a lab for the Coworld game leagues.

    A POLICY is a built-in name, path/file.py:Name, path/folder:Name or package.module:Name, with any settings as
    @key=value,...; or cmd:COMMAND, any program that speaks the game's protocol.
    """


for command in (games, fork, run, play, serve, evaluate, ladder, tune, report, audit, show, profile, check):
    cogas.add_command(command)


def main() -> None:
    """Exits 0 on success, 2 on bad input and 1 on any other failure."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Otherwise importing numpy starts a thread for each core.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    streams.install()
    try:
        sys.exit(cogas.main(prog_name="cogas", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (InputError, OSError, EpisodeFailedError, PolicyError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except (click.Abort, KeyboardInterrupt) as error:
        place = users_line(error.__cause__) if error.__cause__ else None
        print(f"Interrupted at {place}." if place else "Interrupted.", file=sys.stderr)
        sys.exit(INTERRUPTED)


def _interrupt(*_: object) -> None:
    """SIGTERM ends a command as Ctrl-C does: with its children gone and its results kept."""
    raise KeyboardInterrupt
