"""Players in any language."""

import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

import cogas
from support import EVERY_GAME, SHORT, cogas_cli, cogas_json, refusal

DRIFTER = f"cmd:node --experimental-websocket {shlex.quote(str(Path(__file__).parents[2] / 'policies' / 'drifter.js'))}"
BRIEF = ["tribal-village", "--set", "max_steps=30"]
PROGRAM = """
import json, os, subprocess, sys, time
from websockets.sync.client import connect

trouble = sys.argv[1]
print("my last words", flush=True)
subprocess.Popen(["sleep", "986"], start_new_session=True)
if trouble == "absent":
    sys.exit(4)
with connect(os.environ["COWORLD_PLAYER_WS_URL"], proxy=None) as socket:
    for frame in map(json.loads, socket):
        if frame["type"] == "observation":
            if frame["turn"] == 3:
                {"exit": lambda: os._exit(5), "hang": lambda: time.sleep(1000)}.get(trouble, int)()
            orders = [{"type": "bid", "energy": 10**6}] if trouble == "illegal" and frame["turn"] == 3 else []
            socket.send(json.dumps({"type": "reply", "id": frame["id"], "decision": {"orders": orders}}))
        elif frame["type"] in ("final", "episode_failed"):
            os._exit(0)
"""

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


class Drifter:
    def act(self, observation):
        return 8 + [0, 3, 1, 2][observation.tick // 5 % 4]


def program(tmp_path, trouble):
    (tmp_path / "bot.py").write_text(PROGRAM)
    return "cmd:" + shlex.join([sys.executable, str(tmp_path / "bot.py"), trouble])


@needs_node
def test_the_node_example_plays_as_its_python_twin_and_keeps_its_log(tmp_path):
    done = cogas_cli("run", *BRIEF, "-p", DRIFTER, "-p", "idle", "--replay", tmp_path / "node.json")
    assert "[seat 5] slot 5 scored" in done.err
    cogas.run("tribal-village", [Drifter, "idle"], settings={"max_steps": 30}, replay=tmp_path / "python.json")
    node, python = (cogas.audit(tmp_path / name) for name in ("node.json", "python.json"))
    assert (node.scores, node.counters) == (python.scores, python.counters)


@needs_node
def test_a_program_is_a_candidate_a_mate_and_a_rival():
    options = {"seeds": [1], "variant": "2-teams", "settings": {"max_steps": 30}, "seats": 5}
    result = cogas.evaluate("tribal-village", DRIFTER, Drifter, fields=f"{DRIFTER}", mates=DRIFTER, **options)
    assert (result.difference, result.ties, result.failures, result.candidate.fallbacks) == (0, 2, [], 0)


@needs_node
def test_a_program_is_profiled():
    profile = cogas_json("profile", *BRIEF, "-p", DRIFTER)
    assert profile["decisions"] == 30
    assert 0 < profile["first_action_ms"] / 1e3 <= profile["cpu_s"]
    assert 10 < profile["peak_rss_mb"] < 256


@pytest.mark.parametrize("game", EVERY_GAME)
def test_our_own_client_as_a_program_scores_as_its_policy_does(game):
    client = "cmd:" + shlex.join([sys.executable, "-m", "cogas", "play", game, "-p", "champion"])
    apart, here = (
        cogas.run(game, "baseline", seats={0: each}, seed=5, settings=SHORT[game]) for each in (client, "champion")
    )
    assert (apart.scores, apart.failures) == (here.scores, [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux finds a process that has left its group")
@pytest.mark.parametrize(
    ("trouble", "kind", "text", "fallbacks"),
    [
        ("absent", "died", "exit code 4", 100),
        ("exit", "died", "exit code 5", 98),
        ("hang", "hung", "hung", 98),
        ("illegal", "fault", "", 1),
    ],
)
def test_a_failing_program_is_reported_and_leaves_nothing(tmp_path, trouble, kind, text, fallbacks):
    result = cogas.run("cogherence", [program(tmp_path, trouble), "idle"], timeout=3 if trouble == "hang" else None)
    [failure] = result.failures
    assert (failure.kind, result.steps, result.fallbacks[0]) == (kind, 100, fallbacks)
    assert text in failure.text
    assert kind == "fault" or failure.text.endswith("my last words")
    assert not [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", "986"]]


def test_the_check_fails_a_program_on_the_revision_that_would(tmp_path):
    [problem] = [
        each
        for each in cogas_json("check", "cogherence", "-p", program(tmp_path, "illegal"), code=1)["problems"]
        if "strict" in each
    ]
    assert "fails the episode for everyone" in problem
    assert cogas_json("check", "cogherence", "-p", program(tmp_path, "none"))["passed"]


def test_a_changed_script_is_noticed(tmp_path):
    mine, options = (
        program(tmp_path, "none"),
        {"seeds": [1], "out": tmp_path / "out", "settings": {"seats": 3}, "fields": "idle"},
    )
    cogas.evaluate("cogherence", mine, **options)
    (tmp_path / "bot.py").write_text("")
    with pytest.raises(cogas.InputError, match=r"bot\.py has changed"):
        cogas.evaluate("cogherence", mine, **options)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "polis", "-p", "cmd:"], "needs a command"),
        (["run", "polis", "-p", "cmd:no-such-program x"], "no-such-program was not found"),
        (["run", "polis", "-p", "cmd:echo 'a"], "closing quotation"),
        (["play", "polis", "-p", "cmd:echo", "--url", "ws://127.0.0.1:1/player"], "run it in place of cogas"),
    ],
)
def test_a_wrong_command_is_named(words, message):
    assert message in refusal(*words)
