import gzip
import json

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
