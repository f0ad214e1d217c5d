"""Slanky v341, written from its author's description in the league's forum."""

import random
from collections import Counter
from math import dist

import numpy as np

from cogas.cogs_vs_clips import Navigator, Traffic, rules
from cogas.cogs_vs_clips.actions import Action, moved
from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import Cell, Ground, Owner, Rig, steps_apart


class Slanky:
    """Drafts a role from the rigs in view, and goes down one list of priorities on each observation."""

    aligners = 3
    scramblers = 2
    miners = 3
    hp_margin = 12  # What must be left on getting back to friendly ground.
    low_hp = 30
    recovered_hp = 90
    heart_load = 5  # The hearts that it tries to leave the hub with.
    hub_patience = 30  # Ticks for which it waits on a hub that cannot pay.
    shun_ticks = 80  # For how long it passes over a goal that it could not get to and back from.
    ship_zone = 30  # How near to a ship a Scrambler looks for work.
    stale_ticks = 600  # After which a junction is worth another look.

    def __init__(self) -> None:
        self.memory = Memory()
        self.navigator = Navigator(self.memory)
        self.traffic = Traffic(self.memory)
        self.random: random.Random | None = None
        self.role = Rig.NONE  # Once it has worn a rig.
        self.recovering = False
        self.loading = False
        self.waited = 0
        self.element = 0
        self.lookout: Cell | None = None
        self.explore_from = 0
        self.shunned: dict[Cell, int] = {}  # Until which step.

    def observe(self, observation: Observation) -> None:
        if observation.step < self.memory.step:  # Then the last step was wrong.
            self.shunned, self.explore_from = {}, 0
        self.memory.update(observation)

    def act(self, observation: Observation) -> int:
        self.observe(observation)
        action = self.decide() or Action.NOOP
        if dodges := self.traffic.dodges(action):  # Its draft hangs on these draws, and so do the published scores.
            self.random = self.random or random.Random(observation.slot)
            dodges.sort(key=lambda each: (each != action, each != Action.NOOP))
            return dodges[int(self.random.random() * len(dodges))]
        return action

    def decide(self) -> int | None:
        """Each job returns an action, or None to pass the choice on."""
        memory = self.memory
        if memory.rig in {Rig.NONE, Rig.SCOUT}:
            return self.get_rig()
        self.role = Rig(memory.rig)
        self.recovering = memory.hp < (self.recovered_hp if self.recovering else self.low_hp)
        if self.recovering:
            return self.retreat()
        for job in (self.mine if self.role == Rig.MINER else self.use_hearts, self.explore, self.look_again):
            if (action := job()) is not None:
                return action
        return self.retreat()

    def get_rig(self) -> int | None:
        rig = self.role or self.draft()
        left = [have - cost for have, cost in zip(self.memory.stock, rules.RIG_COSTS[rig], strict=True)]
        if min(left) >= 0:
            return self.go([self.memory.station(rig)])
        if self.memory.load >= rules.HAND_LOAD:
            return self.go([self.memory.hub])
        mines = self.memory.mines(left.index(min(left)))
        return self.go(mines) if mines else self.explore()

    def draft(self) -> Rig:
        worn = Counter(cog.rig for cog in self.memory.mates() if cog.seen_at == self.memory.step)
        places = {Rig.ALIGNER: self.aligners, Rig.SCRAMBLER: self.scramblers, Rig.MINER: self.miners}
        return next((rig for rig, count in places.items() if worn[rig] < count), Rig.MINER)

    def retreat(self) -> int | None:
        if self.memory.ground == Ground.FRIENDLY:
            return Action.NOOP
        return self.go([self.navigator.refuge() or self.memory.hub])

    def mine(self) -> int | None:
        memory = self.memory
        if memory.load >= memory.capacity:
            depots = [memory.hub, *memory.owned_by[Owner.COGS], *memory.owned_by[Owner.SHARED]]
            return self.go_safely(depots) or self.go([memory.hub]) or Action.NOOP
        if memory.load == 0:
            least, mined = min(memory.stock), memory.stock[self.element]
            if mined > least + memory.capacity or least < rules.HEART_COST <= mined:
                self.element = memory.stock.index(least)
        return self.go_safely(memory.mines(self.element))

    def use_hearts(self) -> int | None:
        memory = self.memory
        self.loading = memory.hearts < (self.heart_load if self.loading else 1)
        if self.loading and (action := self.load_hearts()) is not None:
            return action
        if self.role == Rig.ALIGNER:
            return self.go_safely([cell for cell in memory.owned_by[Owner.NEUTRAL] if cell not in memory.out_of_range])
        return self.go_safely(memory.owned_by[Owner.CLIPS] + memory.owned_by[Owner.SHARED]) or self.press_on_ship()

    def load_hearts(self) -> int | None:
        memory = self.memory
        if (
            memory.hub_hearts
            or min(memory.stock) >= rules.HEART_COST
            or memory.load
            or dist(memory.cell, memory.hub) > 4
        ):
            self.waited = 0 if steps_apart(memory.cell, memory.hub) == 1 else self.waited
            return self.go([memory.hub])
        self.waited += 1
        if memory.hearts and self.waited > self.hub_patience:
            self.loading = False
            return None
        beside_hub = steps_apart(memory.cell, memory.hub) == 1  # Miners need that cell.
        return next(iter(self.traffic.open_moves()), Action.NOOP) if beside_hub else Action.NOOP

    def press_on_ship(self) -> int | None:
        """Goes to see the junction nearest to a ship that it has not seen since the last wave."""
        memory = self.memory
        if not memory.rules.ships:
            return None
        last_wave = memory.rules.next_wave(memory.step) - rules.WAVE_PERIOD
        ship = min(memory.rules.ships, key=lambda cell: dist(cell, memory.cell))
        if memory.seen_at(ship) < 0 and (action := self.go_safely([ship])):
            return action
        unseen = [cell for cell in memory.unseen_since(last_wave) if dist(cell, ship) < self.ship_zone]
        return self.go_safely(unseen)

    def explore(self) -> int | None:
        memory = self.memory
        if self.lookout and memory.seen_at(self.lookout) == memory.step and steps_apart(memory.cell, self.lookout) < 2:
            self.lookout = None
        if not self.lookout and memory.step >= self.explore_from:
            everywhere = np.ones((memory.rules.side, memory.rules.side), np.uint8)
            found = self.navigator.lookout(everywhere, overhead=10, margin=2 * self.hp_margin)
            self.lookout = found.cell if found else None
            self.explore_from = memory.step + (0 if found else self.shun_ticks)
        action = self.go_safely([self.lookout]) if self.lookout else None
        if self.lookout and action is None:
            self.lookout, self.explore_from = None, memory.step + 10
        return action

    def look_again(self) -> int | None:
        return self.go_safely(self.memory.unseen_since(self.memory.step - self.stale_ticks))

    def go_safely(self, goals: list[Cell]) -> int | None:
        """Towards the nearest goal, if the way there and back fits its HP."""
        step = self.memory.step
        goals = [goal for goal in goals if self.shunned.get(goal, 0) <= step]
        if not goals:
            return None
        if self.navigator.route_hp(goals) >= self.hp_margin:
            return self.navigator.step(goals)
        self.shunned |= dict.fromkeys(self.navigator.route(goals)[-1:] or goals, step + self.shun_ticks)
        return None

    def go(self, goals: list[Cell]) -> int | None:
        action = self.navigator.step(goals)
        return self.greedy_step(goals[0]) if action is None else action

    def greedy_step(self, goal: Cell) -> int | None:
        """The open step that ends nearest to the goal. A Miner's never ends on hostile ground."""
        memory = self.memory
        moves = self.traffic.open_moves()
        if memory.rig == Rig.MINER:
            moves = [move for move in moves if memory.ground_at(moved(memory.cell, move)) != Ground.HOSTILE]
        return min(moves, key=lambda move: dist(moved(memory.cell, move), goal), default=None)
