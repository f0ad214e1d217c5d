import http.server
import json
import socket
import threading
import time
import zipfile
from io import BytesIO

import pytest

from cogas.net.redaction import Redactor
from cogas.tribal_village import Mirror
from support import (
    TOKEN,
    Command,
    Serve,
    cogas_cli,
    cut,
    mock_server,
    refusal,
    seat_url,
    village_frame,
    write_policy,
)

FINAL = village_frame(80, kind="final")
SLOW = """
    from pathlib import Path

    class Mine:
        def act(self, observation):
            print("act", observation.tick)
            Path(__file__).with_name("thinking").touch()
            while not Path(__file__).with_name("enough").exists():
                pass
            return observation.tick

        def observe(self, observation):
            print("observe", observation.tick)
"""


def play(url, *options, **keywords):
    return cogas_cli("play", "tribal-village", "--url", url, *(options or ("-p", "baseline")), **keywords)


def exchange(player, tick):
    player.send(village_frame(tick))
    return json.loads(player.recv())["action"]


def short_game(player):
    exchange(player, 0)
    player.send(FINAL)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_the_baseline_keeps_to_its_tape_through_repeats_gaps_and_a_cut():
    world, tape = Mirror(seed=6, teams=3, max_ticks=80), []
    for _ in range(80):
        tape.append(world.stock_actions()[0])
        world.step(world.stock_actions())
    visits, answers = iter([[0, 1, 1, 2, 9, 9], [9, 10, 40, 79]]), []

    def host(player):
        answers.extend((tick, exchange(player, tick)) for tick in next(visits))
        player.send(FINAL) if len(answers) == 10 else cut(player)

    with mock_server(host) as url:
        play(url)
    assert answers == [(tick, tape[tick]) for tick in (0, 1, 1, 2, 9, 9, 9, 10, 40, 79)]


def test_pings_are_answered_during_a_slow_decision_and_only_the_newest_of_its_backlog_is(tmp_path):
    seen = []

    def host(player):
        player.send(village_frame(0))
        while not (tmp_path / "thinking").exists():
            time.sleep(0.01)
        for tick in range(1, 41):
            player.send(village_frame(tick))
        seen.append(player.ping().wait(30))
        (tmp_path / "enough").touch()
        seen.extend(json.loads(player.recv())["action"] for _ in range(2))
        player.send(FINAL)

    with mock_server(host) as url:
        played = play(url, "-p", write_policy(tmp_path, SLOW))
    assert seen == [True, 0, 40]
    calls = [line for line in played.err.splitlines() if line.startswith(("act", "observe"))]
    assert calls == ["act 0", *(f"observe {tick}" for tick in range(1, 40)), "act 40"]
    assert not played.out


@pytest.mark.soak
def test_a_server_that_ends_with_no_final_frame_is_no_failure():
    def host(player):
        exchange(player, 0)
        cut(player)

    with mock_server(host) as url:
        assert "no final frame" in play(url).err


def test_the_first_connection_is_retried():
    port = free_port()
    with Command("play", "polis", env={"COWORLD_PLAYER_WS_URL": seat_url(port)}) as player:
        while "Waiting" not in player.stderr.readline():
            assert player.poll() is None
        with Serve("polis", "-p", "remote", "-p", "idle", "--port", port) as server:
            assert server.json()["fallbacks"] == [0, 0, 0]
        player.finish()


def test_an_absent_server_is_a_failure_that_names_no_token():
    played = play(seat_url(free_port()), "-p", "idle", "--connect-timeout", 0.2, code=1)
    assert "could not reach" in played.err
    assert TOKEN not in played.err


@pytest.mark.parametrize(
    ("served", "played"),
    [("polis", "tribal-village"), ("tribal-village", "lantern"), ("lantern", "cogs-vs-clips"), ("polis", "cogherence")],
)
def test_a_wrong_game_is_named(served, played):
    with Serve(served, "-p", "idle", "--seat", "0=remote") as server:
        assert served in refusal("play", played, "-p", "idle", "--url", server.url(0)).splitlines()[-1]


def test_a_refused_token_is_not_repeated():
    with Serve("polis") as server:
        message = refusal("play", "polis", "--url", server.url(0, "wrong-token"))
    assert "refused" in message
    assert "wrong-token" not in message


def test_a_token_refused_after_the_handshake_is_a_refusal_too():
    with mock_server(lambda player: player.close(1008, "bad token")) as url:
        assert "refused the slot or the token (close code 1008 'bad token')" in refusal("play", "polis", "--url", url)


@pytest.mark.parametrize("words", [["--url", f"http://127.0.0.1/?token={TOKEN}"], [seat_url(1)], ["-p", seat_url(1)]])
def test_a_mistyped_command_does_not_repeat_the_token(words):
    assert TOKEN not in refusal("play", "polis", *words)


def test_a_policy_cannot_print_the_token(tmp_path):
    source = """
        import os, sys

        class Mine:
            def act(self, observation):
                url = os.environ["COWORLD_PLAYER_WS_URL"]
                print("mine is", url.rpartition("=")[2])
                sys.stdout.buffer.write(url.encode())
                raise ValueError(url)
    """
    with mock_server(short_game) as url:
        played = cogas_cli(
            "play", "tribal-village", "-p", write_policy(tmp_path, source), env={"COWORLD_PLAYER_WS_URL": url}
        )
    assert "mine is ***" in played.err
    assert TOKEN not in played.err


def test_a_short_token_is_hidden_only_where_it_is_marked():
    redact = Redactor([seat_url(1, token="t")])
    assert (
        redact("the tick at ws://host/?token=t&x token=254 token=two")
        == "the tick at ws://host/?token=***&x token=254 token=two"
    )


@pytest.mark.parametrize("status", [200, 500])
def test_the_artifact_is_put_and_a_refusal_fails_nothing(status):
    bodies = []

    class Store(http.server.BaseHTTPRequestHandler):
        def do_PUT(self):
            bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(status, self.path)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Store) as store, mock_server(short_game) as url:
        threading.Thread(target=store.handle_request, daemon=True).start()
        upload = f"http://127.0.0.1:{store.server_port}/player-artifact/0/upl0ad-secret"
        played = play(url, env={"COWORLD_PLAYER_ARTIFACT_UPLOAD_URL": upload})
    assert zipfile.ZipFile(BytesIO(bodies[0])).namelist() == ["frames.jsonl", "seat.json"]
    assert ("not stored" in played.err) == (status != 200)
    assert "upl0ad-secret" not in played.err
