"""Writes the game's own replay format, which MettaScope shows. Only `engine.py` imports this."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from mettagrid.simulator import BoundingBox
from mettagrid.simulator.replay_log_writer import EpisodeReplay
from mettagrid.util.grid_object_formatter import format_grid_object

from cogas.cogs_vs_clips.actions import moved
from cogas.cogs_vs_clips.mettagrid.engine import objects_of
from cogas.cogs_vs_clips.rules import METTAGRID

BUMP = 1  # An animation's id.


class Recorder(EpisodeReplay):  # type: ignore[misc]
    """MettaGrid's own recorder reads all 300 objects on every tick. This one reads those that can have changed."""

    step: int

    def __init__(self, simulation: Any) -> None:
        super().__init__(simulation)
        self._records: dict[int, dict[str, Any]] = {}  # By the object's id.
        self._record_at: dict[tuple[int, int], dict[str, Any]] = {}  # Those of things that stay put, by their cell.

    def add_tick(self, actions: Any, rewards: Any) -> None:
        if self.step == 0:
            self.log_step(1, actions, rewards)
            self._records = {record["id"][0][1]: record for record in self.objects}
            self._record_at = {record["location"][0][1][::-1]: record for record in self.objects}
            return
        self.total_rewards += rewards
        succeeded = self.sim.action_success
        for thing in self._changed(actions):
            fields = format_grid_object(thing, actions, succeeded, rewards, self.total_rewards)
            self._convert_raw_capacities(fields)
            self._seq_key_merge(self._records[thing["id"]], self.step, fields)
        self.step += 1

    def finish(self, players: Sequence[str]) -> bytes:
        for record in self.objects:
            if "agent_id" in record:
                record["policy_infos"] = {"policy_name": players[record["agent_id"][0][1]]}
        return json.dumps(self.get_replay_data(), separators=(",", ":")).encode()

    def _changed(self, actions: Any) -> Iterator[dict[str, Any]]:
        """The cogs, the hub and what was bumped; and every junction, if one has changed or a wave has come."""
        junctions_changed = METTAGRID.next_wave(self.step) == self.step + 1
        for thing in objects_of(self.sim, "agent", "hub"):
            yield thing
            if thing.get("last_animation_id") == BUMP and (action := actions[thing["agent_id"]]):
                row, col = moved((thing["r"], thing["c"]), action)
                bumped = self.sim.grid_objects(BoundingBox(row, row + 1, col, col + 1), ["agent"]).values()
                self._note_if_gone(self._record_at.get((row, col)), bumped)
                junctions_changed |= any(self._has_new_tags(other) for other in bumped)
                yield from bumped
        if junctions_changed:
            yield from objects_of(self.sim, "junction")

    def _has_new_tags(self, thing: dict[str, Any]) -> bool:
        return bool(self._records[thing["id"]]["tag_ids"][-1][1] != list(thing["tag_ids"]))

    def _note_if_gone(self, record: dict[str, Any] | None, there_now: Any) -> None:
        if record and not there_now and "agent_id" not in record and record["alive"][-1][1]:
            record["alive"].append([self.step, False])
