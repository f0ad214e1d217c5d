"""Plays a replay's controls again, checks them against its digests and scores, and counts what happened."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from cogas._core.lantern import World
from cogas.game import Counter, Curve, Findings, InputError
from cogas.lantern import film
from cogas.lantern.actions import CRATE_IDS
from cogas.lantern.geometry import MAP_SHAPE, Scene, coverage
from cogas.lantern.observation import BROKEN, LOCKED
from cogas.lantern.replay import CONTROL_BYTES, FIXED_CONFIG, LOCK, TEAM_COLOURS
from cogas.lantern.rules import Standing, seconds
from cogas.lantern.settings import SEEDS, ActTicks, Settings
from cogas.lantern.vault import ALIASES, NOOK_ANCHORS, SEATS, SIDES, TICKS_PER_SECOND, TURN_TICKS, Point, replay_map

STRIDE = 4  # Ticks between two looks at the beams. A sweeping one takes 7 to cross a point.

_PER_SEAT = Meta(min_length=SEATS, max_length=SEATS)


class _Config(Struct, rename="camel"):
    prep_ticks: ActTicks
    hunt_ticks: ActTicks


class _Keyframe(Struct):
    t: int
    d: int


class _Event(Struct):
    type: str
    t: int
    seat: Annotated[int, Meta(ge=0, lt=SEATS)] | None = None
    source: str = ""
    say: str = ""


class _Results(Struct):
    scores: Annotated[list[float], _PER_SEAT]
    names: Annotated[list[str], _PER_SEAT] = msgspec.field(default_factory=lambda: list(ALIASES))
    hidden_ticks: list[int] | None = None
    reason: str = "complete"


class _Replay(Struct):
    game_version: Literal["1", "2"]
    seed: Annotated[int, Meta(ge=0, le=SEEDS[-1])]
    config: _Config
    tick_count: Annotated[int, Meta(ge=0)]
    controls_b64: bytes
    results: _Results
    keyframes: list[_Keyframe] = []
    events: list[_Event] = []


class _Lock:
    """One crate as it was locked, and what it does for the nook that it serves best."""

    def __init__(self, tick: int, slot: int, crate: int, centre: Point) -> None:
        self.slot = slot
        self._what = f"At tick {tick}, {ALIASES[slot]} locked {CRATE_IDS[crate]} at {centre}"
        self.coverage = int(coverage(range(len(NOOK_ANCHORS)), centre).max())
        alone = Scene([(*centre, LOCKED), *[(*centre, BROKEN)] * (len(CRATE_IDS) - 1)])
        floor = Scene.bare().clear()
        exposed = alone.exposure(NOOK_ANCHORS, floor) / Scene.bare().exposure(NOOK_ANCHORS)
        self.shelter = round(100 * float(1 - exposed.min()))

    def note(self) -> str:
        return f"{self._what}: coverage {self.coverage}%, shelter {self.shelter}%."


class _Lighting:
    """In how many turns of its hunt each team lit each cell, while there was a hider to find."""

    def __init__(self) -> None:
        self._floor = Scene.bare().clear()
        self._turns = np.zeros((len(SIDES), *MAP_SHAPE), int)
        self._last_turn = np.full(self._turns.shape, -1)

    def look(self, world: World) -> None:
        if world.hunting and world.hiders_left:
            team, turn = world.seekers[0], world.tick // TURN_TICKS
            lanterns = np.array([(*world.pixel(slot), world.cog(slot).aim) for slot in world.seekers])
            news = (world.scene.lit(lanterns) > 0) & (self._last_turn[team] != turn)
            self._turns[team] += news
            self._last_turn[team][news] = turn

    def percentages(self, least_turns: int) -> list[float]:
        return [100 * float(np.mean(team[self._floor] >= least_turns)) for team in self._turns]


def audit(raw: Mapping[str, Any], shoot: bool) -> Findings:
    replay = msgspec.convert(raw, _Replay)
    version: Any = int(replay.game_version)
    settings = Settings(**msgspec.structs.asdict(replay.config), rules_version=version)
    _check_playable(raw, replay, settings)

    world, lighting, movie = settings.world(replay.seed), _Lighting(), film.blank() if shoot else None
    locks: list[_Lock] = []
    digests, hidden, lit = {}, {}, {}
    for tick in range(0, replay.tick_count, STRIDE):
        if tick % TICKS_PER_SECOND == 0:
            digests[tick] = world.digest
            if movie:
                movie.shoot(tick, film.shapes(world))
        if tick % TURN_TICKS == 0:
            hidden[tick], lit[tick] = _hidden_seconds(world, settings), lighting.percentages(1)
        events = world.replay(replay.controls_b64[tick * CONTROL_BYTES : (tick + STRIDE) * CONTROL_BYTES])
        locks += [_Lock(t, slot, crate, at) for kind, t, slot, crate, at, _, _ in events if kind == LOCK]
        lighting.look(world)
    hidden[world.tick], lit[world.tick] = _hidden_seconds(world, settings), lighting.percentages(1)

    faults = _faults(replay, world, settings, digests)
    return Findings(
        verified=not faults,
        seed=replay.seed,
        steps=replay.tick_count,
        sides=SIDES,
        players=replay.results.names,
        scores=replay.results.scores,
        counters=_counters(replay, world, lighting, locks),
        curves={"Hidden seconds": _curve(hidden), "Floor lit, percent": _curve(lit)},
        notes=faults + [lock.note() for lock in locks],
        chat=[(event.t, event.seat, event.say) for event in replay.events if event.say and event.seat is not None],
        film=movie,
        colours=list(TEAM_COLOURS.values()),
    )


def _check_playable(raw: Mapping[str, Any], replay: _Replay, settings: Settings) -> None:
    for key, value in FIXED_CONFIG.items():
        if raw["config"].get(key, value) != value:
            raise InputError(f"the replay was played with another {key} than {value}, which cogas cannot simulate")
    vault = replay_map()
    if isinstance(raw.get("map"), dict) and raw["map"].get("obstacles") != vault["obstacles"]:
        raise InputError("the replay was played on another map than the Vault, which cogas cannot simulate")
    if replay.tick_count > 2 * settings.half_ticks:
        raise InputError(
            f"the replay has {replay.tick_count} ticks, more than the {2 * settings.half_ticks} of its match"
        )
    if len(replay.controls_b64) != replay.tick_count * CONTROL_BYTES:
        raise InputError(f"the replay has {len(replay.controls_b64)} bytes of controls for {replay.tick_count} ticks")


def _faults(replay: _Replay, world: World, settings: Settings, digests: dict[int, int]) -> list[str]:
    results, faults = replay.results, []
    if strays := [frame.t for frame in replay.keyframes if digests.get(frame.t, frame.d) != frame.d]:
        faults.append(f"The controls do not lead to the recorded digest at tick {strays[0]}.")
    if results.reason == "complete" and not world.done:
        faults.append(f"The match is recorded as complete, but its controls end at tick {world.tick}.")
    scores = [0.5] * SEATS if results.reason == "fault" else Standing(world, settings).scores
    if scores != results.scores:
        faults.append(f"The controls give the scores {scores}, not the recorded ones.")
    hidden_ticks = [world.tally(slot).hidden_ticks for slot in range(SEATS)]
    if results.hidden_ticks not in (None, hidden_ticks):
        faults.append(f"The controls give the hidden ticks {hidden_ticks}, not the recorded ones.")
    return faults


def _counters(replay: _Replay, world: World, lighting: _Lighting, locks: list[_Lock]) -> dict[str, Counter]:
    def per_seat(about: str, values: Sequence[float]) -> Counter:
        return Counter.of_seats(about, values, SIDES)

    def per_lock(about: str, value: Callable[[_Lock], int]) -> Counter:
        def mean(slots: Sequence[int]) -> float | None:
            values = [value(lock) for lock in locks if lock.slot in slots]
            return fmean(values) if values else None

        return Counter(about, [mean(side) for side in SIDES], [mean([slot]) for slot in range(SEATS)])

    tallies = [world.tally(slot) for slot in range(SEATS)]
    replaced = [event.seat for event in replay.events if event.type == "order" and event.source == "fallback"]
    return {
        "hidden_seconds": per_seat("Seconds unfound", [each.hidden_ticks / TICKS_PER_SECOND for each in tallies]),
        "finds": per_seat("Hiders found", [each.finds for each in tallies]),
        "pushes": per_seat("Pushes loud enough to count", [each.pushes for each in tallies]),
        "locks": per_seat("Crates locked", [each.locks for each in tallies]),
        "lock_coverage": per_lock(
            "Mean percentage of a nook's opening that a lock screens", lambda lock: lock.coverage
        ),
        "lock_shelter": per_lock("Mean percentage of a nook's exposure that a lock removes", lambda lock: lock.shelter),
        "breaks": per_seat("Crates pried apart", [each.breaks for each in tallies]),
        "floor_lit": Counter("Percentage of the floor lit before the last find", lighting.percentages(1)),
        "floor_lit_again": Counter("Percentage of the floor lit in two turns or more", lighting.percentages(2)),
        "fallbacks": per_seat("Orders replaced by Warden's", [replaced.count(slot) for slot in range(SEATS)]),
    }


def _hidden_seconds(world: World, settings: Settings) -> list[float]:
    return [seconds(ticks) for ticks in Standing(world, settings).hidden_ticks]


def _curve(values: dict[int, list[float]]) -> Curve:
    return Curve(list(values), [list(side) for side in zip(*values.values(), strict=True)])
