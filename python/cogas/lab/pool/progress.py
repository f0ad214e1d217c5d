"""What a pool says on standard error while it runs."""

import sys
from typing import Self

from rich import progress
from rich.console import Console

from cogas.lab.outcomes import Outcome
from cogas.seats.seat import to_stderr


class Progress:
    """A bar, and each policy's first mishap of each kind."""

    def __init__(self, *, shown: bool) -> None:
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
        self._task = self._bar.add_task("", total=None)
        self._announced: set[tuple[str, str]] = set()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def expect(self, episodes: int) -> None:
        self._bar.update(self._task, total=episodes)

    def advance(self) -> None:
        self._bar.advance(self._task)

    def announce(self, outcome: Outcome) -> None:
        for incident in outcome.incidents:
            if incident.kind != "slow" and (key := (incident.kind, incident.policy)) not in self._announced:
                self._announced.add(key)
                to_stderr(f"Seed {outcome.seed}: {incident}")
