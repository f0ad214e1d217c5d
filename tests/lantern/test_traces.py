"""The match against upstream's numbers and against every trace."""

import base64
import gzip
import json

import numpy as np
import pytest

from cogas._core import lantern as native
from cogas.lantern import GAME, Match, Scene, WardenSettings
from cogas.lantern.geometry import CELL_CENTRES
from cogas.lantern.replay import write_replay
from cogas.lantern.vault import replay_map

TRACES = [
    "01-golden",
    "02-golden-rules1",
    "03-warden-warden",
    "04-moth-warden",
    "05-random",
    "06-pry",
    "07-crowd",
    "08-repair",
    "09-sprint-mixed",
    "10-book-crate",
    "11-book-pen",
    "12-lock-limit",
    "13-separation-tie",
]


@pytest.fixture(scope="module")
def load(shared):
    def read(name):
        data = (shared / "lantern" / name).read_bytes()
        return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)

    return read


def played(match, players):
    while not match.done:
        match.step(players)
    return match


def replay_of(match):
    return json.loads(write_replay(match, [f"P{slot + 1}" for slot in range(6)]))


@pytest.mark.parametrize("name", TRACES)
def test_a_trace_is_matched_in_views_orders_controls_events_and_results(load, name):
    trace = load(f"traces/{name}.json.gz")
    match = Match(
        trace["seed"],
        prep_ticks=trace["prepTicks"],
        hunt_ticks=trace["huntTicks"],
        rules_version=int(trace["game_version"]),
    )
    for turn in trace["turns"]:
        assert [view | {"map": None} for view in match.views()] == [view | {"map": None} for view in turn["views"]]
        motions = [[*cog.position, *cog.velocity] for cog in map(match.world.cog, range(6))]
        assert motions == [raw[:4] for raw in trace["keyframes"][match.tick // 24]["raw"]]
        assert match.asked == [slot for slot, order in enumerate(turn["orders"]) if order]
        match.step(
            [
                who if who in ("warden", "moth") else sent
                for who, sent in zip(trace["players"], turn["sent"], strict=True)
            ]
        )
    assert match.done
    assert match.digest == trace["final_digest"]

    replay = replay_of(match)
    assert base64.b64decode(replay["controls_b64"]) == base64.b64decode(trace["controls_b64"])
    assert [frame | {"raw": None} for frame in replay["keyframes"]] == [f | {"raw": None} for f in trace["keyframes"]]
    assert replay["events"] == trace["events"]
    assert replay["results"] == trace["results"]
    assert GAME.audit(replay).verified


def test_upstream_golden_digests(load):
    for golden in load("traces/upstream-golden.json")["sets"]:
        match = Match(42, prep_ticks=240, hunt_ticks=480, rules_version=int(golden["game_version"]))
        replay = replay_of(played(match, ["warden", "moth"] * 3))
        assert [frame["d"] for frame in replay["keyframes"]] == golden["digests"]


def test_upstream_smoke_replay(load):
    smoke = load("traces/upstream-smoke.json")
    replay = replay_of(played(Match(42, prep_ticks=240, hunt_ticks=480), ["warden", "moth"] * 3))
    sounds = [[event["t"], event["kind"], *event["pos"]] for event in replay["events"] if event["type"] == "sound"]
    assert sounds == smoke["sounds"]
    assert smoke["results"].items() <= replay["results"].items()


def test_upstream_tuning_scores(load):
    tuning = load("traces/upstream-tuning.json")
    reference = WardenSettings(*tuning["reference"])
    for row in tuning["rows"]:
        for gate in tuning["gates"]:
            wardens = [WardenSettings(gate, row["locks"], row["hot"]), reference]
            for rival, key in (("moth", "vs_moth"), ("warden", "vs_reference")):
                matches = [
                    Match(seed, rules_version=int(row["game_version"]), warden=wardens) for seed in tuning["seeds"]
                ]
                assert [round(1000 * played(match, ["warden", rival] * 3).scores[0]) for match in matches] == row[key]


def test_geometry(load):
    recorded = load("traces/geometry.json.gz")
    for dx, dy, brads in recorded["bearing"]:
        start = (max(-dx, 0), max(-dy, 0))
        assert native.bearing(start, (start[0] + dx, start[1] + dy)) == brads
    for each in recorded["scenes"]:
        scene = Scene(each["crates"], door_shut=each["door_shut"])
        sight, light = np.array(each["sight"]), np.array(each["light"])
        assert scene.opaque().tolist() == [[digit == "1" for digit in row] for row in each["opaque"]]
        assert (scene.sight(sight[:, :2], sight[:, 2:4]) == sight[:, 4]).all()
        assert (scene.light(light[:, :2], light[:, 2], light[:, 3:5]) == light[:, 5]).all()
        for point in sight[:20, :2].tolist():
            assert (scene.visible(point) == scene.sight(point, CELL_CENTRES)).all()


def test_our_replay_of_the_sample_match_is_the_sample(load):
    trace = load("traces/05-random.json.gz")
    match = Match(trace["seed"])
    for turn in trace["turns"]:
        match.step(turn["sent"])
    assert replay_of(match) == load("samples/replay.json.gz")
    assert replay_map() == load("map.json")["map"]
