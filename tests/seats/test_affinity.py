import os
import sys

import pytest

from cogas.seats import affinity
from cogas.seats.affinity import Affinity

CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set()

pytestmark = pytest.mark.skipif(len(CORES) < 2, reason="it takes two cores, on Linux")


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    monkeypatch.setattr(affinity, "perf_counter", lambda: 0.0)


def test_a_quick_partner_is_followed_from_core_to_core_and_all_cores_come_back():
    with Affinity([]) as pinning:
        for core in sorted(CORES)[:2]:
            for _ in range(30):
                pinning.count(1, core)
            assert os.sched_getaffinity(0) == {core}
    assert os.sched_getaffinity(0) == CORES


@pytest.mark.parametrize("core", [-1, 10_000, None])
def test_a_core_that_this_process_may_not_use_is_not_followed(core):
    with Affinity([]) as pinning:
        for _ in range(30):
            pinning.count(1, core)
        assert os.sched_getaffinity(0) < CORES
