"""Plays a MettaGrid replay's actions again on our own mission, and compares what that records."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from numpy.typing import NDArray

from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine, missing_engine
from cogas.cogs_vs_clips.recording import Verdict
from cogas.cogs_vs_clips.settings import Settings

# What a player said, and whether a wait stands for a move that failed: the recorded actions do not decide these.
UNDECIDED = {"policy_infos", "monologue_append", "monologue_reset", "action_success"}


def verify(document: Mapping[str, Any], seed: int | None, settings: Settings, actions: NDArray[Any]) -> Verdict:
    if reason := missing_engine():
        return None, [f"The episode was not played again: {reason}"]
    if seed is None:
        return None, ["The episode was not played again: the replay has no seed."]
    engine = MettaGridEngine(seed, settings, record=True)
    for row in actions.tolist():
        engine.step(dict(enumerate(row)))
    difference = next(_differences(document, msgspec.json.decode(engine.replay([""] * actions.shape[1]))), None)
    return (False, [f"Played again, {difference} is not as recorded."]) if difference else (True, [])


def _differences(recorded: Mapping[str, Any], again: Mapping[str, Any]) -> Iterator[str]:
    if len(recorded["objects"]) != len(again["objects"]):
        yield "the number of things on the map"
    for theirs, ours in zip(recorded["objects"], again["objects"], strict=False):
        for field in sorted(ours.keys() & theirs.keys() - UNDECIDED):
            if ours[field] != theirs[field]:
                name = f"cog {ours['agent_id']}" if "agent_id" in ours else f"{ours['type_name']} {ours['id']}"
                yield f"the {field} of {name}"
    totals = recorded["infos"].get("game")
    for name, total in again["infos"]["game"].items():
        if isinstance(totals, dict) and name.startswith("cogs/") and totals.get(name, total) != total:
            yield f"the total {name}"
