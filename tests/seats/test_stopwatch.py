import gc
import time

import pytest

from cogas.seats import system
from cogas.seats.stopwatch import Stopwatch


@pytest.mark.parametrize(
    ("shared", "collects", "slow"), [(True, True, False), (True, False, True), (False, True, True)]
)
def test_a_full_collection_counts_only_in_a_process_of_the_seats_own(shared, collects, slow):
    stopwatch = Stopwatch(0.001, shared=shared)
    stopwatch.prepare()
    started, until = stopwatch.prepare(), time.thread_time() + 0.02
    if collects:
        gc.collect()
    while time.thread_time() < until:
        pass
    assert bool(stopwatch.judge(started)) == slow


@pytest.mark.parametrize(("stolen", "slow"), [(0, True), (1000, False)])
def test_a_wait_counts_unless_the_host_has_held_back_a_core(monkeypatch, stolen, slow):
    cores = [5.0, 5.0]
    monkeypatch.setattr(system, "stolen_seconds", lambda: list(cores))
    monkeypatch.setattr(system, "queue_seconds", lambda pid: 0.0)
    stopwatch = Stopwatch(0.005)
    stopwatch.prepare()
    started = stopwatch.prepare()
    time.sleep(0.02)
    cores[1] += stolen
    assert bool(stopwatch.judge(started)) == slow
