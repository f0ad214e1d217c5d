"""Auditing many replays at once."""

import csv
import gzip
import io
import json

import msgspec
import pytest

import cogas
from cogas.game import Counter
from cogas.lab.replays.auditing import Audit
from cogas.lab.replays.folders import survey
from cogas.lab.replays.players import compare_players, signs_of_winning
from cogas.lab.replays.spreadsheet import as_csv
from support import cogas_cli, cogas_json, refusal


def made_up(players, scores, steps=1, **counts):
    sides = [[seat] for seat in range(len(scores))]
    counters = {name: Counter(name, values) for name, values in counts.items()}
    fixed = {"game": "game", "verified": True, "seed": 1, "steps": steps, "curves": {}, "notes": []}
    return Audit(sides=sides, players=players, scores=scores, side_scores=scores, counters=counters, **fixed)


def test_a_folder_is_read_at_any_depth_and_what_is_no_replay_is_listed(tmp_path):
    (tmp_path / "round").mkdir()
    paths = [tmp_path / "round" / f"{seed}.gz" for seed in range(1, 6)]
    for seed, path in enumerate(paths, 1):
        cogas.run("polis", ["marfa", "idle"], seed=seed, settings={"horizon_turns": 3}, replay=path)
    for name in ("results.json", ".DS_Store", "round/1.gz.notes", "table.csv"):
        (tmp_path / name).write_text("{}")

    found = cogas_json("audit", tmp_path, paths[0], "--csv", tmp_path / "table.csv")
    assert found["paths"] == list(map(str, paths))
    assert found["replays"][2] == json.loads(msgspec.json.encode(cogas.audit(paths[2])))
    assert [each["path"] for each in found["unreadable"]] == [str(tmp_path / "results.json")]
    assert [(each["player"], each["games"]) for each in found["players"]] == [("marfa", 5), ("idle", 5)]
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["score"]) for row in rows] == [s for each in found["replays"] for s in each["side_scores"]]

    text = cogas_cli("audit", *paths[:2], tmp_path / "absent").out
    assert "Skipped: cannot read" in text
    assert "2 replays read, 1 skipped." in text
    assert "no replay could be read" in refusal("audit", tmp_path / "results.json", tmp_path / "absent")


def test_players_are_compared_game_by_game_with_ties_split():
    audits = [made_up("aab", [4, 2, 4], finds=[1, 3, None]), made_up("bac", [9, 1, 0], finds=[5, 2, 0])]
    rows = [(p.player, p.games, p.mean, p.first_rate, p.counters) for p in compare_players(audits)]
    assert rows == [("b", 2, 6.5, 0.75, {"finds": 5}), ("a", 2, 2, 0.125, {"finds": 2}), ("c", 1, 0, 0, {"finds": 0})]


def test_a_counter_that_follows_the_map_does_not_go_with_winning():
    audits = [made_up("ab", [n + 1, n], deaths=[n, n + 2], mines=[n, n]) for n in (0, 100, 200)]
    assert [(sign.counter, sign.correlation) for sign in signs_of_winning(audits)] == [("deaths", pytest.approx(-1))]
    alone = [made_up("a", [n], mines=[2 * n]) for n in (0, 100, 200)]
    assert [(sign.counter, sign.correlation) for sign in signs_of_winning(alone)] == [("mines", pytest.approx(1))]


def test_other_tables_and_other_lengths_are_other_contests():
    audits = [made_up("abc", [3, 2, 1]), made_up("ab", [10, 20])]
    rows = [(p.sides, p.player, p.mean) for p in compare_players(audits)]
    assert rows == [(2, "b", 20), (2, "a", 10), (3, "a", 3), (3, "b", 2), (3, "c", 1)]
    alone = [made_up("a", [steps - n], steps, stalls=[steps + n]) for steps in (600, 10_000) for n in (0, 1)]
    assert [(sign.games, sign.correlation) for sign in signs_of_winning(alone)] == [(4, pytest.approx(-1))]


def test_copies_and_replays_that_do_not_verify_are_listed_but_not_compared(tmp_path):
    short = {"max_steps": 40}
    cogas.run("tribal-village", "baseline", seats={1: "idle"}, settings=short, replay=tmp_path / "a.json")
    document = json.loads((tmp_path / "a.json").read_bytes())
    (tmp_path / "b.gz").write_bytes(gzip.compress(json.dumps(document).encode()))
    for name, score in (("c.json", 900), ("d.json", float("nan")), ("e.json", 1e308)):
        document["results"]["scores"][:2] = score, score
        (tmp_path / name).write_text(json.dumps(document))

    found, original = survey([tmp_path]), cogas.audit(tmp_path / "a.json")
    assert [each.verified for each in found.replays] == [True, True, False]
    assert found.copies == {str(tmp_path / "b.gz"): str(tmp_path / "a.json")}
    assert ["seat 0 has the score" in each.error for each in found.unreadable] == [True, True]
    idle = next(each for each in found.players if each.player == "idle")
    assert (idle.games, idle.mean) == (1, original.side_scores[0])
    assert idle.seat_counters["attacks"] == 0 < idle.counters["attacks"]

    text = cogas_cli("audit", tmp_path, code=1).out
    for part in (
        "3-sided games: 1 compared",
        "attacks, a seat",
        "is the same game as",
        "NOT verified, so not compared",
    ):
        assert part in text


def test_names_stay_text_in_a_spreadsheet():
    risky = ["=1+1", "+x", "-x", "@x", "\t=x", " =x", "007", "1e5", "3/4", "TRUE", "Mar-1", "'x"]
    risky += ["#N/A", "\uff1d1+1", "1 Jan 2020", "Jan 1, 2020", "2020-01-01T10:00", "€5"]
    plain = ["marfa:v2", 'a,"b"\nc', "Zoë", "2fast", "pacer@bid=3"]
    names = [*risky, *plain]
    table = as_csv(["=path"], [made_up(names, [-1.5] * len(names))]).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table, newline="")))
    assert [row["player"] for row in rows] == [f"'{name}" for name in risky] + plain
    assert (rows[0]["replay"], rows[0]["score"]) == ("'=path", "-1.5")
    assert "a;'=1+1;b" in as_csv(["path"], [made_up(["a;=1+1;b"], [0])]).decode()
