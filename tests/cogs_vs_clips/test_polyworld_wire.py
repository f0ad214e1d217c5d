import contextlib
import gzip
import hashlib
import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import cogas
from cogas.cogs_vs_clips import GAME, Mode, Settings
from cogas.cogs_vs_clips.engine import start
from cogas.cogs_vs_clips.host import PolyworldHost
from cogas.cogs_vs_clips.protocol import CogsProtocol
from cogas.cogs_vs_clips.replay import Replay
from cogas.game import Admission, End, EpisodeFailedError, Missed, Reply, Unreadable
from support import Command, Serve, cogas_cli, mock_server, write_policy


def asked(world="cooperative", seat=2):
    """A host that awaits the seat's first reply, and the two frames that it has sent."""
    engine = start(1, Settings(world=world))
    host = PolyworldHost(engine)
    return host, json.loads(host.greet(seat)[0]), json.loads(host.ask(seat, engine.awaited()[seat]).frame)


def told(config):
    protocol = CogsProtocol()
    assert protocol.decode(json.dumps(config)) is None
    return protocol


@pytest.mark.parametrize(("world", "seat"), [("cooperative", 7), ("four-score", 19)])
def test_the_host_sends_the_recorded_frames_and_a_seat_reads_what_the_engine_gives(recordings, world, seat):
    samples = recordings / "polyworld" / "samples"
    first, *frames, last = (
        gzip.decompress((samples / f"{world}-slot{seat}-frames.jsonl.gz").read_bytes()).decode().splitlines()
    )
    replay = Replay.from_bytes(gzip.decompress((samples / f"{world}.replay.gz").read_bytes()))
    engine = start(1, Settings(world=world, map_seed=replay.map_seed or None))
    host, protocol, by_step = PolyworldHost(engine), told(json.loads(first)), {json.loads(f)["step"]: f for f in frames}
    assert host.greet(seat) == [first]
    for step, actions in enumerate(replay.actions.tolist()):
        if step in by_step:
            observation = engine.awaited()[seat]
            assert host.ask(seat, observation).frame == by_step[step]
            assert protocol.decode(by_step[step]).observation == observation
        engine.step(dict(enumerate(actions)))
    assert host.final(seat) == last
    assert f"{engine.scores()[seat]:.2f}" in protocol.decode(last).summary


@pytest.mark.exact
@pytest.mark.parametrize(
    ("world", "checksum"), [("cooperative", "1fdc88c09923657b"), ("four-score", "7233cbd6833c7df9")]
)
def test_the_hosts_frames_keep_their_checksum(tapes, world, checksum):
    engine = start(3, Settings(world=world))
    host = PolyworldHost(engine)
    frames = host.greet(7)
    for actions in tapes[world == "four-score"][:150].tolist():
        frames.append(host.ask(7, engine.awaited()[7]).frame)
        engine.step(dict(enumerate(actions)))
    assert hashlib.sha256("".join([*frames, host.final(7)]).encode()).hexdigest()[:16] == checksum


@pytest.mark.parametrize(("world", "mode"), [("cooperative", Mode.COOPERATIVE), ("four-score", Mode.FOUR_SCORE)])
def test_the_first_frame_tells_engine_and_mode(world, mode):
    host, config, frame = asked(world, mode.seats - 1)
    protocol = told(config)
    ask = protocol.decode(json.dumps(frame))
    assert (ask.observation.mode, ask.seconds, len(ask.observation.team_scores)) == (mode, 30, mode.seats // 8)
    assert (protocol.real_time, protocol.reconnects, protocol.mismatches) == (False, False, [])
    assert host.read(mode.seats - 1, protocol.encode(ask, Missed.FAILED)) == Reply(0)


@pytest.mark.parametrize(
    "change",
    [
        {"observation_contract": "polyworld-machina-75/v1"},
        {"mission": "machina_2"},
        {"max_steps": 12_000},
        {"num_agents": 12},
        {"action_names": ["noop", "move_east"]},
        {"observation": {"width": "wide"}},
        {"observation": None},
        {"observation_shape": [600, 4]},
    ],
)
def test_a_game_that_differs_is_named_and_played(change):
    _, config, frame = asked()
    protocol = told(config | change)
    assert len(protocol.mismatches) == 1
    reply = json.loads(protocol.encode(protocol.decode(json.dumps(frame | {"step": 11_000})), 1))
    assert (reply["action_name"], protocol.replaced) == (("noop", 1) if "action_names" in change else ("move_north", 0))


def test_another_map_is_named():
    protocol = told(asked()[1])
    protocol.decode(json.dumps(asked(seat=3)[2] | {"slot": 2}))
    assert "map" in protocol.mismatches[0]


def test_unknown_values_and_fields_cost_only_themselves():
    _, config, frame = asked()
    usual = told(config).decode(json.dumps(frame)).observation
    config["observation"]["features"] += [{"id": 300, "name": "weather"}, "mood"]
    protocol = told(config | {"season": 2})
    frame["observation"] = [[254, 300, 1], *frame["observation"][:-1]]
    assert protocol.decode(json.dumps(frame | {"weather": ["rain \ud83d"]})).observation == usual
    assert not protocol.mismatches


@pytest.mark.parametrize("change", [{"observation": None}, {"scores": []}, {"step": "first"}])
def test_an_unreadable_observation_is_still_answered(change):
    host, config, frame = asked()
    unreadable = told(config).decode(json.dumps(frame | change))
    assert isinstance(unreadable, Unreadable)
    assert host.read(2, unreadable.reply) == Reply(0)


def test_a_frame_of_an_unknown_type_is_not_answered_and_any_final_frame_ends_the_game():
    protocol = told(asked()[1])
    assert protocol.decode('{"type": "notice", "about": {"type": "observation", "step": 0}}') is None
    assert protocol.decode('{"type": "final", "scores": null}') == protocol.decode('{"type": "final", "sc') == End()
    with pytest.raises(ValueError, match="notice"):
        CogsProtocol().decode('{"type": "notice"}')


def test_other_tables_reach_another_process_once():
    _, config, frame = asked()
    config["observation"]["tags"].append("type:tree")
    observation, here, there = told(config).decode(json.dumps(frame)).observation, GAME.packer(), GAME.packer()
    first, second = (there.unpack(here.pack(observation)) for _ in range(2))
    assert first == second == observation
    assert first.tables is second.tables


def action(**fields):
    return json.dumps({"type": "action", "action_name": "move_west"} | fields)


@pytest.mark.parametrize(
    ("frame", "read"),
    [
        (action(), Reply(3)),
        (action(request_id="", action_index=1, other=10**17), Reply(3)),
        (action(request_id="step-0", action_name=7, action_index=4), Reply(4)),
        (action(other=json.loads("[" * 15 + "]" * 15)), Reply(3)),
        (action(request_id="step-1"), None),
    ],
)
def test_the_host_takes_what_the_real_one_does(frame, read):
    assert asked()[0].read(2, frame) == read


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (action().encode(), "binary"),
        (action(other="é" * 11_000), "65536 bytes"),
        ("{", "not JSON"),
        ("[" * 60_000, "not JSON"),
        ("[]", "not an object"),
        (action(type="takeover"), "not an object of type"),
        (action(other=float("nan")), "NaN"),
        (action(other=json.loads("[" * 16 + "]" * 16)), "nested"),
        (action(other=10**18), "18 characters"),
        (action(request_id=None), "request_id"),
        (action(action_name="jump", action_index=1), "unknown action"),
        (action(action_name=None, action_index=True), "unknown action"),
        (action(action_name=[], action_index=5), "unknown action"),
    ],
    ids=range(13),
)
def test_a_bad_reply_fails_the_episode(frame, cause):
    with pytest.raises(EpisodeFailedError, match=f"seat 2 sent .*{cause}"):
        asked()[0].read(2, frame)


def test_so_does_a_second_reply_a_late_one_or_a_disconnection():
    host = asked()[0]
    host.read(2, action())
    for fault in (lambda: host.read(2, action(request_id="step-9")), lambda: host.missed(2), lambda: host.left(2)):
        with pytest.raises(EpisodeFailedError):
            fault()
    assert host.admit(2, connected=False, started=True) is Admission.CONFLICT
    assert host.admit(3, connected=False, started=False) is Admission.JOIN


# It walks west, but thinks about step 1 until a file appears, and raises on step 3.
SLOW = """
    import pathlib, time

    class Mine:
        def act(self, seen):
            while seen.step == 1 and not pathlib.Path(__file__).with_name("open").exists():
                time.sleep(0.01)
            return 3 // (seen.step != 3)
"""


@pytest.mark.soak
def test_a_slow_policys_answer_does_not_follow_its_fallback(tmp_path):
    engine = start(1, Settings(world="four-score"))
    host, heard = PolyworldHost(engine), []

    def play(socket):
        socket.send(host.greet(19)[0])
        for step in range(5):
            socket.send(host.ask(19, engine.awaited()[19]).frame)
            heard.append(host.read(19, socket.recv(timeout=30)))
            if step == 1:
                (tmp_path / "open").touch()
                with contextlib.suppress(TimeoutError):
                    heard.append(socket.recv(timeout=2))
            engine.step(dict.fromkeys(range(32), 0))
        socket.send(host.final(19))
        heard.extend(socket)

    with mock_server(play) as url:
        log = cogas_cli("play", "cogs-vs-clips", "-p", write_policy(tmp_path, SLOW), "--url", url).err
    assert heard == [Reply(3), Reply(0), Reply(3), Reply(0), Reply(3)]
    assert "2 fallbacks" in log


def test_a_seat_of_the_third_team_scores_over_a_socket_as_it_does_locally():
    chosen = ["--variant", "polyworld-four-score", "--set", "max_steps=120", "--seed", 4]
    with (
        Serve("cogs-vs-clips", *chosen, "-p", "bundled", "--seat", "20=remote") as server,
        Command("play", "cogs-vs-clips", "-p", "starter", "--url", server.url(20)) as player,
    ):
        player.finish()
        served = server.json()
    local = cogas.run(
        "cogs-vs-clips",
        "bundled",
        seats={20: "starter"},
        seed=4,
        variant="polyworld-four-score",
        settings={"max_steps": 120},
    )
    assert served["scores"] == local.scores
    assert local.scores[20] > 0


def test_serve_refuses_sockets_as_the_real_host_does():
    with Serve("cogs-vs-clips") as server, connect(server.url(0)):
        for url, status in {server.url("first"): 400, server.url(1, "wrong"): 403, server.url(0): 409}.items():
            with pytest.raises(InvalidStatus, match=str(status)):
                connect(url)
