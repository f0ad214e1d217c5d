"""Both halves of the three protocol versions."""

import contextlib
import gzip
import json
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.sync.client import connect

import cogas
from cogas.game import Admission, Hosting, InputError, Missed, Reply
from cogas.lantern import GAME, Order, Prompt
from cogas.lantern.settings import Settings
from cogas.net.player import Player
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


def exchange(player, frame):
    player.receive(frame)
    return [json.loads(reply) for reply in player.respond()]


def conversation(shared, version):
    lines = (shared / "lantern" / "samples" / f"{version}.jsonl").read_text().splitlines()
    return [(line["from"], line["frame"]) for line in map(json.loads, lines)]


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
def test_the_client_says_what_the_samples_say(shared, version):
    frames = conversation(shared, version)
    expected = [frame for who, frame in frames if who == "player"]
    orders = [frame["order"] for frame in expected if "order" in frame]
    player = Player(GAME, Prompt("Strategy text.") if version == "v1" else Scripted(orders))
    said = [reply for who, frame in frames if who == "game" for reply in exchange(player, json.dumps(frame))]
    free = {"policy": None, "order": None}
    assert [frame | free for frame in said] == [frame | free for frame in expected]
    assert [frame["order"]["intent"] for frame in said if "order" in frame] == [order["intent"] for order in orders]
    assert player.end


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
    (frame,) = exchange(Player(GAME, cogas.policy("lantern", policy)), welcome(version))
    assert registration.items() <= frame.items()


def test_only_a_stock_player_or_a_proper_stand_in_registers_as_stock():
    policy = Scripted()
    policy.stock, policy.on_v1 = cogas.policy("lantern", "moth"), "Hide in the corners."
    assert exchange(Player(GAME, policy), welcome("v2"))[0]["scripted"] is None
    with pytest.raises(InputError, match=r"on_v1 must be Prompt\(text\)"):
        Player(GAME, policy).receive(welcome("v1"))


def test_a_full_length_prompt_may_end_in_a_newline():
    player = Player(GAME, Prompt("x" * 4000 + "\n"))
    player.receive(welcome("v1"))
    assert json.loads(player.respond()[0])["prompt"] == "x" * 4000


def test_on_v1_the_champion_registers_its_prompt_once_and_says_what_that_means(capsys, default_logging):
    player = Player(GAME, cogas.policy("lantern", "champion"))
    (frame,) = exchange(player, welcome("v1"))
    assert frame["scripted"] is None
    assert 1000 < len(frame["prompt"]) <= 4000
    assert exchange(player, welcome("v1")) == []
    assert "language model carries the plan out, and we have not measured" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("policy", "version", "words"),
    [(Scripted(), "v1", "--prompt FILE"), (Prompt("Hide."), "v3", "runs no prompts"), (Scripted(), "v9", "knows only")],
)
def test_a_seat_that_cannot_be_played_says_why(policy, version, words):
    with pytest.raises(InputError, match=words):
        Player(GAME, policy).receive(welcome(version))


@pytest.mark.parametrize("text", [" \n", "x" * 4001])
def test_a_prompt_is_neither_empty_nor_cut(text):
    with pytest.raises(InputError):
        Prompt(text)


@pytest.mark.parametrize("version", ["v2", "v3"])
def test_a_late_order_is_sent_again_at_once_and_counts(version):
    table, policy = Table(version), Scripted([Order("hide", (300, 40))])
    player = Player(GAME, policy)
    (late,) = exchange(player, json.dumps(table.ask()))
    table.step(Missed.LATE)
    second = table.ask()
    assert table.say(**late) is None
    (again,) = exchange(player, json.dumps(second))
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


def test_v3_waits_for_the_right_answer_to_stop(capsys, default_logging):
    table = Table("v3", kind="scripted")
    while not table.engine.done:
        table.step("warden")
    stop = table.host.stop(0)
    assert table.say(type="stopped", stop_id="other", decision_id=None) is None
    table.host.final(0)
    assert "did not answer `stop`" in capsys.readouterr().err
    (stopped,) = exchange(Player(GAME, cogas.policy("lantern", "warden")), stop)
    assert json.loads(table.say(**stopped).frame)["type"] == "evidence_received"
    assert table.host.stopped(0)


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
    player = Player(GAME, cogas.policy("lantern", "idle"))
    with contextlib.suppress(ValueError):
        player.receive(frame)
    assert player.news == 0


def serve(version, *arguments):
    settings = [word for key, value in SHORT.items() for word in ("--set", f"{key}={value}")]
    return Serve("lantern", "--protocol", version, "-p", "warden", "--seat", "0=remote", *settings, *arguments)


@pytest.mark.parametrize(("version", "policy"), [("v1", "moth"), ("v2", "random"), ("v3", "moth")])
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
