import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogas.lab.statistics import SequentialTest, cautious_interval, direction, interval, student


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
    assert np.mean(lengths) < (190 if true_gain else 150)  # A test of fixed length needs 271.


def rare_losses(rng, seeds, noise):
    """A true gain of zero."""
    return np.where(rng.random(seeds) < 0.05, -1900.0, 100.0) + rng.normal(0, noise, seeds)


@pytest.mark.parametrize("noise", [0, 30])
@pytest.mark.parametrize("seeds", [30, 60, 100, 200])
def test_rare_large_losses_seldom_pass_for_a_gain(seeds, noise):
    rng = np.random.default_rng(seeds)
    assert np.mean([direction(rare_losses(rng, seeds, noise)) > 0 for _ in range(2000)]) < (
        0.07 if seeds >= 60 else 1e-9
    )


@pytest.mark.parametrize("gain", [20, 100])
def test_nor_do_they_in_the_sequential_test(gain):
    rng, answers = np.random.default_rng(gain), []
    for _ in range(600):
        test = SequentialTest(gain)
        any(map(test.add, rare_losses(rng, 400, 10).tolist()))
        answers.append(test.found)
    assert answers.count(True) < 0.08 * len(answers)


def test_half_a_standard_deviation_is_found_on_60_seeds():
    rng = np.random.default_rng(5)
    assert np.mean([direction(rng.normal(0.5, 1, 60)) > 0 for _ in range(2000)]) > 0.93


def test_thirty_counters_that_did_not_move_seldom_raise_a_flag():
    rng = np.random.default_rng(6)
    trials = [[cautious_interval(each, 0.05 / 30) for each in rng.normal(size=(30, 10))] for _ in range(300)]
    assert np.mean([any(low > 0 or high < 0 for low, high in trial) for trial in trials]) < 0.07


@pytest.mark.parametrize("risk", [0.05, 0.001])
@pytest.mark.parametrize("freedom", [1, 2, 9, 100, 101, 5000])
def test_students_points_are_scipys(freedom, risk):
    assert student(freedom, risk) == pytest.approx(
        pytest.importorskip("scipy.stats").t.isf(risk / 2, freedom), rel=1e-3
    )
