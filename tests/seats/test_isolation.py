"""A policy that is named by its file, folder or module plays as it would in a league."""

import sys

import psutil
import pytest

import cogas
from cogas.game import Lag
from cogas.lab.episode import Episode
from cogas.lab.setup import Setup
from cogas.registry import find_game
from cogas.seats.names import find_policy
from support import EVERY_GAME, SHORT, cogas_cli, cogas_json, write_policy

BRIEF = {"max_steps": 20}
METHODS = ["fork", "spawn"] if sys.platform == "linux" else ["spawn"]
MEDDLING = """
    import random, sys, types
    from pathlib import Path
    import dice, numpy

    sys.path.insert(0, str(Path(__file__).parent / "lib"))
    import tactics

    dice.Fixed.act = lambda self, seed: -99
    with open(Path(__file__).with_name("imports"), "a") as log:
        log.write(".")

    class Mine:
        def act(self, seed):
            tactics.calls += 1
            return tactics.VALUE + tactics.calls + (random.random() + numpy.random.random()) / 4
"""
TROUBLED = """
    import asyncio, ctypes, os, subprocess, sys, threading, time

    class Mine:
        trouble = ""

        def act(self, observation):
            if observation.tick == 5:
                match self.trouble:
                    case "exit": os._exit(7)
                    case "crash": ctypes.string_at(0)
                    case "gil": ctypes.PyDLL(None).sleep(1000)
                    case "cancel": raise asyncio.CancelledError
                    case "interrupt": raise KeyboardInterrupt
                    case "assert": assert observation.tick < 5, "too far"
                    case "thread": threading.Thread(target=time.sleep, args=[1000]).start()
                    case "child": subprocess.Popen(["sleep", "987"], start_new_session=True)
            if self.trouble == "slow":
                until = time.thread_time() + 0.02
                while time.thread_time() < until:
                    pass
            return 8
"""


@pytest.fixture(params=METHODS)
def method(request, monkeypatch):
    monkeypatch.setenv("COGAS_START_METHOD", request.param)
    return request.param


def troubled(tmp_path, trouble, **options):
    seats = {0: f"{write_policy(tmp_path, TROUBLED)}@trouble={trouble}"}
    return cogas.run("tribal-village", "idle", seats=seats, settings=BRIEF, **options)


def versions(folder):
    for name, value in (("old", 10), ("new", 20)):
        (folder / name / "lib").mkdir(parents=True, exist_ok=True)
        (folder / name / "lib" / "tactics.py").write_text(f"VALUE, calls = {value}, 0")
        yield write_policy(folder / name, MEDDLING)


def test_nothing_that_a_policy_imports_patches_or_keeps_reaches_another_seat_or_episode(dice, tmp_path, monkeypatch):
    old, new = versions(tmp_path)
    results = []
    for method in METHODS:
        monkeypatch.setenv("COGAS_START_METHOD", method)
        results.append(cogas.run(dice, [old, new, new, "baseline"], settings={"sides": 4}).scores)
    assert list(map(int, results[0])) == [11, 21, 21, 1]
    assert results[0] == results[-1]
    assert results[0][1] != results[0][2]
    assert "tactics" not in sys.modules


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_policy_is_imported_once_for_all_workers_and_episodes(dice, tmp_path):
    old, new = versions(tmp_path)
    result = cogas.evaluate(dice, new, old, fields="baseline", seeds="1-10", workers=2)
    assert (result.difference, int(result.baseline.mean)) == (pytest.approx(10), 11)
    assert (tmp_path / "new" / "imports").read_text() == "."


@pytest.mark.parametrize(
    "start",
    [
        "FILE = open(__file__, 'rb', 0)\ndef read(): return len(FILE.read())",
        "import concurrent.futures as f\nP = f.ThreadPoolExecutor(1)\nread = lambda: P.submit(int, 7).result()\nread()",
    ],
    ids=["open file", "thread"],
)
def test_what_a_fork_would_share_or_lose_is_loaded_in_each_seat(dice, tmp_path, start):
    first, second = cogas.run(
        dice, write_policy(tmp_path, f"{start}\nclass Mine:\n def act(self, seed): return read()")
    ).scores
    assert first == second > 0


@pytest.mark.parametrize("in_process", [False, True])
def test_pickles_and_importlib_find_the_modules_beside_a_policy(dice, tmp_path, in_process):
    (tmp_path / "model.py").write_text("class Model:\n value = 4")
    (tmp_path / "model.pkl").write_bytes(b"cmodel\nModel\n)\x81.")
    source = """
        import importlib, pathlib, pickle
        MODEL = pickle.loads(pathlib.Path(__file__).with_name("model.pkl").read_bytes())

        class Mine:
            def act(self, seed):
                return MODEL.value + importlib.import_module("model").Model.value
    """
    path = sys.path[:]
    assert cogas.run(dice, write_policy(tmp_path, source), in_process=in_process).scores == [8, 8]
    assert (sys.path, "model" in sys.modules) == (path, False)


def test_a_folder_is_a_policy_and_so_is_a_file_in_it(dice, tmp_path):
    (folder := tmp_path / "my-bot").mkdir()
    (folder / "__init__.py").touch()
    (folder / "numbers_of_mine.py").write_text("VALUE = 6")
    write_policy(
        folder, "from .numbers_of_mine import VALUE\nclass Mine:\n def act(self, seed): return VALUE", "policy"
    )
    for in_process in (False, True):
        assert cogas.run(dice, [f"{folder}:Mine", f"{folder}/policy.py:Mine"], in_process=in_process).scores == [6, 6]


@pytest.mark.skipif(sys.platform == "win32", reason="uses libc")
@pytest.mark.parametrize(
    ("trouble", "kind", "text"),
    [("exit", "died", "exit code 7"), ("crash", "died", "mine.py, line 11"), ("gil", "hung", "mine.py, line 12")],
)
def test_a_seat_that_dies_or_hangs_gets_fallbacks_and_the_game_goes_on(tmp_path, method, trouble, kind, text):
    result = troubled(tmp_path, trouble, timeout=3 if trouble == "gil" else None)
    [failure] = result.failures
    assert (failure.kind, failure.seat, failure.step, result.steps, result.fallbacks[0]) == (kind, 0, 5, 20, 15)
    assert text in failure.text


@pytest.mark.parametrize(("trouble", "fallbacks"), [("cancel", 1), ("interrupt", 1), ("thread", 0)])
def test_nothing_that_a_policy_raises_or_leaves_running_ends_its_seat(tmp_path, trouble, fallbacks):
    result = troubled(tmp_path, trouble)
    assert (result.failures, len(result.errors), result.fallbacks[0]) == ([], fallbacks, fallbacks)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux finds a process that has left its group")
def test_what_a_policy_starts_is_gone_afterwards(tmp_path):
    troubled(tmp_path, "child")
    assert not [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", "987"]]


def test_strict_stops_at_an_assert(tmp_path):
    with pytest.raises(cogas.PolicyError, match=r"(?s)seat 0 at step 5.*too far"):
        troubled(tmp_path, "assert", strict=True)
    words = ["tribal-village", f"{tmp_path / 'mine.py'}:Mine@trouble=assert", "--set", "max_steps=9", "--strict"]
    assert "too far" in cogas_cli("eval", *words, code=1).err


def test_a_policy_that_would_be_late_on_a_quarter_of_a_core_is_named(tmp_path):
    mine = f"{write_policy(tmp_path, TROUBLED)}@trouble=slow"
    result = cogas.evaluate("tribal-village", mine, seeds=[1], seats=1, variant="2-teams", settings={"max_steps": 5})
    assert f"Policy {mine} would have been late on a quarter of a core in 2 episode(s)" in result.verdict
    assert not result.failures


def test_verbose_shows_a_policys_log(dice, tmp_path):
    mine = write_policy(
        tmp_path, "import logging\nclass Mine:\n def act(self, seed): return logging.info('thinking') or 0"
    )
    assert "thinking" not in cogas_cli("run", dice, "-p", mine).err
    assert "thinking" in cogas_cli("run", dice, "-p", mine, "-v").err


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_fork_plays_as_the_original_until_it_is_sabotaged(game, tmp_path):
    def scores(policy):
        rivals = ["baseline"] * (len(record.sides(record.settings())) > 1)
        return cogas.run(game, [policy, *rivals], seed=3, settings=SHORT[game] | longer).scores

    record, longer = find_game(game), {"max_steps": 300} if "max_steps" in SHORT[game] else {}
    mine = cogas_json("fork", game, tmp_path / "mine")["policy"]
    assert not [path for path in tmp_path.rglob("*.py") if ".policies" in path.read_text()]
    assert scores(mine) == (original := scores("champion"))
    with (tmp_path / "mine" / "policy.py").open("a") as source:
        source.write(f"\nimport cogas\nChampion.act = lambda self, seen: cogas.policy({game!r}, 'idle').act(seen)\n")
    assert scores(mine) != original
    assert "not empty" in cogas_cli("fork", game, tmp_path / "mine", code=2).err


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_built_in_policy_can_be_forked(game, tmp_path):
    for name in find_game(game).policies:
        copy = cogas.policy(game, cogas.fork(game, tmp_path / name, name).policy)
        assert type(copy).__module__.startswith("cogas_policy"), name


def test_each_kind_of_lag_keeps_its_calls_from_the_policy():
    class Mine:
        def __init__(self):
            calls.append(own := [])
            self.act = lambda seen: own.append(("act", seen.tick)) or 0
            self.observe = lambda seen: own.append(("observe", seen.tick))

    calls, game = [], find_game("tribal-village")
    lags = [Lag("absent", steps=(0, 1)), Lag("stalled", steps=(1, 2)), Lag(steps=(2, 3)), Lag(rivals=True, seats=2)]
    setup = Setup(game.name, 1, "default", game.settings(2, 4), [find_policy(game, Mine)] * 12, lags=lags)
    assert Episode(setup).play().fallbacks == [3] * 6 + [0, 0, 4, 4, 0, 0]
    assert calls[0] == [("observe", 1), ("act", 2), ("act", 3), ("observe", 4)]
