"""Tests what a search has found against the starting policy, on seeds that the search never saw."""

from statistics import fmean

import numpy as np

from cogas.lab import statistics
from cogas.lab.evaluation.report import Comparison
from cogas.lab.fields import Fields
from cogas.lab.statistics import ENOUGH_SEEDS
from cogas.lab.tuning.records import Tuning
from cogas.lab.tuning.trials import Dealer, Trials
from cogas.seats.recipe import Recipe

LEAST_SEEDS = 6  # So many that all favour one of two equals turn up in 3% of trials.
SLIGHT_LOSS, COLLAPSE = 0.02, 0.25  # Of a field's score. The first must be clear to count; the second need not be.


def confirm(result: Tuning, plan: Fields, trials: Trials, dealer: Dealer, arms: list[Recipe], episodes: int) -> str:
    """Fills in `result`, and returns the verdict."""
    tables = max(1, min(len(plan.conditions), episodes // (2 * ENOUGH_SEEDS)))
    draws = dealer.deal(episodes // (2 * tables), tables)
    ours, theirs = trials.scores(arms, draws)
    gains = (ours - theirs).reshape(-1, tables).mean(axis=1).tolist()
    result.seeds, result.difference, result.ci95 = len(gains), fmean(gains), statistics.interval(gains)
    for index, field in enumerate(plan.conditions):
        if (own := np.array([draw.table.field == index for draw in draws])).any():
            gaps = ours[own] - theirs[own]
            means = float(ours[own].mean()), float(theirs[own].mean()), float(gaps.mean())
            signs = (int(count.sum()) for count in (gaps > 0, gaps == 0, gaps < 0))
            ci95 = statistics.interval(gaps.tolist())
            result.fields.append(Comparison(field.name, *means, ci95, *signs, held_out=field.held_out))  # type: ignore[misc,arg-type]
    lowest = (statistics.cautious_interval(gains) or gains)[0]
    if lowest <= 0 or (result.ci95 or gains)[0] <= 0 or len(gains) < LEAST_SEEDS:
        return f"No gain was confirmed: on {len(gains)} fresh seeds the best settings scored {result.difference:+.4g}."
    if lost := [field for field in result.fields if _has_fallen(field)]:
        return (
            f"No gain was confirmed: the best settings gain {result.difference:.4g} on average, "
            f"but lose {-(lost[0].difference or 0):.4g} against {lost[0].name}."
        )
    result.confirmed, result.policy = True, result.found
    verdict = f"A gain of {result.difference:.4g} was confirmed on {len(gains)} fresh seeds."
    if len(gains) < ENOUGH_SEEDS:
        rate = 100 * statistics.unseen_rate(len(gains))
        verdict += f" So few do not rule out a disaster on up to {rate:.2g}% of seeds: a larger budget would."
    return verdict


def _has_fallen(field: Comparison) -> bool:
    loss, score = -(field.difference or 0.0), abs(field.baseline or 0.0)
    clear = field.ci95[1] < 0 if field.ci95 else True
    return loss > (SLIGHT_LOSS if clear else COLLAPSE) * score and (clear or field.losses > field.wins)
