import pytest

import cogas
from cogas.lab.tuning.space import Space
from cogas.registry import find_game
from cogas.seats.names import find_policy
from support import cogas_cli, cogas_json, write_policy


def test_it_finds_a_number_a_whole_number_and_a_switch_and_resumes(dice, tmp_path):
    words = [
        "tune",
        dice,
        "bowl",
        "--budget",
        800,
        "--set",
        "luck=0.5",
        "--out",
        tmp_path,
        "--html",
        tmp_path / "page.html",
    ]
    result = cogas_json(*words, "--workers", 1)
    assert cogas.policy(dice, result["policy"]).act(0) > 9.5
    assert result["ci95"][0] < result["difference"] < result["ci95"][1]
    assert result["difference"] == pytest.approx(9, abs=0.6)
    assert result["episodes"] <= 800
    assert {each["name"] for each in result["settings"] if each["mattered"]} == {"x", "steps", "bold"}
    assert cogas_json(*words) == cogas_json("report", tmp_path) == result | {"played": 0}
    assert cogas_cli("report", tmp_path).out.splitlines()[-1] == result["policy"]
    assert result["verdict"] in (tmp_path / "page.html").read_text()


def test_luck_is_seldom_taken_for_a_gain(dice):
    options = {"budget": 150, "settings": {"luck": 1}, "workers": 1}
    results = [cogas.tune(dice, "bowl@x=3", "salt", seed=seed, **options) for seed in range(5)]
    assert [result.policy for result in results] == ["bowl@x=3"] * 5
    assert all(result.verdict.startswith("No gain was") for result in results)


def test_a_gain_on_one_field_does_not_hide_a_collapse_on_another(dice, tmp_path):
    mine = write_policy(tmp_path, "class Mine:\n value = 2.0\n def act(self, seed): return self.value")
    fields = [*(f"baseline@value={value}" for value in range(6)), "baseline@value=-1"]
    result = cogas.tune(dice, "champion@value=2", ["value=0:10"], budget=900, fields=fields, workers=1)
    assert 3 < cogas.policy(dice, result.policy).value <= 5
    assert cogas.tune(dice, mine, {"value": (0, 10)}, budget=100, workers=1).difference > 4


@pytest.mark.parametrize(
    ("policy", "names", "message"),
    [
        ("champion", [], "no setting with bounds"),
        ("champion", ["value"], "value=LOW:HIGH"),
        ("champion", ["value=3"], "POLICY@value=3"),
        ("champion", ["value=3:1"], "must be finite and rise"),
        ("bowl", ["x=0:11"], "cannot take x=11"),
        ("bowl", ["y"], "its settings are x, steps"),
    ],
)
def test_a_wrong_search_is_named(dice, policy, names, message):
    with pytest.raises(cogas.InputError, match=message):
        cogas.tune(dice, policy, names)


def test_a_programs_settings_are_the_numbers_in_its_command():
    recipe = find_policy(find_game("polis"), "cmd:echo bot.js --bid 2 --share=0.5 --bold=true")
    space = Space(recipe, {}, ["bid=0:9", "share=0:1", "bold"])
    assert space.candidate(space.values([1, 0, 0])).name == "cmd:echo bot.js --bid 9 --share=0.0 --bold=false"
