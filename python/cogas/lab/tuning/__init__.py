"""Searches a policy's settings, and confirms what it finds on fresh seeds."""

import zlib
from collections.abc import Iterable, Mapping

from cogas import files
from cogas.game import InputError
from cogas.lab.evaluation.records import Header
from cogas.lab.fields import Fields, FieldSpecs
from cogas.lab.pool import Orders, Pool, Roster
from cogas.lab.publishing import publish
from cogas.lab.statistics import ENOUGH_SEEDS
from cogas.lab.store import Store
from cogas.lab.tuning import search
from cogas.lab.tuning.confirmation import confirm
from cogas.lab.tuning.records import Tuning
from cogas.lab.tuning.space import Names, Space
from cogas.lab.tuning.trials import Dealer, Trials
from cogas.registry import find_game, usual_rival
from cogas.seats.recipe import PolicySpec

__all__ = ["KIND", "Tuning", "read", "tune"]

KIND = "tuning"
BUDGETS = range(20, 10_000_001)
CONFIRMING, CHOOSING, WEIGHING = 0.2, 0.06, 0.12  # Shares of the budget. The rest goes to the evolution.


def tune(
    game: str,
    policy: PolicySpec,
    names: Names = (),
    *,
    budget: int = 2000,
    seed: int = 0,
    fields: FieldSpecs = (),
    seats: int | None = None,
    mates: PolicySpec | None = None,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    late: float = 0.0,
    html: files.StrPath | None = None,
    out: files.StrPath | None = None,
    depends: files.StrPath | Iterable[files.StrPath] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    strict: bool = False,
    verbose: bool = False,
    progress: bool = False,
) -> Tuning:
    """Searches the settings in `names`, each `NAME` or `NAME=LOW:HIGH`, or else all that have bounds.

    The other arguments are the options of `cogas tune`. `budget` is the most episodes, the confirmation included.
    """
    if budget not in BUDGETS:
        raise InputError(f"the budget is a number of episodes from {BUDGETS[0]} to {BUDGETS[-1]:,}, not {budget}")
    found = find_game(game)
    roster = Roster(found)
    start, rival = roster(policy), usual_rival(found)
    plan = Fields(found, roster, rival, fields, seats=seats, mates=mates, variant=variant, settings=settings, late=late)
    header, orders = Header.of(plan, [start]), Orders(found.name, False, timeout, strict, verbose, forgiving=True)
    with Store.for_writing(out, KIND) as store:
        if html is not None:
            files.check_writable(html)
        header.claim(store)
        with Pool(store, orders, workers=workers, scheduler=scheduler, depends=depends, progress=progress) as pool:
            pool.ledger.admit(start)
            space = Space(start, pool.crew.settings(start), names)
            pool.progress.expect(budget)
            result = Tuning(
                game=found.name,
                variant=plan.variant,
                changed_settings=header.changed_settings,
                start=start.name,
                policy=start.name,
                found=start.name,
                budget=int(budget),
                caveat=found.caveat,
            )
            _tune(result, space, plan, pool, store, f"{seed} {budget} {space.axes} {dict(start.settings)}")
            pool.progress.expect(result.episodes)
    publish(result, out, html)
    return result


def read(store: Store) -> Tuning:
    if not (result := store.get("result", Tuning)):
        raise InputError(f"{store.folder} holds no tuning yet")
    result.played = 0
    return result


def _tune(result: Tuning, space: Space, plan: Fields, pool: Pool, store: Store, salt: str) -> None:
    """`salt` chooses the seeds, so that another attempt is never confirmed on those of an earlier one."""
    trials, budget = Trials(plan, pool, space.recipe), result.budget
    every = range(len(plan.conditions))
    dealer = Dealer(plan, [index for index in every if not plan.conditions[index].held_out] or every, salt, 0)

    def save(generation: float | None = None) -> None:
        result.generations += [] if generation is None else [generation]
        result.episodes, result.played = trials.episodes, pool.played
        result.failures, result.errors, result.slow = (
            trials.mishaps.failures,
            trials.mishaps.errors,
            trials.mishaps.slow,
        )
        store.put("result", result)

    confirming = min(max(int(CONFIRMING * budget), 2 * ENOUGH_SEEDS), budget * 2 // 5)
    choosing, weighing = int(CHOOSING * budget), int(WEIGHING * budget)
    save()
    evolving = budget - confirming - choosing - weighing
    finalists = search.evolve(space, trials, dealer, evolving, zlib.crc32(salt.encode()), save)
    values = search.choose(space, trials, dealer, finalists, choosing)
    values, result.settings = search.weigh(space, trials, dealer, values, weighing)
    best = space.candidate(values)
    result.found = best.name
    if best is space.recipe:
        result.difference = 0.0
        verdict = f"No gain was found in {trials.episodes} episodes. A larger --budget may find a smaller one."
    else:
        verdict = confirm(result, plan, trials, Dealer(plan, every, salt, 1), [best, space.recipe], confirming)
    for change in result.settings:
        change.mattered &= result.confirmed
    if mattered := [change.name for change in result.settings if change.mattered]:
        verdict += f" The settings that mattered: {', '.join(mattered)}."
    result.verdict = " ".join([*trials.mishaps.sentences(), verdict])
    save()
