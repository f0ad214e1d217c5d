"""The process in which an evaluation's episodes are played, one after another. See `sandbox.py` for its parent."""

import faulthandler
import os
import pickle
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import TextIO

import numpy as np

from cogas.game import InputError
from cogas.lab.episode import Episode, seeded_globals
from cogas.lab.evaluation import digests
from cogas.lab.evaluation.plan import Plan
from cogas.lab.evaluation.records import Job, Outcome
from cogas.lab.replays.auditing import audit_bytes
from cogas.seats.imports import OwnImports

CURVE_POINTS = 101
SLOW_WORK_FACTOR = 3  # Loading the policies and auditing get this many timeouts.


class Watchdog:
    """Ends the process, leaving a traceback in `log`, when it is not fed in time. It needs no GIL to do so."""

    def __init__(self, log: TextIO) -> None:
        self._log, self._seconds, self._renew_at = log, 0.0, 0.0
        faulthandler.enable(log)

    def allow(self, seconds: float) -> None:
        """Allows `seconds` between one `feed` and the next."""
        slack = seconds / 10  # Setting the timer starts a thread, so it is not done on every step.
        self._seconds, self._renew_at = seconds, time.monotonic() + slack
        faulthandler.dump_traceback_later(seconds + slack, file=self._log, exit=True)

    def feed(self) -> None:
        if time.monotonic() > self._renew_at:
            self.allow(self._seconds)

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()


def main(log_path: str) -> None:
    """Reads a pickled plan and then jobs from standard input, and answers each job on standard output."""
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with Path(log_path).open("w") as log, tempfile.TemporaryDirectory(dir=Path(log_path).parent) as folder:
        watchdog, users_code = Watchdog(log), digests.watch_users_code()
        try:
            plan: Plan = pickle.load(jobs).unpacked(Path(folder))
            if plan.game_digest != digests.of_game(plan.game):
                raise InputError(f"a worker has other code for {plan.game}: install the same cogas on every machine")
            watchdog.allow(SLOW_WORK_FACTOR * plan.timeout)
            _import_afresh(plan)
            for recipe in plan.recipes.values():
                recipe.build()  # A policy that cannot be loaded ends the evaluation, rather than each of its episodes.
            while True:
                outcome = play(plan, pickle.load(jobs), watchdog)
                outcome.code = dict(users_code)
                answers.write(pickle.dumps(outcome))
        except InputError as error:
            answers.write(pickle.dumps(error))
        except (EOFError, BrokenPipeError, KeyboardInterrupt):
            pass


def play(plan: Plan, job: Job, watchdog: Watchdog) -> Outcome:
    outcome, errors, start = plan.outcome(job), list[str](), time.process_time()
    setup = plan.setup(outcome)
    _import_afresh(plan)
    try:
        watchdog.allow(SLOW_WORK_FACTOR * plan.timeout)
        with seeded_globals(setup):
            episode = Episode(setup, record=plan.audited, report=errors.append)
            watchdog.allow(plan.timeout)
            result = episode.play(watchdog.feed)
        if plan.audited:
            watchdog.allow(SLOW_WORK_FACTOR * plan.timeout)
            _add_findings(episode, outcome)
    except Exception as error:
        outcome.error = str(error) if isinstance(error, InputError) else traceback.format_exc()
    else:
        outcome.score = result.side_scores[outcome.side]
        outcome.fallbacks = sum(result.fallbacks[seat] for seat in plan.sides[outcome.side])
        outcome.error = errors[0] if errors else ""
    watchdog.rest()
    outcome.cpu_s = time.process_time() - start
    return outcome


def _import_afresh(plan: Plan) -> None:
    """A policy's global state must not carry over, or results would depend on which worker plays what."""
    for recipe in plan.recipes.values():
        if recipe.sources and recipe.sources.imported:
            OwnImports(recipe.sources).install()


def _add_findings(episode: Episode, outcome: Outcome) -> None:
    findings = audit_bytes(episode.game, episode.engine.replay(outcome.players))
    outcome.counters = {name: counter.sides[outcome.side] for name, counter in findings.counters.items()}
    for name, curve in findings.curves.items():
        if curve.steps:
            steps = np.linspace(curve.steps[0], curve.steps[-1], min(CURVE_POINTS, len(curve.steps)))
            outcome.curves[name] = steps.tolist(), np.interp(steps, curve.steps, curve.sides[outcome.side]).tolist()


if __name__ == "__main__":
    main(sys.argv[1])
