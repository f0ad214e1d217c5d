"""Tapes of our own for Polyworld, from players that see the whole world and depend on no built-in policy."""

import random
from functools import cache

import numpy as np

from cogas.cogs_vs_clips import Kind, Mirror, Rig

STEPS = {(-1, 0): 1, (1, 0): 2, (0, -1): 3, (0, 1): 4}
RIGS = [Rig.MINER] * 4 + [Rig.ALIGNER] * 3 + [Rig.SCRAMBLER]


def wanted(cog, slot, stations):
    """Which stations the cog would bump now."""
    kind, own, rig = stations["kind"], stations["owner"] == slot // 8 + 1, RIGS[slot % 8]
    if cog["rig"] != rig:
        return own & (stations["rig"] == rig)
    load = sum(cog[name] for name in ("carbon", "oxygen", "germanium", "silicon"))
    if rig == Rig.MINER and load < 40:
        return (stations["stock"] > 0) & (stations["element"] == slot % 4)
    if rig == Rig.MINER or not cog["hearts"]:
        return own & (kind == Kind.HUB)
    return (kind == Kind.JUNCTION) & ~own & ((stations["owner"] == 0) == (rig == Rig.ALIGNER))


@cache
def busy_tape(seed, four_score, ticks):
    """Cogs head straight for what they want, with enough noise to get round walls."""
    world, draw, tape = Mirror(seed, four_score=four_score), random.Random(seed).random, []
    for tick in range(ticks):
        cogs = world.cogs
        if tick % 4 == 0:
            stations, goals = world.stations, []
            for slot, cog in enumerate(cogs):
                gaps = abs(stations["row"] - cog["row"]) + abs(stations["col"] - cog["col"])
                goals.append(stations[np.where(wanted(cog, slot, stations), gaps, 999).argmin()].item()[1:3])
        row = []
        for (there, across), (here, along, *_) in zip(goals, cogs.tolist(), strict=True):
            upright = draw() * (abs(there - here) + abs(across - along)) < abs(there - here)
            step = (1 if there > here else -1, 0) if upright else (0, 1 if across > along else -1)
            row.append(int(5 * draw()) if draw() < 0.25 else STEPS[step])
        world.step(row)
        tape.append(row)
    return np.array(tape, np.uint8)
