"""What the champion knows, gathered in one place for its jobs to read."""

from math import inf

from cogas._core.cogs_vs_clips import Navigator
from cogas.cogs_vs_clips.observation import Memory, Observation
from cogas.cogs_vs_clips.rules import WAVE_PERIOD, Cell, Ground, next_wave, steps_apart

from .crew import MUSTER_STEP, Crew
from .ledger import Ledger
from .settings import Tuning

OPENING = 1200  # Ticks within which even a small crew should hold most of the map.
SHUN_TICKS = 100
SHORTLIST = 6  # The goals for which a route is worked out.
STROLL = 12  # Between two friendly cells this near, HP needs no thought.


class Situation:
    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.memory = Memory()
        self.navigator = Navigator(
            self.memory, hostile=tuning.hostile_toll, unknown=tuning.unknown_toll, occupied=tuning.occupied_toll
        )
        self.crew = Crew(self.memory, tuning)
        self.ledger = Ledger(self.memory)
        self.next_wave = next_wave(0)
        self.goal: Cell | None = None  # That of the errand in hand.
        self._shunned: dict[Cell, int] = {}  # Until which step.

    def update(self, observation: Observation) -> bool:
        """Returns whether there is news."""
        step = observation.step
        wave = step >= self.next_wave
        if wave:
            self.crew.roam(step > OPENING and self.memory.held < self.tuning.too_few)
            self.memory.expect_wave()
            self.next_wave = next_wave(step)
        news = self.memory.update(observation)
        self.ledger.update()
        if step == MUSTER_STEP:
            self.crew.count_heads()
        return news or wave

    @property
    def last_wave(self) -> int:
        return self.next_wave - WAVE_PERIOD

    def ranked(self, worths: dict[Cell, float]) -> list[tuple[float, Cell]]:
        """The best few goals, each with its worth per step, best first."""
        here, overhead = self.memory.cell, self.tuning.overhead
        if self.goal in worths:
            worths[self.goal] *= self.tuning.loyalty
        goals = [cell for cell, worth in worths.items() if worth > 0 and not self.shuns(cell)]
        goals.sort(key=lambda cell: -worths[cell] / (steps_apart(cell, here) + overhead))
        return sorted(
            ((worths[cell] / (self.distance(cell) + overhead), cell) for cell in goals[:SHORTLIST]), reverse=True
        )

    def distance(self, goal: Cell) -> float:
        distance = self.navigator.distance(goal)
        return inf if distance is None else distance

    def is_safe(self, goal: Cell) -> bool:
        """Whether it can get there and back to friendly ground, and has not given the goal up."""
        memory = self.memory
        if self.shuns(goal):
            return False
        if memory.ground == memory.ground_at(goal) == Ground.FRIENDLY and steps_apart(goal, memory.cell) < STROLL:
            return True
        return self.navigator.spare_hp(goal) >= self.tuning.hp_margin

    def shun(self, goal: Cell) -> None:
        self._shunned[goal] = self.memory.step + SHUN_TICKS

    def shuns(self, goal: Cell) -> bool:
        return goal in self._shunned and self._shunned[goal] > self.memory.step
