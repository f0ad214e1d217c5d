"""The default model against the public reports."""

from statistics import fmean

import pytest

from cogas.polis import Settings, goals
from cogas.polis.observation import GERMANIUM
from cogas.polis.policies.baseline import Baseline
from cogas.polis.policies.idle import Idle
from cogas.polis.policies.marfa import Marfa
from polis.tables import play, score

SEEDS = range(1, 61)


@pytest.mark.parametrize(("policy", "low", "high"), [(Baseline, 15, 27), (Marfa, 28, 43), (Idle, 1, 3)])
def test_mean_hearts_against_idle_seats(policy, low, high):
    assert low <= fmean(score(policy, [Idle, Idle], seed) for seed in SEEDS) <= high


def test_a_seat_sees_about_two_founder_goals_a_game():
    seen = []

    class Watcher(Idle):
        def act(self, observation):
            seen.append(observation.view.phase == "plan" and goals.goal_of(observation.view.you, goals.FOUND))
            return super().act(observation)

    for seed in SEEDS:
        play([Watcher] * 3, seed)
    assert 1.8 <= sum(map(bool, seen)) / (3 * len(SEEDS)) <= 2.4


def test_germanium_runs_out_for_good_at_a_busy_table():
    assert play([Baseline] * 3, 1, Settings()).world.commons.mines[GERMANIUM] < 3
