"""`profile` and `check`, which watch real player processes."""

import sys

import pytest

from support import Serve, cogas_cli, cogas_json, refusal, write_policy

# Seat 0 misbehaves once: on tick 7, or on the next that it is asked for.
QUIRKY = """
    import os, time

    class Mine:
        def __init__(self, quirk=""):
            self.quirk = quirk

        def act(self, observation):
            if observation.slot == 0 and observation.tick >= 7:
                quirk, self.quirk = self.quirk, ""
                match quirk:
                    case "slow": time.sleep(0.3)
                    case "greedy": self.hoard = b"x" * (300 << 20)
                    case "raises": raise ValueError
                    case "exits": os._exit(3)
                    case "leaves": os._exit(0)
                    case "turns": return 9
            return 8
"""
BRIEF = ["tribal-village", "--set", "max_steps=20"]


def test_a_profile_finds_the_slow_tick(tmp_path):
    result = cogas_json("profile", *BRIEF, "-p", f"{write_policy(tmp_path, QUIRKY)}@quirk=slow")
    latency = result["latency_us"]
    assert latency["p50"] <= latency["p99"] <= latency["max"] >= 300_000
    assert result["slowest"][0]["tick"] == 7
    assert result["over_deadline"] >= 1
    assert result["decisions"] == 1 + sum(each["decisions"] for each in result["histogram"]) == 20
    assert sum(result["shares"].values()) == pytest.approx(1)
    assert 0 < result["first_action_ms"] / 1000 <= result["cpu_s"]
    assert result["first_decision_us"] > 0
    assert 10 < result["peak_rss_mb"] < 80


def test_stored_frames_show_the_first_action_that_differs(tmp_path):
    mine, record = write_policy(tmp_path, QUIRKY), tmp_path / "record.zip"
    with Serve(*BRIEF, "-p", "idle", "--seat", "0=remote", "--lockstep") as server:
        env = {"COWORLD_PLAYER_ARTIFACT_UPLOAD_URL": record.as_uri(), "COGAS_GAME": BRIEF[0], "COGAS_POLICY": mine}
        cogas_cli("play", "--url", server.url(0), env=env)
    assert "Every action is as recorded" in cogas_cli("profile", "--frames", record, "-p", mine).out
    assert cogas_json("profile", "--frames", record, "-p", f"{mine}@quirk=turns")["first_difference"]["tick"] == 7
    assert "name the policy" in refusal("profile", "--frames", record)
    record.write_bytes(record.read_bytes()[:200])
    assert "not a whole artifact" in refusal("profile", "--frames", record)


def test_a_sound_policy_passes_the_check():
    assert "Passed." in cogas_cli("check", "polis").out


@pytest.mark.parametrize(
    ("quirk", "problem"),
    [
        ("slow", "missed"),
        ("greedy", "used 3"),
        ("raises", "had 1 fallback"),
        ("exits", "had its policy's process end: it crashed with exit code 3"),
        ("leaves", "had its policy's process end"),
    ],
)
def test_the_check_names_what_a_league_would_punish(tmp_path, quirk, problem):
    result = cogas_json("check", *BRIEF, "-p", f"{write_policy(tmp_path, QUIRKY)}@quirk={quirk}", code=1)
    assert not result["passed"]
    assert any(each.startswith(f"Seat 0 {problem}") for each in result["problems"])


def test_the_check_plays_every_revision_of_the_server(tmp_path):
    still = write_policy(
        tmp_path, "from cogas.lantern import Order\nclass Mine:\n def act(self, view): return Order('wait')"
    )
    result = cogas_json("check", "lantern", "-p", still, "--set", "prep_ticks=120", "--set", "hunt_ticks=120", code=1)
    assert list(result["versions"]) == ["v3-strict", "v3", "v2", "v1"]
    assert result["problems"]
    assert all("on protocol v1" in problem for problem in result["problems"])


def test_the_check_fails_a_seat_that_would_outlast_the_wall_clock(tmp_path):
    source = """
        import time

        class Mine:
            def act(self, observation):
                until = time.thread_time() + 0.04 * (observation.slot == 0)
                while time.thread_time() < until:
                    pass
                return 0
    """
    words = ["cogs-vs-clips", "-p", write_policy(tmp_path, source), "--variant", "polyworld-machina-daily"]
    problems = cogas_json("check", *words, "--set", "max_steps=10", code=1)["problems"]
    assert problems[0].startswith("Seat 0 would make a whole episode last")


def test_a_profile_names_the_line_at_which_a_teammate_hangs(tmp_path):
    mine = write_policy(
        tmp_path, "import time\nclass Mine:\n def act(self, seen):\n  return time.sleep(999 * (seen.slot == 1)) or 0"
    )
    assert "mine.py, line 4" in cogas_cli("profile", *BRIEF, "-p", mine, "--timeout", 3, code=1).err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells of children")
def test_a_policys_own_processes_count_and_the_whole_episode_is_projected(tmp_path):
    source = """
        import subprocess, sys, time

        WORK = "import time; held = b'x' * (300 << 20)\\nwhile time.process_time() < 0.7: pass\\nprint(); input()"

        class Mine:
            def __init__(self):
                self.child = subprocess.Popen([sys.executable, "-u", "-c", WORK], stdin=-1, stdout=-1)
                self.child.stdout.readline()

            def act(self, observation):
                time.sleep(0.15)
                return 0
    """
    result = cogas_json("profile", "cogs-vs-clips", "-p", write_policy(tmp_path, source), "--set", "max_steps=3")
    assert result["peak_rss_mb"] > 300
    assert result["cpu_s"] > 0.7
    assert result["episode_s"] > 0.15 * 9_999 > result["episode_limit_s"]
