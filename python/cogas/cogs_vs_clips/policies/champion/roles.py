"""Which rig to wear: by the crew's plan at first, and then by what the team turns out to lack."""

from cogas.cogs_vs_clips.rules import MAX_HEARTS, Owner, Rig

from .errand import IDLE, Job
from .guarding import Guarding
from .mining import Mining
from .outfitting import Outfitting
from .situation import Situation
from .taking import Taking
from .tours import best_pace


class Roles:
    def __init__(
        self, now: Situation, mining: Mining, taking: Taking, guarding: Guarding, outfitting: Outfitting
    ) -> None:
        self._now, self._settings, self._memory = now, now.settings, now.memory
        self._mining, self._taking, self._guarding, self._outfitting = mining, taking, guarding, outfitting
        self.rig = Rig.NONE
        self.banking: list[int] = []  # The elements that it is mining for the rest of the game.
        self._plenty: int | None = None  # The stock at which it stops mining. In the opening, its quota counts.
        self._mined_at = self._compared_at = -self._settings.shortage  # When it last mined, and compared the rigs.
        self._stint = (0, 0)  # The step on which it last began to mine, and the junctions held then.

    def review(self, job: Job) -> Rig:
        """`job` is that of the errand in hand."""
        now, memory, settings = self._now, self._memory, self._settings
        if self.rig == Rig.NONE:
            self.rig = Rig.ALIGNER if now.crew.rank in now.crew.leads else Rig.MINER
        if self.rig == Rig.MINER:
            filling = job is Job.MINE and 0 < memory.load < memory.capacity
            if not filling and not self._mines_on():
                self.rig, self.banking, self._mined_at = self._fighting_rig(Rig.ALIGNER), [], now.step
        elif self._outfitting.is_starved():
            self._mine_until(settings.plenty)
        elif now.crew.supplies and (memory.hearts == 0 or job in IDLE or job is Job.MINE) and self._is_needed_to_mine():
            self._mine_until(settings.supplier_plenty if now.crew.size > 1 else settings.plenty)
        else:
            self.rig = self._fighting_rig(self.rig, busy=memory.hearts > 0 and job in {Job.TAKE, Job.EXPLORE})
        return self.rig

    @property
    def stands_by(self) -> bool:
        """Whether it is a Miner with nothing else to do, whose team has enough."""
        enough = self._now.supply.hearts >= max(self._settings.spare_stock, self._plenty or 0)
        return enough and not self.banking and bool(self._memory.rules.ships) and self._is_free_to_mine()

    def _mine_until(self, plenty: int) -> None:
        if self._mining.can_mine():
            self.rig, self._plenty, self._stint = Rig.MINER, plenty, (self._now.step, self._memory.held)

    def _is_needed_to_mine(self) -> bool:
        now, settings, supply = self._now, self._settings, self._now.supply
        if supply.low_for > settings.shortage and self._mined_at < now.step - settings.shortage:
            return True
        if now.crew.paired and not now.crew.spare:
            return False
        if supply.is_short() and (self._mined_at < now.step - settings.famine or not supply.hearts):
            return True
        self.banking = supply.to_bank(begun=False)
        return bool(self.banking) or (supply.hearts < settings.spare_stock and self._is_free_to_mine())

    def _mines_on(self) -> bool:
        now, memory, supply = self._now, self._memory, self._now.supply
        if supply.hearts and not self._mining.can_mine():
            return False
        if now.crew.supplies:
            self.banking = supply.to_bank(begun=bool(self.banking))
        if self.banking or self._is_free_to_mine():
            return True
        if self._plenty is None:
            return supply.mined < now.crew.quota
        began, held = self._stint
        if now.step > began + self._settings.stint:
            if memory.held <= held:  # Its teammates waste what it mines, so it had better use the hearts itself.
                self._plenty = min(self._plenty, MAX_HEARTS)
            self._stint = (now.step, memory.held)
        return supply.hearts < self._plenty

    def _is_free_to_mine(self) -> bool:
        """Whether it is a supplier that the crew can do without."""
        now, ships = self._now, self._memory.rules.ships
        if not now.crew.spare or not ships:
            return now.crew.spare
        return now.missing <= len(ships) and not any(map(now.crew.minds, self._memory.owned_by[Owner.CLIPS]))

    def _fighting_rig(self, present: Rig, busy: bool = False) -> Rig:
        """Without sharing, a junction takes a Scrambler and then an Aligner."""
        now, memory, settings = self._now, self._memory, self._settings
        if self._taking.may_share or now.step < settings.pair_from:
            return Rig.ALIGNER
        on_its_own = now.crew.size == 1 and memory.knows_all_junctions  # Then it may cut a tour short.
        if busy and not (on_its_own and now.step >= self._compared_at + settings.rig_review):
            return present
        self._compared_at = now.step
        now.crew.pair_up()
        if now.crew.paired:  # Suppliers have odd ranks, and take the rig that a pair can longer do without.
            odd = now.crew.rank % 2 == 1
            if not memory.rules.captures_first:
                return Rig.ALIGNER if odd else Rig.SCRAMBLER
            if not odd:
                return Rig.ALIGNER
            return Rig.SCRAMBLER if self._taking.targets(Rig.SCRAMBLER) else present
        paces = {rig: best_pace(now, rig, self._taking.targets(rig)) for rig in (Rig.ALIGNER, Rig.SCRAMBLER)}
        paces[Rig.SCRAMBLER] *= settings.scramble_worth
        if not paces[Rig.SCRAMBLER] and self._guarding.ambush():
            return Rig.SCRAMBLER
        paces[present] *= settings.rig_loyalty
        return max(paces, key=paces.__getitem__)
