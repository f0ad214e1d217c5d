"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from cogas import cli
from support import cogas_cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Elsewhere, commands may take hours.
TUTORIALS = ["walkthrough.md", "playing.md", "policies.md", "evaluating.md", "choosing.md", "inspecting.md"]


def blocks(page, language):
    fenced = re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return list(map(textwrap.dedent, fenced))


def commands(page, language):
    lines = "".join(blocks(page, language)).replace("\\\n", "").splitlines()
    found = [re.fullmatch(r"(?:\$ )?cogas (.*?)(?: [|&>].*)?", line) for line in lines]
    return [shlex.split(match[1], comments=True) for match in found if match]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "policies", tmp_path / "policies")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples_run(page, folder):
    (folder / "example.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], cwd=folder, capture_output=True, text=True)
    if re.search(r"InputError: .*(extra|Python 3\.11 or 3\.12)", done.stderr):
        pytest.skip("needs an extra")
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("name", TUTORIALS)
def test_tutorial_commands_run(name, folder):
    outputs = [cogas_cli(*words, cwd=folder).out for words in commands(ROOT / "docs" / name, "sh")]
    assert outputs
    assert all(outputs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_resolve(page):
    for name, *words in commands(page, "(?:sh|console)"):
        cli.cogas.commands[name].make_context(name, words)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in "".join(blocks(PAGES[0], "sh")).splitlines() if "pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
