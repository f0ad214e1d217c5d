"""Paired evaluation: a candidate and a baseline play the same seeds, in every side, against each field."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cogas import files
from cogas.game import InputError
from cogas.lab.evaluation import format1
from cogas.lab.evaluation.recordings import Recordings
from cogas.lab.evaluation.records import Header, Trial
from cogas.lab.evaluation.report import Evaluation
from cogas.lab.evaluation.tally import Tally
from cogas.lab.fields import Fields, FieldSpecs
from cogas.lab.outcomes import key_of
from cogas.lab.pool import Orders, Pool, Roster
from cogas.lab.publishing import publish
from cogas.lab.seeds import parse_seeds
from cogas.lab.setup import Setup
from cogas.lab.statistics import SequentialTest
from cogas.lab.store import Store
from cogas.registry import find_game, usual_rival
from cogas.seats.recipe import PolicySpec, Recipe

__all__ = ["KIND", "Evaluation", "evaluate", "load_evaluation", "read"]

KIND = "evaluation"
USUAL_SEEDS = "1-100"


def evaluate(
    game: str,
    candidate: PolicySpec,
    baseline: PolicySpec | None = None,
    *,
    fields: FieldSpecs = (),
    seeds: str | Iterable[int] = USUAL_SEEDS,
    seats: int | None = None,
    mates: PolicySpec | None = None,
    variant: str | None = None,
    settings: dict[str, Any] | None = None,
    late: float = 0.0,
    from_replay: files.StrPath | None = None,
    player: str | None = None,
    at: int = 0,
    sprt: float | None = None,
    counters: bool = False,
    html: files.StrPath | None = None,
    out: files.StrPath | None = None,
    depends: files.StrPath | Iterable[files.StrPath] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    strict: bool = False,
    verbose: bool = False,
    progress: bool = False,
) -> Evaluation:
    """Says whether `candidate` scores more than `baseline`, or scores it alone. The arguments are `cogas eval`'s."""
    if sprt is not None and not 0 < sprt < 1e9:
        raise InputError(f"sprt must be above 0, not {sprt}")
    if sprt is not None and baseline is None and from_replay is None:
        raise InputError("the sequential test compares two policies: name a baseline")
    found = find_game(game)
    roster = Roster(found)
    arms = [roster(spec) for spec in (candidate, baseline) if spec is not None]
    orders = Orders(found.name, counters or html is not None, timeout, strict, verbose)
    if from_replay is not None:
        if baseline or fields or seats or mates or variant or settings or late or seeds != USUAL_SEEDS:
            raise InputError("replays already fix the baseline, the seeds, the field and the rules")
        recordings = Recordings(found, from_replay, arms[0], player, at, audited=orders.audited)
        header = recordings.header()

        def play(pool: Pool, store: Store) -> Evaluation:
            return _tallied(pool, header, recordings.trials(pool, store), sprt)
    elif player is not None or at:
        raise InputError("--player and --at need replays: give --from PATH")
    else:
        usual = usual_rival(found) if baseline is None else baseline
        plan = Fields(
            found, roster, usual, fields, seats=seats, mates=mates, variant=variant, settings=settings, late=late
        )
        chosen, header = parse_seeds(found, seeds), Header.of(plan, arms)

        def play(pool: Pool, store: Store) -> Evaluation:
            pool.progress.expect(len(chosen) * len(plan.tables) * len(arms))
            return _compare(pool, plan, arms, chosen, sprt, store if out is not None else None)

    with Store.for_writing(out, KIND) as store:
        if html is not None:
            files.check_writable(html)
        header.claim(store)
        with Pool(store, orders, workers=workers, scheduler=scheduler, depends=depends, progress=progress) as pool:
            evaluation = play(pool, store)
    publish(evaluation, out, html)
    return evaluation


def _compare(
    pool: Pool,
    plan: Fields,
    arms: Sequence[Recipe],
    seeds: Sequence[int],
    gain: float | None = None,
    labels: Store | None = None,
) -> Evaluation:
    """Seeds are counted in the order given, whatever order they finish in, so the workers cannot change the result.

    In `labels`, each seed's episodes are filed under its number.
    """
    header = Header.of(plan, arms)

    def setups() -> Iterator[Setup]:
        for seed in seeds:
            wanted = [plan.setup(table, arm, seed) for table in plan.tables for arm in arms]
            if labels:
                labels.label(str(seed), map(key_of, wanted))
            yield from wanted

    def trials() -> Iterator[tuple[int, list[Trial]]]:
        outcomes = pool.play(setups())
        for seed in seeds:
            own = enumerate(itertools.islice(outcomes, len(plan.tables) * len(arms)))
            yield seed, [Trial.of(header, number, each, audited=pool.audited) for number, each in own]

    return _tallied(pool, header, trials(), gain)


def _tallied(pool: Pool, header: Header, seeds: Iterable[tuple[int, list[Trial]]], gain: float | None) -> Evaluation:
    tally, test, before = Tally(header), SequentialTest(gain), pool.played
    for seed, trials in seeds:
        difference = tally.add(seed, trials)
        if difference is not None and test.add(difference):
            break
    return tally.evaluation(test, pool.played - before)


def load_evaluation(out: files.StrPath, *, html: files.StrPath | None = None) -> Evaluation:
    """Reports on what `evaluate` has stored in a folder so far. It plays nothing, and needs none of the policies."""
    with Store.for_reading(out) as store:
        evaluation = read(store)
    publish(evaluation, None, html)
    return evaluation


def read(store: Store) -> Evaluation:
    header, seeds = format1.read(store) if store.format == 1 else _read(store)
    tally = Tally(header)
    for seed, trials in seeds:
        tally.add(seed, trials)
    return tally.evaluation()


def _read(store: Store) -> tuple[Header, Iterator[tuple[int, list[Trial]]]]:
    if store.kind != KIND or not (header := store.get("header", Header)):
        raise InputError(
            f"{store.folder} holds no evaluation" + (f", but a {store.kind}" if store.kind != KIND else " yet")
        )

    if header.recorded:
        games = header.recorded
        return header, ((game.seed, game.trials(header, store.labelled(game.label), audited=True)) for game in games)

    def trials(seed: int) -> list[Trial]:
        return [Trial.of(header, number, outcome, audited=True) for number, outcome in store.labelled(str(seed))]

    return header, ((seed, trials(seed)) for seed in sorted(map(int, store.labels())))
