import collections
import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from cogas.lab.ladder.schedule import Schedule
from support import cogas_cli, cogas_json, write_policy

WEIGHTED = """
    from pathlib import Path
    import helper

    class Mine:
        def act(self, seed):
            return helper.BASE + float(Path(__file__).with_name("weights.txt").read_text())
"""
SHAPES = st.sampled_from(
    [(2, 1, None), (3, 6, None), (4, 1, None), (2, 3, 1), (1, 8, 1), (1, 8, 4), (1, 8, None), (4, 8, 1)]
)


def fixed(*values):
    return [f"champion@value={value}" for value in values]


def figures(ladder):
    return msgspec.to_builtins(ladder) | {"played": 0}


def schedule(shape, filled):
    sides, size, seats = shape
    return Schedule([range(side * size, (side + 1) * size) for side in range(sides)], seats, filled=filled)


@given(SHAPES, st.booleans(), st.integers(2, 40), st.integers(0, 99))
def test_each_entrant_takes_each_place_equally_often_and_a_newcomer_brings_only_its_own_games(
    shape, filled, count, seed
):
    plan, names = schedule(shape, filled), [f"p{number}" for number in range(count)]
    tables = plan.tables(names, seed)
    assert tables == plan.tables(names[::-1], seed)
    assert len(tables) <= 6 * count
    for place in zip(*tables, strict=True):
        counts = collections.Counter(place)
        assert len({counts[name] for name in names}) == 1
    assert all("new" in table or table in tables for table in plan.tables([*names, "new"], seed))


@pytest.mark.parametrize("league", ["solo", "mixed", "together"])
def test_the_stronger_stand_higher_whatever_the_order_or_the_workers(dice, league):
    options = {"league": league, "seeds": "1-12", "settings": {"luck": 0.5}}
    ladder = cogas.ladder(dice, fixed(2, 9, 5), workers=1, **options)
    assert ladder.entrants[0].policy == fixed(9)[0]
    assert [each.policy for each in sorted(ladder.entrants, key=lambda each: each.mean)] == fixed(2, 5, 9)
    assert ladder.ranked_by == ("mean" if league == "together" else "rating")
    assert ladder.cross_table[0][2] > 0.8 > 0.2 > ladder.cross_table[2][0]
    assert ladder.entrants[0].first_rate > ladder.entrants[2].first_rate
    assert len({each.games for each in ladder.entrants}) == 1
    assert figures(ladder) == figures(cogas.ladder(dice, fixed(5, 2, 9), workers=2, **options))


def test_equals_cannot_be_told_apart(dice):
    ladder = cogas.ladder(dice, fixed(1, 1.001, 9), settings={"luck": 1}, workers=1)
    assert [sorted(pair) for pair in ladder.undecided] == [fixed(1, 1.001)]
    assert ladder.entrants[0].ci95[0] < 9 < ladder.entrants[0].ci95[1]


def test_a_standing_ladder_plays_only_the_newcomers_games(dice, tmp_path):
    first = cogas.ladder(dice, fixed(1, 2, 3), seeds="1-3", out=tmp_path, workers=1)
    later = cogas.ladder(dice, fixed(4), out=tmp_path, workers=1)
    assert (first.played, later.played, later.episodes) == (18, later.entrants[0].games, 36)
    assert (
        figures(later) == figures(cogas.ladder(dice, fixed(4, 3, 2, 1), seeds="1-3")) == figures(cogas.report(tmp_path))
    )
    with pytest.raises(cogas.InputError, match="league was solo, not mixed"):
        cogas.ladder(dice, fixed(5), league="mixed", out=tmp_path)
    with pytest.raises(cogas.InputError, match="another command's ladder"):
        cogas.evaluate(dice, "champion", out=tmp_path)


def test_a_changed_file_joins_as_a_new_version_and_the_old_one_still_plays(dice, tmp_path):
    def enter(*policies):
        return cogas_json(
            "ladder", dice, *policies, "--seeds", "1-2", "--out", "out", "--html", "page.html", cwd=tmp_path
        )

    (bot := tmp_path / "bot").mkdir()
    write_policy(bot, WEIGHTED)
    (bot / "helper.py").write_text("BASE = 10")
    (bot / "weights.txt").write_text("1")
    enter("bot/mine.py:Mine", "baseline")
    (bot / "weights.txt").write_text("2")
    enter("bot/mine.py:Mine")
    (bot / "helper.py").write_text("BASE = 20")
    entrants = enter("bot/mine.py:Mine", "champion@value=3")["entrants"]
    assert [(each["version"], each["mean"]) for each in entrants] == [(3, 22), (2, 12), (1, 11), (1, 3), (1, 1)]
    assert enter("bot/mine.py:Mine")["played"] == 0
    assert "Progress over versions" in (tmp_path / "page.html").read_text()
    assert "bot/mine.py:Mine (v3)" in cogas_cli("report", "out", cwd=tmp_path).out
    command = entrants[2]["copy"].replace("&& cogas", f"&& {sys.executable} -m cogas") + " --json"
    assert json.loads(subprocess.check_output(command, shell=True, cwd=tmp_path))["scores"] == [11, 11]


@pytest.mark.parametrize("when", ["", "VALUE = "], ids=["in play", "on import"])
def test_an_old_version_that_reads_a_changed_file_by_its_absolute_path_is_left_out(dice, tmp_path, when):
    weights = tmp_path / "weights.txt"
    reading = f"float(open({str(weights)!r}).read())"
    mine = write_policy(tmp_path, f"{when and when + reading}\nclass Mine:\n def act(self, seed): return {reading}")
    for value in ("5", "7"):
        Path(weights).write_text(value)
        ladder = cogas.ladder(dice, [mine, "baseline"], seeds=[1], out=tmp_path / "out", workers=1)
    assert [(each.version, each.mean) for each in ladder.entrants] == [(2, 7), (1, 1)]
    assert "weights.txt, which has changed" in ladder.verdict


def test_old_versions_keep_their_own_checkpoints_and_the_files_that_they_only_look_for(dice, tmp_path):
    source = """
        from pathlib import Path
        HERE = Path(__file__).parent

        class Mine:
            def act(self, seed):
                return int(max(HERE.glob("saved/*.pt")).read_text()) + 10 * (HERE / "bold").exists()
    """
    (tmp_path / "bot" / "saved").mkdir(parents=True)
    (tmp_path / "bot" / "bold").touch()
    write_policy(tmp_path / "bot", source)
    for number, name in enumerate(["bot/mine.py:Mine", "./bot/mine.py:Mine"], 1):
        (tmp_path / "bot" / "saved" / f"{number}.pt").write_text(str(number))
        result = cogas_json("ladder", dice, name, "baseline", "--seeds", f"1-{number}", "--out", "out", cwd=tmp_path)
    assert [(each["version"], each["mean"]) for each in result["entrants"]] == [(2, 12), (1, 11), (1, 1)]
