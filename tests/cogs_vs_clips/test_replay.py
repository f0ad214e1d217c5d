"""Polyworld's replays: written, read, audited and shown."""

import gzip
import hashlib
import json
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cogas
from cogas.cogs_vs_clips import Kind, Mirror
from cogas.cogs_vs_clips.audit import audit
from cogas.cogs_vs_clips.replay import UNUSED_SETTINGS, Replay
from cogas.cogs_vs_clips.timeline import timeline
from cogas.game import InputError

both_modes = pytest.mark.parametrize("four_score", [False, True])


def written(tape, seed=3):
    world = Mirror(seed, four_score=tape.shape[1] == 32)
    return Replay.of_game(world, tape.tobytes(), [f"Zoë {seat}" for seat in range(world.seats)]).to_bytes()


@pytest.fixture(scope="module")
def short(tapes):
    return written(tapes[False][:12])


@pytest.mark.parametrize("name", ["cooperative", "four-score"])
def test_a_sample_verifies_and_is_written_again_byte_for_byte(recordings, name):
    path = recordings / "polyworld" / "samples" / f"{name}.replay.gz"
    found, data = cogas.audit(path), gzip.decompress(path.read_bytes())
    assert (found.verified, found.seed, found.steps) == (True, 1, 10_000)
    assert found.scores == json.loads(path.with_name(f"{name}-results.json").read_bytes())["scores"]
    replay = Replay.from_bytes(data)
    assert Replay.of_game(replay.start(), replay.actions.tobytes(), replay.players).to_bytes() == data


@pytest.mark.exact
@pytest.mark.parametrize(("four_score", "checksum"), [(False, "cd6dabf718412b83"), (True, "f1ea8c8587729a23")])
def test_a_replay_of_our_own_keeps_its_checksum(tapes, four_score, checksum):
    assert hashlib.sha256(written(tapes[four_score][:300])).hexdigest()[:16] == checksum


@both_modes
def test_counters_events_and_the_map_agree_with_the_mirror(tapes, four_score):
    tape, world = tapes[four_score][:2500], Mirror(3, four_score=four_score)
    found, shown = audit(data := written(tape)), timeline(data)
    world.run(tape)
    assert (found.verified, found.scores, found.players[1]) == (True, world.scores.tolist(), "Zoë 1")
    assert shown.states["score"].at(len(tape)) == found.scores
    assert shown.states["position"].at(len(tape)) == [list(cog[:2]) for cog in world.cogs.tolist()]
    count = {name: counter.sides for name, counter in found.counters.items()}
    kept = [won - lost for won, lost in zip(count["aligned"], count["junctions_lost"], strict=True)]
    assert kept == world.teams["junctions"].tolist()
    kinds = [event.kind for event in shown.events]
    for kind, name in {
        "align": "aligned",
        "loss": "junctions_lost",
        "deposit": "deposits",
        "death": "rig_losses",
    }.items():
        assert kinds.count(kind) == sum(count[name]) > 0
    stations = world.stations
    junctions = {station[1:3] for station in stations[stations["kind"] == Kind.JUNCTION].tolist()}
    assert {event.place for event in shown.events if event.kind in ("align", "scramble")} <= junctions
    drawn = shown.draw()
    last = [piece for piece, _, end in drawn.stretches(len(tape) + 1) if end > len(tape)]
    assert {piece.style for piece in last} <= drawn.styles.keys()
    assert sum(piece.style == "junction" for piece in last) == sum(kept)
    assert sum("extractor" in piece.style for piece in last) == (stations["stock"] > 0).sum()


def test_a_run_on_another_map_plays_on_from_its_replay(tmp_path):
    chosen = {"max_steps": 150, "map_seed": -7}
    result = cogas.run("cogs-vs-clips", "bundled", seed=2**32 - 1, settings=chosen, replay=tmp_path / "game.gz")
    replay = cogas.load_replay(tmp_path / "game.gz")
    assert (replay.audit.verified, replay.audit.seed, replay.audit.scores) == (True, 2**32 - 1, result.scores)
    assert (replay.script.settings.map_seed, len(replay.observations(3))) == (-7, 150)


def test_a_changed_action_names_the_tick(short):
    replay = Replay.from_bytes(short)
    replay.actions[6, 2] = (replay.actions[6, 2] + 1) % 5
    found = audit(replay.to_bytes())
    assert found.verified is False
    assert "tick 7 " in found.notes[0]


@pytest.mark.parametrize("unused", [b"", b"\1" * 5, bytes(900)])
def test_the_unused_settings_may_have_any_length(short, unused):
    assert audit(short.replace(UNUSED_SETTINGS, unused)).verified


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"Y\2\0\5", b"Y\3\0\5", "version 3 of Polyworld's format"),
        (b"Y\2\0\5", b"Y\2\0\4", "version 4 of cogs_vs_clips; cogas models 5"),
        (b"cogs_vs_clips", b"dogs_vs_ships", "another Polyworld game"),
        (struct.pack("<qq", 8, 6), struct.pack("<qq", 2**62, 6), "number of players"),
        (struct.pack("<qq", 8, 6), struct.pack("<qq", 8, -1), "names"),
        (UNUSED_SETTINGS, bytes(2**20), "bytes"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(short, old, new, cause):
    with pytest.raises(InputError, match=cause):
        audit(short.replace(old, new, 1))


def test_a_replay_that_is_cut_anywhere_is_refused(short):
    for size in range(len(short)):
        with pytest.raises(InputError, match="cut short"):
            Replay.from_bytes(short[:size])


@pytest.mark.native
@both_modes
@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 900), st.integers(0, 8), st.binary(max_size=8)), max_size=2), st.booleans())
def test_a_damaged_replay_is_refused_or_verifies_only_as_the_same_game(tapes, four_score, edits, same_length):
    whole = written(tapes[four_score][:5])
    damaged = bytearray(whole)
    for start, removed, inserted in edits:
        damaged[start % len(whole) : start % len(whole) + (len(inserted) if same_length else removed)] = inserted
    try:
        found = audit(bytes(damaged))
    except InputError:
        return
    if found.verified:
        assert Replay.from_bytes(bytes(damaged)).hashes.tolist() == Replay.from_bytes(whole).hashes.tolist()
