"""The league image's own steps, run outside Docker on a forked folder that loads weights."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cogas
from support import Serve

ROOT = Path(__file__).parents[1]
WEIGHTED = """
import pathlib, numpy
WEIGHTS = numpy.load(pathlib.Path(__file__).with_name("weights.npy"))

class Weighted(Champion):
    def __init__(self):
        super().__init__(goal_weight=WEIGHTS[0], patience=WEIGHTS[1])
"""


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_the_image_builds_and_plays_a_fork_with_weights(tmp_path):
    shutil.copytree(ROOT / "policies", tmp_path / "policies")
    mine = tmp_path / "policies" / "mine"
    cogas.fork("polis", mine)
    with (mine / "policy.py").open("a") as source:
        source.write(WEIGHTED)
    stage = (ROOT / "Dockerfile").read_text().replace("\\\n", "").rpartition("\nFROM ")[2]
    stage = stage.replace("$GAME", "polis").replace("$POLICY", "policies/mine:Weighted")
    [variables] = re.findall(r"^ENV (.*)", stage, re.MULTILINE)
    env = os.environ | dict(pair.split("=") for pair in variables.split())
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    steps = [re.sub(r" /usr/local/lib\S*", "", step) for step in re.findall(r"^RUN (.*)", stage, re.MULTILINE)]

    def build():
        return subprocess.run(" && ".join(steps), shell=True, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert "weights.npy" in build().stderr
    np.save(mine / "weights.npy", [0.1, 0.5])
    assert build().returncode == 0
    assert list(mine.glob("__pycache__/policy.*.pyc"))
    with Serve("polis", "-p", "remote", "-p", "baseline", "--variant", "blitz") as server:
        command = re.findall(r'"(\w+)"', stage.rpartition("CMD")[2])
        subprocess.run(command, cwd=tmp_path, env=env | {"COWORLD_PLAYER_WS_URL": server.url(0)}, check=True)
        scores = server.json()["scores"]
    assert scores == cogas.run("polis", ["champion@goal_weight=0.1,patience=0.5", "baseline"], variant="blitz").scores
    assert scores != cogas.run("polis", variant="blitz").scores
