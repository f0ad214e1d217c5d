"""Imports run one way, and a seat imports little."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import cogas
from cogas.registry import GAMES

PACKAGE = Path(cogas.__file__).parent
MODULES = {game: place.partition(":")[0] for game, place in GAMES.items()}
FOLDERS = [module.removeprefix("cogas.") for module in MODULES.values()]


def imported_by(folder):
    nodes = [node for path in (PACKAGE / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [
        f"{node.module}.{alias.name}" for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names
    ]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("cogas.")}


@pytest.mark.parametrize("folder", [*FOLDERS, "cogweb"])
def test_a_game_knows_only_the_contract(folder):
    assert imported_by(folder) <= {folder, "game", "cogweb", "_core"}


@pytest.mark.parametrize(
    ("folder", "above"), [("cli", []), ("lab", ["cli"]), ("net", ["cli", "lab"]), ("seats", ["cli", "lab", "net"])]
)
def test_a_command_knows_no_game_and_nothing_above_it(folder, above):
    assert not imported_by(folder) & {*FOLDERS, *above}


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_imports_no_other_game_and_no_heavy_library(game):
    script = f"import sys, cogas.cli, cogas.net.play; cogas.policy({game!r}); print(*sys.modules)"
    modules = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )
    assert modules & {*MODULES.values(), "rich", "jinja2", "mettagrid", "scipy", "pettingzoo"} == {MODULES[game]}
