"""The envelope, on a toy game: each seat names a digit, twice a turn for two turns, and scores their sum."""

import json

import hypothesis.strategies as st
import msgspec
import pytest
from hypothesis import given

from cogas.cogweb import (
    VERSIONS,
    Answer,
    CogwebHost,
    CogwebPacker,
    CogwebProtocol,
    Line,
    Message,
    Observation,
    Payloads,
    RejectedError,
    Table,
    Talk,
    is_replay_of,
    read_replay,
)
from cogas.game import Ask, End, EpisodeFailedError, Hosting, InputError, Missed, Reply, Send, Unreadable

HALF_EMOJI = "\ud83d"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e308, 1e308) | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["to", "text", "from", "x"]), inner),
    max_leaves=8,
)


class Digits(Payloads):
    game_id = "digits"
    telling_key = "round"

    def read_view(self, view, seat):
        return msgspec.convert(view, dict[str, int])["round"]

    def write_view(self, view):
        return {"round": view}

    def write_decision(self, decision):
        return int(decision)

    def objection(self, observation, decision):
        return None if decision in range(10) else "not a digit"

    def seats(self, view):
        return 3

    def idle(self, view):
        return 0

    def safer(self, decision):
        return decision // 2


class Other(Digits):
    game_id, telling_key = "other", "commons"


class DigitTable(Table):
    def __init__(self):
        super().__init__(Digits(), 3, {"rounds": 4}, record=True, header={"seed": 5})
        self.round, self.totals = 0, [0, 0, 0]

    turn = property(lambda self: self.steps + 1)
    done = property(lambda self: self.round == 4)

    def view(self, seat):
        return self.round

    def spectate(self):
        return {"totals": list(self.totals)}

    def scores(self):
        return list(self.totals)

    def judge(self, seat, decision):
        if decision not in range(10):
            raise RejectedError("not a digit")
        return decision

    def resolve(self, moves):
        self.totals = [total + move for total, move in zip(self.totals, moves, strict=True)]
        self.round += 1
        self.steps = self.round // 2


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def hosted(clock=None, version=""):
    table = DigitTable()
    return table, CogwebHost(table, Hosting(["a", "b", "c"], version=version), clock or Clock())


def ask(table, host):
    ((seat, observation),) = table.awaited().items()
    return json.loads(host.ask(seat, observation).frame)


def answer(table, host, decision, **more):
    """Asks the awaited seat, replies for it, and returns the observation."""
    asked = ask(table, host)
    reply = host.read(asked["seat"], json.dumps({"type": "reply", "id": asked["id"], "decision": decision, **more}))
    table.step({asked["seat"]: reply.action})
    return asked


def finish(table):
    while not table.done:
        table.step(dict.fromkeys(table.awaited(), Answer(0)))
    return json.loads(table.replay(["a", "b", "c"]))


def observation(number=0, **fields):
    plain = {"type": "observation", "id": number, "seat": 2, "turn": 1, "view": {"round": 0}}
    return json.dumps(plain | {"messages": [], "reason": None, "timeLeftMs": None} | fields)


def reply_to(client, message, decision=0):
    match message:
        case Send(frame) | Unreadable(_, frame):
            return frame
    return client.encode(message, Answer(decision))


def test_an_isolated_seat_is_sent_each_line_once_and_its_changes_reach_no_later_observation():
    sender, receiver = CogwebPacker(list[int]), CogwebPacker(list[int])
    talk = tuple(Message(1, "public", text, 1) for text in ("long " * 200, "\ud83d", "bye"))
    sizes = []
    for messages in (talk[:1], talk[:1], talk[:2], talk, talk[2:], ()):
        sent = Observation(0, 1, [7], {"players": ["a"]}, messages)
        received = receiver.unpack(packed := sender.pack(sent))
        assert received == sent
        received.view.clear()
        received.config["players"].clear()
        sizes.append(len(packed))
    assert max(sizes[1:]) < sizes[0] / 4


@pytest.mark.parametrize(
    "answer", [Answer({"a": [1]}, (Line("hi", 2),)), Answer(2**70), Answer(0, (Line(HALF_EMOJI),))]
)
def test_an_answer_comes_back_from_an_isolated_seat_as_it_was(answer):
    assert CogwebPacker(int).unpack_action(CogwebPacker(int).pack_action(answer)) == answer


def test_three_rejections_bring_the_fallback_and_each_retry_has_a_new_id():
    table, host = hosted()
    asks = [answer(table, host, 11) for _ in range(3)] + [answer(table, host, 1) for _ in range(3)]
    assert [(each["seat"], each["id"]) for each in asks] == [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0), (0, 3)]
    assert [each["reason"] for each in asks] == [None, "not a digit", "not a digit", None, None, None]
    assert (table.totals, table.fallbacks) == ([0, 1, 1], [1, 0, 0])


def test_a_turn_of_several_rounds_counts_one_fallback():
    table = DigitTable()
    while not table.done:
        table.step(dict.fromkeys(table.awaited(), Missed.LATE))
    assert table.fallbacks == [2, 2, 2]
    assert read_replay(finish(table)).counters()["fallbacks"].seats == [4, 4, 4]


@pytest.mark.parametrize(
    "frame",
    [
        "{",
        "[" * 100_000,
        '{"type":"commit_result","id":0,"decision":1}',
        '{"type":"reply","id":1,"decision":1}',
        '{"type":"reply","id":"0","decision":1}',
        '{"type":"reply","id":false,"decision":1}',
        '{"type":"reply","id":0,"decision":NaN}',
        '{"type":"reply","id":0,"decision":1,"messages":null}',
        '{"type":"reply","id":0,"decision":1,"messages":["hello"]}',
    ],
    ids=lambda frame: frame[:60],
)
def test_the_host_drops_a_bad_frame_and_keeps_waiting(frame):
    table, host = hosted()
    ask(table, host)
    assert host.read(0, frame) is None
    assert host.read(0, b'{"type":"reply","id":0.0,"decision":7.0}') == Reply(Answer(7, (), remote=True))


def test_the_host_ignores_a_second_a_late_and_another_seats_reply():
    table, host = hosted()
    reply = '{"type":"reply","id":0,"decision":1}'
    ask(table, host)
    assert host.read(1, reply) is None
    table.step({0: Missed.LATE})
    assert host.read(0, reply) is None
    ask(table, host)
    assert host.read(1, reply)
    assert host.read(1, reply) is None


def test_one_deadline_covers_all_attempts():
    clock = Clock()
    table, host = hosted(clock)
    answer(table, host, 11)
    clock.now = 12
    retry = ask(table, host)
    assert (retry["id"], host.pace().deadline) == (1, 18)
    table.step({0: Missed.LATE})
    ask(table, host)
    assert host.pace().deadline == 30


def test_a_silent_seat_is_given_up_after_three_minutes():
    clock = Clock()
    table, host = hosted(clock)
    silent = table.awaited()[0]
    while isinstance(host.ask(0, silent), Send):
        clock.now += 30
    assert clock.now == 180


def test_talk_is_private_only_to_another_real_seat():
    table, host = hosted()
    lines = [{"to": 2, "text": " psst "}, {"to": 0, "text": "me"}, {"to": 9, "text": HALF_EMOJI}, {"text": "  "}]
    answer(table, host, 11, messages=lines)  # Posted although the decision is rejected.
    heard = [[(line["to"], line["text"]) for line in answer(table, host, 1)["messages"]] for _ in range(3)]
    public = [("public", "me"), ("public", HALF_EMOJI)]
    assert heard == [[([2], "psst"), *public], public, [([2], "psst"), *public]]
    assert read_replay(finish(table)).prompts[0].lines == [Line("psst", 2), Line("me"), Line(HALF_EMOJI)]


@given(JSON, JSON)
def test_no_reply_breaks_the_host_or_its_replay(decision, messages):
    table, host = hosted()
    ask(table, host)
    reply = host.read(0, json.dumps({"type": "reply", "id": 0, "decision": decision, "messages": messages}))
    table.step({0: reply.action if reply else Missed.LATE})
    assert len(read_replay(finish(table)).prompts) == 12


def test_a_decision_too_deep_to_write_is_still_recorded():
    table, deep = DigitTable(), []
    for _ in range(20_000):
        deep = [deep]
    table.step({0: Answer(deep, remote=True)})
    assert len(read_replay(finish(table)).prompts[0].rejections()) == 1


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(("digit", "score", "fallbacks"), [(7, 28, 0), (73, 0, 2)])
def test_a_policy_is_treated_alike_locally_and_on_every_host(digit, score, fallbacks, version):
    talk = Talk(digit, [Line("hi", to=1), Line("nobody", to=3), Line("", to=-1)])
    local, seen_locally = DigitTable(), []
    while not local.done:
        ((seat, seen),) = local.awaited().items()
        seen_locally.append(seen)
        local.step({seat: Digits().checked(talk)})

    (table, host), seen_remotely = hosted(version=version), []
    clients = [CogwebProtocol(Digits()) for _ in range(3)]
    for seat, client in enumerate(clients):
        assert client.decode(*host.greet(seat)) is None
    while not table.done:
        ((seat, seen),) = table.awaited().items()
        asked = clients[seat].decode(host.ask(seat, seen).frame)
        seen_remotely.append(asked.observation)
        frame = clients[seat].encode(asked, Digits().checked(talk))
        table.step({seat: host.read(seat, frame).action})

    assert seen_remotely == seen_locally
    assert seen_locally[-1].reason == (None if digit == 7 else "not a digit")
    assert table.scores() == local.scores() == [score] * 3
    assert {(line.sender, line.to) for seen in seen_locally for line in seen.messages} == {(0, (1,)), (2, (1,))}
    assert local.fallbacks == [fallbacks] * 3
    assert [client.replaced for client in clients] == [2 * fallbacks] * 3
    assert isinstance(clients[0].decode(host.final(0)), End)


def test_identity_comes_from_the_observation():
    client = CogwebProtocol(Digits())
    client.decode('{"type":"welcome","protocol":"cogweb.player.v1","slot":0,"config":{"a":1}}')
    seen = client.decode(observation(seat=2, timeLeftMs=1500, later="field")).observation
    assert (seen.seat, seen.config, seen.time_left_ms) == (2, {"a": 1}, 1500)


def test_a_failed_policy_sends_the_idle_decision():
    client = CogwebProtocol(Digits())
    reply = client.encode(client.decode(observation(41)), Missed.FAILED)
    assert json.loads(reply) == {"type": "reply", "id": 41, "decision": 0, "messages": []}


def test_a_stale_reason_on_a_new_view_costs_no_turn():
    client = CogwebProtocol(Digits())
    client.encode(client.decode(observation(0)), Answer(3))
    assert isinstance(client.decode(observation(1, view={"round": 1}, reason="old news")), Ask)


@given(JSON)
def test_no_chat_costs_a_turn(junk):
    good = {"from": 1, "to": "public", "text": "cut " + HALF_EMOJI, "turn": 1}
    client = CogwebProtocol(Digits())
    assert isinstance(client.decode(observation(messages=junk)), Ask)
    asked = client.decode(observation(1, messages=[good, junk]))
    assert asked.observation.messages == (Message(1, "public", "cut " + HALF_EMOJI, 1),)


@given(st.sampled_from(["seat", "turn", "reason", "timeLeftMs"]), JSON)
def test_every_observation_with_an_id_gets_a_reply(field, junk):
    client = CogwebProtocol(Digits())
    for number, fields in enumerate([{field: junk}, {"view": None, field: junk}]):
        message = client.decode(observation(number, **fields))
        frame = reply_to(client, message)
        assert json.loads(frame)["id"] == number


@pytest.mark.parametrize("frame", ["", "[]", '{"type":"news"}', '{"type":"welcome"}', observation(id="7")])
def test_the_client_refuses_what_is_not_its_protocol(frame):
    with pytest.raises(ValueError, match=r"Expecting|not a frame"):
        CogwebProtocol(Digits()).decode(frame)


def test_a_view_that_cannot_be_read_gets_the_idle_decision():
    message = CogwebProtocol(Digits()).decode(observation(5, view={"round": "soon"}))
    assert isinstance(message, Unreadable)
    assert json.loads(message.reply) == {"type": "reply", "id": 5, "decision": 0, "messages": []}


def test_an_observation_that_is_cut_off_is_answered_once_its_id_is_whole():
    frame, client = observation(57), CogwebProtocol(Digits())
    whole = frame.index("57") + 3
    for end in range(whole):
        with pytest.raises(ValueError, match="char"):
            client.decode(frame[:end])
    for end in range(whole, len(frame)):
        assert json.loads(client.decode(frame[:end].encode()).reply)["id"] == 57
    with pytest.raises(ValueError, match="char"):
        client.decode('{"type": "observation", "view": {"id": 3, ')


@pytest.mark.parametrize(("rounds", "decisions"), [([0, 0, 0], [8, 4, 0]), ([0, 1, 2], [8, 8, 0])])
def test_the_third_attempt_is_idle_even_if_the_view_keeps_changing(rounds, decisions):
    client = CogwebProtocol(Digits())
    frames = [observation(n, view={"round": each}, reason="no" if n else None) for n, each in enumerate(rounds)]
    assert [json.loads(reply_to(client, client.decode(frame), 8))["decision"] for frame in frames] == decisions


def test_the_time_allowed_is_the_least_of_the_deadline_and_the_chess_clock():
    client = CogwebProtocol(Digits())
    assert [client.decode(observation(timeLeftMs=ms)).seconds for ms in (None, 1500, 10**6, -1)] == [30, 1.5, 30, 0]


def test_a_later_protocol_is_played_and_reported():
    client = CogwebProtocol(Digits())
    assert client.decode('{"type":"welcome","protocol":"cogweb.player.v2"}') is None
    assert client.mismatches == ("The server speaks 'cogweb.player.v2', not cogweb.player.v1.",)


FAULTS = {
    "illegal": {"decision": 11},
    "own seat": {"messages": [{"to": 0, "text": ""}]},
    "no such seat": {"messages": [{"to": 3, "text": "hi"}]},
    "failure": {"type": "failure", "error": "no idea", "attempts": [], "speechAttempts": []},
    "own fallback": {"usedFallback": True},
    "own speech": {"speechUsedFallback": True},
}


@pytest.mark.parametrize(
    ("version", "outcomes"),
    [
        ("lenient", ["idle 3", "taken 1", "taken 1", "idle 3", "taken 1", "taken 1"]),
        ("no-fallback", ["failed 3", "failed 3", "failed 3", "failed 3", "taken 1", "taken 1"]),
        ("strict", ["failed 1"] * 6),
    ],
)
def test_each_host_meets_each_fault_in_its_own_way(version, outcomes):
    def outcome(fault):
        table, host = hosted(version=version)
        for attempt in (1, 2, 3):
            try:
                answer(table, host, **{"decision": 1} | fault)
            except EpisodeFailedError:
                table.step({0: Missed.FAILED})
                assert answer(table, host, 1)["seat"] == 1  # The host can play on.
                return f"failed {attempt}"
            if table.asking[0] == 1:
                return f"{'idle' if table.fallbacks[0] else 'taken'} {attempt}"
        return "still asking"

    assert list(map(outcome, FAULTS.values())) == outcomes


def test_the_stricter_hosts_fail_over_silence_and_the_strict_one_over_absence_and_says_so():
    lenient, no_fallback, strict = (hosted(version=version)[1] for version in VERSIONS)
    lenient.missed(0)
    lenient.left(0)
    no_fallback.left(0)
    strict.greet(1)
    strict.left(1)
    for fault in (no_fallback.missed, strict.missed, strict.left):
        with pytest.raises(EpisodeFailedError, match="seat 2") as failure:
            fault(2)
    assert (no_fallback.pace().deadline, no_fallback.failed(0, failure.value)) == (120, None)
    assert "'player_error' of seat 2" in CogwebProtocol(Digits()).decode(strict.failed(0, failure.value)).summary


def test_a_replay_is_known_by_its_lobby_or_else_its_state():
    replay = finish(DigitTable())
    assert (is_replay_of(Digits(), replay), is_replay_of(Other(), replay)) == (True, False)
    assert read_replay(replay).header == {"seed": 5}
    bare = {"protocol": "cogweb.replay.v1", "frames": [7, {"snapshot": {"state": {"commons": {}}}}]}
    assert (is_replay_of(Other(), bare), is_replay_of(Digits(), bare)) == (True, False)


def test_a_replay_that_is_cut_short_or_has_a_strange_seat_is_refused():
    replay = finish(DigitTable())
    with pytest.raises(InputError, match="cut short"):
        read_replay(replay | {"frames": replay["frames"][:-5]})
    with pytest.raises(InputError, match="seat 3"):
        read_replay(replay | {"frames": [{"actPrompt": {"turn": 1, "seat": 3}}, *replay["frames"]]})
