"""Replays that version 0.1.0 wrote, and what its own audit found in them."""

import json
import lzma
from pathlib import Path

import pytest

import cogas
from support import needs_mettagrid

STORED = Path(__file__).with_name("replays-0.1.0")
AUDITS = json.loads((STORED / "audits.json").read_bytes())


@pytest.mark.parametrize("game", [pytest.param(g, marks=[needs_mettagrid] * (g == "cogs-vs-clips")) for g in AUDITS])
def test_it_opens_verifies_and_shows(game, tmp_path):
    (path := tmp_path / "replay").write_bytes(lzma.decompress((STORED / f"{game}.json.xz").read_bytes()))
    replay, then = cogas.load_replay(path), AUDITS[game]
    found = replay.audit
    assert (found.game, found.verified, found.seed, found.steps) == (game, True, then["seed"], then["steps"])
    assert found.side_scores == pytest.approx(then["side_scores"])
    for name, sides in then["counters"].items():
        assert found.counters[name].sides == pytest.approx(sides), name
    ticks = list(replay.ticks(seats=[0]))
    assert [tick.tick for tick in ticks] == list(range(found.steps))
    assert ticks[0].seats[0].state != ticks[-1].seats[0].state
    assert replay.timeline.draw().stretches(1)
    assert any(action is not None for action in replay.actions(0))
