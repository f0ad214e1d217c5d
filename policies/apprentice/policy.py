"""A small network chooses what to use next, and a `Navigator` walks there. Playing needs only numpy."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import cogas
from cogas.cogs_vs_clips import Action, Cell, Memory, Navigator, Observation, Owner, Prior, Rig, Traffic
from cogas.cogs_vs_clips.rules import ELEMENTS, HEART_COST, MAX_HEARTS, RIG_COSTS, steps_apart

WEIGHTS = Path(__file__).with_name("weights.npz")
RIGS = [Rig.ALIGNER, Rig.SCRAMBLER, Rig.MINER]
ERRANDS = [*(rig.name.lower() for rig in RIGS), *ELEMENTS, "deposited", "took_heart", "aligned", "scrambled"]
PATIENCE = 8  # Ticks between choices, when there is no news.


def new_memory() -> Memory:
    return Memory(Prior.MAP, expects_waves=True)


def goals_of(memory: Memory) -> list[Cell | None]:
    """The nearest place for each of ERRANDS, if one is known."""
    return [
        *(memory.station(rig) for rig in RIGS),
        *(memory.nearest_mine(element) for element in range(len(ELEMENTS))),
        memory.nearest_depot(),
        memory.hub,
        memory.nearest_junction(Owner.NEUTRAL, in_range=True),
        memory.nearest_junction(Owner.CLIPS),
    ]


def possible_now(memory: Memory) -> list[bool]:
    """Which of ERRANDS the rules allow. The champion never tries the others, so its games cannot teach that."""
    stock = np.array(memory.stock)
    return [
        *(memory.rig != rig and (stock >= RIG_COSTS[rig]).all() for rig in RIGS),
        *[memory.load < memory.capacity] * len(ELEMENTS),
        memory.load > 0,
        memory.hearts < MAX_HEARTS and (memory.hub_hearts > 0 or stock.min() >= HEART_COST),
        *(memory.hearts > 0 and memory.rig == rig for rig in (Rig.ALIGNER, Rig.SCRAMBLER)),
    ]


def features_of(memory: Memory, goals: list[Cell | None]) -> NDArray[np.float32]:
    """Numbers from 0 to 1, all from the seat's own observations."""
    gaps = [steps_apart(memory.cell, goal) if goal else 99 for goal in goals]
    features = [
        *(memory.slot % 8 == slot for slot in range(8)),
        *(memory.rig == rig for rig in RIGS),
        *(memory.hearts > count for count in range(4)),
        *(amount / scale for amount in memory.stock for scale in (7, 100)),
        *(amount == min(memory.stock) for amount in memory.stock),
        *(gap / scale for gap in gaps for scale in (4, 40)),
        *(memory.step / scale for scale in (50, 300, 2000)),
        memory.load / memory.capacity,
        memory.load > 0,
        memory.load >= memory.capacity,
        memory.hub_hearts > 0,
        memory.hp / 100,
        memory.held / 73,
    ]
    return np.minimum(np.array(features, np.float32), 1)


class Apprentice:
    def __init__(self) -> None:
        if not WEIGHTS.exists():
            raise FileNotFoundError(f"{WEIGHTS} is missing: python -m policies.apprentice.train writes it")
        self.weights = dict(np.load(WEIGHTS))
        self.memory = new_memory()
        self.navigator, self.traffic = Navigator(self.memory, waiting=4), Traffic(self.memory)
        self.goal: Cell | None = None

    def observe(self, observation: Observation) -> None:
        self.memory.update(observation)

    def act(self, observation: Observation) -> int:
        if self.memory.update(observation) or observation.step % PATIENCE == 0 or not self.goal:
            self.goal = self.choose()
        return self.traffic.steer(self.navigator.step([self.goal]) or Action.NOOP)

    def choose(self) -> Cell:
        """The likeliest errand that the cog can do. If its place is not known yet, the cog explores."""
        memory, weights, goals = self.memory, self.weights, goals_of(self.memory)
        hidden = np.maximum(features_of(memory, goals) @ weights["hidden"] + weights["hidden_bias"], 0)
        ranking = weights["errands"][np.argsort(-(hidden @ weights["output"] + weights["output_bias"]))]
        possible = possible_now(memory)
        errand = next((errand for errand in ranking if possible[errand]), ranking[0])
        goal: Cell = goals[errand] or memory.nearest_unseen() or memory.hub
        cogas.note(ERRANDS[errand], goal=goal)
        return goal
