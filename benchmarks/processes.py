"""Runs commands for the benchmarks, and counts the CPU time of all that they start."""

import ctypes
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil

PYTHON = Path(sys.executable)
_PR_SET_CHILD_SUBREAPER = 36


def command(*words: object, python: Path = PYTHON) -> list[str]:
    return [str(python), "-m", "cogas", *map(str, words)]


def as_json(*words: object, may_fail: bool = False) -> Any:
    return json.loads(subprocess.run(command(*words, "--json"), capture_output=True, check=not may_fail).stdout)


def tree_cpu_seconds(work: Callable[[], object]) -> float:
    """Of the processes that `work` starts. Those that outlive their parents come to this one, so Linux counts them."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    me = psutil.Process()
    earlier, before = set(me.children()), os.times()
    work()
    while orphans := set(me.children()) - earlier:
        psutil.wait_procs(list(orphans))
        time.sleep(0.01)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def over_socket(game: str, options: list[object], python: Path = PYTHON) -> list[float]:
    """The scores. Seat 0 is a `play` process of `baseline`, and the others play inside the server."""
    words = command("serve", game, *options, "--seat", "0=remote", "--lockstep", "--port", 0, "--json", python=python)
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        url = next(line for line in server.stderr if line.startswith("seat 0")).split()[-1]
        play = command("play", game, "-p", "baseline", "--url", url, python=python)
        subprocess.run(play, capture_output=True, check=True)
        scores: list[float] = json.loads(server.communicate()[0])["scores"]
        return scores
