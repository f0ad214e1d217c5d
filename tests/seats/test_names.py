"""Naming, loading and configuring policies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from support import write_policy

SETTINGS = """
    class Mine:
        eager = True

        def __init__(self, count=1, share: float = 1, name="a"):
            self.values = count, share, name, self.eager

        def act(self, observation):
            return 0
"""
COUNTING = """
    import neighbour

    seats = []

    class Mine:
        def __init__(self):
            seats.append(self)
            neighbour.seats.append(self)
            self.seen = neighbour.NAME, len(seats), len(neighbour.seats)

        def act(self, observation):
            return 0
"""


def test_settings_reach_parameters_and_class_attributes(tmp_path):
    folder = tmp_path / "me@home"
    folder.mkdir()
    mine = write_policy(folder, SETTINGS)
    assert cogas.policy("polis", f"{mine}@count=3, share=.5,name=x:y,eager=off").values == (3, 0.5, "x:y", False)
    assert cogas.policy("polis", mine).values == (1, 1, "a", True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("counts=3", "no setting 'counts'; its settings are eager, count, share, name"),
        ("count=1.5", "cannot take count=1.5"),
        ("share=nan", "cannot take share=nan"),
        ("eager=maybe", "cannot take eager=maybe"),
        ("count", "key=value"),
        ("count=1,count=2", "set twice"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, settings, message):
    with pytest.raises(cogas.InputError, match=message):
        cogas.policy("polis", f"{write_policy(tmp_path, SETTINGS)}@{settings}")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nclass Mine(:", r"mine\.py, line 2: SyntaxError"),
        ("\n\nimport absent_module", r"mine\.py, line 3: ModuleNotFoundError"),
        ("import json\nclass Mine:\n def __init__(self):\n  json.loads('')", r"mine\.py, line 4: JSONDecodeError"),
        ("raise SystemExit(3)", r"mine\.py, line 1: SystemExit"),
        ("class Other:\n def act(self, observation): ...", "defines no 'Mine'; its policies are Other"),
        ("class Mine: ...", "no method act"),
        ("Mine = 3", "not a class"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_named_by_line(tmp_path, source, message):
    with pytest.raises(cogas.InputError, match=message):
        cogas.policy("polis", write_policy(tmp_path, source))


def test_a_file_saved_on_windows_loads(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("class Mine:\n  name = 'é'\n  def act(self, observation): ...\n", "utf-8-sig", newline="\r\n")
    assert cogas.policy("polis", f"{path}:Mine").name == "é"


def test_seats_share_no_globals_and_two_versions_keep_their_own_neighbours(tmp_path):
    versions = {}
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "neighbour.py").write_text(f"NAME, seats = {name!r}, []")
        versions[name] = write_policy(tmp_path / name, COUNTING)
    for name in ("old", "new", "new", "old"):
        assert cogas.policy("polis", versions[name]).seen == (name, 1, 1)


def test_an_import_inside_a_function_finds_the_seats_own_neighbour(tmp_path):
    source = """
        class Mine:
            def act(self, observation):
                import neighbour

                neighbour.calls += 1
                return neighbour.NAME, neighbour.calls
    """
    seats = []
    for name in ("old", "new", "new"):
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "neighbour.py").write_text(f"NAME, calls = {name!r}, 0")
        seats.append(cogas.policy("polis", write_policy(tmp_path / name, source)))
    for calls in (1, 2):
        assert [seat.act(None) for seat in seats] == [("old", calls), ("new", calls), ("new", calls)]


def test_a_module_is_found_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "my_team").mkdir()
    write_policy(tmp_path / "my_team", SETTINGS)
    monkeypatch.chdir(tmp_path)
    assert cogas.policy("polis", "my_team.mine:Mine@count=2").values[0] == 2


def test_a_class_plays_and_an_instance_is_refused():
    idle = cogas.policy("polis", "idle")
    assert cogas.run("polis", [type(idle)]).scores == cogas.run("polis", "idle").scores
    with pytest.raises(cogas.InputError, match="each seat must build its own"):
        cogas.run("polis", [idle])


@given(st.lists(st.sampled_from(["idle", "x", "@", ":", ".py", ".", "/", "=", ",", " ", "1", "\0", "\n"])).map("".join))
def test_any_text_gives_a_policy_or_a_message(text):
    try:
        outcome = cogas.policy("polis", text).act
    except cogas.InputError as error:
        outcome = str(error)
    assert outcome
