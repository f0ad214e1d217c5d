"""What the champion knows, gathered in one place for its jobs to read."""

from math import inf

from cogas.cogs_vs_clips import Navigator
from cogas.cogs_vs_clips.actions import MOVES, moved
from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.rules import WAVE_PERIOD, Cell, Ground, steps_apart

from .crew import Crew
from .settings import Settings
from .supply import Supply


class Situation:
    def __init__(self, memory: Memory, navigator: Navigator, crew: Crew, settings: Settings) -> None:
        self.memory, self.navigator, self.settings = memory, navigator, settings
        self.crew = crew
        self.supply = Supply(memory, settings)
        self.next_wave = memory.rules.next_wave(memory.step)
        self.goal: Cell | None = None  # That of the errand in hand.
        self.here, self.step, self.hub = memory.cell, memory.step, memory.hub
        self._junctions = len(memory.junctions())
        self._shunned: dict[Cell, int] = {}  # Until which step.

    def update(self) -> None:
        """Call it before each decision."""
        memory, settings, crew = self.memory, self.settings, self.crew
        self.here, self.step = memory.cell, memory.step
        if self.step >= self.next_wave:
            crew.review()
            self.next_wave = memory.rules.next_wave(self.step)
        if memory.knows_all_junctions:
            memory.reconcile(crew.area, settings.horizon, settings.contested, settings.minded)
        self.supply.update()

    @property
    def last_wave(self) -> int:
        return self.next_wave - WAVE_PERIOD

    @property
    def missing(self) -> int:
        """The junctions that the team does not hold, of those that it is sure exist."""
        return max(self._junctions * self.memory.knows_all_junctions, self.memory.most_held) - self.memory.held

    def ranked(self, worths: dict[Cell, float]) -> list[tuple[float, Cell]]:
        """The best few goals, each with its worth per step, best first."""
        (row, col), overhead = self.here, self.settings.overhead
        if self.goal in worths:
            worths[self.goal] *= self.settings.loyalty
        bounds = sorted(
            ((worth / (abs(cell[0] - row) + abs(cell[1] - col) + overhead), cell) for cell, worth in worths.items()),
            reverse=True,
        )
        goals = [cell for bound, cell in bounds if bound > 0 and not self.shuns(cell)][: self.settings.shortlist]
        return sorted(((worths[cell] / (self.distance(cell) + overhead), cell) for cell in goals), reverse=True)

    def distance(self, goal: Cell) -> float:
        distance = self.navigator.distance(goal)
        return inf if distance is None else distance

    def is_safe(self, goal: Cell) -> bool:
        """Whether it can get there and back to friendly ground, and has not given the goal up."""
        memory = self.memory
        if self.shuns(goal):
            return False
        if (
            steps_apart(goal, self.here) < self.settings.stroll
            and memory.ground == memory.ground_at(goal) == Ground.FRIENDLY
        ):
            return True
        return self.navigator.spare_hp(goal) >= self.settings.hp_margin

    def is_blocked(self, goal: Cell) -> bool:
        """Whether other cogs stand on all four sides of a thing."""
        return all(self.memory.is_taken(moved(goal, move)) for move in MOVES)

    def shun(self, goal: Cell) -> None:
        self._shunned[goal] = self.step + self.settings.shun_ticks

    def shuns(self, goal: Cell) -> bool:
        return self._shunned.get(goal, 0) > self.step
