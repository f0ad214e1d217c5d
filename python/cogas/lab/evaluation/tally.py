"""Adds an evaluation's episodes up, seed by seed, keeping a few numbers for each seed and none for an episode."""

import collections
import copy
import functools
from array import array
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from cogas.lab import statistics
from cogas.lab.evaluation import verdict
from cogas.lab.evaluation.records import Header, Trial
from cogas.lab.evaluation.report import Arm, Comparison, Evaluation, Overlay, WorstSeed
from cogas.lab.mishaps import Mishaps
from cogas.lab.outcomes import NOTED

WORST_SEEDS = 5

Row = Sequence[Trial]  # One table's trials: the candidate's, then any baseline's.


class Paired:
    """One quantity under one policy or both. Every seed weighs the same."""

    def __init__(self, arms: int) -> None:
        self.means = [array("d") for _ in range(arms)]
        self.tested = array("d")  # The differences, or the candidate's own values.
        self._signs = collections.Counter[int]()

    def add_seed(self, rows: Iterable[Sequence[float | None]], weights: Iterable[float]) -> None:
        """A row with an unknown value is left out."""
        known = [
            ([v for v in row if v is not None], weight)
            for row, weight in zip(rows, weights, strict=True)
            if None not in row
        ]
        if not known:
            return
        values, kept = zip(*known, strict=True)
        for means, column in zip(self.means, zip(*values, strict=True), strict=True):
            means.append(fmean(column, kept))
        self.tested.append(fmean([row[0] - sum(row[1:]) for row in values], kept))
        self._signs.update((row[0] > row[1]) - (row[0] < row[1]) for row in values if len(row) > 1)

    def mean(self, arm: int) -> float | None:
        return fmean(self.means[arm]) if arm < len(self.means) and self.tested else None

    def comparison(self, name: str, ci95: tuple[float, float] | None) -> Comparison:
        difference, signs = fmean(self.tested) if self.tested and len(self.means) > 1 else None, self._signs
        return Comparison(name, self.mean(0), self.mean(1), difference, ci95, signs[1], signs[0], signs[-1])


class MeanCurves:
    """The mean of one curve under each policy. An episode that ends early keeps its last value."""

    def __init__(self, arms: int) -> None:
        self._steps, self._sums, self._count = np.zeros(1), np.zeros((arms, 1)), 0

    def add(self, curves: Sequence[tuple[list[float], list[float]]]) -> None:
        for steps, _ in curves:
            if steps[-1] > self._steps[-1]:
                self._sums = np.array([np.interp(steps, self._steps, sums) for sums in self._sums])
                self._steps = np.array(steps)
        self._sums += [np.interp(self._steps, *curve) for curve in curves]
        self._count += 1

    def overlay(self) -> Overlay:
        return Overlay(self._steps.tolist(), *(self._sums / self._count).tolist())


class Tally:
    def __init__(self, header: Header) -> None:
        self._header, arms = header, header.arms
        self.scores, self._firsts = Paired(arms), Paired(arms)
        self._fields = [Paired(arms) for _ in header.fields]
        self._counters = dict[str, Paired]()
        self._abouts: dict[str, str] = {}
        self._never_noted = Paired(arms)  # What a label's counter has been until it first occurs.
        self._newly_failed = self._repeated = 0
        self._curves = collections.defaultdict[str, MeanCurves](lambda: MeanCurves(arms))
        self._fallbacks, self._lowest = [0] * arms, [list[float]() for _ in range(arms)]
        self._episodes, self._cpu_s = 0, 0.0
        self._worst: list[tuple[float, WorstSeed]] = []
        self._mishaps = Mishaps()
        tables = collections.Counter(field for field, _ in header.tables)
        self._weights = [1 / tables[field] if header.named else 1.0 for field in range(len(header.fields))]

    def add(self, seed: int, trials: Sequence[Trial]) -> float | None:
        """Returns the seed's mean difference. A table counts once each policy has played at it."""
        self._note(seed, trials)
        arms, scored = self._header.arms, {trial.number: trial for trial in trials if trial.score is not None}
        numbers = (range(first, first + arms) for first in scored if first % arms == 0)
        if not (rows := [[scored[n] for n in row] for row in numbers if row[-1] in scored]):
            return None
        weights = [self._weights[row[0].field] for row in rows]
        self.scores.add_seed(([trial.score for trial in row] for row in rows), weights)
        self._firsts.add_seed(([trial.first for trial in row] for row in rows), weights)
        for index, field in enumerate(self._fields):
            own = [[trial.score for trial in row] for row in rows if row[0].field == index]
            field.add_seed(own, [1.0] * len(own))
        self._count(rows, weights)
        for row in rows:
            for name in filter(row[-1].curves.__contains__, row[0].curves):
                self._curves[name].add([trial.curves[name] for trial in row])
        self._rank(seed, rows)
        return self.scores.tested[-1]

    def evaluation(self, test: statistics.SequentialTest | None = None, played: int = 0) -> Evaluation:
        header, scores, mishaps = self._header, self.scores, self._mishaps
        overall = scores.comparison("", statistics.interval(scores.tested))
        fields = [
            each.comparison(name, statistics.interval(each.tested) if len(self._fields) > 1 else overall.ci95)
            for name, each in zip(header.fields, self._fields, strict=True)
        ]
        for field in fields:
            field.held_out = field.name in header.held_out
        if header.baseline is None:
            finding = verdict.on_score(scores.tested)
        else:
            same_means = len(scores.tested) > 1 and all(map(statistics.all_equal, scores.means))
            finding = verdict.on_difference(scores.tested, overall.ci95, same_means, test)
        newly_failed = self._newly_failed / self._repeated if self._repeated else None
        if newly_failed is not None:
            finding.append(f"Recorded seats cannot react: {newly_failed:.1%} of their actions newly failed.")
        return Evaluation(
            game=header.game,
            variant=header.variant,
            settings=header.settings,
            changed_settings=header.changed_settings,
            late=header.late,
            seats=header.seats,
            mates=header.mates,
            failures=mishaps.failures,
            errors=mishaps.errors,
            slow=mishaps.slow,
            candidate=self._arm(0, header.candidate),
            baseline=None if header.baseline is None else self._arm(1, header.baseline),
            difference=overall.difference,
            ci95=overall.ci95,
            wins=overall.wins,
            ties=overall.ties,
            losses=overall.losses,
            seeds=len(scores.tested),
            episodes=self._episodes,
            played=played,
            episodes_cpu_s=self._cpu_s,
            verdict=" ".join([*mishaps.sentences(), *finding, *verdict.on_fields(fields)]),
            fields=fields,
            worst=[worst for _, worst in self._worst],
            counters={name: self._counter(name) for name in self._counters},
            curves={name: curves.overlay() for name, curves in self._curves.items()},
            caveat=header.caveat,
            newly_failed=newly_failed,
            skipped=header.skipped,
        )

    def _count(self, rows: Sequence[Row], weights: Sequence[float]) -> None:
        for trial in (trial for row in rows for trial in row):
            self._abouts |= trial.abouts
            for name in trial.counters:
                if name not in self._counters:
                    self._counters[name] = (
                        copy.deepcopy(self._never_noted) if name.startswith(NOTED) else Paired(self._header.arms)
                    )
        for name, counter in self._counters.items():
            absent = 0 if name.startswith(NOTED) else None
            counter.add_seed(
                ([t.counters.get(name, absent if t.counters else None) for t in row] for row in rows), weights
            )
        self._never_noted.add_seed(([0 if trial.counters else None for trial in row] for row in rows), weights)

    def _arm(self, arm: int, name: str) -> Arm:
        lowest, ci95 = min(self._lowest[arm], default=None), statistics.interval(self.scores.means[arm])
        return Arm(name, self.scores.mean(arm), lowest, self._fallbacks[arm], ci95, self._firsts.mean(arm))

    def _counter(self, name: str) -> Comparison:
        """The counters' intervals hold all together in 95% of trials, so that a flag is rarely luck."""
        counter, risk = self._counters[name], 0.05 / len(self._counters)
        found = counter.comparison(name, statistics.cautious_interval(counter.tested, risk))
        found.about = self._abouts.get(name, "")
        if found.difference:
            alike_by_luck = 0.5 ** (len(counter.tested) - 1)
            found.flagged = not found.ci95[0] <= 0 <= found.ci95[1] if found.ci95 else alike_by_luck < risk
        return found

    def _note(self, seed: int, trials: Sequence[Trial]) -> None:
        episodes: dict[str, Trial] = {}
        for trial in trials:
            episodes.setdefault(trial.key, trial)
        for trial in episodes.values():
            self._cpu_s += trial.cpu_s
            self._newly_failed += trial.repeats[0]
            self._repeated += trial.repeats[1]
            if trial.incidents:
                self._mishaps.add(trial.incidents, seed, trial.side, functools.partial(trial.command, self._header))
        for trial in trials:
            if trial.score is not None:
                arm = trial.number % self._header.arms
                self._episodes += 1
                self._fallbacks[arm] += trial.fallbacks
                self._lowest[arm] = [min([trial.score, *self._lowest[arm]])]

    def _rank(self, seed: int, rows: Sequence[Row]) -> None:
        tested = self.scores.tested[-1]
        if len(self._worst) < WORST_SEEDS or tested < self._worst[-1][0]:
            ours, *theirs = min(
                rows, key=lambda row: (row[0].score or 0.0) - sum(each.score or 0.0 for each in row[1:])
            )
            difference, baseline = (tested, theirs[0].score) if theirs else (None, None)
            worst = WorstSeed(seed, difference, ours.side, ours.score or 0.0, baseline, ours.command(self._header))
            worst.field = self._header.fields[ours.field]
            self._worst = sorted([*self._worst, (tested, worst)], key=lambda entry: entry[0])[:WORST_SEEDS]
