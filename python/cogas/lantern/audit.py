"""Plays a replay's controls again, checks all that it records, and counts what happened."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from cogas._core.lantern import World
from cogas.game import Counter, Curve, Findings
from cogas.lantern.actions import CRATE_IDS
from cogas.lantern.geometry import MAP_SHAPE, Scene, coverage
from cogas.lantern.observation import BROKEN, LOCKED
from cogas.lantern.recording import Recording
from cogas.lantern.replay import LOCK
from cogas.lantern.rules import Standing, seconds
from cogas.lantern.settings import Settings
from cogas.lantern.vault import NOOK_ANCHORS, SEATS, SIDES, TICKS_PER_SECOND, TURN_TICKS, Point
from cogas.lantern.verification import faults

STRIDE = 4  # Ticks between two looks at the beams. A sweeping one takes 7 to cross a point.


class _Lock:
    """One crate as it was locked, and what it does for the nook that it serves best."""

    def __init__(self, tick: int, slot: int, crate: int, centre: Point) -> None:
        self.slot = slot
        self._what = f"At tick {tick}, seat {slot} locked {CRATE_IDS[crate]} at {centre}"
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


def audit(document: Mapping[str, Any]) -> Findings:
    replay = Recording(document)
    settings, match = replay.settings, replay.match()
    match.history = replay.history
    world, lighting = match.world, _Lighting()
    locks: list[_Lock] = []
    hidden, lit = {}, {}
    for tick in range(0, replay.ticks, STRIDE):
        if tick % TURN_TICKS == 0:
            hidden[tick], lit[tick] = _hidden_seconds(world, settings), lighting.percentages(1)
        events = world.replay(replay.controls_of(tick, STRIDE))
        locks += [_Lock(t, slot, crate, at) for kind, t, slot, crate, at, _, _ in events if kind == LOCK]
        lighting.look(world)
    hidden[world.tick], lit[world.tick] = _hidden_seconds(world, settings), lighting.percentages(1)

    notes = list(faults(replay, match))
    verified = None if replay.scores is None and not notes else not notes
    if replay.scores is None:
        notes.append("The replay has no results to check, so the scores are those of playing it again.")
    return Findings(
        verified=verified,
        seed=replay.seed,
        steps=replay.ticks,
        sides=SIDES,
        players=replay.players,
        scores=replay.scores or match.scores,
        counters=_counters(replay, world, lighting, locks),
        curves={"Hidden seconds": _curve(hidden), "Floor lit, percent": _curve(lit)},
        notes=notes + [lock.note() for lock in locks],
    )


def _counters(replay: Recording, world: World, lighting: _Lighting, locks: list[_Lock]) -> dict[str, Counter]:
    def per_seat(about: str, values: Sequence[float]) -> Counter:
        return Counter.of_seats(about, values, SIDES)

    def per_lock(about: str, value: Callable[[_Lock], int]) -> Counter:
        def mean(slots: Sequence[int]) -> float | None:
            values = [value(lock) for lock in locks if lock.slot in slots]
            return fmean(values) if values else None

        return Counter(about, [mean(side) for side in SIDES], [mean([slot]) for slot in range(SEATS)])

    tallies = [world.tally(slot) for slot in range(SEATS)]
    replaced = [each.slot for turn in replay.history for each in turn if each.source == "fallback"]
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
