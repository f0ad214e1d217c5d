"""Looks for better settings: an evolution strategy, then a test of each change that it made."""

import math
from collections.abc import Callable, Mapping
from statistics import fmean

import numpy as np

from cogas.lab import statistics
from cogas.lab.tuning.records import Change
from cogas.lab.tuning.space import Space, Value
from cogas.lab.tuning.trials import Dealer, Trials, merit

GENERATIONS = 16  # Where the budget allows. What is left goes to more episodes for each candidate.
FINALISTS = 4


def evolve(
    space: Space, trials: Trials, dealer: Dealer, episodes: int, seed: int, on_generation: Callable[[float], None]
) -> list[dict[str, Value]]:
    """CMA-ES, with each generation on fresh seeds that all its candidates share. Returns the finalists."""
    count, several = len(space.axes), len(dealer.fields) > 1
    start = [axis.share(axis.start) for axis in space.axes] + [0.5] * (count == 1)  # It needs two dimensions.
    size = max(4, min(8 + int(3 * math.log(count)), episodes // 4))
    rounds = max(1, episodes // (GENERATIONS * (size + several) * len(dealer.fields)))
    each = min(rounds * len(dealer.fields), episodes // (size + several))
    # The more settings move at once, the less each may move without wrecking the policy.
    step = 0.3 * min(1.0, math.sqrt(5 / count))
    from cmaes import CMA  # It imports SciPy where it can, which `report` should not wait for.

    strategy = CMA(np.array(start), step, np.array([[0.0, 1.0]] * len(start)), seed=seed, population_size=size)
    means, best, until = [], [], trials.episodes + episodes
    for _ in range(4 * GENERATIONS):  # Candidates that are alike play once, which leaves room for more generations.
        if not each or trials.episodes + (size + several) * each > until:
            break
        points, draws = [strategy.ask() for _ in range(size)], dealer.deal(each)
        candidates = [space.candidate(space.values(point.tolist())) for point in points]
        scores = trials.scores([*candidates, *[space.recipe] * several], draws)
        merits = [merit(row - scores[-1] * several, draws) for row in scores[:size]]
        if not statistics.all_equal(merits):  # On a plateau, their order would be mere chance.
            strategy.tell([(point, -value) for point, value in zip(points, merits, strict=True)])
        means.append(strategy.mean.copy())
        best.append(points[int(np.argmax(merits))])
        on_generation(float(scores[:size].mean()))
    points = [np.mean(means[-3:], axis=0), *means[-1:], *best[-2:]] if means else []
    return [space.values(point.tolist()) for point in points]


def choose(
    space: Space, trials: Trials, dealer: Dealer, finalists: list[dict[str, Value]], episodes: int
) -> dict[str, Value]:
    draws = dealer.deal(episodes // (FINALISTS + 1))
    if not (finalists and draws):
        return finalists[0] if finalists else space.start
    scores = trials.scores([*map(space.candidate, finalists), space.recipe], draws)
    return finalists[int(np.argmax([merit(row - scores[-1], draws) for row in scores[:-1]]))]


def weigh(
    space: Space, trials: Trials, dealer: Dealer, values: Mapping[str, Value], episodes: int
) -> tuple[dict[str, Value], list[Change]]:
    """Undoes each change in turn, to see what it is worth. Those worth nothing are dropped, if that is safe."""
    changed = [name for name, value in values.items() if value != space.start[name]]
    draws = dealer.deal(episodes // (len(changed) + 2))
    effects: dict[str, list[float]] = {name: [] for name in changed}
    kept = dict(values)
    if changed and draws:
        undone = [space.candidate({**values, name: space.start[name]}) for name in changed]
        whole, *without = trials.scores([space.candidate(values), *undone], draws)
        effects = {name: (whole - row).tolist() for name, row in zip(changed, without, strict=True)}
        fewer = {**values, **{name: space.start[name] for name in changed if fmean(effects[name]) <= 0}}
        if fewer != kept and merit(trials.scores([space.candidate(fewer)], draws)[0] - whole, draws) >= 0:
            kept = fewer
    changes = [_change(axis.name, axis.start, kept[axis.name], effects.get(axis.name, [])) for axis in space.axes]
    return kept, sorted(changes, key=lambda change: (not change.mattered, -(change.effect or 0.0)))


def _change(name: str, start: Value, value: Value, effects: list[float]) -> Change:
    if value == start or not effects:
        return Change(name, start, value, None, None, False)
    ci95 = statistics.cautious_interval(effects)
    return Change(
        name, start, value, fmean(effects), ci95, ci95[0] > 0 if ci95 else effects[0] > 0 and len(effects) > 1
    )
