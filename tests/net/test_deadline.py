"""A reply goes out in time whatever the policy does, and each request gets one."""

import contextlib
import dataclasses
import json
import os
import select
import signal
import sys
import time
import zipfile

import pytest

from cogas.game import Ask, Missed, Protocol, Send
from cogas.net import player as players
from cogas.net.log import Relay
from cogas.net.player import Player
from cogas.net.redaction import Redactor
from cogas.registry import find_game
from cogas.seats import processes
from cogas.seats.isolated import IsolatedSeat
from cogas.seats.names import find_policy
from cogas.seats.resident import Terms
from support import TOKEN, Command, Serve, cogas_cli, cut, mock_server, village_frame, write_policy

FINAL = village_frame(80, kind="final")
# It answers a number with that number. On 2 it waits for a file, holding the GIL in turns, and on -1 it dies.
GATED = """
    import ctypes, os, pathlib

    class Mine:
        def act(self, number):
            while number == 2 and not pathlib.Path(__file__).with_name("open").exists():
                ctypes.PyDLL(None).usleep(20_000)
            return os._exit(3) if number == -1 else number
"""
LEAKY = """
    import ctypes, os, subprocess, sys, time

    class Mine:
        def act(self, observation):
            url = os.environ["COWORLD_PLAYER_WS_URL"]
            os.write(2, b"cut " + url[:-5].encode())
            time.sleep(0.1)
            os.write(2, url[-5:].encode() + b"\\n")
            ctypes.CDLL(None).puts(f"C {url}".encode())
            subprocess.run('echo child "$COWORLD_PLAYER_WS_URL"', shell=True)
            print("kept token=254", url, file=sys.__stdout__)
            raise KeyError(url)
"""


class Numbers(Protocol):
    """A frame is a number and the seconds allowed for it."""

    def decode(self, frame):
        if frame == "stop":
            return Send("stopped", closes=True)
        number, seconds = frame.split()
        return Ask(int(number), int(number), float(seconds))

    def encode(self, ask, action):
        return f"{ask.id}: {'fallback' if isinstance(action, Missed) else int(action)}"


@pytest.fixture
def player(dice, tmp_path):
    game = dataclasses.replace(find_game(dice), protocol=lambda introduction: Numbers())
    with contextlib.closing(processes.Spawned()) as process:
        recipe = find_policy(game, write_policy(tmp_path, GATED))
        seat = IsolatedSeat(process, game, recipe, Terms(metered=True), lambda kind, text: None, 1.0)
        seat.wait_until_built(100)
        yield Player(game, occupant=seat)


def replies(player, *frames):
    """All that goes out until no request is open."""
    for frame in frames:
        player.receive(frame)
    sent = player.respond()
    while player.due < float("inf"):
        select.select([player.occupant.process.channel], [], [], max(0, player.due - time.monotonic()))
        sent += player.respond()
    return sent


@pytest.mark.skipif(sys.platform == "win32", reason="uses libc")
def test_a_slow_decision_costs_one_fallback_and_its_answer_is_dropped(player, tmp_path):
    assert replies(player, "1 99") == ["1: 1"]
    assert replies(player, "2 0.3", "3 0.3") == ["2: fallback", "3: fallback"]
    (tmp_path / "open").touch()
    assert replies(player, "4 99", "5 99") == ["4: 4", "5: 5"]
    assert (player.timings.fallbacks, [each.ask for each in player.timings.decisions]) == (2, [1, 2, 4, 5])


@pytest.mark.skipif(sys.platform == "win32", reason="uses libc")
@pytest.mark.parametrize("first", ["2 0.2", "-1 999"], ids=["hung", "dead"])
def test_later_requests_do_not_wait_for_a_policy_that_is_gone(player, monkeypatch, first):
    monkeypatch.setattr(players, "GRACE_SECONDS", 0.1)
    sent = [reply for frame in (first, "3 999", "4 999") for reply in replies(player, frame)]
    assert [reply.partition(": ")[2] for reply in sent] == ["fallback"] * 3


def test_late_ticks_are_counted_a_hung_policy_is_named_and_sigterm_keeps_the_record(tmp_path):
    mine = write_policy(
        tmp_path, "import time\nclass Mine:\n def act(self, seen):\n  return time.sleep(999 * (seen.tick == 1)) or 9"
    )
    answered = []

    def host(socket):
        for tick in range(4):
            socket.send(village_frame(tick))
            answered.append(json.loads(socket.recv())["reply_to"])
        running.send_signal(signal.SIGTERM)
        socket.recv()

    record = tmp_path / "record.zip"
    with mock_server(host) as url:
        env = {"COWORLD_PLAYER_ARTIFACT_UPLOAD_URL": record.as_uri()}
        with Command("play", "tribal-village", "-p", mine, "--url", url, env=env) as running:
            log = running.finish().err
    assert answered == [0, 1, 2, 3]
    assert "3 lost (0 fallbacks, 3 late" in log
    assert f"The policy hung at {tmp_path / 'mine.py'}, line 4." in log
    assert json.loads(zipfile.ZipFile(record).read("seat.json"))["timings"]["late"] == 3


def test_a_far_future_tick_does_not_freeze_the_seat(tmp_path):
    answers, ticks = [], [0, 1, 70, 2, 3, 69, 70]

    def host(socket):
        for tick in ticks:
            socket.send(village_frame(tick))
            answers.append(json.loads(socket.recv())["action"])
        socket.send(FINAL)

    mine = write_policy(tmp_path, "class Mine:\n def act(self, seen): return seen.tick % 64")
    with mock_server(host) as url:
        cogas_cli("play", "tribal-village", "-p", mine, "--url", url)
    assert answers == [tick % 64 for tick in ticks]


@pytest.mark.skipif(sys.platform == "win32", reason="uses libc")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_token_reaches_the_log_by_no_route_and_the_summary_repeats_the_error(tmp_path, method):
    def host(socket):
        socket.send(village_frame(0))
        socket.recv()
        socket.send(FINAL)

    with mock_server(host) as url:
        env = {"COWORLD_PLAYER_WS_URL": url, "COGAS_START_METHOD": method}
        played = cogas_cli("play", "tribal-village", "-p", write_policy(tmp_path, LEAKY), env=env)
    assert TOKEN not in played.err + played.out
    assert {"cut", "C", "child", "kept"} <= {line.split()[0] for line in played.err.splitlines() if "token=***" in line}
    assert "token=254" in played.err
    assert "KeyError" in played.err.partition("The game is over")[2]


def test_the_log_gets_whole_lines_and_no_token_from_one_without_end(capfd):
    relay = Relay(Redactor([f"ws://127.0.0.1/player?token={TOKEN}"]))
    inlet = os.dup(relay.inlet)
    relay.start()
    os.write(inlet, b"first\nhalf")
    while not (seen := capfd.readouterr().err):
        time.sleep(0.01)
    assert seen == "first\n"
    with os.fdopen(inlet, "wb") as pipe:
        pipe.write(f" {TOKEN}".encode() * 50_000)
    relay.drain()
    assert capfd.readouterr().err == "half" + " ***" * 50_000


def test_a_seat_returns_to_the_lobby_and_says_if_it_never_played():
    visits = []

    def host(socket):
        visits.append(socket)
        cut(socket) if len(visits) == 1 else socket.send(FINAL)

    with mock_server(host) as url:
        log = cogas_cli("play", "tribal-village", "-p", "idle", "--url", url).err
    assert (len(visits), "This seat never played" in log, "The game is over" in log) == (2, True, False)


@pytest.mark.parametrize(("visits", "unseen"), [([[0, 1, 2], [7, 8]], 4), ([[5, 6]], 5), ([[0, 70, 1, 2]], 0)])
def test_ticks_that_never_came_are_counted_as_lost(visits, unseen):
    visits = list(visits)

    def host(socket):
        for tick in visits.pop(0):
            socket.send(village_frame(tick))
            socket.recv()
        cut(socket) if visits else socket.send(FINAL)

    with mock_server(host) as url:
        log = cogas_cli("play", "tribal-village", "-p", "idle", "--url", url).err
    assert f"{unseen} never received" in log


def test_a_repeat_gets_no_second_reply_where_the_server_forbids_one(player):
    assert replies(player, "1 99") == replies(player, "1 99") == ["1: 1"]
    player.protocol.answers_repeats = False
    assert replies(player, "1 99") == []


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_crash_is_noticed_while_a_child_of_the_policy_lives(tmp_path):
    source = "import os, time\nclass Mine:\n def act(self, seen): os._exit(3) if os.fork() else time.sleep(999)"
    with Serve("polis", "-p", "remote", "-p", "idle", "--variant", "blitz") as server:
        log = cogas_cli("play", "polis", "-p", write_policy(tmp_path, source), "--url", server.url(0)).err
    assert "The policy crashed with exit code 3" in log


def test_no_reply_follows_the_answer_to_a_stop(player):
    assert replies(player, "1 99", "stop") + replies(player, "3 99") == ["stopped", "3: 3"]
    assert player.timings.lost == 1
