import os
from pathlib import Path

import hypothesis
import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of each game's recordings, beside the checkout. Skips the test where it is absent."""
    games = Path(__file__).parents[2] / "shared" / "games"
    if not games.is_dir():
        pytest.skip("the recordings in ../shared are not here")
    return games


@pytest.fixture
def dice(monkeypatch):
    """The name of a toy game, which another package registers."""
    toys = Path(__file__).with_name("lab") / "toys"
    monkeypatch.syspath_prepend(toys)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [str(toys), os.environ.get("PYTHONPATH")])))
    return "dice"
