"""A short player to start from: `cogas fork cogs-vs-clips mine -p starter`."""

from typing import Annotated

from cogas.cogs_vs_clips import Action, Cell, Memory, Navigator, Observation, Owner, Prior, Rig, Traffic
from cogas.game import Tunable, note, setting


class Starter(Tunable):
    """Keeps one rig, chosen by its slot. It mines what the hub lacks, or takes the nearest junction."""

    miners: Annotated[int, setting("The team's first slots, which mine.", 0, 8)] = 4
    scramblers: Annotated[int, setting("The slots after them, which scramble. The rest align.", 0, 8)] = 1
    heart_load: Annotated[int, setting("The hearts that it leaves the hub with.", 1, 10)] = 4
    hp_margin: Annotated[int, setting("The HP that must be left on getting back to friendly ground.", 1, 60)] = 10

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self.memory = Memory(Prior.MAP, expects_waves=True)
        self.navigator = Navigator(self.memory, waiting=4)
        self.traffic = Traffic(self.memory)
        self.element = 0
        self.loading = False

    def observe(self, observation: Observation) -> None:
        self.memory.update(observation)

    def act(self, observation: Observation) -> int:
        self.observe(observation)
        memory, place = self.memory, observation.slot % 8
        rig = (
            Rig.MINER
            if place < self.miners
            else Rig.SCRAMBLER
            if place < self.miners + self.scramblers
            else Rig.ALIGNER
        )
        if memory.rig != rig:
            goal: Cell | None = memory.station(rig)
        else:
            goal = (self.mine() if rig == Rig.MINER else self.use_hearts()) or memory.nearest_unseen()
            if not goal or self.navigator.route_hp([goal]) < self.hp_margin:
                goal = self.navigator.refuge()
        note(rig.name.lower(), goal=goal)
        return self.traffic.steer(self.navigator.step([goal or memory.hub]) or Action.NOOP)

    def mine(self) -> Cell | None:
        memory = self.memory
        if memory.load >= memory.capacity:
            if min(memory.stock) < memory.stock[self.element]:
                self.element = memory.stock.index(min(memory.stock))
            return memory.nearest_depot()
        return memory.nearest_mine(self.element if memory.step > 50 else memory.slot % 4)

    def use_hearts(self) -> Cell | None:
        memory = self.memory
        self.loading = memory.hearts < (self.heart_load if self.loading else 1)
        if self.loading:
            return memory.hub
        if memory.rig == Rig.SCRAMBLER:
            return memory.nearest_junction(Owner.CLIPS)
        return memory.nearest_junction(Owner.NEUTRAL, in_range=True)
