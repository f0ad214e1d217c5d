import gzip
import json
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture(scope="session")
def recordings(shared):
    return shared / "cogs-vs-clips"


@pytest.fixture(scope="session")
def frames(recordings):
    """Slot 4's whole exchange: the config, 600 pairs of observation and reply, and the final frame."""
    return gzip.decompress((recordings / "samples" / "slot4-frames.jsonl.gz").read_bytes()).decode().splitlines()


@pytest.fixture(scope="session")
def replay(recordings):
    """The same episode. Tests must not change it."""
    return json.loads(gzip.decompress((recordings / "samples" / "replay-600.json.gz").read_bytes()))


@pytest.fixture(scope="session")
def tapes():
    """By `four_score`: the actions of a Polyworld game on seed 3, by a mix of built-in policies, some of them late."""
    stored = np.load(Path(__file__).with_name("tapes.npz"))
    return {False: stored["cooperative"], True: stored["four_score"]}
