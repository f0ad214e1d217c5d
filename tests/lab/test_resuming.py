"""Playing on from a recording, and what else needs a replay's script."""

import json
import shlex

import msgspec
import pytest

import cogas
from cogas.registry import find_game
from support import EVERY_GAME, SHORT, cogas_cli, cogas_json, refusal

RIVALS = {"cogherence": "pacer", "polis": "marfa", "lantern": "warden"}
SMALL = SHORT | {"cogherence": {"seats": 3}}


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_recording_gives_back_its_scores_observations_actions_and_notes(game, tmp_path):
    seen = []

    class Noting:
        def __init__(self):
            self.inner, self.count = cogas.policy(game, "baseline"), 0

        def act(self, observation):
            cogas.note("decided", count=self.count)
            self.count += 1
            seen.append((observation, action := self.inner.act(observation)))
            return action

        def observe(self, observation):
            getattr(self.inner, "observe", id)(observation)

    path, record, usual = tmp_path / "replay", find_game(game), RIVALS.get(game, "baseline")
    first = cogas.run(game, usual, seats={0: Noting}, seed=3, settings=SMALL[game], replay=path)
    replay = cogas.load_replay(path)
    decisions = list(replay.decisions([0]))
    assert [repr(each.observation) for each in decisions] == [repr(observation) for observation, _ in seen]
    if game != "lantern":  # Its replay has the orders as the game repaired them.
        assert [record.checked(each.action) for each in decisions] == [record.checked(action) for _, action in seen]
    noted = [(tick.tick, note.values["count"]) for tick in replay.ticks(seats=[0]) for note in tick.seats[0].notes]
    assert noted == [(each.tick, count) for count, each in enumerate(decisions)]

    at = replay.audit.steps * 3 // 5 + 1
    alone = cogas.run(game, from_replay=path, at=at)
    handed = cogas.run(game, [usual] * len(first.sides), seats={0: Noting}, from_replay=path, at=at)
    assert alone.scores == handed.scores == first.scores
    assert (alone.policies[0], handed.first_difference, handed.seed) == ("recorded", None, 3)
    assert handed.settings == first.settings


@pytest.mark.parametrize("game", ["tribal-village", "lantern", "polis"])
def test_late_actions_are_part_of_the_recording(game, tmp_path):
    first = cogas.run(game, "baseline", settings=SHORT[game], late=0.4, replay=tmp_path / "replay")
    assert cogas.run(game, from_replay=tmp_path / "replay").scores == first.scores
    at = cogas.audit(tmp_path / "replay").steps // 2
    again = cogas.run(game, "baseline", late=0.4, from_replay=tmp_path / "replay", at=at)
    assert (again.scores, again.first_difference, again.newly_failed) == (first.scores, None, 0)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    for seed, sides in enumerate([["baseline", "stalling"], ["stalling", "baseline"], ["idle"]], 5):
        cogas.run("tribal-village", sides, seed=seed, settings={"max_steps": 150}, replay=folder / f"{seed}.json")
    (folder / "results.json").write_text("{}")
    return folder


def test_another_policy_plays_in_vain_until_the_tick(games, tmp_path):
    options = ["--from", games / "5.json", "--at", 60, "--replay", tmp_path / "new"]
    result = cogas_json("run", "tribal-village", "-p", "idle", *options)
    old, new = cogas.load_replay(games / "5.json"), cogas.load_replay(tmp_path / "new")
    assert result["policies"] == ["idle", "recorded", "recorded"]
    assert result["recorded_side_scores"] == old.audit.side_scores != result["side_scores"]
    assert (result["first_difference"]["tick"], result["first_difference"]["now"]) == (0, "wait (0)")
    assert new.actions(0) == old.actions(0)[:60] + [0] * 90
    assert new.actions(7) == old.actions(7)
    newly = (new.timeline.failed & ~old.timeline.failed)[60:, 6:]
    assert (result["newly_failed"], result["recorded_actions"]) == (newly.mean(), 90 * 12)


def test_what_a_replay_fixes_is_refused(games):
    assert "already fixes" in refusal("run", "tribal-village", "--from", games / "5.json", "--seed", 1)
    for game, arguments, message in [
        ("lantern", {"from_replay": games / "5.json"}, "a replay of tribal-village"),
        ("tribal-village", {"from_replay": games / "5.json", "at": 151}, "ticks 0 to 150"),
        ("tribal-village", {"from_replay": games / "5.json", "replay": games / "5.json"}, "being read"),
        ("tribal-village", {"at": 3}, "need a replay"),
        ("tribal-village", {"policies": "recorded"}, "need a replay"),
    ]:
        with pytest.raises(cogas.InputError, match=message):
            cogas.run(game, **arguments)
    with pytest.raises(cogas.InputError, match=r"'nobody' never sat: the players in .* are 'baseline', 'stalling'"):
        cogas.evaluate("tribal-village", "idle", from_replay=games, player="nobody")


def test_an_evaluation_compares_a_candidate_with_the_recorded_scores(games, tmp_path):
    options = ["--from", games, "--player", "baseline", "--workers", 1, "--counters", "--out", tmp_path]
    result = cogas_json("eval", "tribal-village", "idle", *options)
    recorded = [cogas.audit(games / f"{seed}.json").side_scores for seed in (5, 6)]
    assert result["baseline"]["mean"] == pytest.approx((recorded[0][0] + sum(recorded[1][1:]) / 2) / 2)
    assert (result["seeds"], result["played"], result["losses"]) == (2, 2, 3)
    assert result["counters"]["lanterns"]["candidate"] == 0 < result["counters"]["lanterns"]["baseline"]
    assert [each["path"] for each in result["skipped"]] == [str(games / "results.json")]
    assert f"{result['newly_failed']:.1%} of their actions newly failed" in result["verdict"]
    assert json.loads(msgspec.json.encode(cogas.load_evaluation(tmp_path))) == result | {"played": 0}

    worst = result["worst"][0]
    again = json.loads(cogas_cli(*shlex.split(worst["command"])[1:], "--json").out)
    assert again["side_scores"][worst["side"]] == worst["candidate"]

    same = cogas.evaluate("tribal-village", "baseline", from_replay=games, player="baseline", workers=1)
    assert (same.difference, same.newly_failed) == (0, 0)


def test_an_evaluation_tells_of_copies_unfinished_games_and_mixed_rules(games, tmp_path):
    whole = (games / "5.json").read_text()
    for name in ("a", "b"):
        (tmp_path / name).write_text(whole)
    document = json.loads(whole)
    (tmp_path / "c").write_text(json.dumps(document | {"ticks": document["ticks"][:30], "results": {}}))
    cogas.run("tribal-village", "baseline", settings={"max_steps": 20}, replay=tmp_path / "d")

    result = cogas.evaluate("tribal-village", "baseline", from_replay=tmp_path, player="baseline", workers=1)
    assert (result.seeds, result.difference, result.changed_settings) == (2, 0, {})
    copy, unfinished = result.skipped
    assert "is the same game as" in copy.error
    assert "records no results" in unfinished.error
    assert "not all played under the same rules" in result.caveat
