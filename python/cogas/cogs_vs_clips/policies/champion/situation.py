"""What the champion knows, gathered in one place for its jobs to read."""

from math import dist, inf

from cogas._core.cogs_vs_clips import Junction, Navigator
from cogas.cogs_vs_clips.observation import Memory, Observation
from cogas.cogs_vs_clips.policies.champion.crew import MUSTER_STEP, Crew, Ledger
from cogas.cogs_vs_clips.policies.champion.errand import Errand, Job
from cogas.cogs_vs_clips.policies.champion.tuning import Tuning
from cogas.cogs_vs_clips.rules import HUB, HUB_RANGE, Cell, Ground, Owner, next_wave, steps_apart

SHUN_TICKS = 100
COMPOUND = 12


class Situation:
    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.memory = Memory()
        self.navigator = Navigator(self.memory, 4, 4, tuning.hostile_toll, tuning.unknown_toll, tuning.occupied_toll)
        self.crew = Crew(self.memory, tuning)
        self.ledger = Ledger(self.memory)
        self.junctions: list[Junction] = []
        self.cells: list[list[Cell]] = [[] for _ in Owner]  # Those of the junctions, by owner.
        self.victims = self.memory.next_victims()
        self.next_wave = next_wave(0)
        self._junction_changes = 0
        self._waypoint = 0
        self._shunned: dict[Cell, int] = {}  # Until which step.

    def update(self, observation: Observation) -> bool:
        """Returns whether there is news."""
        memory = self.memory
        wave = observation.step >= self.next_wave
        if wave:
            memory.expect_wave()
            self.next_wave = next_wave(observation.step)
        news = memory.update(observation) or wave
        self.ledger.update()
        if observation.step == MUSTER_STEP:
            self.crew.count_heads()
        if news and self._junction_changes != memory.junction_changes:
            self._junction_changes = memory.junction_changes
            self.junctions, self.victims = memory.junctions(), memory.next_victims()
            self.cells = [[] for _ in Owner]
            for junction in self.junctions:
                self.cells[junction.owner].append(junction.cell)
        return news

    def camp_sites(self) -> list[Cell]:
        """The junctions along the trail, the first of which both a lead and its Miners will make for."""
        start = self.crew.trail[0]
        sites = [junction.cell for junction in self.junctions if COMPOUND < dist(junction.cell, HUB) <= HUB_RANGE]
        return sorted((site for site in sites if dist(site, start) < 25), key=lambda site: dist(site, start))

    def seek_camp(self) -> Errand | None:
        """Along the crew's trail."""
        memory, trail = self.memory, self.crew.trail
        while self._waypoint < len(trail) and steps_apart(trail[self._waypoint], memory.cell) <= 2:
            self._waypoint += 1
        if memory.step >= self.tuning.found_until or self._waypoint == len(trail):
            return None
        if self.navigator.distance(trail[self._waypoint]) is None:
            self._waypoint += 1
            return self.seek_camp()
        return Errand(Job.EXPLORE, trail[self._waypoint], 2)

    def distance(self, goal: Cell) -> float:
        distance = self.navigator.distance(goal)
        return inf if distance is None else distance

    def is_safe(self, goal: Cell) -> bool:
        """Whether it can get there and back to friendly ground, and has not given the goal up."""
        memory = self.memory
        if self.shuns(goal):
            return False
        at_home = memory.ground == memory.ground_at(goal) == Ground.FRIENDLY and steps_apart(goal, memory.cell) < 12
        return at_home or self.navigator.spare_hp(goal) >= self.tuning.hp_margin

    def shun(self, goal: Cell) -> None:
        self._shunned[goal] = self.memory.step + SHUN_TICKS

    def shuns(self, goal: Cell) -> bool:
        return self._shunned.get(goal, 0) > self.memory.step
