"""Both halves of the three protocol versions."""

import contextlib
import gzip
import json
import logging
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.sync.client import connect

import cogas
from cogas.game import Admission, Ask, EpisodeFailedError, Hosting, InputError, Missed, Notice, Reply, Send, Unreadable
from cogas.lantern import GAME, Order, Prompt
from cogas.lantern.actions import AIMS, INTENTS
from cogas.lantern.settings import Settings
from support import Command, Serve, refusal, write_policy

SHORT = {"prep_ticks": 240, "hunt_ticks": 480}
WAIT = {"intent": "wait"}


@pytest.fixture
def default_logging(monkeypatch):
    """Sends warnings to standard error as in a command, where pytest would keep them to itself."""
    monkeypatch.setattr(logging.getLogger("cogas"), "handlers", [logging.lastResort])


class Table:
    """The engine and its host, with seat 0 left to the test and stock Wardens in the others."""

    def __init__(self, version, kind="external"):
        self.engine = GAME.engine(1, Settings(**SHORT), True)
        self.host = GAME.host(self.engine, Hosting(["a"] * 6, version=version))
        self.say(type="register", kind=kind)

    def say(self, **frame):
        return self.host.read(0, json.dumps(frame))

    def ask(self):
        return json.loads(self.host.ask(0, self.engine.awaited()[0]).frame)

    def answer(self, decision, **changes):
        v3 = {"decision_id": decision.get("decision_id"), "source": "external", "training_attempt": None}
        ids = v3 if "decision_id" in decision else {"id": decision["id"], "source": "llm"}
        return self.say(**{"type": "action", "protocol": decision["protocol"], **ids, "order": WAIT, **changes})

    def step(self, action):
        self.engine.step({seat: "warden" if seat else action for seat in self.engine.awaited()})


class Scripted:
    def __init__(self, orders=()):
        self.orders, self.calls = list(orders), 0

    def act(self, view):
        self.calls += 1
        return self.orders.pop(0) if self.orders else WAIT


def welcome(version):
    return json.dumps({"type": "welcome", "protocol": f"lantern.player.{version}", "slot": 0})


class Client:
    """The protocol and a policy, with no socket."""

    def __init__(self, policy):
        self.policy, self.protocol = policy, GAME.protocol(pickle.loads(pickle.dumps(GAME.introduce(policy))))

    def replies(self, frame):
        match self.protocol.decode(frame if isinstance(frame, str) else json.dumps(frame)):
            case Ask() as ask:
                return [json.loads(self.protocol.encode(ask, action_of(self.policy, ask.observation)))]
            case Send(reply) | Unreadable(_, reply):
                return [json.loads(reply)]
            case Notice(view):
                getattr(self.policy, "observe", lambda view: None)(view)
        return []


def action_of(policy, view):
    try:
        return GAME.checked(policy.act(view))
    except ValueError:
        return Missed.FAILED


class Unruly:
    """Returns any intent with any crate, stock names and nonsense."""

    def __init__(self, seed):
        self.draw = random.Random(seed)

    def act(self, view):
        choice = self.draw.choice
        order = {
            "intent": choice([*INTENTS, "pry", "pry", "lock", "lock", "dance"]),
            "target": choice([None, (self.draw.uniform(-99, 1400), self.draw.uniform(-99, 800))]),
            "crate": choice([None, "C10", self.draw.randrange(10)]),
            "aim": choice([*AIMS, 7]),
            "crawl": choice([False, False, "yes"]),
            "note": choice(["", "} {", "\ud83d"]),
        }
        return choice([order] * 8 + ["warden", np.str_("moth"), None])


def hosted(version, policies, **settings):
    """A whole match through the host and a client for each seat."""
    engine = GAME.engine(1, Settings(**settings), True)
    host, clients = GAME.host(engine, Hosting(["a"] * 6, version=version)), list(map(Client, policies))

    def deliver(seat, frame):
        return [host.read(seat, json.dumps(reply)) for reply in clients[seat].replies(frame)]

    for seat in range(6):
        deliver(seat, *host.greet(seat))
    while not engine.done:
        asks = {seat: host.ask(seat, view) for seat, view in engine.awaited().items()}
        replies = {seat: ask if isinstance(ask, Reply) else deliver(seat, ask.frame)[0] for seat, ask in asks.items()}
        engine.step({seat: reply.action for seat, reply in replies.items()})
        for seat, view in engine.notices():
            deliver(seat, host.tell(seat, view))
    return engine


def local(policies, strict=True, **settings):
    engine = GAME.engine(1, Settings(**settings), True)
    engine.strict = strict
    for seat, policy in enumerate(policies):
        engine.introduce(seat, GAME.introduce(policy))
    while not engine.done:
        engine.step({seat: action_of(policies[seat], view) for seat, view in engine.awaited().items()})
    return engine


def conversation(shared, version):
    lines = (shared / "lantern" / "samples" / f"{version}.jsonl").read_text().splitlines()
    return [(line["from"], line["frame"]) for line in map(json.loads, lines)]


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_the_client_says_what_the_samples_say(shared, version):
    frames = conversation(shared, version)
    expected = [frame for who, frame in frames if who == "player"]
    orders = [frame["order"] for frame in expected if "order" in frame]
    player = Client(Prompt("Strategy text.") if version == "v1" else Scripted(orders))
    said = [reply for who, frame in frames if who == "game" for reply in player.replies(json.dumps(frame))]
    free = {"policy": None, "order": None, "response": None}
    assert [frame | free for frame in said] == [frame | free for frame in expected]


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_the_host_says_what_the_samples_say(shared, version):
    trace = json.loads(gzip.decompress((shared / "lantern" / "traces" / "05-random.json.gz").read_bytes()))
    frames = conversation(shared, version)
    seat, engine = frames[0][1]["slot"], GAME.engine(trace["seed"], Settings(), False)
    host = GAME.host(engine, Hosting([f"P{slot + 1}" for slot in range(6)], version=version))
    said = list(host.greet(seat))
    host.read(seat, json.dumps(frames[1][1]))
    for turn in trace["turns"]:
        asks = engine.awaited()
        if seat in asks and version != "v1":
            said.append(host.ask(seat, asks[seat]).frame)
        engine.step({slot: GAME.checked(turn["sent"][slot]) for slot in asks})
        said.append(host.tell(seat, dict(engine.notices())[seat]))
    said = list(map(json.loads, [*said, host.final(seat)]))
    for who, frame in frames:
        assert who == "player" or frame.get("type") in ("stop", "evidence_received") or frame in said


@pytest.mark.parametrize(
    ("policy", "version", "registration"),
    [
        ("baseline", "v1", {"scripted": "warden"}),
        ("moth", "v1", {"scripted": "moth"}),
        ("baseline", "v2", {"kind": "prompt", "scripted": None}),
        ("champion", "v3", {"kind": "external", "scripted": None}),
        ("warden", "v3", {"kind": "scripted", "scripted": "warden"}),
    ],
)
def test_registration(policy, version, registration):
    (frame,) = Client(cogas.policy("lantern", policy)).replies(welcome(version))
    assert registration.items() <= frame.items()


def test_only_a_stock_player_or_a_proper_stand_in_registers_as_stock():
    policy = Scripted()
    policy.stock, policy.on_v1 = cogas.policy("lantern", "moth"), "Hide in the corners."
    assert Client(policy).replies(welcome("v2"))[0]["scripted"] is None
    with pytest.raises(InputError, match=r"on_v1 must be Prompt\(text\)"):
        Client(policy).replies(welcome("v1"))


def test_a_full_length_prompt_may_end_in_a_newline():
    assert Client(Prompt("x" * 4000 + "\n")).replies(welcome("v1"))[0]["prompt"] == "x" * 4000


def test_on_v1_the_champion_registers_its_prompt_and_says_what_that_means(capsys, default_logging):
    player = Client(cogas.policy("lantern", "champion"))
    (frame,) = player.replies(welcome("v1"))
    assert frame["scripted"] is None
    assert 1000 < len(frame["prompt"]) <= 4000
    assert "language model carries the plan out, and we have not measured" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("policy", "version", "words"),
    [(Scripted(), "v1", "--prompt FILE"), (Prompt("Hide."), "v3", "runs no prompts")],
)
def test_a_seat_that_cannot_be_played_says_why(policy, version, words):
    with pytest.raises(InputError, match=words):
        Client(policy).replies(welcome(version))


@pytest.mark.parametrize("text", [" \n", "x" * 4001])
def test_a_prompt_is_neither_empty_nor_cut(text):
    with pytest.raises(InputError):
        Prompt(text)


@pytest.mark.parametrize("version", ["v2", "v3", "v3-strict"])
def test_a_late_order_is_sent_again_at_once_and_counts(version):
    table, policy = Table(version), Scripted([Order("hide", (300, 40))])
    player = Client(policy)
    (late,) = player.replies(json.dumps(table.ask()))
    table.step(Missed.LATE)
    second = table.ask()
    assert table.say(**late) is None
    (again,) = player.replies(json.dumps(second))
    table.step(table.say(**again).action)
    (decision, *_) = table.engine.match.history[0]
    assert (decision.order.target, decision.failures, policy.calls) == ((300, 40), ("timeout",), 1)
    assert table.engine.fallbacks == [0] * 6


@pytest.mark.parametrize("version", ["v2", "v3"])
@pytest.mark.parametrize("fault", [{"order": {"intent": "dance"}}, {"source": "me"}, {"protocol": "other"}])
def test_two_invalid_answers_fall_back(version, fault):
    table = Table(version)
    for attempt, deadline in ((1, 8.5), (2, 3.5)):
        decision = table.ask()
        assert (decision["attempt"], table.host.pace().deadline) == (attempt, deadline)
        reply = table.answer(decision, **fault)
        assert table.answer(decision) is None
        table.step(reply.action)
    assert table.engine.match.history[0][0].failures == ("parse_error",) * 2
    assert (table.engine.steps, table.engine.fallbacks[0]) == (1, 1)


@pytest.mark.parametrize(("version", "cause"), [("v2", "no_credentials"), ("v3", "no_endpoint")])
def test_a_seat_may_ask_for_the_fallback_at_once(version, cause):
    table = Table(version)
    table.step(table.answer(table.ask(), source="fallback", cause=cause).action)
    assert table.engine.match.history[0][0].failures == ("no_credentials",)


def test_v3_takes_one_registration_and_no_latecomer_while_v2_takes_both():
    for version, later, admission in (("v3", "warden", Admission.CONFLICT), ("v2", "moth", Admission.JOIN)):
        table = Table(version, kind="scripted")
        table.say(type="register", kind="scripted", scripted="moth")
        assert table.host.ask(0, table.engine.awaited()[0]) == Reply(later)
        assert table.host.admit(0, connected=False, started=True) is admission
        assert table.host.admit(0, connected=True, started=False) is Admission.CONFLICT


def test_lenient_v3_needs_the_right_answer_to_stop():
    table = Table("v3", kind="scripted")
    while not table.engine.done:
        table.step("warden")
    stop = table.host.stop(0)
    assert table.say(type="stopped", stop_id="other", decision_id=None) is None
    with pytest.raises(EpisodeFailedError, match="did not answer `stop`"):
        table.host.missed(0)
    (stopped,) = Client(cogas.policy("lantern", "warden")).replies(stop)
    assert json.loads(table.say(**stopped).frame)["type"] == "evidence_received"
    assert table.host.stopped(0)


@pytest.mark.parametrize("version", ["v3-strict", "v3", "v2"])
@pytest.mark.parametrize("seed", range(4))
def test_whatever_policies_return_is_taken_and_plays_as_it_does_locally(version, seed):
    def policies():
        return [*(Unruly(f"{seed} {seat}") for seat in range(5)), cogas.policy("lantern", "moth")]

    served, here = hosted(version, policies()), local(policies(), version == "v3-strict")
    orders = [[each.order for turn in engine.match.history for each in turn] for engine in (served, here)]
    assert orders[0] == orders[1]
    assert served.fallbacks == [0] * 6
    rejected = [each.order.intent for turn in served.match.history for each in turn if each.failures]
    assert set(rejected) == ({"sweep"} if version == "v3-strict" else set())  # Only a `pry` can be a wrong guess.


def test_on_the_strict_server_baselines_play_as_stock_wardens():
    stock = local([cogas.policy("lantern", "warden")] * 6)
    assert hosted("v3-strict", [cogas.policy("lantern", "baseline") for _ in range(6)]).scores() == stock.scores()


@pytest.mark.parametrize(
    "response",
    [
        None,
        'Here: {"intent": "wait"}',
        *map(
            json.dumps,
            [
                [WAIT],
                {"intent": "Wait"},
                {"intent": "sweep"},
                {"intent": "push"},
                {"intent": "lock", "crate": 3},
                {"intent": "hide", "crate": "C3"},
                WAIT | {"target": [612.0, 40]},
                WAIT | {"target": [1, 2, 3]},
                WAIT | {"aim": "up"},
                WAIT | {"crawl": 1},
                WAIT | {"say": 7},
            ],
        ),
    ],
)
def test_the_strict_server_rejects_an_order_and_then_fails_the_episode(response):
    table = Table("v3-strict")
    table.step(table.answer(table.ask(), response=response).action)
    with pytest.raises(EpisodeFailedError, match="second attempt rejected"):
        table.answer(table.ask(), response=response)
    table.step(Missed.FAILED)
    legal = {"intent": "lock", "crate": "C03", "target": [-5, 9999], "aim": None, "mood": "calm"}
    assert table.answer(table.ask(), response=f" {json.dumps(legal)}\n") == Reply(Order("lock", (8, 651), "C3"))


def test_the_strict_server_fails_the_episode_over_a_fallback_silence_or_absence():
    table = Table("v3-strict")
    decision = table.ask()
    assert table.answer(decision, source="llm", response=json.dumps(WAIT)) is None
    with pytest.raises(EpisodeFailedError, match="fallback") as failure:
        table.answer(decision, source="fallback")
    assert json.loads(table.host.failed(1, failure.value))["reason"] == "episode_deadline"
    table.host.missed(0)
    table.step(Missed.LATE)
    with pytest.raises(EpisodeFailedError, match="in time"):
        table.host.missed(0)
    table.host.left(0)
    with pytest.raises(EpisodeFailedError, match="disconnected"):
        table.ask()


def test_numpy_values_and_repairs_reach_the_wire_and_cost_no_turn():
    numpy = Order(np.str_("push"), np.array([30.5, 40]), np.array(3), np.str_("hold"), np.True_, np.str_("{a}"))
    table, client = Table("v3-strict"), Client(Scripted([numpy, Order("pry")]))
    for order in (Order("push", (30, 40), "C3", "hold", True, "{a}"), Order("hide")):
        (reply,) = client.replies(table.ask())
        assert (table.say(**reply).action, client.protocol.replaced) == (order, 0)
        assert reply["response"].count("{") == 1
        table.step(order)


def test_a_turn_that_the_server_played_for_the_seat_is_counted_once():
    table, protocol = Table("v3"), Client(Scripted()).protocol
    turn = json.loads(table.host.tell(0, table.engine.awaited()[0]))
    for source, replaced in (("llm", 0), ("fallback", 1), ("fallback", 1)):
        protocol.decode(json.dumps(turn | {"order_source": source}))
        assert protocol.replaced == replaced


def test_unknown_values_cost_only_themselves():
    table = Table("v3")
    while not table.engine.match.world.hunting:
        table.step(Order("hide", (300, 300)))
    hiding, seeking = (json.loads(table.host.tell(seat, table.engine.awaited()[seat])) for seat in (0, 1))
    protocol = Client(Scripted()).protocol
    known = [protocol.decode(json.dumps(frame)) for frame in (hiding, seeking)]
    for view in (hiding["view"], seeking["view"]):
        view["sounds"].insert(0, {"kind": "whistle", "pos": [600, 500], "age_ticks": 3})
        view["weather"] = view["you"]["mood"] = view["map"]["nooks"][0]["name"] = "new"
        view["you"]["aim"] += 0.0
    seeking["view"]["you"]["heartbeat"], seeking["view"]["your_last_order"] = "icy", {"intent": "dig"}
    assert [protocol.decode(json.dumps(frame)) for frame in (hiding, seeking)] == known
    assert not protocol.mismatches


def test_another_map_or_protocol_is_played_and_named():
    decision, client = Table("v3").ask(), Client(cogas.policy("lantern", "champion"))
    decision["protocol"] = "lantern.player.v9"
    del decision["observation"]["map"]["walls"][7], decision["observation"]["crates"][4]
    assert client.replies(decision)[0]["protocol"] == "lantern.player.v9"
    for word, sentence in zip(("v9", "walls", "9 crates"), client.protocol.mismatches, strict=True):
        assert word in sentence


def test_an_unreadable_view_is_answered_with_a_legal_order():
    table = Table("v3-strict")
    message = Client(Scripted()).protocol.decode(json.dumps(table.ask() | {"observation": {"you": "somewhere"}}))
    assert isinstance(message, Unreadable)
    assert table.host.read(0, message.reply) == Reply(Order("wait"))


def test_a_seat_registers_again_after_a_cut_in_the_lobby_but_not_in_the_game():
    client = Client(Scripted())
    assert client.replies(welcome("v3")) == client.replies(welcome("v3")) != []
    client.replies(Table("v3").ask())
    assert (client.replies(welcome("v3")), client.protocol.reconnects) == ([], False)


@given(
    st.sampled_from(["v1", "v2", "v3"]),
    st.sampled_from(["welcome", "register", "decision", "action", "turn", "stop", "stopped"]),
    st.dictionaries(
        st.sampled_from(
            ["kind", "scripted", "id", "decision_id", "view", "order", "source", "cause", "result", "done"]
        ),
        st.sampled_from([None, True, 1, 1.0, "\ud83d", "lantern-0-0-1", "scripted", "fallback", [], {}, {"lit": []}]),
    ),
)
def test_garbled_frames_raise_nothing_unexpected(version, kind, fields):
    frame = json.dumps({"type": kind, "protocol": f"lantern.player.{version}", **fields})
    table = Table(version)
    table.host.ask(0, table.engine.awaited()[0])
    outcome = table.host.read(0, frame)
    table.step(outcome.action if isinstance(outcome, Reply) else Missed.LATE)
    player = Client(cogas.policy("lantern", "idle"))
    with contextlib.suppress(ValueError):
        assert not isinstance(player.protocol.decode(frame), Ask | Notice)


def serve(version, *arguments):
    settings = [word for key, value in SHORT.items() for word in ("--set", f"{key}={value}")]
    return Serve("lantern", "--protocol", version, "-p", "warden", "--seat", "0=remote", *settings, *arguments)


@pytest.mark.parametrize(("version", "policy"), [("v1", "moth"), ("v2", "random"), ("v3-strict", "moth")])
def test_a_seat_on_a_socket_scores_as_it_does_locally(version, policy):
    with serve(version) as server, Command("play", "lantern", "-p", policy, "--url", server.url(0)) as player:
        player.finish()
        served = server.json()
    local = cogas.run("lantern", ["warden"], seats={0: policy}, settings=SHORT)
    assert (served["scores"], served["fallbacks"]) == (local.scores, [0] * 6)


def test_on_v1_serve_plays_a_prompt_as_warden_and_says_so(tmp_path):
    (tmp_path / "prompt.txt").write_text("Hide well. é", encoding="utf-8")
    with serve("v1") as server:
        with Command("play", "lantern", "--prompt", tmp_path / "prompt.txt", "--url", server.url(0)) as player:
            assert "12 characters" in player.finish().err
        assert server.json()["scores"] == cogas.run("lantern", ["warden"], settings=SHORT).scores
    assert "Warden plays that seat" in server.err


def test_on_v1_a_users_program_is_refused(tmp_path):
    policy = write_policy(tmp_path, "class Mine:\n    def act(self, view): ...")
    with serve("v1") as server:
        assert "cannot send orders" in refusal("play", "lantern", "-p", policy, "--url", server.url(0))


def test_v2_starts_without_a_registration():
    with serve("v2") as server, connect(server.url(0), proxy=None) as socket:
        assert [json.loads(frame).get("type") for frame in socket] == ["welcome", *["turn"] * 12, None]
