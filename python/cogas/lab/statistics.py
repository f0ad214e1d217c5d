"""Intervals and tests. Each takes one value per seed: the episodes of a seed are not independent."""

import functools
import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

RESAMPLES = 10_000
# Scores here have rare, large losses. On this many seeds, one that strikes 5% of them is missed in under 5% of trials.
ENOUGH_SEEDS = 60
_DRAWS_AT_ONCE = 100_000


def all_equal(values: Sequence[float]) -> bool:
    return math.isclose(min(values), max(values), rel_tol=1e-12, abs_tol=1e-12)


def interval(values: Sequence[float], resamples: int = RESAMPLES) -> tuple[float, float] | None:
    """A 95% bootstrap interval of the mean; None where the seeds show no spread to estimate it from.

    Plain percentiles are too narrow on few seeds (they cover 90% at ten), so they are widened as Student's t would be.
    """
    count = len(values)
    if count < 2 or all_equal(values):
        return None
    array, generator = np.asarray(values), np.random.default_rng(0)
    rows = min(resamples, max(1, _DRAWS_AT_ONCE // count))
    means = [array[generator.integers(count, size=(rows, count))].mean(axis=1) for _ in range(resamples // rows)]
    widening = math.sqrt(count / (count - 1)) * student(count - 1, 0.05) / NormalDist().inv_cdf(0.975)
    low, high = array.mean() + widening * (np.quantile(np.concatenate(means), [0.025, 0.975]) - array.mean())
    return float(low), float(high)


def cautious_interval(values: Sequence[float], risk: float = 0.05) -> tuple[float, float] | None:
    """Student's interval, which misses with probability `risk`, stretched on the side to which the values are skewed.

    A few large losses make a mean look surer than it is, because a sample that has too few of them also has too small a
    variance. The stretch is the Cornish-Fisher term for the skew.
    """
    count = len(values)
    if count < 2 or all_equal(values):
        return None
    array = np.asarray(values)
    mean = float(array.mean())
    return _cautious(count, mean, float(((array - mean) ** 2).sum()), float(((array - mean) ** 3).sum()), risk)


def _cautious(count: int, mean: float, squares: float, cubes: float, risk: float) -> tuple[float, float]:
    error, width = math.sqrt(squares / (count - 1) / count), student(count - 1, risk)
    stretch = cubes / squares**1.5 * (2 * NormalDist().inv_cdf(risk / 2) ** 2 + 1) / 6 if squares else 0.0
    return mean - error * (width + max(0.0, -stretch)), mean + error * (width + max(0.0, stretch))


def direction(values: Sequence[float], risk: float = 0.05) -> int:
    """1 if the true mean is clearly above zero, -1 if it is clearly below, and 0 if that cannot be said yet."""
    if len(values) < ENOUGH_SEEDS:
        return 0
    low, high = cautious_interval(values, risk) or (values[0], values[0])
    return int(low > 0) - int(high < 0)


def unseen_rate(seeds: int) -> float:
    """The highest rate of something that so many seeds would all miss in one trial of twenty."""
    return 1 - math.pow(0.05, 1 / seeds)


@functools.lru_cache(maxsize=1024)
def student(freedom: int, risk: float) -> float:
    """The point that Student's t exceeds, in either direction, with probability `risk`."""
    if freedom > 100:
        z = -NormalDist().inv_cdf(risk / 2)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    # With t = sqrt(freedom) tan(angle), the angle's density is a power of its cosine.
    angles = np.linspace(math.pi / 2, 0, 4001)
    density = np.cos(angles) ** (freedom - 1)
    tails = np.append(0, np.cumsum(density[1:] + density[:-1]))
    return math.sqrt(freedom) * math.tan(np.interp(risk, tails / tails[-1], angles))


class SequentialTest:
    """Wald's test of "no gain" against "a gain of `gain`", each wrongly accepted about 5% of the time.

    It accepts a gain only on enough seeds, and only if that also holds with the skew taken into account.
    """

    LEAST_SEEDS = 20  # Fewer give too poor an estimate of the variance.
    BOUND = 2.94  # log(0.95 / 0.05)
    RISK = 0.005  # For each look at the skewed interval, since there are many.

    def __init__(self, gain: float | None) -> None:
        self.gain = gain
        self.found: bool | None = None  # Whether there is such a gain, once that is clear.
        self._count, self._mean, self._squares, self._cubes = 0, 0.0, 0.0, 0.0

    def add(self, difference: float) -> bool:
        """Returns whether the answer is now clear."""
        self._count = count = self._count + 1
        share = (difference - self._mean) / count
        self._mean += share
        self._cubes += share**3 * count * (count - 1) * (count - 2) - 3 * share * self._squares
        self._squares += share**2 * count * (count - 1)
        if self.gain is not None and count >= self.LEAST_SEEDS:
            evidence, bound = count * self.gain * (self._mean - self.gain / 2), self.BOUND * self._squares / (count - 1)
            if evidence <= -bound:
                self.found = False
            elif evidence >= bound and count >= ENOUGH_SEEDS:
                self.found = _cautious(count, self._mean, self._squares, self._cubes, self.RISK)[0] > 0 or None
        return self.found is not None
