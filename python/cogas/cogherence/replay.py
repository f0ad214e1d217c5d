"""Reads a replay's seed and decisions, and plays them again."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, structs

from cogas.cogherence.actions import Orders
from cogas.cogherence.engine import CogherenceEngine
from cogas.cogherence.observation import View
from cogas.cogherence.protocol import read_decision
from cogas.cogherence.rules import TURNS
from cogas.cogherence.settings import Settings
from cogas.cogherence.world import World
from cogas.cogweb import Json, RejectedError, Replay, as_sent, read_replay
from cogas.cogweb.rerun import Rerun
from cogas.cogweb.script import Decided, TableScript, decisions_of
from cogas.game import InputError

_RULED_KEYS = ("seed", "turn", "tiles")  # Of a state, beside the cogs.


class _Dealt(Struct):
    seed: int


class _Script(TableScript):
    def __init__(self, replay: Replay) -> None:
        if not replay.snapshots:
            raise InputError("it has no snapshot, so its seed is unknown")
        settings = msgspec.convert({"seats": len(replay.players)}, Settings)
        ordered = defaultdict(list)
        for event in replay.events:
            if event.kind == "order" and isinstance(event.data, dict):
                ordered[event.turn, event.seat].append(event.data.get("order"))
        decided = decisions_of(replay)
        for turn in range(1, TURNS + 1):
            for seat in range(settings.seats):
                # Every revision of the host records the orders as events, though not each records the reply.
                known = decided.get((turn, 0, seat), Decided(None))
                unknown = known.decision is None and not known.fell_back
                decision = {"orders": ordered[turn, seat]} if unknown else known.decision
                decided[turn, 0, seat] = structs.replace(known, decision=_as_listed(decision))
        super().__init__(msgspec.convert(replay.snapshots[0].state, _Dealt).seed, settings, decided)

    def read(self, view: View, decision: Json) -> Orders:
        return Orders.of(view, read_decision(decision))


def script(document: Mapping[str, Any]) -> TableScript:
    return _Script(read_replay(document))


def play_again(replay: Replay) -> tuple[World, TableScript, Rerun]:
    """The world changes as the rerun's turns are taken."""
    recorded = _Script(replay)
    engine = CogherenceEngine(recorded.seed, recorded.settings)
    return engine.world, recorded, Rerun(engine, replay, recorded, _essence)


def _as_listed(decision: Json) -> Json:
    with suppress(RejectedError):
        return {"orders": as_sent(read_decision(decision), list)}
    return decision


def _essence(state: Json) -> Json:
    match state:
        case {"cogs": list(cogs)} if all(isinstance(cog, dict) for cog in cogs):
            return [state.get(key) for key in _RULED_KEYS], [cog | {"name": ""} for cog in cogs]
    return None
