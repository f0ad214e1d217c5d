"""A short player to start from: `cogas fork cogs-vs-clips mine -p starter`."""

from typing import Annotated

from cogas.cogs_vs_clips import Action, Cell, Memory, Navigator, Observation, Owner, Prior, Rig, Traffic
from cogas.cogs_vs_clips.rules import HEART_COST
from cogas.game import Tunable, note, setting


class Starter(Tunable):
    """Keeps one rig, chosen by its slot. It mines what the hub lacks, or takes the nearest junction."""

    miners: Annotated[int, setting("The team's first slots, which mine.", 0, 8)] = 4
    scramblers: Annotated[int, setting("The slots after them, which scramble. The rest align.", 0, 8)] = 1
    heart_load: Annotated[int, setting("The hearts that it takes from a hub that has them.", 1, 10)] = 4
    hp_margin: Annotated[int, setting("The HP that must be left on getting back to friendly ground.", 1, 60)] = 10

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self.memory = Memory(Prior.MAP, expects_waves=True)
        self.navigator = Navigator(self.memory, waiting=4)
        self.traffic = Traffic(self.memory)
        self.element: int | None = None  # The scarcest, as of its last load.
        self.loading = False

    def observe(self, observation: Observation) -> None:
        self.memory.update(observation)

    def act(self, observation: Observation) -> int:
        self.observe(observation)
        memory, rig = self.memory, self.role()
        if memory.rig != rig:
            goal: Cell | None = memory.station(rig)
        else:
            goal = (self.mine() if rig == Rig.MINER else self.use_hearts()) or memory.nearest_unseen()
            if not goal or self.navigator.route_hp([goal]) < self.hp_margin:
                goal = self.navigator.refuge()
        note(rig.name.lower(), goal=goal)
        return self.traffic.steer(self.navigator.step([goal or memory.hub]) or Action.NOOP)

    def role(self) -> Rig:
        place = self.memory.slot % self.memory.rules.team_size
        if place < self.miners:
            return Rig.MINER
        return Rig.SCRAMBLER if place < self.miners + self.scramblers else Rig.ALIGNER

    def mine(self) -> Cell | None:
        memory = self.memory
        if memory.load >= memory.capacity:
            self.element = memory.stock.index(min(memory.stock))
            return memory.nearest_depot()
        return memory.nearest_mine(memory.slot % len(memory.stock) if self.element is None else self.element)

    def use_hearts(self) -> Cell | None:
        memory = self.memory
        stocked = memory.hub_hearts > 0 or min(memory.stock) >= HEART_COST
        self.loading = memory.hearts < (self.heart_load if self.loading and stocked else 1)
        if self.loading:  # Cogs that wait beside the hub keep the Miners from it.
            return memory.hub if stocked else memory.rules.spawns[memory.slot]
        if memory.rig == Rig.SCRAMBLER:
            return memory.nearest_junction(Owner.CLIPS)
        return memory.nearest_junction(Owner.NEUTRAL, in_range=True)
