"""A replay tick by tick: what each villager had and did, and what happened."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas.game import Column, Event, Timeline
from cogas.tribal_village.actions import ACTIONS, Direction, Verb
from cogas.tribal_village.drawing import draw
from cogas.tribal_village.replay import Replay, in_words, read_replay
from cogas.tribal_village.rules import WIDTH, Item
from cogas.tribal_village.settings import TICK_SECONDS
from cogas.tribal_village.spells import loops, stalls

_READINGS = ("positions", "facing", "hp", "inventory", "dead", "on_frost", "scores", "failed", "deaths", "weaves")

Log = dict[str, NDArray[Any]]  # For each of the mirror's readings, a row for each state.


def timeline(document: Mapping[str, Any]) -> Timeline:
    replay = read_replay(document)
    log = _play(replay)
    tape = replay.tape[: len(log["dead"]) - 1]
    return Timeline(
        states={
            "position": Column(log["positions"]),
            "facing": Column(log["facing"], [direction.name for direction in Direction]),
            "score": Column(log["scores"]),
            "hp": Column(log["hp"]),
            "dead": Column(log["dead"]),
            "on_frost": Column(log["on_frost"]),
            **{item.name.lower(): Column(log["inventory"][..., item]) for item in Item},
        },
        actions=Column(tape, [in_words(action) for action in range(ACTIONS)]),
        failed=log["failed"][1:],
        events=[*_deeds(log, tape), *_stalls(log)],
        draw=partial(draw, replay, log["positions"], log["facing"], log["dead"]),
        unit="points",
        sight="A villager is told only its own reward and score, and whether it is dead. It is sent no map.",
        ticks_per_second=1 / TICK_SECONDS,
    )


def _play(replay: Replay) -> Log:
    rows = [[getattr(world, name) for name in _READINGS] for world in replay.states()]
    return {name: np.array(column) for name, column in zip(_READINGS, zip(*rows, strict=True), strict=True)}


def _deeds(log: Log, tape: NDArray[np.uint8]) -> Iterator[Event]:
    done = np.where(log["failed"][1:] | log["dead"][:-1], Verb.WAIT, tape // 8)
    deeds = {
        ("lantern", "plants a lantern"): done == Verb.PLANT,
        ("hit", "attacks and hits"): done == Verb.ATTACK,
        ("weave", "weaves a lantern"): np.diff(log["weaves"], axis=0) > 0,
        ("death", "dies"): np.diff(log["deaths"], axis=0) > 0,
    }
    for (kind, text), happened in deeds.items():
        for tick, seat in np.argwhere(happened).tolist():
            yield _event(log, tick, seat, kind, text)


def _stalls(log: Log) -> Iterator[Event]:
    cells = log["positions"][..., 1] * WIDTH + log["positions"][..., 0]
    kinds = {
        ("stall", "stays on one cell"): stalls(cells, log["dead"]),
        ("loop", "steps between two cells"): loops(cells),
    }
    for (kind, text), spells in kinds.items():
        for seat, tick, length in spells.tolist():
            yield _event(log, tick, seat, kind, f"{text} for {length} ticks", ticks=length)


def _event(log: Log, tick: int, seat: int, kind: str, text: str, **values: int) -> Event:
    return Event(tick, kind, f"seat {seat} {text}", (seat,), tuple(log["positions"][tick, seat].tolist()), values)
