"""What a load of hearts would bring with each rig."""

from cogas.cogs_vs_clips.rules import MAX_HEARTS, Cell, Rig, steps_apart

from .situation import Situation


def best_pace(now: Situation, rig: Rig, worths: dict[Cell, float]) -> float:
    """The worth a tick of the better tour of these junctions: with the hearts in hand, or with a new load."""
    worths = {cell: worth for cell, worth in worths.items() if not now.shuns(cell)}
    at_once = _pace(now, dict(worths), now.here, now.memory.hearts) if now.memory.rig == rig else 0
    return max(at_once, _pace(now, worths, now.hub, MAX_HEARTS))


def _pace(now: Situation, worths: dict[Cell, float], cell: Cell, hearts: int) -> float:
    """It goes each time to the best next junction, and at the best moment back to the hub."""
    overhead = now.settings.overhead
    ticks = now.settings.hub_stop - steps_apart(cell, now.hub)  # The way back from the start is to be made anyhow.
    gain = best = 0.0
    for _ in range(min(hearts, len(worths))):
        row, col = cell
        _, cell = max([(worth / (abs(r - row) + abs(c - col) + overhead), (r, c)) for (r, c), worth in worths.items()])
        gain += worths.pop(cell)
        ticks += steps_apart(cell, (row, col))
        best = max(best, gain / (ticks + steps_apart(cell, now.hub)))
    return best
