"""Which rig to wear: by the crew's plan at first, and then by what the team turns out to lack."""

from cogas.cogs_vs_clips.rules import MINER_LOAD, Owner, Rig

from .errand import Job
from .outfitting import Outfitting
from .situation import Situation
from .taking import Taking


class Roles:
    def __init__(self, situation: Situation, taking: Taking, outfitting: Outfitting) -> None:
        self._now, self._taking, self._outfitting = situation, taking, outfitting
        self._tuning, self._memory = situation.tuning, situation.memory
        self.rig = Rig.NONE
        self._plenty: int | None = None  # The stock at which it stops mining. In the opening, its quota counts.

    def review(self, job: Job) -> Rig:
        """`job` is that of the errand in hand."""
        crew, memory = self._now.crew, self._memory
        if self.rig == Rig.NONE:
            self.rig = Rig.ALIGNER if crew.rank in crew.leads else Rig.MINER
        elif self.rig == Rig.MINER:
            filling = job is Job.MINE and 0 < memory.load < MINER_LOAD
            if not filling and self._has_mined_enough():
                self.rig = self._fighting_rig(Rig.ALIGNER)
        elif crew.supplies and self._team_is_short():
            self.rig, self._plenty = Rig.MINER, self._tuning.supplier_plenty
        elif self._outfitting.is_starved():
            self.rig, self._plenty = Rig.MINER, self._tuning.plenty
        elif memory.hearts == 0 or job not in {Job.TAKE, Job.EXPLORE}:
            self.rig = self._fighting_rig(self.rig)
        return self.rig

    def _has_mined_enough(self) -> bool:
        ledger = self._now.ledger
        return ledger.mined >= self._now.crew.quota if self._plenty is None else ledger.hearts >= self._plenty

    def _team_is_short(self) -> bool:
        ledger, tuning, memory = self._now.ledger, self._tuning, self._memory
        if ledger.low_for > tuning.shortage:
            return True
        if min(ledger.low_for, memory.step - ledger.drilled_at) <= tuning.neglect:
            return False
        return any(cog.rig and cog.slot not in {memory.slot, *self._now.crew.slots} for cog in memory.cogs())

    def _fighting_rig(self, present: Rig) -> Rig:
        """Without sharing, a junction takes a Scrambler and then an Aligner."""
        crew, owned_by = self._now.crew, self._memory.owned_by
        if self._taking.may_share or self._memory.step < self._tuning.pair_from:
            return Rig.ALIGNER
        crew.pair_up()
        if crew.paired:
            return Rig.ALIGNER if crew.rank % 2 else Rig.SCRAMBLER
        if self._memory.hearts:
            return present
        return Rig.SCRAMBLER if len(owned_by[Owner.CLIPS]) > len(owned_by[Owner.NEUTRAL]) else Rig.ALIGNER
