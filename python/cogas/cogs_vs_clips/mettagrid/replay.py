"""Reads MettaGrid's replay format, MettaScope version 4."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import isclose
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from cogas.cogs_vs_clips import rules
from cogas.cogs_vs_clips.actions import ACTION_NAMES, MOVES
from cogas.cogs_vs_clips.mettagrid.verifying import verify
from cogas.cogs_vs_clips.recording import Outcome, Recording
from cogas.cogs_vs_clips.rules import COGS, ELEMENTS, METTAGRID, TICKS, Cell, Kind, Owner, Rig
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import InputError

VERSION = 4
MAX_STATIONS = 1000
RIGS = {rig.name.lower(): rig for rig in Rig if rig}
ITEMS = [*ELEMENTS, "hp", "energy", "heart", *RIGS]
KINDS = {"hub": Kind.HUB, "junction": Kind.JUNCTION, "ship": Kind.SHIP} | dict.fromkeys(RIGS, Kind.STATION)
EXTRACTORS = {f"{element}_extractor": number for number, element in enumerate(ELEMENTS)}

Index = Annotated[int, Meta(ge=0, le=TICKS)]
Seed = Annotated[int, Meta(ge=0, lt=2**32)]
Inventory = list[tuple[int, Annotated[int, Meta(ge=0, le=rules.BANK_CAP)]]]
Coordinate = Annotated[int, Meta(ge=0, lt=METTAGRID.side)]
Location = tuple[Coordinate, Coordinate]  # Column, then row.
Columns = dict[str, NDArray[Any]]


class Thing(Struct):
    """Each field is a constant, or a list of [index, value] changes. Index i is the state after tick i."""

    type_name: str
    location: Any
    alive: Any = True
    tag_ids: Any = []
    inventory: Any = []
    agent_id: int | None = None
    action_id: Any = 0
    action_success: Any = True
    policy_infos: Any = None


class Attributes(Struct):
    seed: Seed | None = None
    max_steps: Annotated[int, Meta(ge=1, le=TICKS)] = TICKS  # The length that the game was meant to have.


class Infos(Struct):
    episode_rewards: Annotated[list[Annotated[float, Meta(ge=-1e9, le=1e9)]], Meta(min_length=COGS, max_length=COGS)]
    attributes: Attributes = msgspec.field(default_factory=Attributes)


class Replay(Struct):
    max_steps: Annotated[int, Meta(ge=1, le=TICKS)]
    action_names: list[str]
    item_names: list[str]
    tags: dict[str, int]
    objects: Annotated[list[Thing], Meta(max_length=2 * METTAGRID.side**2)]
    infos: Infos

    def changes(self, field: Any, kind: Any) -> list[tuple[int, Any]]:
        """Of a field whose values are of type `kind`."""
        try:
            return [(0, msgspec.convert(field, kind))]
        except msgspec.ValidationError:
            changes: list[tuple[int, Any]] = msgspec.convert(field, list[tuple[Index, kind]])
        starts = [index for index, _ in changes]
        if starts[:1] != [0] or starts != sorted(starts) or starts[-1] >= self.max_steps:
            raise InputError("the replay has changes that are out of order or past its end")
        return changes

    def series(self, field: Any, kind: Any, read: Callable[[Any], Any] = lambda value: value) -> NDArray[np.int16]:
        """What `read` makes of a field after each tick."""
        starts, values = zip(*self.changes(field, kind), strict=True)
        return np.repeat(np.array(list(map(read, values)), np.int16), np.diff([*starts, self.max_steps]), axis=0)

    def cell_of(self, thing: Thing) -> Cell:
        col, row = self.changes(thing.location, Location)[0][1]
        return row, col

    def holdings(self, inventory: Any, first: Mapping[str, int]) -> Columns:
        """The amount of each item in every state. The replay lacks the first state."""
        numbers = [self.item_names.index(name) if name in self.item_names else -1 for name in ITEMS]
        after = self.series(inventory, Inventory, lambda pairs: list(map(dict(pairs).get, numbers, [0] * len(ITEMS))))
        amounts = np.insert(after, 0, [first.get(name, 0) for name in ITEMS], axis=0)
        return dict(zip([name.replace("heart", "hearts") for name in ITEMS], amounts.T, strict=True))


def read_mettagrid(document: Mapping[str, Any]) -> Recording:
    """Raises `InputError` or `msgspec.ValidationError` for a replay that is damaged or not modelled."""
    _refuse_other_games(document)
    replay = msgspec.convert(document, Replay)
    cogs = {thing.agent_id: thing for thing in replay.objects if thing.agent_id is not None}
    stations = [thing for thing in replay.objects if thing.type_name in KINDS or thing.type_name in EXTRACTORS]
    if sorted(cogs) != list(range(COGS)) or not 0 < len(stations) <= MAX_STATIONS:
        raise InputError(f"a replay of Cogs vs Clips on MettaGrid has {COGS} cogs and 1 to {MAX_STATIONS} stations")
    if not {*ITEMS} - {"energy"} <= {*replay.item_names}:
        raise InputError("this is a replay of another MettaGrid game than Cogs vs Clips")
    tracks = [_track(replay, cogs[slot]) for slot in range(COGS)]
    columns = {name: np.stack([track[name] for track in tracks], axis=1) for name in tracks[0]}
    firsts, changes, held = _stations(replay, stations)
    hub: Any = next((thing.inventory for thing in stations if thing.type_name == "hub"), [])
    team = replay.holdings(hub, dict.fromkeys(ELEMENTS, rules.FIRST_STOCK) | {"heart": rules.FIRST_HEARTS})
    walls = np.zeros((METTAGRID.side, METTAGRID.side), bool)
    for thing in replay.objects:
        if thing.type_name == "wall":
            walls[replay.cell_of(thing)] = True
    settings = _settings(document, replay, bool((changes["owner"] == Owner.SHARED).any()))
    seed, actions = replay.infos.attributes.seed, columns.pop("action").astype(np.uint8)
    scores = _scores(replay.infos.episode_rewards, held[1:], settings.length)
    mismatch = False, ["The recorded scores are not those of the recorded junctions."]
    return Recording(
        seed=seed,
        settings=settings,
        players=[_policy_name(cogs[slot].policy_infos) or f"Player {slot}" for slot in range(COGS)],
        scores=scores or replay.infos.episode_rewards,
        verify=partial(verify, document, seed, settings, actions) if scores else lambda: mismatch,
        walls=walls,
        stations=firsts,
        changes=changes,
        actions=actions,
        cogs=columns,
        teams={name: column[:, np.newaxis] for name, column in (team | {"junctions": held}).items()},
    )


def _refuse_other_games(document: Mapping[str, Any]) -> None:
    modelled = {
        "version": (VERSION, "is in version {} of MettaGrid's format"),
        "num_agents": (COGS, "has {} cogs"),
        "map_size": ([METTAGRID.side] * 2, "has a map of size {}"),
    }
    for key, (known, claim) in modelled.items():
        if (found := document.get(key, known)) != known:
            raise InputError(f"the replay {claim.format(f'{found!r:.40}')}, but cogas models only {known}")


def _settings(document: Mapping[str, Any], replay: Replay, ever_shared: bool) -> Settings:
    """The replay's configuration names classes to load, so it is only looked at, never run."""
    game = _dig(document, "mg_config", "game")
    map_seed = msgspec.convert(_dig(game, "map_builder", "seed"), Seed | None)
    handlers = _dig(game, "objects", "junction", "on_use_handler", "handlers")
    aligning = [each for each in handlers if "align" in str(_dig(each, "name"))] if isinstance(handlers, list) else []
    forbidden = not aligning or any(tag in repr(aligning) for tag in ("'team:clips'", "'team:'"))
    length = replay.infos.attributes.max_steps
    return Settings(
        world="mettagrid",
        max_steps=replay.max_steps,
        horizon=None if length == replay.max_steps else length,
        map_seed=None if map_seed == replay.infos.attributes.seed else map_seed,
        shared_junctions=ever_shared or not forbidden,
    )


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _scores(recorded: list[float], held: NDArray[Any], length: int) -> list[float] | None:
    """As the game's results give them, added up in float32, if the replay has that sum or one with less rounding."""
    weight = np.float32(1 / length)
    score = float(np.cumsum((held + 1).astype(np.float32) * weight - weight)[-1])
    agree = all(each == score or isclose(each, held.sum() / length, rel_tol=1e-6) for each in recorded)
    return [score] * COGS if agree else None


def _track(replay: Replay, cog: Thing) -> Columns:
    """One cog's columns. A move that failed is recorded as a wait."""
    moves = {index: ACTION_NAMES.index(name) for index, name in enumerate(replay.action_names) if name in ACTION_NAMES}
    actions = replay.series(cog.action_id, int, lambda index: moves.get(index, 0))
    cells = replay.series(cog.location, Location)[:, ::-1]
    cells = np.insert(cells, 0, cells[0] - MOVES.get(actions[0], (0, 0)), axis=0)
    held = replay.holdings(cog.inventory, {"hp": 50, "energy": 20})
    rig = np.max([(held.pop(name) > 0) * np.int16(code) for name, code in RIGS.items()], axis=0)
    load, hearts, same_rig = sum(held[name] for name in ELEMENTS), np.diff(held["hearts"]), rig[1:] == rig[:-1]
    signs = {
        Outcome.MOVED: (cells[1:] != cells[:-1]).any(axis=1),
        Outcome.FITTED: ~same_rig & (rig[1:] != Rig.NONE),
        Outcome.MINED: np.diff(load) > 0,
        Outcome.DEPOSITED: (np.diff(load) < 0) & same_rig,  # Cargo that goes with a change of rig is destroyed.
        Outcome.TOOK_HEART: hearts > 0,
        Outcome.ALIGNED: (hearts == -1) & (rig[1:] == Rig.ALIGNER),
        Outcome.SCRAMBLED: (hearts == -1) & (rig[1:] == Rig.SCRAMBLER),
        Outcome.BLOCKED: replay.series(cog.action_success, bool) == 0,
    }
    outcomes = np.insert(np.select(list(signs.values()), list(signs)), 0, Outcome.NOTHING)
    return held | {"row": cells[:, 0], "col": cells[:, 1], "rig": rig, "outcome": outcomes, "action": actions}


def _stations(replay: Replay, things: list[Thing]) -> tuple[Columns, Columns, NDArray[Any]]:
    """The stations at the start, their changes, and the junctions held in each state."""
    firsts, changes, gains = [], [], np.zeros(replay.max_steps + 1, int)
    for number, thing in enumerate(things):
        kind, name = KINDS.get(thing.type_name, Kind.EXTRACTOR), thing.type_name
        owner = {Kind.HUB: Owner.COGS, Kind.STATION: Owner.COGS, Kind.SHIP: Owner.CLIPS}.get(kind, Owner.NEUTRAL)
        last = owner, METTAGRID.extractor_stock if kind is Kind.EXTRACTOR else 0
        firsts.append((kind, *replay.cell_of(thing), EXTRACTORS.get(name, 0), RIGS.get(name, 0), *last))
        for index, now in _conditions(replay, thing, kind):
            if now != last:
                changes.append((index + 1, number, *now))
                gains[index + 1] += (now[0] & Owner.COGS) - (last[0] & Owner.COGS)
                last = now
    return (
        _columns(firsts, "kind", "row", "col", "element", "rig", "owner", "stock"),
        _columns(sorted(changes, key=lambda change: change[0]), "tick", "station", "owner", "stock"),
        gains.cumsum(),
    )


def _conditions(replay: Replay, thing: Thing, kind: Kind) -> Iterator[tuple[int, Any]]:
    """Indices, in order, with the station's owner and stock from each on."""
    if kind is Kind.JUNCTION:
        bits = {replay.tags.get("net:cogs"): Owner.COGS, replay.tags.get("net:clips"): Owner.CLIPS}
        for index, tags in replay.changes(thing.tag_ids, list[int]):
            yield index, (sum(bits.get(tag, 0) for tag in set(tags)), 0)
    elif kind is Kind.EXTRACTOR:
        for index, pairs in replay.changes(thing.inventory, Inventory):
            yield index, (Owner.NEUTRAL, sum(amount for _, amount in pairs))
        yield from ((index, (Owner.NEUTRAL, 0)) for index, alive in replay.changes(thing.alive, bool) if not alive)


def _columns(rows: list[Any], *names: str) -> Columns:
    return dict(zip(names, np.array(rows, int).reshape(-1, len(names)).T, strict=True))


def _policy_name(infos: Any) -> str | None:
    """From a constant, or from the first of a list of changes that has one."""
    values = (
        [change[-1] for change in infos if isinstance(change, list) and change] if isinstance(infos, list) else [infos]
    )
    return next((name for value in values if isinstance(name := _dig(value, "policy_name"), str)), None)
