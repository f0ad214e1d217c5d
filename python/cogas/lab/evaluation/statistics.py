"""Intervals and the sequential test. Each takes one difference per seed: the episodes of a seed are not independent."""

import math
from collections.abc import Sequence

import numpy as np

RESAMPLES = 10_000
_DRAWS_AT_ONCE = 100_000
_Z = 1.959964  # The normal distribution's 97.5% point.
_T = (12.7062, 4.3027, 3.1824, 2.7764)  # Student's, for 1 to 4 degrees of freedom.


def all_equal(values: Sequence[float]) -> bool:
    return math.isclose(min(values), max(values), rel_tol=1e-12, abs_tol=1e-12)


def interval(differences: Sequence[float], resamples: int = RESAMPLES) -> tuple[float, float] | None:
    """A 95% bootstrap interval of the mean; None where the seeds show no spread to estimate it from.

    Plain percentiles are too narrow on few seeds (they cover 90% at ten), so they are widened as Student's t would be.
    """
    count = len(differences)
    if count < 2 or all_equal(differences):
        return None
    values, generator = np.asarray(differences), np.random.default_rng(0)
    rows = min(resamples, max(1, _DRAWS_AT_ONCE // count))
    means = [values[generator.integers(count, size=(rows, count))].mean(axis=1) for _ in range(resamples // rows)]
    widening = math.sqrt(count / (count - 1)) * _student(count - 1) / _Z
    low, high = values.mean() + widening * (np.quantile(np.concatenate(means), [0.025, 0.975]) - values.mean())
    return float(low), float(high)


def _student(freedom: int) -> float:
    """The 97.5% point, from 5 degrees of freedom on by the Cornish-Fisher expansion, which is within 0.02."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)


class SequentialTest:
    """Wald's test of "no gain" against "a gain of `gain`", each wrongly accepted about 5% of the time."""

    LEAST_SEEDS = 20  # Fewer give too poor an estimate of the variance.
    BOUND = 2.94  # log(0.95 / 0.05)

    def __init__(self, gain: float | None) -> None:
        self.gain = gain
        self.found: bool | None = None  # Whether there is such a gain, once that is clear.
        self._count, self._mean, self._squares = 0, 0.0, 0.0

    def add(self, difference: float) -> bool:
        """Returns whether the answer is now clear."""
        self._count += 1
        deviation = difference - self._mean
        self._mean += deviation / self._count
        self._squares += deviation * (difference - self._mean)
        if self.gain is not None and self._count >= self.LEAST_SEEDS:
            evidence = self._count * self.gain * (self._mean - self.gain / 2)
            if abs(evidence) >= self.BOUND * self._squares / (self._count - 1):
                self.found = evidence > 0
        return self.found is not None
