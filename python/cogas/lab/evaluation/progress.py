"""What an evaluation says on standard error while it runs."""

import sys
from typing import Self

from rich import progress
from rich.console import Console

from cogas.lab.evaluation.records import Outcome
from cogas.seats.seat import to_stderr


class Progress:
    """A bar, the first traceback of a policy, and a line for each episode that does not finish."""

    def __init__(self, episodes: int, *, shown: bool) -> None:
        self._bar = progress.Progress(
            "episodes",
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(elapsed_when_finished=True),
            console=Console(file=sys.stderr),
            refresh_per_second=2,
            speed_estimate_period=10,
            redirect_stdout=False,
            disable=not shown,
        )
        self._task = self._bar.add_task("", total=episodes)
        self._first_error = True

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def skip(self, episodes: int) -> None:
        if episodes and not self._bar.disable:
            to_stderr(f"Resuming: {episodes} episodes are stored already.")
        self._bar.update(self._task, completed=episodes)

    def advance(self, outcome: Outcome) -> None:
        self._bar.advance(self._task)
        if outcome.error and (outcome.score is None or self._first_error):
            self._first_error &= outcome.score is None
            to_stderr(f"Seed {outcome.job.seed}, side {outcome.side}: {outcome.error}")
