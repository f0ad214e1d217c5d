"""A replay tick by tick: each cog's state and the order in force, and what happened."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from msgspec import structs

from cogas._core.lantern import World
from cogas.game import Column, Event, Timeline
from cogas.lantern.actions import CRATE_IDS, Order
from cogas.lantern.drawing import draw
from cogas.lantern.observation import HEARTBEATS, CrateRow
from cogas.lantern.recording import Recording
from cogas.lantern.replay import BREAK, FOUND, LOCK, PRY, PUSH, SPOT, TAGGED, NativeEvent
from cogas.lantern.vault import SEATS, TICKS_PER_SECOND, TURN_TICKS

ROLES = ("hider", "found hider", "waiting seeker", "seeker")
_SEAT_SETS = [[seat for seat in range(SEATS) if bits >> seat & 1] for bits in range(1 << SEATS)]
_DEEDS = {
    PUSH: ("push", "seat {seat} pushes crate {crate}"),
    LOCK: ("lock", "seat {seat} locks crate {crate}"),
    PRY: ("pry", "seat {seat} has pried crate {crate} to {amount}%"),
    BREAK: ("break", "seat {seat} breaks crate {crate}"),
}
_SIGHTINGS = {
    SPOT: ("spot", "seat {seat} lights seat {hider}, {amount} px away"),
    FOUND: ("find", "seat {seat} finds seat {hider} with its beam; {amount} left"),
    TAGGED: ("find", "seat {seat} finds seat {hider} by touch; {amount} left"),
}


def timeline(document: Mapping[str, Any]) -> Timeline:
    recording = Recording(document)
    world = recording.settings.world(recording.seed)
    rows, crates = [_cogs(world)], [world.crates]
    happened: list[NativeEvent] = []
    for tick in range(recording.ticks):
        happened += world.replay(recording.controls_of(tick, 1))
        rows.append(_cogs(world))
        crates.append(world.crates)
    log = np.array(rows, np.int32)
    aim, role, crawling, hidden, locks, streak, heartbeat, sees = np.moveaxis(log[..., 2:], 2, 0)
    turns = np.arange(recording.ticks) // TURN_TICKS
    orders = Column.of(
        [next((_in_json(each.order) for each in turn if each.slot == slot), None) for slot in range(SEATS)]
        for turn in recording.history
    )
    return Timeline(
        states={
            "position": Column(log[..., :2]),
            "role": Column(role, ROLES),
            "aim": Column(aim),
            "crawling": Column(crawling.astype(bool)),
            "hidden_ticks": Column(hidden),
            "locks_used": Column(locks),
            "lit_ticks": Column(streak),
            "heartbeat": Column(heartbeat, [None, *HEARTBEATS]),
            "sees": Column(sees, _SEAT_SETS),
        },
        actions=Column(orders.cells.reshape(-1, SEATS)[turns], orders.table),
        failed=_failed(recording, happened, crates)[turns],
        events=[*_acts(recording), *_said(recording), *_events(happened, log)],
        draw=partial(draw, log[..., :2], aim, Column(role, ROLES), crates),
        unit="of a point",
        sight=(
            "A hider sees the crates, its mates and any seeker in its line of sight. A seeker sees what its team "
            f"lights. A policy is told only every {TURN_TICKS} ticks."
        ),
        ticks_per_second=TICKS_PER_SECOND,
    )


def _cogs(world: World) -> list[tuple[int, ...]]:
    cogs = [world.cog(slot) for slot in range(SEATS)]
    hunting, hiders = world.hunting, world.hiders
    lit = sum(1 << slot for slot in hiders if not cogs[slot].found and world.lit_by(cogs[slot].pixel) >= 0)
    rows: list[tuple[int, ...]] = []
    for slot, cog in enumerate(cogs):
        if slot in hiders:
            role, heartbeat, sees = int(cog.found), 0, sum(1 << seeker for seeker in world.seekers_seen(slot))
        else:
            role, heartbeat, sees = 2 + hunting, 1 + world.heartbeat(slot), lit
        hidden = world.tally(slot).hidden_ticks
        rows.append((*cog.pixel, cog.aim, role, cog.crawling, hidden, cog.locks_used, cog.streak, heartbeat, sees))
    return rows


def _in_json(order: Order) -> dict[str, Any]:
    fields = structs.asdict(order) | {"target": order.target and list(order.target)}
    return {key: value for key, value in fields.items() if value}


def _failed(recording: Recording, happened: Sequence[NativeEvent], crates: Sequence[Sequence[CrateRow]]) -> Any:
    """By turn and seat: the order was replaced, or was for work on a crate that the turn left as it was."""
    failed = np.zeros((len(recording.history), SEATS), bool)
    worked = {(tick // TURN_TICKS, slot) for kind, tick, slot, *_ in happened if kind in _DEEDS}
    for turn, decisions in enumerate(recording.history):
        before, after = crates[turn * TURN_TICKS], crates[min((turn + 1) * TURN_TICKS, recording.ticks)]
        for each in decisions:
            in_vain = False
            if each.order.crate and each.order.intent in ("push", "lock", "pry") and (turn, each.slot) not in worked:
                crate = CRATE_IDS.index(each.order.crate)
                in_vain = before[crate] == after[crate]
            failed[turn, each.slot] = each.source == "fallback" or in_vain
    return failed


def _acts(recording: Recording) -> Iterator[Event]:
    settings = recording.settings
    for side, start in enumerate((0, settings.half_ticks)):
        for tick, text in ((start, f"side {side} hides"), (start + settings.prep_ticks, f"side {1 - side} hunts")):
            if tick < recording.ticks:
                yield Event(tick, "act", text)


def _said(recording: Recording) -> Iterator[Event]:
    for turn, decisions in enumerate(recording.history):
        for slot, order, source, failures in map(structs.astuple, decisions):
            tick = turn * TURN_TICKS
            for cause in failures:
                yield Event(tick, "rejection", f"seat {slot} loses an attempt: {cause}", (slot,))
            if source == "fallback":
                yield Event(tick, "fallback", f"seat {slot} gets Warden's order in place of its own", (slot,))
            if order.say:
                yield Event(tick, "talk", f"seat {slot} says: {order.say}", (slot,))


def _events(happened: Sequence[NativeEvent], log: Any) -> Iterator[Event]:
    for code, tick, slot, subject, at, _, amount in happened:
        if code in _DEEDS:
            kind, text = _DEEDS[code]
            words = text.format(seat=slot, crate=CRATE_IDS[subject], amount=amount)
            yield Event(tick, kind, words, (slot,), at, {"crate": CRATE_IDS[subject]})
        elif code in _SIGHTINGS:
            kind, text = _SIGHTINGS[code]
            place = tuple(log[tick, subject, :2].tolist())
            yield Event(tick, kind, text.format(seat=slot, hider=subject, amount=amount), (slot, subject), place)
