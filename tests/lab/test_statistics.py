import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas.lab.evaluation.statistics import SequentialTest, interval


@pytest.mark.parametrize("seeds", [5, 10, 50])
def test_the_interval_covers_95_percent_when_the_sides_of_a_seed_move_together(seeds):
    rng = np.random.default_rng(seeds)
    sides = 3.0 + rng.normal(size=(1500, seeds, 1)) + rng.normal(size=(1500, seeds, 8))
    intervals = [interval(differences, resamples=500) for differences in sides.mean(axis=2)]
    assert 0.93 <= np.mean([low <= 3.0 <= high for low, high in intervals]) <= 0.97


@given(st.lists(st.integers(-1000, 1000), max_size=12))
def test_an_interval_holds_the_mean_and_never_has_zero_width(differences):
    found = interval(differences, resamples=500)
    assert found is None if len(set(differences)) < 2 else found[0] < np.mean(differences) < found[1]


@pytest.mark.parametrize(("true_gain", "right_answer"), [(0.0, False), (0.2, True)])
def test_the_sequential_test_is_rarely_wrong_and_stops_early(true_gain, right_answer):
    rng, answers, lengths = np.random.default_rng(1), [], []
    for _ in range(500):
        test = SequentialTest(0.2)
        lengths.append(next(n for n, x in enumerate(rng.normal(true_gain, 1, 3000).tolist(), 1) if test.add(x)))
        answers.append(test.found)
    assert answers.count(right_answer) > 0.92 * len(answers)
    assert min(lengths) >= 20
    assert np.mean(lengths) < 150  # A test of fixed length needs 271.
