"""The engine, the host and the published players against recordings of the real game."""

import gzip
import json

import cogas
from cogas.cogherence import GAME, Orders
from cogas.cogherence.engine import CogherenceEngine
from cogas.cogherence.protocol import read_decision
from cogas.cogherence.settings import Settings
from cogas.cogherence.world import World
from cogas.game import Hosting

NAMES = ["Cog A", "Cog B", "Cog C", "Cog D"]


def without_shape_dump(reason):
    """The real host explains a wrong shape with a dump of its schema library's errors."""
    return "shape" if reason and reason.startswith(("[", "the decision has the wrong shape")) else reason


def hosted(header, turns, record=False):
    """Feeds the recorded replies to our host, checking each observation, and returns the engine and the host."""
    engine = CogherenceEngine(header["engineSeed"], Settings(), record)
    host = GAME.host(engine, Hosting(NAMES))
    for attempt in (attempt for turn in turns for seat in turn["seats"] for attempt in seat["attempts"]):
        ((seat, observation),) = engine.awaited().items()
        ours, theirs = json.loads(host.ask(seat, observation).frame), attempt["observation"]
        assert without_shape_dump(ours.pop("reason")) == without_shape_dump(theirs["reason"])
        assert ours | {"reason": theirs["reason"]} == theirs
        engine.step({seat: host.read(seat, json.dumps(attempt["reply"])).action})
    return engine, host


def test_the_world_gives_every_recorded_state_and_event(recording):
    header, turns, end = recording
    world = World(header["engineSeed"])
    for turn in turns:
        assert json.dumps(world.state()) == json.dumps(turn["state"])  # As text, so that 10 is not 10.0.
        lists = [read_decision({"orders": seat["orders"]}) for seat in turn["seats"]]
        assert world.play([Orders.of(world.view(seat), orders) for seat, orders in enumerate(lists)]) == turn["events"]
    assert world.state() == end["state"]


def test_the_host_sends_every_recorded_frame(recording):
    header, turns, end = recording
    engine, host = hosted(header, turns)
    assert engine.done
    assert json.loads(host.final(0)) == end["final"]
    assert engine.fallbacks == [sum(turn["seats"][seat]["fallback"] for turn in turns) for seat in range(4)]
    for seat, welcome in enumerate(header["welcome"]):
        welcome["config"].setdefault("seed", header["engineSeed"])
        assert [json.loads(frame) for frame in host.greet(seat)] == [welcome]


def test_the_published_players_give_their_recorded_replies(recording):
    header, turns, _ = recording
    ours = {"baseline": "idle", "anchor": "baseline", "alkonost": "alkonost"}
    for seat, driver in enumerate(header["drivers"]):
        if driver not in ours:
            continue
        policy = cogas.policy("cogherence", ours[driver])
        protocol = GAME.protocol(policy)
        for turn in turns:
            (attempt,) = turn["seats"][seat]["attempts"]
            ask = protocol.decode(json.dumps(attempt["observation"]))
            reply = json.loads(protocol.encode(ask, GAME.checked(policy.act(ask.observation))))
            assert (reply["id"], reply["decision"]) == (attempt["reply"]["id"], attempt["reply"]["decision"])


def comparable(frame):
    frame = json.loads(json.dumps(frame))
    if "status" in frame:
        frame["status"]["deadline"] = None
    for attempt in frame.get("actPrompt", {}).get("attempts", ()):
        attempt["error"] = without_shape_dump(attempt["error"])
    return frame


def test_our_replay_has_the_frames_of_the_recorded_one(traces, hosted_replay):
    with gzip.open(traces / "07-mixed.jsonl.gz") as lines:
        header, *turns, _ = map(json.loads, lines)
    ours = json.loads(hosted(header, turns, record=True)[0].replay(NAMES))
    assert ours.keys() - {"cogas_talk"} == hosted_replay.keys()
    for our_frame, their_frame in zip(ours["frames"], hosted_replay["frames"], strict=True):
        assert comparable(our_frame) == comparable(their_frame)
