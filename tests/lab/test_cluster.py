import pytest

import cogas
from support import write_policy

distributed = pytest.importorskip("distributed")

# In one of the episodes, the policy kills the dask worker that it runs under.
ASSASSIN = """
    import pathlib, psutil, time
    from neighbour import ACTION

    class Mine:
        def __init__(self, trigger=""):
            self.trigger = pathlib.Path(trigger)

        def act(self, observation):
            if (observation.seed, observation.slot, observation.tick) == (4, 0, 3) and self.trigger.exists():
                self.trigger.rmdir()
                ours = [each for each in psutil.Process().parents() if "cogas.seats" in str(each.cmdline())]
                ours[-1].parent().kill()
                time.sleep(100)
            return ACTION
"""


def test_a_cluster_gives_the_local_result_although_a_worker_is_killed(tmp_path):
    def evaluate(**options):
        (tmp_path / "policy").mkdir(exist_ok=True)
        (tmp_path / "policy" / "neighbour.py").write_text("ACTION = 11")
        mine = f"{write_policy(tmp_path / 'policy', ASSASSIN)}@trigger={tmp_path / 'trigger'}"
        result = cogas.evaluate("tribal-village", mine, "baseline", seeds="1-8", settings={"max_steps": 100}, **options)
        result.episodes_cpu_s = 0
        return result

    local = evaluate()
    (tmp_path / "trigger").mkdir()
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        assert evaluate(scheduler=cluster.scheduler_address) == local
    assert not (tmp_path / "trigger").exists()
    assert (local.episodes, local.failures) == (48, [])
