"""Getting a rig and hearts from a hub that the whole team draws on."""

from cogas.cogs_vs_clips.rules import FIRST_HEARTS, HAND_LOAD, HEART_COST, MAX_HEARTS, RIG_COSTS, Rig, steps_apart

from .errand import Errand, Job
from .exploring import Exploring
from .mining import Mining
from .situation import Situation
from .taking import Taking

WAITING_CELLS = ((-2, -1), (-2, 1), (-1, -2), (1, -2), (-1, 2), (1, 2), (2, -1), (2, 1))  # From the hub, by slot.


class Outfitting:
    def __init__(self, now: Situation, mining: Mining, taking: Taking, exploring: Exploring) -> None:
        self._now, self._mining, self._taking, self._exploring = now, mining, taking, exploring
        self._settings, self._memory = now.settings, now.memory
        self._loading = False
        self._hearts = 0
        self._waiting_since: int | None = None
        self._turn_came = False

    def fetch_rig(self, rig: Rig) -> Errand | None:
        """None if its station is blocked, or if the hub cannot be made to pay."""
        now, memory = self._now, self._memory
        self._waiting_since = None
        self._turn_came |= rig == Rig.MINER
        if memory.load > HAND_LOAD and not memory.rules.keeps_cargo and (deposit := self._mining.deposit()):
            return deposit
        if rig != Rig.MINER and self._takes_first_hearts():
            return Errand(Job.HEARTS, now.hub, 1)
        if now.shuns(memory.station(rig)):
            return None
        left = [have - cost for have, cost in zip(memory.stock, RIG_COSTS[rig], strict=True)]
        if min(left) >= 0 or (memory.rig and steps_apart(now.here, now.hub) > memory.rules.hub_range):
            return Errand(Job.RIG, memory.station(rig), self._settings.glance if min(left) < HEART_COST else None)
        if now.supply.room <= 0:
            return None
        left = [have + aboard for have, aboard in zip(left, memory.cargo, strict=True)]
        if min(left) >= 0:  # Teammates may spend it too, so it deposits where it can be first at the station.
            return self._mining.deposit(near=memory.station(rig))
        scarcest = left.index(min(left))
        if now.step - now.supply.ledger.drilled_at[scarcest] < self._settings.dry_spell < now.step:
            return self.wait_by_hub()
        return self._mining.errand([scarcest]) or self._exploring.errand()

    def fetch_hearts(self) -> Errand | None:
        """From the time that it has none, or passes a rich hub, until it has a load."""
        now, memory = self._now, self._memory
        hearts, steps = memory.hearts, steps_apart(now.here, now.hub)
        passing = steps <= 2 * self._settings.at_hub and now.supply.hearts >= MAX_HEARTS and hearts < MAX_HEARTS // 2
        self._loading = hearts < (self._load() if self._loading or passing else 1)
        if hearts != self._hearts or not self._loading:
            self._hearts, self._waiting_since = hearts, None
        if not self._loading:
            return None
        if look := self._scout():
            return look
        if steps > self._settings.at_hub and not now.shuns(now.hub):
            return Errand(Job.HEARTS, now.hub)
        can_deposit = memory.load and now.supply.room > 0
        if (can_deposit or now.supply.hearts > self._promised()) and not now.shuns(now.hub):
            return Errand(Job.HEARTS, now.hub, self._settings.glance)
        self._waiting_since = self._waiting_since or now.step
        if hearts and (now.shuns(now.hub) or self._has_enough(waited=now.step - self._waiting_since)):
            self._loading, self._waiting_since = False, None
            return None
        return self.wait_by_hub()

    def is_starved(self) -> bool:
        """It has waited for a first heart, and the others bring none, take them all or block the hub."""
        now, supply, settings = self._now, self._now.supply, self._settings
        if self._waiting_since is None or self._memory.hearts:
            return False
        if now.shuns(now.hub):
            return supply.hearts < settings.plenty
        dry = now.step - max(supply.ledger.deposit_at, settings.dry_spell) > settings.dry_spell
        return not supply.hearts and (dry or now.step - self._waiting_since > settings.famine)

    def wait_by_hub(self) -> Errand:
        """Clear of its four approaches."""
        (row, col), (rows, cols) = self._now.hub, WAITING_CELLS[self._memory.slot % len(WAITING_CELLS)]
        return Errand(Job.QUEUE, (row + rows, col + cols), self._settings.glance if self._loading else None)

    def _takes_first_hearts(self) -> bool:
        """The hub is on the way to the first rig, and its stored hearts go to whoever comes first."""
        now, memory = self._now, self._memory
        early = now.step < self._settings.first_load_until and memory.rig == Rig.NONE
        return early and memory.hub_hearts > 0 and memory.hearts < self._load() and not now.is_blocked(now.hub)

    def _scout(self) -> Errand | None:
        """A lead looks over its sector until its turn for hearts is near."""
        now, memory, settings = self._now, self._memory, self._settings
        if memory.hearts or self._turn_came or not settings.first_load_until < memory.step < settings.scout_until:
            return None
        self._turn_came = now.supply.mined + settings.scout_lead * steps_apart(now.here, now.hub) >= now.crew.quota
        return None if self._turn_came else self._exploring.errand()

    def _load(self) -> int:
        crew = self._now.crew
        if self._memory.step < self._settings.first_load_until:
            return max(len(range(crew.turn, FIRST_HEARTS, len(crew.leads))), 1)
        return MAX_HEARTS

    def _has_enough(self, waited: int) -> bool:
        settings = self._settings
        if waited > settings.hub_patience or not self._now.supply.ledger.deposit_at or self._now.supply.is_short():
            return True
        return self._memory.hearts >= max(self._taking.hearts_needed() + settings.spare_hearts, settings.least_hearts)

    def _promised(self) -> int:
        """What the champions with fuller loads still lack: one full load leaves sooner than two halves."""
        memory = self._memory
        if memory.step < self._settings.first_load_until or self._now.supply.hearts >= 2 * MAX_HEARTS:
            return 0
        since = memory.step - self._settings.famine  # One that has stood still for longer is not waiting its turn.
        mates = [cog for cog in memory.mates() if cog.seen_at == memory.step and cog.slot in self._now.crew.slots]
        mates = [cog for cog in mates if cog.rig in {Rig.ALIGNER, Rig.SCRAMBLER} and cog.moved_at > since]
        queue = [cog for cog in mates if steps_apart(cog.cell, memory.hub) < self._settings.at_hub]
        return sum(MAX_HEARTS - cog.hearts for cog in queue if (cog.hearts, cog.slot) > (memory.hearts, memory.slot))
