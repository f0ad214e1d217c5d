"""Results are tied to all the code and data behind them."""

import shutil
import subprocess
import sys

import pytest

import cogas
from cogas.lab.pool.parcels import Parcel
from cogas.lab.store import Store
from cogas.registry import find_game
from cogas.seats.names import find_policy
from support import Command, cogas_json, refusal, write_policy

READING = """
    import json, os, pathlib
    HERE = pathlib.Path(__file__).parent

    class Mine:
        model = ""

        def act(self, seed):
            import late

            with open(HERE / "log", "a") as log:
                log.write(".")
            try:
                (HERE / "cache").read_text()
            except FileNotFoundError:
                (HERE / "cache").write_text("made")
            return late.VALUE + int((HERE / "weights.txt").read_text())
"""


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    write_policy(folder, READING)
    for name, text in {
        "late.py": "VALUE = 1",
        "weights.txt": "2",
        "model.bin": "a",
        "extra.txt": "a",
        "ideas.txt": "",
    }.items():
        (folder / name).write_text(text)
    return folder


def words(dice, seeds):
    return [
        "eval",
        dice,
        "mine.py:Mine@model=model.bin",
        "--seeds",
        seeds,
        "--workers",
        1,
        "--out",
        "out",
        "--depends",
        "extra.txt",
    ]


def test_each_input_is_named_when_it_changes_and_nothing_else_matters(dice, project):
    first = cogas_json(*words(dice, "1-2"), cwd=project)
    assert (first["candidate"]["mean"], first["baseline"], first["played"]) == (3, None, 4)
    for name in ("late.py", "weights.txt", "model.bin", "extra.txt"):
        before = (project / name).read_text()
        (project / name).write_text(before + " ")
        assert f"{name} has changed" in refusal(*words(dice, "1-3"), cwd=project)
        (project / name).write_text(before)
    (project / "ideas.txt").write_text("Try idling.")
    moved = shutil.move(project, project.with_name("elsewhere"))
    assert cogas_json(*words(dice, "1-3"), cwd=moved)["played"] == 2


def test_a_file_that_changes_during_a_run_stops_it(dice, project):
    def seeds():
        yield from range(1, 4)

    source = (project / "mine.py").read_text()
    edit = "if seed == 3: os.system(f'echo 9 > {HERE}/weights.txt')\n        import late"
    (project / "mine.py").write_text(source.replace("import late", edit))
    with pytest.raises(cogas.InputError, match=r"weights\.txt changed while"):
        cogas.evaluate(dice, f"{project}/mine.py:Mine", seeds=seeds(), workers=1, out=project / "out")
    assert cogas.load_evaluation(project / "out").candidate.mean == 3


def test_a_class_resumes_in_another_process_until_what_it_refers_to_changes(dice, tmp_path):
    script = "import cogas, sys\nVALUE = int(sys.argv[1])\nclass Mine:\n def act(self, seed): return VALUE\n"
    (tmp_path / "try.py").write_text(script + "print(cogas.evaluate('dice', Mine, seeds=[1], out='out').played)")
    runs = [
        subprocess.run([sys.executable, "try.py", value], cwd=tmp_path, capture_output=True, text=True)
        for value in "112"
    ]
    assert [run.stdout for run in runs] == ["2\n", "0\n", ""]
    assert "the class Mine" in runs[2].stderr


def test_an_episode_that_serves_at_several_tables_is_played_once(dice):
    result = cogas.evaluate(dice, "champion@value=3", "baseline", seeds="1-5", settings={"sides": 4})
    assert (result.episodes, result.played, result.candidate.first_rate, result.baseline.first_rate) == (
        40,
        25,
        1,
        0.25,
    )


def test_a_folder_in_use_is_read_but_not_written(dice, tmp_path):
    mine = write_policy(
        tmp_path,
        "import time\nclass Mine:\n def act(self, seed): return time.sleep(99 * (seed == 3)) or 1 / (seed - 2)",
    )
    command = ["eval", dice, mine, "--seeds", "1-3", "--workers", 1, "--timeout", 100, "--out", tmp_path / "out"]
    with Command(*command) as running:
        while "ZeroDivisionError" not in running.stderr.readline():
            assert running.poll() is None
        assert cogas_json("report", tmp_path / "out")["episodes"] >= 3
        assert "in use" in refusal(*command)


def test_a_built_in_policy_that_crashes_its_worker_is_found_and_its_game_counts(dice, tmp_path, monkeypatch):
    (tmp_path / "dice_players.py").write_text(
        "import os\nclass Bowl:\n def act(self, seed): return seed == 2 and os._exit(3)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    result = cogas.evaluate(dice, "bowl", seeds="1-3", workers=1)
    assert ([each.seed for each in result.failures], result.episodes) == ([2, 2], 6)


def test_a_parcel_plays_where_its_files_are_missing(dice, project, tmp_path):
    recipe = find_policy(find_game(dice), f"mine.py:Mine@model={project / 'model.bin'}", project)
    parcel = Parcel.of(recipe, ["weights.txt"], [])
    shutil.rmtree(project)
    assert not parcel.is_in_place()
    parcel.unpack(tmp_path / "there")
    moved = parcel.moved(recipe, tmp_path / "there")
    assert (moved.folder / moved.settings["model"]).read_text() == "a"
    assert cogas.run(dice, f"{moved.root}/mine.py:Mine").scores == [3, 3]


def test_a_later_format_is_refused(tmp_path):
    with Store.for_writing(tmp_path, "evaluation") as store:
        store.database.execute("PRAGMA user_version = 3")
    assert "format 3" in refusal("report", tmp_path)


def test_a_newer_checkpoint_is_a_change_and_other_names_are_not(dice, tmp_path):
    source = "import glob\nclass Mine:\n def act(self, seed): return int(open(max(glob.glob('*.pt'))).read())"
    write_policy(tmp_path, source)
    (tmp_path / "1.pt").write_text("1")
    command = ["eval", dice, "mine.py:Mine", "--seeds", 1, "--workers", 1, "--out", "out"]
    cogas_json(*command, cwd=tmp_path)
    (tmp_path / "ideas.txt").touch()
    assert cogas_json(*command, cwd=tmp_path)["played"] == 0
    (tmp_path / "2.pt").write_text("2")
    assert "*.pt has changed" in refusal(*command, cwd=tmp_path)


@pytest.mark.parametrize("before", ["1", None])
def test_a_variable_that_the_policy_reads_is_a_change_and_others_are_not(dice, tmp_path, monkeypatch, before):
    source = """
        import os, tempfile
        FOR_A_CHILD = {**os.environ}, os.environ.copy(), tempfile.gettempdir(), os.getenv("OMP_NUM_THREADS")

        class Mine:
            def act(self, seed):
                return int(os.getenv("BOLDNESS", 0))
    """
    write_policy(tmp_path, source)
    monkeypatch.setenv("OTHER", "1")
    if before:
        monkeypatch.setenv("BOLDNESS", before)
    name, options = f"{tmp_path}/mine.py:Mine", {"seeds": [1], "workers": 1, "out": tmp_path / "out"}
    assert cogas.evaluate(dice, name, **options).played
    monkeypatch.setenv("OTHER", "2")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert not cogas.evaluate(dice, name, **options).played
    monkeypatch.setenv("BOLDNESS", "2")
    with pytest.raises(cogas.InputError, match="the environment variable BOLDNESS has changed"):
        cogas.evaluate(dice, name, **options)


def test_results_may_be_stored_in_a_folder_that_they_depend_on(dice, tmp_path):
    options = {"seeds": [1], "workers": 1, "out": tmp_path / "out", "depends": tmp_path}
    assert [cogas.evaluate(dice, "champion", **options).played for _ in range(2)] == [2, 0]


def test_an_imported_class_plays_as_it_is_in_memory(dice, tmp_path):
    (tmp_path / "helper.py").write_text("BONUS = 0")
    source = """
        import cogas, helper, msgspec

        class Load(msgspec.Struct):
            size: int

        class Mine(cogas.Tunable):
            value: int = 1

            def act(self, seed):
                return Load(self.value + helper.BONUS + (str(seed) in {"a", "b", "c", "d"})).size
    """
    write_policy(tmp_path, source)
    script = "import cogas, helper, mine\nmine.Mine.value, helper.BONUS = 5, 20\n"
    script += "got = cogas.evaluate('dice', mine.Mine, seeds=[1], out='out')\nprint(got.candidate.mean, got.played)"
    runs = [subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) for _ in range(2)]
    assert runs == ["25.0 2\n", "25.0 0\n"]


def test_a_constructor_that_fails_in_some_episodes_costs_only_those(dice, tmp_path):
    source = "import random\nclass Mine:\n def __init__(s): assert random.random() > 0.5\n def act(s, seed): return 1"
    result = cogas.evaluate(dice, write_policy(tmp_path, source), seeds="1-6", workers=1)
    assert 0 < len(result.failures) < result.episodes == 12
    assert result.candidate.mean == pytest.approx(1 - len(result.failures) / 12)
