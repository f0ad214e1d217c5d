"""The player that comes with the game on Polyworld, and fills the leagues' empty seats. Written from a description."""

import random

from cogas.cogs_vs_clips import Navigator
from cogas.cogs_vs_clips.actions import Action, moved
from cogas.cogs_vs_clips.layout import Prior
from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import Cell, Kind, Owner, Rig

RIGS = (Rig.MINER,) * 4 + (Rig.ALIGNER, Rig.ALIGNER, Rig.SCRAMBLER, Rig.SCOUT)  # By place in the team.
LOW_HP = 25
DETOUR = 6  # How far along its path it looks for a free cell.


class Bundled:
    """Keeps the rig of its slot and goes to the nearest target. A Miner mines one element; the others fetch one heart a
    trip."""

    def __init__(self) -> None:
        self.memory = Memory(Prior.NOTHING)
        self.navigator = Navigator(self.memory, friendly=1, neutral=1, hostile=1, unknown=0, occupied=0)
        self._dodger = Navigator(self.memory, friendly=1, neutral=1, hostile=1, unknown=0, occupied=2 * DETOUR)
        self._random: random.Random | None = None
        self._chosen: tuple[Cell | None, Cell | None] = (None, None)  # The cells that it chose on the last two ticks.
        self._goals: list[Cell] = []
        self._aimed_from: tuple[Cell, bool] | None = None  # Its cell, and whether it was low on HP.

    def observe(self, observation: Observation) -> None:
        self.memory.update(observation)
        self._aimed_from = None

    def act(self, observation: Observation) -> int:
        memory = self.memory
        news = memory.update(observation)
        state = here, low = memory.cell, memory.hp < LOW_HP
        if news or state != self._aimed_from:
            goal = memory.hub if low else self.target(observation.slot) or memory.nearest_unseen()
            self._goals, self._aimed_from = [goal] if goal else [], state
        action = self.navigator.step(self._goals)
        cell = moved(here, action) if action else None
        if cell and memory.kind_at(cell) == Kind.FLOOR:
            if blocked := memory.is_taken(cell):
                action = self._detour()
                cell = moved(here, action) if action else None
            if (blocked or cell in self._chosen) and self._tosses_heads():
                action = cell = None
        self._chosen = (self._chosen[1], cell)
        return action or 0

    def target(self, slot: int) -> Cell | None:
        memory, rig = self.memory, RIGS[slot % len(RIGS)]
        if memory.rig != rig:
            return memory.station(rig)
        if rig in {Rig.MINER, Rig.SCOUT}:
            return memory.nearest_depot() if memory.load >= memory.capacity else memory.nearest_mine(slot % 4)
        if memory.load:
            return memory.nearest_depot()
        if not memory.hearts:
            return memory.hub
        if rig == Rig.SCRAMBLER:
            return memory.nearest_junction(Owner.CLIPS)
        return memory.nearest_junction(Owner.NEUTRAL, in_range=True)

    def _detour(self) -> int:
        memory = self.memory
        ahead = self.navigator.route(self._goals)[1 : DETOUR + 1]
        free = [cell for cell in ahead if memory.kind_at(cell) == Kind.FLOOR and not memory.is_taken(cell)]
        action = self._dodger.step(free[-1:])
        return action if action and not memory.is_taken(moved(memory.cell, action)) else Action.NOOP

    def _tosses_heads(self) -> bool:
        self._random = self._random or random.Random(self.memory.slot)
        return self._random.random() < 0.5
