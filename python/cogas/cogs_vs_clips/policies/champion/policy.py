"""The champion's priorities."""

from cogas.cogs_vs_clips.actions import Action
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.policies.traffic import Traffic
from cogas.cogs_vs_clips.rules import HUB, Cell, Ground, Rig, steps_apart

from .camp import Camp
from .crew import MUSTER_CELLS, MUSTER_STEP
from .errand import Errand, Job
from .guarding import Guarding
from .mining import Mining
from .outfitting import Outfitting
from .roles import Roles
from .settings import Tuning
from .situation import Situation
from .taking import Taking


class Champion(Tuning):
    """Mines, takes every junction of its sector, then waits beside the one that the ships will take next."""

    def __init__(self) -> None:
        self.now = Situation(self)
        self.memory = self.now.memory
        self.camp = Camp(self.now)
        self.mining = Mining(self.now, self.camp)
        self.taking = Taking(self.now)
        self.guarding = Guarding(self.now)
        self.outfitting = Outfitting(self.now, self.mining, self.taking)
        self.roles = Roles(self.now, self.taking, self.outfitting)
        self.traffic = Traffic(self.memory)
        self.errand = Errand(Job.REST, HUB, 0)
        self._review_at = 0
        self._bumped: Cell | None = None

    def observe(self, observation: Observation) -> None:
        if self.now.update(observation):
            self._review_at = 0
        self.taking.learn_rule(self._bumped)
        self._bumped = None

    def act(self, observation: Observation) -> int:
        self.observe(observation)
        now, step, here = self.now, observation.step, self.memory.cell
        if step < MUSTER_STEP:
            return now.navigator.step([MUSTER_CELLS[observation.slot]]) or Action.NOOP
        if self.roles.rig == Rig.MINER and self.mining.is_pacing():
            now.shun(self.errand.goal)
            self._review_at = 0
        if step >= self._review_at or (self.errand.job is Job.EXPLORE and self.errand.goal == here):
            self.errand = self.plan()
            now.goal, self._review_at = self.errand.goal, step + self.errand.ticks
        job, goal, _ = self.errand
        if steps_apart(goal, here) == 1:
            if job in {Job.GUARD, Job.PATROL}:
                return Action.NOOP
            if job in {Job.TAKE, Job.DARE}:
                self._bumped = goal
        return self.traffic.steer(now.navigator.step([goal]) or Action.NOOP)

    def plan(self) -> Errand:
        """The first job that has an errand."""
        rig = self.roles.review(self.errand.job)
        if self.memory.rig != rig:
            return self.outfitting.fetch_rig(rig)
        if rig == Rig.MINER:
            return self.mining.errand() or self.rest()
        others_mine = self.now.ledger.drilled_at > self.memory.step - self.dry_spell
        return (
            self.outfitting.fetch_hearts()
            or self.camp.found()
            or self.taking.errand(daring=self.memory.ground == Ground.FRIENDLY or self.errand.job is Job.DARE)
            or self.guarding.guard(only_if_due=True)
            or self.mine_by_hand(up_to=0 if others_mine else self.reserve // 2)
            or self.guarding.patrol()
            or self.mine_by_hand(up_to=self.reserve)
            or self.guarding.guard(only_if_due=False)
            or self.rest()
        )

    def mine_by_hand(self, up_to: int) -> Errand | None:
        enough = up_to if self.taking.may_share else 2 * up_to
        return self.mining.errand(post=self.guarding.post()) if self.now.ledger.hearts < enough else None

    def rest(self) -> Errand:
        if steps_apart(self.memory.cell, HUB) <= 2:
            return self.outfitting.wait_by_hub()
        return Errand(Job.REST, self.now.navigator.refuge() or HUB, 10)
