"""Reads the game's own replay format, MettaScope version 4, into a value for each tick."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from cogas.cogs_vs_clips.actions import ACTION_NAMES
from cogas.cogs_vs_clips.rules import COGS, ELEMENTS, RIG_COSTS, TICKS, Cell, Owner
from cogas.game import InputError

MAP_SIDE = 98

Index = Annotated[int, Meta(ge=0, le=TICKS)]
Amount = Annotated[int, Meta(ge=0, le=65535)]
Coordinate = Annotated[int, Meta(ge=0, lt=MAP_SIDE)]
Location = tuple[Coordinate, Coordinate]  # Column, then row.
Series = NDArray[np.int32]  # Its first axis is the tick: index i is the state after tick i + 1.

MAX_JUNCTIONS = 1000


class Thing(Struct):
    """Each field is a constant, or a list of [index, value] changes."""

    type_name: str
    location: Any
    alive: Any = True
    tag_ids: Any = []
    inventory: Any = []
    agent_id: int | None = None
    action_id: Any = 0
    policy_infos: Any = None


class Attributes(Struct):
    seed: Annotated[int, Meta(ge=0, lt=2**32)] | None = None


class Infos(Struct):
    episode_rewards: Annotated[list[Annotated[float, Meta(ge=-1e9, le=1e9)]], Meta(min_length=COGS, max_length=COGS)]
    attributes: Attributes = msgspec.field(default_factory=Attributes)


class Replay(Struct):
    max_steps: Annotated[int, Meta(ge=1, le=TICKS)]
    action_names: list[str]
    item_names: list[str]
    tags: dict[str, int]
    objects: Annotated[list[Thing], Meta(max_length=2 * MAP_SIDE**2)]
    infos: Infos

    def series(self, field: Any, kind: Any, read: Callable[[Any], Any] = lambda value: value) -> Series:
        """What `read` makes of a field whose values are of type `kind`, on each tick."""
        changes = _changes(field, kind)
        starts = [index for index, _ in changes]
        if starts[0] != 0 or starts != sorted(starts) or starts[-1] >= self.max_steps:
            raise InputError("the replay has changes that are out of order or past its end")
        values = np.array([read(value) for _, value in changes], np.int32)
        return np.repeat(values, np.diff([*starts, self.max_steps]), axis=0)


def _changes(field: Any, kind: Any) -> list[tuple[int, Any]]:
    try:
        return [(0, msgspec.convert(field, kind))]
    except msgspec.ValidationError:
        changes: list[tuple[int, Any]] = msgspec.convert(field, Annotated[list[tuple[Index, kind]], Meta(min_length=1)])
        return changes


def cell_of(thing: Thing) -> Cell:
    col, row = _changes(thing.location, Location)[0][1]
    return row, col


class Track:
    """One cog through the episode."""

    def __init__(self, replay: Replay, cog: Thing) -> None:
        rigs = [rig.name.lower() for rig in RIG_COSTS]
        wanted = [*ELEMENTS, *rigs, "hp", "heart"]
        if not set(wanted) <= set(replay.item_names):
            raise InputError("this is a replay of another MettaGrid game than Cogs vs Clips")
        items = [replay.item_names.index(name) for name in wanted]
        held = replay.series(
            cog.inventory, list[tuple[int, Amount]], lambda pairs: [dict(pairs).get(item, 0) for item in items]
        )
        moves = {
            index: ACTION_NAMES.index(name) for index, name in enumerate(replay.action_names) if name in ACTION_NAMES
        }
        self.cells = replay.series(cog.location, Location)[:, ::-1]
        self.actions = replay.series(cog.action_id, int, lambda index: moves.get(index, 0))
        self.load = held[:, :4].sum(axis=1)
        self.rig = ((held[:, 4:8] > 0) * np.array(list(RIG_COSTS))).max(axis=1)
        self.hp, self.hearts = held[:, 8], held[:, 9]
        self.player = _policy_name(cog.policy_infos) or f"Player {cog.agent_id}"


def _policy_name(infos: Any) -> str | None:
    """From a constant, or from the first of a list of changes that has one."""
    values = (
        [change[-1] for change in infos if isinstance(change, list) and change] if isinstance(infos, list) else [infos]
    )
    names = (value.get("policy_name") for value in values if isinstance(value, dict))
    return next((name for name in names if isinstance(name, str)), None)


class Recording:
    """A replay, checked and unpacked. Raises `InputError` or `msgspec.ValidationError` for a damaged one."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.replay = replay = msgspec.convert(raw, Replay)
        cogs = {thing.agent_id: thing for thing in replay.objects if thing.agent_id is not None}
        junctions = [thing for thing in replay.objects if thing.type_name == "junction"]
        if sorted(cogs) != list(range(COGS)) or not 0 < len(junctions) <= MAX_JUNCTIONS:
            raise InputError(f"a replay of Cogs vs Clips has {COGS} cogs and 1 to {MAX_JUNCTIONS} junctions")
        self.tracks = [Track(replay, cogs[slot]) for slot in range(COGS)]
        self.junctions = [cell_of(thing) for thing in junctions]
        bits = {replay.tags.get("net:cogs"): Owner.COGS, replay.tags.get("net:clips"): Owner.CLIPS}
        owners = [
            replay.series(thing.tag_ids, list[int], lambda tags: sum(bits.get(tag, 0) for tag in set(tags)))
            for thing in junctions
        ]
        self.owners = np.stack(owners, axis=1)  # [ticks, junctions]
        self.held = (self.owners & Owner.COGS).sum(axis=1)

    def gone_at(self, thing: Thing) -> int:
        """The first index at which a thing no longer stands, or the episode's length."""
        return next((index for index, alive in _changes(thing.alive, bool) if not alive), self.replay.max_steps)
