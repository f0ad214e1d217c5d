"""Reads a local replay's seed, settings and decisions, and plays them again."""

from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from cogas.cogweb import Json, Replay, read_replay
from cogas.cogweb.rerun import Rerun
from cogas.cogweb.script import TableScript, decisions_of
from cogas.game import InputError
from cogas.polis.actions import Decision
from cogas.polis.engine import Header, PolisEngine
from cogas.polis.observation import SEATS, Phase, View
from cogas.polis.protocol import read_decision
from cogas.polis.world import World

HOSTED = "This is a hosted replay. No Polis engine is public, so it cannot be played again."
PHASES: tuple[Phase, ...] = get_args(Phase)


class _Script(TableScript):
    def __init__(self, replay: Replay) -> None:
        if replay.header is None:
            raise InputError(HOSTED)
        if len(replay.players) != SEATS:
            raise InputError(f"a Polis replay has {SEATS} seats, not {len(replay.players)}")
        header = msgspec.convert(replay.header, Header)
        super().__init__(header.seed, header.settings, decisions_of(replay))

    def round(self, table: PolisEngine) -> int:
        return PHASES.index(table.world.phase)

    def read(self, view: View, decision: Json) -> Decision:
        return read_decision(decision)


def script(document: Mapping[str, Any]) -> TableScript:
    return _Script(read_replay(document))


def play_again(replay: Replay) -> tuple[World, int, Rerun]:
    """The world changes as the rerun's turns are taken. Also gives the seed."""
    recorded = _Script(replay)
    engine = PolisEngine(recorded.seed, recorded.settings)
    return engine.world, recorded.seed, Rerun(engine, replay, recorded)
