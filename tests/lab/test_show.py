"""A replay tick by tick, in Python and in the terminal."""

import gzip
import json
import logging

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from cogas.cogherence import Orders
from cogas.cogweb import Line, Talk
from cogas.lab.replays import notes
from support import cogas_cli, cogas_json, refusal


@pytest.fixture(scope="module")
def village(tmp_path_factory):
    path = tmp_path_factory.mktemp("show") / "village.json"
    cogas.run("tribal-village", "baseline", seed=6, settings={"max_steps": 120}, replay=path)
    noted = [(tick, 2, "walk", {"goal": [3, 4]}) for tick in (5, 6, 7)] + [(6, 2, "\x1b[2J\n", {})]
    notes.write_replay(path, path.read_bytes(), noted)
    return path


def test_show_gives_the_chosen_seats_and_ticks(village):
    shown = cogas_json("show", village, "--seat", 2, "--seat", 0, "--ticks", "4-8")["ticks"]
    replay = cogas.load_replay(village)
    assert shown == json.loads(msgspec.json.encode(list(replay.ticks(4, 8, seats=[0, 2]))))
    assert [[seat["seat"] for seat in tick["seats"]] for tick in shown] == [[0, 2]] * 5
    assert [len(tick["seats"][1]["notes"]) for tick in shown] == [0, 1, 2, 1, 0]
    assert shown[1]["seats"][1]["notes"] == [{"label": "walk", "values": {"goal": [3, 4]}}]

    text = cogas_cli("show", village, "--seat", 2, "--ticks", 6).out
    assert text.splitlines()[2:] == ["    note: walk goal=[3,4]", r"    note: \x1b[2J\n"]


def test_a_state_is_that_at_the_start_of_its_tick(village):
    replay = cogas.load_replay(village)
    steps = {"N": (0, -1), "S": (0, 1), "W": (-1, 0), "E": (1, 0)}
    seats = [tick.seats[0] for tick in replay.ticks(0, 10**6, seats=[1])]
    moves = [n for n, seat in enumerate(seats) if not seat.failed and str(seat.action).removeprefix("move ") in steps]
    assert moves
    for n in moves:
        (x, y), (dx, dy) = seats[n].state["position"], steps[seats[n].action[-1]]
        assert seats[n + 1].state["position"] == [x + dx, y + dy]
    assert (len(seats), seats[-1].action, seats[-1].state["score"]) == (121, None, replay.audit.scores[1])
    assert all(1 in event.seats for tick in replay.ticks(seats=[1]) for event in tick.events)


def test_bad_choices_are_refused(village):
    assert "as in 120" in refusal("show", village, "--ticks", "a-b")
    replay = cogas.load_replay(village)
    for first, last, seats in [(121, None, None), (9, 8, None), (-1, 3, None), (0, 1, [18]), (0, 1, [-1])]:
        with pytest.raises(cogas.InputError, match="this replay has"):
            replay.ticks(first, last, seats=seats)


def test_private_talk_reaches_the_observations_of_a_local_replay(tmp_path):
    class Whisperer:
        def act(self, observation):
            return Talk(Orders(observation.view), [Line("psst", 1), Line("hello")][: 2 * (observation.turn == 3)])

    cogas.run("cogherence", [Whisperer, "idle"], settings={"seats": 3}, replay=tmp_path / "replay")
    replay = cogas.load_replay(tmp_path / "replay")
    last = {each.seat: each.observation for each in replay.decisions([1, 2])}
    assert [[message.text for message in last[seat].messages] for seat in (1, 2)] == [["psst", "hello"], ["hello"]]
    assert [e.text for e in replay.events if e.kind == "talk"] == ["seat 0 tells seat 1: psst", "seat 0 says: hello"]


labels = st.sampled_from(["mine", "a b\n\u2028", "\ud83d"])
notings = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 2), labels, st.sampled_from([{}, {"goal": [1, 2]}])))


@given(notings, st.sampled_from([b'{"a":1}', b"BINARY"]), st.sampled_from([1, 120]))
def test_notes_come_back_on_their_tick_and_leave_the_replay_as_it_was(tmp_path_factory, noted, replay, step_ticks):
    path = tmp_path_factory.mktemp("notes") / "replay.gz"
    notes.write_replay(path, replay, noted, step_ticks)
    document = gzip.decompress(path.read_bytes())
    if replay == b"BINARY":
        assert document == replay
        assert not notes.read_notes(path, b"BINARY, but a later one").labels()
    else:
        document = json.loads(document)
        assert document | {notes.KEY: ""} == {"a": 1, notes.KEY: ""}
    book = notes.read_notes(path, document)
    for step in range(8):
        for seat in range(3):
            expected = [notes.Note(*each[2:]) for each in noted if each[:2] == (step, seat)]
            assert book.at(step * step_ticks, seat) == expected


def test_notes_past_the_limit_are_left_out_with_a_warning(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(notes, "MAX_LINES", 3)
    monkeypatch.setattr(logging.getLogger("cogas"), "propagate", True)
    notes.write_replay(tmp_path / "replay", b'{"a":1}', [(tick, 0, "count", {"n": tick}) for tick in range(5)])
    book = notes.read_notes("replay", json.loads((tmp_path / "replay").read_bytes()))
    assert [len(book.at(tick, 0)) for tick in range(5)] == [1, 1, 1, 0, 0]
    assert "from tick 3 on are left out" in caplog.text


@pytest.mark.parametrize("damaged", [7, "%%%A", "H4sI", "MSAy", "MCAxIDAgWzFd"])
def test_damaged_notes_cost_only_themselves(village, tmp_path, damaged):
    (path := tmp_path / "replay").write_text(json.dumps(json.loads(village.read_bytes()) | {notes.KEY: damaged}))
    assert cogas.audit(path).verified
    with pytest.raises(cogas.InputError, match="notes"):
        next(cogas.load_replay(path).ticks())
