"""The engine, the wire format and the simple policies."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from cogas.game import Ask, End, HangUpError, Hosting, Missed, Notice, Reply, Unreadable
from cogas.tribal_village import GAME, Mirror, Observation
from cogas.tribal_village.engine import VillageEngine
from cogas.tribal_village.host import VillageHost
from cogas.tribal_village.protocol import VillageProtocol
from cogas.tribal_village.settings import Settings
from support import village_frame

NAMES = [f"Agent {seat}" for seat in range(18)]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["action", "verb", "argument"]), inner),
    max_leaves=4,
)


def new_host(*, lockstep=False, **settings):
    engine = VillageEngine(6, Settings(**settings))
    return engine, VillageHost(engine, Hosting(NAMES, lockstep))


def played(policy, slot, ticks, seed=6):
    seat = cogas.policy("tribal-village", policy)
    return np.array([seat.act(Observation(slot, tick, 0, 0, False, seed, 3, 2000)) for tick in ticks])


def test_the_frames_and_replay_of_a_stock_game_are_the_real_servers(shared):
    samples = shared / "tribal-village/samples"
    engine, host = new_host()
    frames = []
    while not engine.done:
        frames.append(host.ask(2, engine.awaited()[2]).frame)
        assert not engine.notices()
        engine.step(dict(enumerate(engine.world.stock_actions().tolist())))
    frames += [host.tell(2, dict(engine.notices())[2]), host.final(2)]
    recorded = (samples / "player_frames.jsonl").read_text().splitlines()
    assert [frames[i] for i in (0, 1, 2, 100, 1999, 2000, 2001)] == recorded
    assert json.loads(engine.replay(NAMES)) == json.loads((samples / "replay.json").read_text())


def test_baseline_seats_play_the_stock_game():
    result = cogas.run("tribal-village", ["baseline"], seed=6)
    assert result.side_scores == pytest.approx([1199.77, 990.61, 864.30], abs=0.005)
    assert result.fallbacks == [0] * 18


def test_baseline_follows_the_tick_through_repeats_and_gaps():
    world = Mirror(6)
    world.run_stock()
    ticks = [0, 0, 1, 50, 50, 1999]
    assert played("baseline", 7, ticks).tolist() == world.tape[ticks, 7].tolist()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_stalling_repeats_its_action_twice_a_game(seed):
    stock, stalling = (played(policy, 0, range(2000), seed) for policy in ("baseline", "stalling"))
    differs = np.flatnonzero(stock != stalling)
    assert (stalling[differs] == stalling[differs - 1]).all()
    for stall, due in ((differs[differs < 1000], 730), (differs[differs >= 1000], 1460)):
        assert abs(stall[0] - due) < 110
        assert np.ptp(stall) < 22
    assert (played("stalling@timing=1", 0, range(2000), seed) != stalling).any()


def test_a_late_seat_repeats_its_action_and_a_failed_one_waits():
    engine, _ = new_host(team_count=2)
    for first in (Missed.LATE, 9, Missed.LATE, Missed.FAILED, Missed.LATE):
        engine.step(dict.fromkeys(range(12), 10) | {0: first})
    assert engine.world.tape[:, 0].tolist() == [0, 9, 9, 0, 0]
    assert engine.fallbacks == [4] + [0] * 11


@pytest.mark.parametrize("returned", [64, -1, 1.0, "1", None, [1]])
def test_only_an_integer_below_64_is_an_action(returned):
    assert type(GAME.checked(np.uint8(63))) is int
    with pytest.raises((TypeError, ValueError)):
        GAME.checked(returned)


@pytest.mark.parametrize(
    ("frames", "action"),
    [
        (["11", '{"action":11}', '{"verb":1,"argument":3}', '{"action":11,"verb":2,"tick":7,"reply_to":7}'], 11),
        (['{"action":"12"}', '{"action":12.9}', '{"verb":0,"argument":12}'], 12),
        (['{"action":true}'], 1),
        (['{"action":64}', '{"action":-1}', '{"action":null}', '{"action":"x"}', '{"action":NaN}', "[11]", "{}"], 0),
    ],
)
def test_the_host_reads_replies_as_the_real_server_does(frames, action):
    _, host = new_host()
    assert {host.read(0, frame) for frame in frames} == {Reply(action)}


@pytest.mark.parametrize("frame", ["move", b"11", '{"verb":"x"}', "[" * 100_000], ids=lambda frame: str(frame[:12]))
def test_the_host_hangs_up_where_the_real_server_does(frame):
    with pytest.raises(HangUpError):
        new_host()[1].read(0, frame)


def test_lockstep_ignores_our_reply_to_another_tick():
    _, host = new_host(lockstep=True)
    now, later = (VillageProtocol().decode(village_frame(tick)) for tick in (0, 1))
    assert host.read(0, VillageProtocol().encode(later, 9)) is None
    assert host.read(0, VillageProtocol().encode(now, 9)) == host.read(0, '{"action":9,"tick":1}') == Reply(9)


def test_a_late_reply_repeats_the_last_action_and_a_failed_one_waits():
    protocol = VillageProtocol()
    ask = protocol.decode(village_frame(3))
    sent = [protocol.encode(ask, each) for each in (9, Missed.LATE, Missed.FAILED, Missed.LATE)]
    assert [json.loads(each)["action"] for each in sent] == [9, 9, 0, 0]


@given(json_values)
def test_any_reply_is_a_legal_action_or_a_hang_up(value):
    try:
        reply = new_host()[1].read(0, json.dumps(value))
    except HangUpError:
        return
    assert reply.action in range(64)


def test_the_protocol_asks_until_the_last_tick():
    protocol = VillageProtocol()
    cut_name = village_frame(79).replace("Agent 0", "\\ud83d")
    assert protocol.decode(cut_name) == Ask(Observation(0, 79, 0.0, 0.0, False, 6, 3, 80), 79, 0.05)
    assert protocol.reconnects
    assert isinstance(protocol.decode(village_frame(80)), Notice)
    assert not protocol.reconnects
    assert isinstance(protocol.decode(village_frame(80, kind="final")), End)


@given(st.sampled_from(["slot", "tick", "reward", "seed", "team_count", "max_steps"]), json_values)
def test_a_changed_frame_is_unreadable_or_can_be_played(key, value):
    frame = json.loads(village_frame(5))
    (frame["game_config"] if key in frame["game_config"] else frame)[key] = value
    message = VillageProtocol().decode(json.dumps(frame))
    if not isinstance(message, Unreadable):
        assert cogas.policy("tribal-village", "baseline").act(message.observation) in range(64)


def changed(tick=5, config=None, **fields):
    frame = json.loads(village_frame(tick)) | fields
    frame["game_config"] |= config or {}
    return json.dumps(frame)


def test_unknown_fields_cost_nothing_and_unknown_frames_only_themselves():
    protocol = VillageProtocol()
    for frame in ('{"type":"observation","view":{}}', changed(type="weather"), "[]", "[" * 100_000):
        with pytest.raises(ValueError, match=r"frame|object|nested"):
            protocol.decode(frame)
    assert protocol.decode(changed(observation={"data": ""}, config={"fog": 1}, tick=5.0)).id == 5
    unreadable = protocol.decode(changed(reward="plenty"))
    assert new_host(lockstep=True)[1].read(0, unreadable.reply) == Reply(0)
    assert "reward" in unreadable.cause
    assert protocol.decode(village_frame(6)).id == 6
    assert protocol.decode('{"type":"final","score":null}') == End()
    assert not protocol.mismatches


@pytest.mark.parametrize(
    ("frame", "word"),
    [
        (changed(action_space={"n": 90}), "n 90"),
        (changed(config={"width": 300}), "width 300"),
        (changed(config={"team_count": 12}), "team_count"),
        (changed(config={"max_steps": 50_000}), "50000 ticks"),
    ],
)
def test_a_game_that_is_not_the_modelled_one_is_named_once(frame, word):
    protocol = VillageProtocol()
    for each in (frame, village_frame(6), frame):
        protocol.decode(each)
    (mismatch,) = protocol.mismatches
    assert word in mismatch


def test_a_longer_game_opens_as_usual():
    protocol = VillageProtocol()
    seen = protocol.decode(changed(config={"max_steps": 12_000})).observation
    assert cogas.policy("tribal-village", "baseline").act(seen) == played("baseline", 0, [5])[0]
    assert not protocol.mismatches
