"""Getting past teammates. Cogs block each other, and two that plan alike dodge in mirror image for ever."""

import random
from collections import deque

from cogas.cogs_vs_clips.actions import MOVES, Action, moved
from cogas.cogs_vs_clips.observation import Memory
from cogas.cogs_vs_clips.rules import Cell, Kind, steps_apart


class Traffic:
    """Passes a cog's actions through, but makes it wait or step aside at random while it is held up by a teammate."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._random: random.Random | None = None
        self._trail: deque[Cell] = deque(maxlen=3)  # The cells from which it last tried to step.

    def steer(self, action: int) -> int:
        memory, cell = self._memory, self._memory.cell
        if action == Action.NOOP or memory.kind_at(moved(cell, action)) != Kind.FLOOR:
            self._trail.clear()
            return action
        held_up = cell in self._trail
        self._trail.append(cell)
        return self._dodge(action) if held_up else action

    def open_moves(self) -> list[int]:
        """The moves onto floor that no cog stands on."""
        memory, taken = self._memory, self._mates()
        ends = {move: moved(memory.cell, move) for move in MOVES}
        return [move for move, end in ends.items() if end not in taken and memory.kind_at(end) == Kind.FLOOR]

    def _dodge(self, action: int) -> int:
        if all(steps_apart(mate, self._memory.cell) > 2 for mate in self._mates()):
            return action
        self._random = self._random or random.Random(self._memory.slot)
        open_moves = self.open_moves()
        choices = [action, action, Action.NOOP] if action in open_moves else [action, Action.NOOP, *open_moves]
        return choices[int(self._random.random() * len(choices))]

    def _mates(self) -> list[Cell]:
        memory = self._memory
        return [cog.cell for cog in memory.cogs() if cog.seen_at == memory.step and cog.slot != memory.slot]
