import json
import random
import shlex
import signal
import sqlite3
import time
import weakref
from pathlib import Path
from statistics import fmean

import msgspec
import psutil
import pytest

import cogas
from cogas.lab.episode import Episode
from cogas.lab.fields import Fields
from cogas.lab.pool import Roster
from cogas.lab.seeds import parse_seeds
from cogas.lab.setup import prepare
from cogas.registry import find_game
from support import Command, cogas_cli, cogas_json, refusal, write_policy

BRIEF = {"max_steps": 120}
TROUBLED = """
    import os, subprocess, sys

    class Mine:
        def act(self, observation):
            if observation.slot == 0 and observation.tick == 5:
                if observation.seed == 2:
                    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
                    open(os.path.join(os.path.dirname(__file__), "hanging"), "w")
                    while child.poll() is None:
                        pass
                if observation.seed == 3:
                    os._exit(7)
                if observation.seed == 4:
                    raise KeyError("mine")
            return 0
"""
COUNTED = """
    from pathlib import Path
    from neighbour import ACTION

    class Mine:
        def act(self, observation):
            if observation.tick == 0 and observation.slot % 6 == 0:
                with Path(__file__).with_name("episodes").open("a") as log:
                    print(observation.seed, file=log)
            return ACTION
"""


def evaluate(candidate="baseline", baseline="idle", **options):
    return cogas.evaluate("tribal-village", candidate, baseline, **{"seeds": "1-4", "settings": BRIEF, **options})


def figures(evaluation):
    return json.loads(json.dumps(msgspec.to_builtins(evaluation))) | {"episodes_cpu_s": 0, "played": 0}


def plan(game, fields=(), seats=None, mates=None):
    return Fields(find_game(game), Roster(find_game(game)), "idle", fields, seats=seats, mates=mates)


def lineups(plan, seed=1):
    return [plan.setup(table, Roster(plan.game)("baseline"), seed).players for table in plan.tables]


def test_the_figures_are_those_of_the_episodes():
    def score(policy, seed, side):
        policies = [policy if each == side else "idle" for each in range(3)]
        return cogas.run("tribal-village", policies, seed=seed, settings=BRIEF).side_scores[side]

    pairs = [(score("baseline", seed, side), score("idle", seed, side)) for seed in (1, 2, 3, 4) for side in range(3)]
    result = evaluate(counters=True)
    assert result.candidate.mean == pytest.approx(fmean(ours for ours, _ in pairs))
    assert result.difference == pytest.approx(fmean(ours - theirs for ours, theirs in pairs))
    assert result.ci95[0] < result.difference < result.ci95[1]
    assert (result.episodes, result.wins) == (24, sum(ours > theirs for ours, theirs in pairs))
    assert result.wins + result.ties + result.losses == 12
    assert result.counters["plants"].baseline == 0 < result.counters["plants"].difference
    assert result.curves["score"].candidate[-1] == pytest.approx(result.candidate.mean)


def test_the_printed_command_plays_the_worst_episode_again():
    result = evaluate(seats=2, mates="stalling", late=0.1, variant="4-teams", seeds=[5, 6])
    for worst in result.worst:
        assert cogas_json(*shlex.split(worst.command)[1:])["side_scores"][worst.side] == worst.candidate
    assert len(result.worst) == 2
    assert result.candidate.fallbacks == result.baseline.fallbacks > 0


def test_results_depend_neither_on_workers_nor_on_hash_seeds(tmp_path):
    source = """
        import itertools, random

        calls = itertools.count()

        class Mine:
            def act(self, observation):
                return (next(calls) + hash("text") + random.randrange(3)) % 32
    """
    write_policy(tmp_path, source)
    words = ["eval", "tribal-village", "mine:Mine", "idle", "--seeds", "1-3", "--set", "max_steps=300", "--counters"]
    one, three = (cogas_json(*words, "--workers", n, cwd=tmp_path, env={"PYTHONHASHSEED": str(n)}) for n in (1, 3))
    assert one | {"episodes_cpu_s": 0} == three | {"episodes_cpu_s": 0}
    assert one["counters"]["failed_actions"]["ci95"]


def test_run_repeats_an_episode_of_a_policy_that_draws_random_numbers(tmp_path):
    source = """
        import random, numpy

        class Mine:
            def act(self, observation):
                return random.randrange(2) * 8 + numpy.random.randint(3) * 8 + random.randrange(8)
    """
    mine, state = write_policy(tmp_path, source), random.getstate()
    [worst] = evaluate(mine, seeds=[2], settings={"max_steps": 1500}).worst
    policies = [mine if side == worst.side else "idle" for side in range(3)]
    again = cogas.run("tribal-village", policies, seed=2, settings={"max_steps": 1500})
    assert again.side_scores[worst.side] == worst.candidate != worst.baseline
    assert random.getstate() == state


def test_seeds_that_all_give_one_game_add_no_evidence():
    result = cogas.evaluate("cogherence", "tri3", "idle", seeds=[-1, 2**70], workers=1)
    assert (result.difference, result.ci95) == (100, None)
    assert "seeds add no evidence" in result.verdict


def test_the_sequential_test_stops_once_the_answer_is_clear():
    result = evaluate(seeds="1-500", sprt=2.0, variant="2-teams")
    assert (result.seeds, result.episodes) == (60, 240)
    assert "prefers a gain of 2 to none" in result.verdict


def test_a_class_defined_on_the_spot_reaches_the_workers():
    class Mine:
        def act(self, observation):
            return 0

    result = evaluate(Mine, seeds=[1])
    assert (result.candidate.policy, result.difference, result.ties) == ("Mine", 0, 3)


def test_a_finished_episode_is_freed_without_the_collector():
    episode = Episode(prepare("tribal-village", "baseline", settings=BRIEF))
    episode.play()
    engine = weakref.ref(episode.engine)
    del episode
    assert engine() is None


def test_a_mixed_field_plays_every_seating():
    ours = lineups(plan("cogherence", ["pacer+idle"]))
    assert len(ours) == len({tuple(table) for table in ours}) == 12
    assert all(sorted(table) == ["baseline", "idle", "idle", "pacer"] for table in ours)
    for text, names in {
        "champion@hope=1e+0+idle": ["champion@hope=1e+0", "idle"],
        " Marfa + IDLE": ["marfa", "idle"],
        "cmd:echo 1+1 'a+idle' + idle": ["cmd:echo 1+1 'a+idle'", "idle"],
    }.items():
        assert [rival.name for rival in plan("polis", [text]).conditions[0].rivals] == names


def test_the_tested_seats_rotate_beside_their_mates():
    villages = [lineups(plan("tribal-village", seats=2, mates="idle"), seed)[0][:6] for seed in range(1, 7)]
    assert all(sorted(village) == ["baseline"] * 2 + ["idle"] * 4 for village in villages)
    assert [column.count("baseline") for column in zip(*villages, strict=True)] == [2] * 6


def test_seeds_are_numbers_and_ranges():
    assert parse_seeds(find_game("cogherence"), "-2--1, 7 ,5-8") == [-2, -1, 7, 5, 6, 8]
    for text in ("", "3-1", "a", "1-", "1-99999999999", "1-1,000"):
        with pytest.raises(cogas.InputError, match="seeds"):
            parse_seeds(find_game("cogherence"), text)


def test_a_hang_a_crash_and_an_error_are_reported_by_seed_and_cost_nothing_else(tmp_path):
    words = ["tribal-village", write_policy(tmp_path, TROUBLED), "idle", "--seeds", "1-5", "--set", "max_steps=10"]
    result = cogas_json("eval", *words, "--timeout", 2, "--out", tmp_path / "out", code=1)
    hang, crash = result["failures"]
    assert (hang["seed"], crash["seed"], result["errors"][0]["seed"]) == (2, 3, 4)
    assert f"hung at {tmp_path / 'mine.py'}, line" in hang["message"]
    assert "exit code 7" in crash["message"]
    assert (result["episodes"], result["ties"], result["candidate"]["fallbacks"]) == (30, 15, 11)
    assert result["verdict"].startswith(f"Policy {words[1]} died in 1 episode(s)")
    assert cogas_cli("report", tmp_path / "out", code=1).out.startswith("FAILED")
    assert cogas_json("eval", *words, "--out", tmp_path / "out", code=1)["failures"] == result["failures"]


def test_a_stored_evaluation_resumes_and_refuses_to_mix(tmp_path):
    mine, out = write_policy(tmp_path, COUNTED), tmp_path / "out"
    (tmp_path / "neighbour.py").write_text("ACTION = 8")
    evaluate(mine, seeds="1-2", out=out)
    resumed = evaluate(mine, out=out)
    assert sorted((tmp_path / "episodes").read_text().split()) == sorted("1234" * 3)
    assert figures(resumed) == figures(evaluate(mine)) == figures(cogas.load_evaluation(out))

    with pytest.raises(cogas.InputError, match="max_steps was 120, not 9"):
        evaluate(mine, out=out, settings={"max_steps": 9})
    (tmp_path / "neighbour.py").write_text("ACTION = 10")
    with pytest.raises(cogas.InputError, match=r"neighbour.py has changed"):
        evaluate(mine, out=out)
    assert json.loads((out / "result.json").read_text())["episodes"] == 24


def test_a_change_is_noticed_in_code_that_a_policy_finds_in_its_own_way(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    inner = write_policy(tmp_path / "elsewhere", "class Mine:\n def act(self, observation): return 8")
    mine = write_policy(tmp_path, f"import cogas\ndef Mine(): return cogas.policy('tribal-village', {inner!r})")
    evaluate(mine, seeds=[1], out=tmp_path / "out")
    assert evaluate(mine, seeds=[1, 2], out=tmp_path / "out").episodes == 12
    write_policy(tmp_path / "elsewhere", "class Mine:\n def act(self, observation): return 9")
    with pytest.raises(cogas.InputError, match=r"elsewhere.mine\.py has changed"):
        evaluate(mine, out=tmp_path / "out")


def test_a_policy_that_cannot_be_loaded_claims_no_folder_and_a_crash_in_loading_is_survived(tmp_path):
    with pytest.raises(cogas.InputError, match=r"mine\.py, line 1: NameError"):
        evaluate(write_policy(tmp_path, "typo"), out=tmp_path / "out")
    result = evaluate(
        write_policy(tmp_path, "import os; os._exit(5)"), seeds=[1], variant="2-teams", out=tmp_path / "out"
    )
    assert "exit code 5" in result.failures[0].message


def test_the_first_stored_format_opens_whole(tmp_path):
    with sqlite3.connect(tmp_path / "episodes.sqlite") as database:
        database.executescript(Path(__file__).with_name("evaluation-format-1.sql").read_text())
    database.close()
    result = cogas.load_evaluation(tmp_path)
    assert (result.episodes, result.candidate.policy, result.wins) == (6, "marfa", 3)
    assert result.counters
    assert result.curves


def test_a_damaged_store_is_named_and_left_alone(tmp_path):
    (tmp_path / "episodes.sqlite").write_text("my notes " * 100)
    assert "damaged" in refusal("eval", "polis", "idle", "idle", "--out", tmp_path)
    assert (tmp_path / "episodes.sqlite").read_text() == "my notes " * 100


def test_ctrl_c_leaves_no_child_and_keeps_what_was_played(tmp_path):
    words = ["tribal-village", write_policy(tmp_path, TROUBLED), "idle", "--seeds", "1,2,4", "--set", "max_steps=10"]
    with Command("eval", *words, "--out", tmp_path / "out", "--workers", 2, "--timeout", 100) as command:
        while "Seed 4" not in command.stderr.readline():  # One worker now hangs in seed 2.
            assert command.poll() is None
        while not (tmp_path / "hanging").exists():
            time.sleep(0.01)
        children = psutil.Process(command.pid).children(recursive=True)
        start = time.monotonic()
        command.send_signal(signal.SIGINT)
        assert "Traceback" not in command.finish(code=130).err.partition("KeyError: 'mine'")[2]
    assert time.monotonic() - start < 50  # Far short of the hang's timeout.
    psutil.wait_procs(children, timeout=3)
    assert not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children)
    assert cogas.load_evaluation(tmp_path / "out").episodes >= 11
