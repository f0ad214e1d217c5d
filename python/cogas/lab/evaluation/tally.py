"""Adds an evaluation's episodes up, seed by seed, keeping a few numbers for each seed and none for an episode."""

import collections
import shlex
from array import array
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from cogas.lab.evaluation import statistics
from cogas.lab.evaluation.records import Header, Outcome
from cogas.lab.evaluation.report import Arm, Comparison, Evaluation, Mishap, Overlay, WorstSeed, verdict

WORST_SEEDS = 5
LISTED_MISHAPS = 1000

Pair = tuple[float, float]


class Paired:
    """One quantity under both policies. Every seed weighs the same."""

    def __init__(self) -> None:
        self.candidate, self.baseline, self.differences = array("d"), array("d"), array("d")
        self._signs = collections.Counter[int]()

    def add_seed(self, pairs: Sequence[Pair]) -> None:
        if pairs:
            self.candidate.append(fmean(ours for ours, _ in pairs))
            self.baseline.append(fmean(theirs for _, theirs in pairs))
            self.differences.append(fmean(ours - theirs for ours, theirs in pairs))
            self._signs.update((ours > theirs) - (ours < theirs) for ours, theirs in pairs)

    def comparison(self, name: str) -> Comparison:
        means = (fmean(values) if values else None for values in (self.candidate, self.baseline, self.differences))
        signs = self._signs
        candidate, baseline, difference = means
        return Comparison(
            name, candidate, baseline, difference, statistics.interval(self.differences), signs[1], signs[0], signs[-1]
        )


class MeanCurves:
    """The mean of one curve under both policies. An episode that ends early keeps its last value."""

    def __init__(self) -> None:
        self._steps, self._sums, self._count = np.zeros(1), np.zeros((2, 1)), 0

    def add(self, pair: Sequence[tuple[list[float], list[float]]]) -> None:
        for steps, _ in pair:
            if steps[-1] > self._steps[-1]:
                self._sums = np.array([np.interp(steps, self._steps, sums) for sums in self._sums])
                self._steps = np.array(steps)
        self._sums += [np.interp(self._steps, *curve) for curve in pair]
        self._count += 1

    def overlay(self) -> Overlay:
        return Overlay(self._steps.tolist(), *(self._sums / self._count).tolist())


class Tally:
    def __init__(self, header: Header, audited: bool) -> None:
        self._header, self._audited = header, audited
        self._scores = Paired()
        self._fields = [Paired() for _ in header.fields]
        self._counters = collections.defaultdict[str, Paired](Paired)
        self._curves = collections.defaultdict[str, MeanCurves](MeanCurves)
        self._fallbacks, self._lowest = [0, 0], [list[float](), list[float]()]
        self._episodes, self._cpu_s = 0, 0.0
        self._worst: list[WorstSeed] = []
        self._failures: list[Mishap] = []
        self._errors: list[Mishap] = []
        self._failed = 0

    def add(self, seed: int, outcomes: Sequence[Outcome]) -> float | None:
        """Returns the seed's mean difference. A pair counts only if both of its episodes finished."""
        for outcome in outcomes:
            self._note(outcome)
        finished = {outcome.job.number: outcome for outcome in outcomes if outcome.score is not None}
        pairs = [(finished[n], finished[n + 1]) for n in finished if n % 2 == 0 and n + 1 in finished]
        if not pairs:
            return None
        self._scores.add_seed(_known((ours.score, theirs.score) for ours, theirs in pairs))
        for index, field in enumerate(self._fields):
            field.add_seed(_known((ours.score, theirs.score) for ours, theirs in pairs if ours.field == index))
        if self._audited:
            self._add_findings(pairs)
        self._rank(seed, pairs)
        return self._scores.differences[-1]

    def evaluation(self, test: statistics.SequentialTest | None = None) -> Evaluation:
        header, scores = self._header, self._scores
        overall = scores.comparison("")
        arms = zip((header.candidate, header.baseline), (overall.candidate, overall.baseline), strict=True)
        candidate, baseline = (
            Arm(name, mean, min(self._lowest[arm], default=None), self._fallbacks[arm])
            for arm, (name, mean) in enumerate(arms)
        )
        seeds = len(scores.differences)
        one_game = seeds > 1 and statistics.all_equal(scores.candidate) and statistics.all_equal(scores.baseline)
        return Evaluation(
            game=header.game,
            variant=header.variant,
            settings=header.settings,
            late=header.late,
            seats=header.seats,
            mates=header.mates,
            candidate=candidate,
            baseline=baseline,
            difference=overall.difference,
            ci95=overall.ci95,
            wins=overall.wins,
            ties=overall.ties,
            losses=overall.losses,
            seeds=seeds,
            episodes=self._episodes,
            episodes_cpu_s=self._cpu_s,
            verdict=verdict(overall, seeds, one_game, self._failed, test),
            fields=[field.comparison(name) for name, field in zip(header.fields, self._fields, strict=True)],
            worst=self._worst,
            failures=self._failures,
            errors=self._errors,
            counters={name: counter.comparison(name) for name, counter in self._counters.items()},
            curves={name: curves.overlay() for name, curves in self._curves.items()},
            caveat=header.caveat,
        )

    def _note(self, outcome: Outcome) -> None:
        arm = outcome.job.number % 2
        self._cpu_s += outcome.cpu_s
        if outcome.score is None:
            self._failed += 1
        else:
            self._episodes += 1
            self._fallbacks[arm] += outcome.fallbacks
            self._lowest[arm] = [min([outcome.score, *self._lowest[arm]])]
        mishaps = self._failures if outcome.score is None else self._errors
        if outcome.error and len(mishaps) < LISTED_MISHAPS:
            lines = outcome.error.splitlines()
            message = " ".join(dict.fromkeys([lines[0], lines[-1]]))
            mishaps.append(Mishap(outcome.job.seed, outcome.side, message, replay_command(self._header, outcome)))

    def _add_findings(self, pairs: Sequence[tuple[Outcome, Outcome]]) -> None:
        for name in dict.fromkeys(name for pair in pairs for outcome in pair for name in outcome.counters):
            values = _known((ours.counters.get(name), theirs.counters.get(name)) for ours, theirs in pairs)
            self._counters[name].add_seed(values)
        for ours, theirs in pairs:
            for name in filter(theirs.curves.__contains__, ours.curves):
                self._curves[name].add([ours.curves[name], theirs.curves[name]])

    def _rank(self, seed: int, pairs: Sequence[tuple[Outcome, Outcome]]) -> None:
        scores = _known((ours.score, theirs.score) for ours, theirs in pairs)
        index = min(range(len(pairs)), key=lambda n: scores[n][0] - scores[n][1])
        ours = pairs[index][0]
        command = replay_command(self._header, ours)
        self._worst.append(WorstSeed(seed, self._scores.differences[-1], ours.side, *scores[index], command))
        self._worst = sorted(self._worst, key=lambda worst: worst.difference)[:WORST_SEEDS]


def replay_command(header: Header, outcome: Outcome) -> str:
    """The `cogas run` that plays this episode again."""
    players = outcome.players
    words = ["cogas", "run", header.game]
    for side in header.sides:
        usual = collections.Counter(players[seat] for seat in side).most_common(1)[0][0]
        words += ["-p", usual]
        words += [word for seat in side if players[seat] != usual for word in ("--seat", f"{seat}={players[seat]}")]
    words += ["--seed", str(outcome.job.seed), "--variant", header.variant]
    words += [word for key, value in header.changed_settings.items() for word in ("--set", f"{key}={value}")]
    if header.late:
        words += ["--late", str(header.late), "--late-side", str(outcome.side)]
    return shlex.join(words)


def _known(pairs: Iterable[tuple[float | None, float | None]]) -> list[Pair]:
    return [(ours, theirs) for ours, theirs in pairs if ours is not None and theirs is not None]
