"""The first few ticks, in which the champions of a team recognise each other."""

from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.rules import Cell, Rig, steps_apart

from .errand import Errand, Job

# For each spawn a cell near it, as offsets from the hub. All eight are in view of each other, and nobody else has a
# reason to stop there.
MUSTER_CELLS = {
    (-3, 0): (-3, -1),
    (-2, 0): (-1, -1),
    (0, -3): (-1, -3),
    (0, -2): (1, -1),
    (0, 2): (-1, 1),
    (0, 3): (-1, 3),
    (2, 0): (1, 1),
    (3, 0): (3, -1),
}
RUSH_STEP = 2  # On which it shows that a teammate has gone straight for the hub's hearts.
MUSTER_STEP = 6  # A champion stands on its cell on this step and the two before, which leaves room for a late move.


def muster(memory: Memory) -> Errand:
    """One that spawns next to the hub first holds its side of it.

    If others rush the hub it takes a heart too: with no junction to deposit at, they could block the team for good.
    """
    hub, spawn = memory.hub, memory.rules.spawns[memory.slot]
    if steps_apart(spawn, hub) == RUSH_STEP and memory.step <= RUSH_STEP:
        if memory.step < RUSH_STEP:
            return Errand(Job.GUARD, hub, 1)
        if any(cog.hearts for cog in memory.mates()):
            return Errand(Job.HEARTS, hub, 1)
    return Errand(Job.REST, _cell(memory, memory.slot), 1)


def count_heads(memory: Memory) -> list[int]:
    """The slots of the champions. Call it on the muster's step."""
    still = [cog for cog in memory.mates() if cog.moved_at < cog.seen_at - 1 and cog.rig == Rig.NONE]
    return [cog.slot for cog in still if cog.cell == _cell(memory, cog.slot)]


def _cell(memory: Memory, slot: int) -> Cell:
    (row, col), spawn = memory.hub, memory.rules.spawns[slot]
    rows, cols = MUSTER_CELLS[spawn[0] - row, spawn[1] - col]
    return row + rows, col + cols
