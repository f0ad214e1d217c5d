import gzip
import json

import pytest

RECORDINGS = [
    "01-anchor-vs-baseline",
    "02-anchor-mirror",
    "03-public-field",
    "04-hunter",
    "05-brawl",
    "07-mixed",
    "08-rejections",
]


@pytest.fixture(scope="session")
def traces(shared):
    return shared / "cogherence" / "traces"


@pytest.fixture(params=RECORDINGS, scope="module")
def recording(request, traces):
    """A header, 100 turns and an end."""
    with gzip.open(traces / f"{request.param}.jsonl.gz") as lines:
        header, *turns, end = map(json.loads, lines)
    return header, turns, end


@pytest.fixture(scope="session")
def hosted_replay(traces):
    return json.loads(gzip.decompress((traces / "07-mixed.replay.json.gz").read_bytes()))
