import json
import urllib.request

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import cogas
from support import TOKEN, Serve, cut, refusal


def village(*options, **keywords):
    return Serve("tribal-village", "-p", "idle", "--seat", "0=remote", "--set", "max_steps=20", *options, **keywords)


def test_tokens_are_random_and_each_opens_only_its_own_seat():
    with Serve("polis", "--seat", "2=idle", token=None) as server:
        first, second = (server.stderr.readline().split()[-1] for _ in range(2))
        with urllib.request.urlopen(f"http://127.0.0.1:{server.port}/healthz") as response:
            assert response.status == 200
        for slot in ("1", "2", "9", "x", ""):
            with pytest.raises(InvalidStatus, match="401"):
                connect(first.replace("slot=0", f"slot={slot}"), proxy=None)
        with connect(second, proxy=None) as player:
            assert json.loads(player.recv())["slot"] == 1


@pytest.mark.parametrize("timing", [[], ["--lockstep", "--patience", 0.3]], ids=["hosted", "lockstep"])
@pytest.mark.parametrize("vanishes", [False, True], ids=["silent", "vanished"])
def test_a_lost_client_never_hangs_the_game(timing, vanishes):
    with village(*timing) as server, connect(server.url(0), proxy=None, max_queue=None) as player:
        player.recv()
        player.send('{"action": 0}')
        if vanishes:
            player.recv()
            cut(player)
        result = server.json()
    assert result["fallbacks"][0] == 19
    assert result["scores"] == cogas.run("tribal-village", "idle", settings={"max_steps": 20}).scores
    assert TOKEN not in server.err


def test_the_game_starts_without_a_seat_that_never_comes():
    with village("--lockstep", "--connect-timeout", 0.1) as server:
        assert server.json()["fallbacks"][:2] == [20, 0]


def test_a_port_in_use_is_named():
    with village() as server:
        assert f"port {server.port}" in refusal("serve", "polis", "--port", server.port)
