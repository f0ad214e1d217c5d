"""Getting a rig and hearts from a hub that the whole team draws on."""

from cogas.cogs_vs_clips.rules import FIRST_HEARTS, HAND_LOAD, HUB, MAX_HEARTS, RIG_COSTS, Rig, steps_apart

from .errand import Errand, Job
from .mining import Mining
from .situation import Situation
from .taking import Taking

FIRST_LOAD_UNTIL = 30  # Until this tick, the leads split the hearts that the hub starts with.
WAITING_CELLS = ((46, 47), (46, 49), (47, 46), (49, 46), (47, 50), (49, 50), (50, 47), (50, 49))  # By slot.
AT_HUB = 5  # Steps within which it is at the hub,
FAR = 30  # and past which the stock will have changed by the time it gets there.
NEXT_DEPOSIT = 12  # Ticks within which busy Miners bring another load.


class Outfitting:
    def __init__(self, situation: Situation, mining: Mining, taking: Taking) -> None:
        self._now, self._mining, self._taking = situation, mining, taking
        self._tuning, self._memory = situation.tuning, situation.memory
        self._loading = False
        self._hearts = 0
        self._waiting_since: int | None = None
        self._turn_came = False

    def fetch_rig(self, rig: Rig) -> Errand:
        memory = self._memory
        self._waiting_since = None
        self._turn_came |= rig == Rig.MINER
        if memory.load > HAND_LOAD:  # A change of rig would destroy it.
            return self._mining.deposit()
        left = [have - cost for have, cost in zip(memory.stock, RIG_COSTS[rig], strict=True)]
        if min(left) >= 0 or steps_apart(memory.cell, HUB) > FAR:
            return Errand(Job.RIG, memory.station(rig), 3)
        if memory.step - self._now.ledger.drilled_at < NEXT_DEPOSIT:
            return self.wait_by_hub()
        return self._mining.errand(element=left.index(min(left))) or self._taking.explore() or self.wait_by_hub()

    def fetch_hearts(self) -> Errand | None:
        """From the time that it has none until it has a load."""
        memory = self._memory
        self._loading = memory.hearts < (self._load() if self._loading else 1)
        if memory.hearts != self._hearts or not self._loading:
            self._hearts, self._waiting_since = memory.hearts, None
        if not self._loading:
            return None
        if look := self._scout():
            return look
        if steps_apart(memory.cell, HUB) > AT_HUB:
            return Errand(Job.HEARTS, HUB, 4)
        if memory.load or self._now.ledger.hearts > self._promised():
            return Errand(Job.HEARTS, HUB, 1)
        self._waiting_since = self._waiting_since or memory.step
        if memory.hearts and self._has_enough(waited=memory.step - self._waiting_since):
            self._loading, self._waiting_since = False, None
            return None
        return self.wait_by_hub()

    def is_starved(self) -> bool:
        """It has waited for a first heart, and the others bring none or take them all."""
        memory, ledger, tuning = self._memory, self._now.ledger, self._tuning
        if self._waiting_since is None or memory.hearts or ledger.hearts:
            return False
        dry = memory.step - max(ledger.deposit_at, tuning.dry_spell) > tuning.dry_spell
        return dry or memory.step - self._waiting_since > tuning.famine

    def wait_by_hub(self) -> Errand:
        """Clear of its four approaches."""
        return Errand(Job.REST, WAITING_CELLS[self._memory.slot], 1)

    def _scout(self) -> Errand | None:
        """A lead looks over its sector until its turn for hearts is near."""
        now, memory, tuning = self._now, self._memory, self._tuning
        if memory.hearts or self._turn_came or not FIRST_LOAD_UNTIL < memory.step < tuning.scout_until:
            return None
        self._turn_came = now.ledger.mined + tuning.scout_lead * steps_apart(memory.cell, HUB) >= now.crew.quota
        return None if self._turn_came else self._taking.explore()

    def _load(self) -> int:
        crew = self._now.crew
        if self._memory.step < FIRST_LOAD_UNTIL:
            return max(len(range(crew.turn, FIRST_HEARTS, len(crew.leads))), 1)
        return MAX_HEARTS

    def _has_enough(self, waited: int) -> bool:
        tuning = self._tuning
        if waited > tuning.hub_patience or not self._now.ledger.deposit_at:
            return True
        return self._memory.hearts >= max(self._taking.hearts_needed() + tuning.spare_hearts, tuning.least_hearts)

    def _promised(self) -> int:
        """What the champions with fuller loads still lack: one full load leaves sooner than two halves."""
        memory = self._memory
        if memory.step < FIRST_LOAD_UNTIL:
            return 0
        mates = [cog for cog in memory.cogs() if cog.seen_at == memory.step and cog.slot in self._now.crew.slots]
        queue = [cog for cog in mates if cog.rig != Rig.MINER and steps_apart(cog.cell, HUB) <= 3]
        return sum(MAX_HEARTS - cog.hearts for cog in queue if (cog.hearts, cog.slot) > (memory.hearts, memory.slot))
