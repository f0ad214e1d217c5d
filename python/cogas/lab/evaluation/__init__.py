"""Paired evaluation: a candidate and a baseline play the same seeds, in every side, against each field."""

import contextlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from cogas import files
from cogas.game import InputError
from cogas.lab.evaluation import statistics
from cogas.lab.evaluation.fanout import Fanout, cluster, cores
from cogas.lab.evaluation.plan import Plan, make_plan, parse_seeds
from cogas.lab.evaluation.progress import Progress
from cogas.lab.evaluation.report import Evaluation
from cogas.lab.evaluation.store import Store
from cogas.lab.evaluation.tally import Tally
from cogas.registry import PolicySpec

__all__ = ["Evaluation", "evaluate", "load_evaluation"]


def evaluate(
    game: str,
    candidate: PolicySpec,
    baseline: PolicySpec,
    *,
    fields: PolicySpec | Sequence[PolicySpec | Sequence[PolicySpec]] = (),
    seeds: str | Iterable[int] = "1-100",
    seats: int | None = None,
    mates: PolicySpec | None = None,
    variant: str | None = None,
    settings: dict[str, Any] | None = None,
    late: float = 0.0,
    sprt: float | None = None,
    counters: bool = False,
    html: files.StrPath | None = None,
    out: files.StrPath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Evaluation:
    """Says whether `candidate` scores more than `baseline`. The arguments are the options of `cogas eval`."""
    for name, value in {"sprt": sprt, "workers": workers, "timeout": timeout}.items():
        if value is not None and not 0 < value < 1e9:
            raise InputError(f"{name} must be above 0, not {value}")
    audited = counters or html is not None
    plan = make_plan(game, candidate, baseline, fields, seats, mates, variant, settings or {}, late, audited, timeout)
    chosen = parse_seeds(plan, seeds)
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(Store.for_writing(out, plan.header()))
        if html is not None:
            files.check_writable(html)
        fanout = stack.enter_context(cores(plan, workers) if scheduler is None else cluster(plan, scheduler, workers))
        bar = stack.enter_context(Progress(len(chosen) * plan.episodes_per_seed, shown=progress))
        evaluation = _play(plan, chosen, sprt, store, fanout, bar)
    if out is not None:
        files.write_whole(Path(out) / "result.json", json.dumps(msgspec.to_builtins(evaluation), indent=1).encode())
    _write_page(evaluation, html)
    return evaluation


def load_evaluation(out: files.StrPath, *, html: files.StrPath | None = None) -> Evaluation:
    """Reports on all that `evaluate` has stored in a folder. It plays nothing, and needs none of the policies."""
    with Store.for_reading(out) as store:
        tally = Tally(store.header, audited=True)
        for seed in store.seeds():
            tally.add(seed, store.outcomes(seed))
    evaluation = tally.evaluation()
    _write_page(evaluation, html)
    return evaluation


def _play(
    plan: Plan, seeds: Sequence[int], gain: float | None, store: Store, fanout: Fanout, bar: Progress
) -> Evaluation:
    """Seeds are counted in the order given, whatever order they finish in, so the workers cannot change the result."""
    tally, test = Tally(store.header, plan.audited), statistics.SequentialTest(gain)
    bar.skip(sum(len(store.played(seed, plan.audited)) for seed in seeds))
    arriving = fanout.play(job for seed in seeds for job in plan.jobs(seed, skip=store.played(seed, plan.audited)))
    for seed in seeds:
        while len(store.played(seed, plan.audited)) < plan.episodes_per_seed:
            outcome = next(arriving)
            store.save(outcome, plan.audited)
            bar.advance(outcome)
        difference = tally.add(seed, store.outcomes(seed))
        if difference is not None and test.add(difference):
            break
    return tally.evaluation(test)


def _write_page(evaluation: Evaluation, path: files.StrPath | None) -> None:
    if path is not None:
        from cogas.lab import pages

        files.write_whole(path, pages.evaluation_page(evaluation))
