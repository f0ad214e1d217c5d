"""Each game's client against a server that cuts, delays, duplicates and garbles frames."""

import contextlib
import json
import random
import threading
import time
import zipfile

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import cogas
from cogas.net.artifact import Artifact
from support import EVERY_GAME, SHORT, TOKEN, Serve, cogas_cli, cut, mock_server, needs_mettagrid, short, village_frame

JUNK = ["", "{", "null", "[]", '"text"', '{"type": "unheard-of"}', b"\xff\x00", "[" * 100_000, f"bad token {TOKEN}"]


def served(game, *options):
    versions = ["--protocol", "v2"] if game == "lantern" else []  # v3 allows no return after a cut.
    return Serve(game, "-p", "baseline", "--seat", "0=remote", "--lockstep", *versions, *short(game), *options)


def garbled(frame, rng):
    """Cut short, or with one value somewhere replaced or removed."""
    if rng.random() < 0.2:
        return frame[: rng.randrange(len(frame))]
    document = node = json.loads(frame)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list) and rng.random() < 0.85):
            break
        node = node[key]
    node[key] = rng.choice([None, -1, 2**70, 1.5, float("nan"), "\ud83d", [], {}, True])
    if rng.random() < 0.2:
        del node[key]
    return json.dumps(document)


@pytest.mark.parametrize(
    "game", [pytest.param(g, marks=[needs_mettagrid] * (g == "cogs-vs-clips")) for g in EVERY_GAME]
)
def test_cuts_delays_duplicates_and_junk_leave_the_scores_of_run(game):
    rng, cuts = random.Random(game), []
    variant = "machina-1-daily" if game == "cogs-vs-clips" else None  # Polyworld fails an episode over any of these.

    def relay(player):
        def upwards():
            with contextlib.suppress(ConnectionClosed):
                for reply in player:
                    for _ in range(rng.choice([1, 1, 1, 2])):
                        host.send(reply)

        with connect(server.url(0), proxy=None, max_size=None) as host:
            threading.Thread(target=upwards, daemon=True).start()
            for count, frame in enumerate(host):
                if count == 5 and len(cuts) < 3:
                    cuts.append(frame)
                    time.sleep(0.05)
                    cut(player)
                    return
                time.sleep(rng.choice([0, 0, 0, 0.005]))
                for each in rng.choice([[frame], [frame], [frame, frame], [rng.choice(JUNK), frame]]):
                    player.send(each)

    with served(game, *["--variant", variant] * bool(variant)) as server, mock_server(relay) as url:
        played = cogas_cli("play", game, "-p", "baseline", "--url", url)
        result = server.json()
    assert len(cuts) == 3
    assert result["scores"] == cogas.run(game, "baseline", variant=variant, settings=SHORT[game]).scores
    assert not any(result["fallbacks"])
    assert TOKEN not in played.err + played.out + server.err + server.out


@pytest.mark.parametrize("game", EVERY_GAME)
def test_garbled_frames_cause_no_crash_hang_or_leak(game, tmp_path):
    record = tmp_path / "record.zip"
    env = {"COWORLD_PLAYER_ARTIFACT_UPLOAD_URL": record.as_uri()}
    with served(game) as server:
        cogas_cli("play", game, "-p", "baseline", "--url", server.url(0), env=env)
    first, *middle, last = [entry.received for entry in Artifact(record).entries() if entry.received]
    rng, replies = random.Random(game), []

    def script():
        for frame in middle:
            yield from [garbled(frame, rng) for _ in range(rng.randrange(3))]
            yield from rng.choice([[frame], [frame], [], [frame, frame], [rng.choice(JUNK), frame]])
        yield last

    frames, cuts = script(), iter([25, 25, None])

    def host(player):
        player.send(first)
        limit = next(cuts)
        for count, frame in enumerate(frames):
            player.send(frame)
            with contextlib.suppress(TimeoutError):
                replies.append(player.recv(0.01))
            if count == limit and frame != last:
                cut(player)
                return
        replies.extend(player)

    with mock_server(host) as url:
        played = cogas_cli("play", game, "--url", url, env=env)
    assert ("cannot return" if game == "cogs-vs-clips" else "The game is over") in played.err
    assert replies
    assert all(isinstance(json.loads(reply), dict) for reply in replies)
    with zipfile.ZipFile(record) as archive:
        stored = b"".join(map(archive.read, archive.namelist())).decode()
    assert TOKEN not in played.err + played.out + stored


@pytest.mark.soak
def test_a_game_outlasts_unanswered_pings():
    replies = []

    def host(player):
        player.protocol.send_frame = lambda frame, send=player.protocol.send_frame: frame.opcode == 10 or send(frame)
        for tick in range(75):
            player.send(village_frame(tick))
            replies.append(player.recv())
            time.sleep(1)
        player.send(village_frame(80, kind="final"))

    with mock_server(host, ping_interval=None) as url:
        played = cogas_cli("play", "tribal-village", "-p", "baseline", "--url", url)
    assert len(replies) == 75
    assert "was lost" not in played.err
