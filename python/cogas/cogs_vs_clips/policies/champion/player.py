"""The champion's priorities, and which rig it wears."""

from cogas.cogs_vs_clips import rules
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.policies.champion.crew import MUSTER_CELLS, MUSTER_STEP
from cogas.cogs_vs_clips.policies.champion.errand import Errand, Job
from cogas.cogs_vs_clips.policies.champion.holding import Holding
from cogas.cogs_vs_clips.policies.champion.mining import Mining
from cogas.cogs_vs_clips.policies.champion.situation import Situation
from cogas.cogs_vs_clips.policies.champion.tuning import Tuning
from cogas.cogs_vs_clips.policies.traffic import Traffic
from cogas.cogs_vs_clips.rules import HUB, Action, Cell, Ground, Owner, Rig, steps_apart

FIRST_LOAD_UNTIL = 30  # The leads split the hearts that the hub starts with.
WAITING_CELLS = ((46, 47), (46, 49), (47, 46), (49, 46), (47, 50), (49, 50), (50, 47), (50, 49))  # Clear of the hub.


class Champion(Tuning):
    """Mines, takes every junction of its sector, then waits beside the one that the ships will take next."""

    def __init__(self) -> None:
        self.now = Situation(self)
        self.memory = self.now.memory
        self.mining, self.holding = Mining(self.now), Holding(self.now)
        self.traffic = Traffic(self.memory)
        self.role = Rig.NONE  # The rig that it wants.
        self.errand = Errand(Job.REST, HUB, 0)
        self._review_at = 0
        self._bumped: Cell | None = None
        self._opening_miner = False
        self._loading = False
        self._waiting_since: int | None = None
        self._hearts = 0
        self._turn_came = False

    def observe(self, observation: Observation) -> None:
        if self.now.update(observation):
            self._review_at = 0
        self.holding.learn_rule(self._bumped)
        self._bumped = None

    def act(self, observation: Observation) -> int:
        self.observe(observation)
        memory, step = self.memory, observation.step
        if step < MUSTER_STEP:
            return self.now.navigator.step([MUSTER_CELLS[observation.slot]]) or Action.NOOP
        if self.role == Rig.MINER and self.mining.is_pacing():
            self.now.shun(self.errand.goal)
            self._review_at = 0
        if step >= self._review_at or (self.errand.job is Job.EXPLORE and self.errand.goal == memory.cell):
            self.errand = self.plan()
            self._review_at = step + self.errand.ticks
        job, goal, _ = self.errand
        if steps_apart(goal, memory.cell) == 1:
            if job in {Job.GUARD, Job.PATROL}:
                return Action.NOOP
            if job in {Job.TAKE, Job.DARE}:
                self._bumped = goal
        return self.traffic.steer(self.now.navigator.step([goal]) or Action.NOOP)

    def plan(self) -> Errand:
        memory, holding = self.memory, self.holding
        self.role = self.choose_role()
        if memory.rig != self.role:
            return self.fetch_rig()
        if self.role == Rig.MINER:
            return self.mining.errand() or self.rest()
        daring = memory.ground == Ground.FRIENDLY or self.errand.job is Job.DARE
        return (
            self.scout()
            or self.fetch_hearts()
            or holding.found_camp()
            or holding.work(daring)
            or holding.guard(only_if_due=True)
            or self.mine_by_hand(up_to=self.reserve // 2)
            or holding.patrol()
            or self.mine_by_hand(up_to=self.reserve)
            or holding.guard(only_if_due=False)
            or self.rest()
        )

    def choose_role(self) -> Rig:
        crew, ledger, memory = self.now.crew, self.now.ledger, self.memory
        if self.role == Rig.NONE:
            self._opening_miner = crew.rank not in crew.leads
            return Rig.MINER if self._opening_miner else Rig.ALIGNER
        if self.role == Rig.MINER:
            done = ledger.mined >= crew.quota if self._opening_miner else ledger.hearts >= self.plenty
            if not done or (0 < memory.load < rules.MINER_LOAD and self.errand.job is Job.MINE):
                return Rig.MINER
            self._opening_miner, self._waiting_since, self._turn_came = False, None, True
            return self.fighting_role(Rig.ALIGNER)
        if self.is_starved():
            return Rig.MINER
        free = memory.hearts == 0 or self.errand.job not in {Job.TAKE, Job.EXPLORE}
        return self.fighting_role(self.role) if free else self.role

    def fighting_role(self, present: Rig) -> Rig:
        """Without sharing, a junction takes a Scrambler and then an Aligner."""
        now = self.now
        if self.holding.may_share:
            return Rig.ALIGNER
        now.crew.pair_up()
        if now.crew.paired:
            return Rig.ALIGNER if now.crew.rank % 2 else Rig.SCRAMBLER
        if self.memory.hearts:
            return present
        return Rig.SCRAMBLER if len(now.cells[Owner.CLIPS]) > len(now.cells[Owner.NEUTRAL]) else Rig.ALIGNER

    def is_starved(self) -> bool:
        """It has waited for a first heart, and the others bring none or take them all."""
        if self._waiting_since is None or self.memory.hearts or self.now.ledger.hearts:
            return False
        step = self.memory.step
        dry = step - max(self.now.ledger.deposit_at, self.dry_spell) > self.dry_spell
        return dry or step - self._waiting_since > self.famine

    def fetch_rig(self) -> Errand:
        memory = self.memory
        if memory.load > rules.HAND_LOAD:
            return self.mining.deposit()
        left = [have - cost for have, cost in zip(memory.stock, rules.RIG_COSTS[self.role], strict=True)]
        if min(left) >= 0 or steps_apart(memory.cell, HUB) > 30:
            return Errand(Job.RIG, memory.station(self.role), 3)
        if memory.step - self.now.ledger.deposit_at < 12:
            return self.wait_by_hub()
        return self.mining.errand(element=left.index(min(left))) or self.wait_by_hub()

    def scout(self) -> Errand | None:
        """A lead looks over its sector until its turn for hearts is near."""
        memory, ledger = self.memory, self.now.ledger
        if memory.hearts or self._turn_came or not FIRST_LOAD_UNTIL < memory.step < self.scout_until:
            return None
        if ledger.mined + self.scout_lead * steps_apart(memory.cell, HUB) >= self.now.crew.quota:
            self._turn_came = True
            return None
        self._waiting_since = None
        return self.holding.explore(rate_to_beat=0)

    def fetch_hearts(self) -> Errand | None:
        memory = self.memory
        self._loading = memory.hearts < (self.heart_load() if self._loading else 1)
        if memory.hearts != self._hearts or not self._loading:
            self._hearts, self._waiting_since = memory.hearts, None
        if not self._loading:
            return None
        if steps_apart(memory.cell, HUB) > 5:
            return Errand(Job.HEARTS, HUB, 4)
        if memory.load or self.now.ledger.hearts > self.hearts_promised():
            return Errand(Job.HEARTS, HUB, 1)
        self._waiting_since = self._waiting_since or memory.step
        if memory.hearts and self.has_enough_hearts(waited=memory.step - self._waiting_since):
            self._loading, self._waiting_since = False, None
            return None
        return self.wait_by_hub()

    def heart_load(self) -> int:
        crew = self.now.crew
        if self.memory.step < FIRST_LOAD_UNTIL:
            return max(len(range(crew.turn, rules.FIRST_HEARTS, len(crew.leads))), 1)
        return rules.MAX_HEARTS

    def has_enough_hearts(self, waited: int) -> bool:
        if waited > self.hub_patience or not self.now.ledger.deposit_at:
            return True
        return self.memory.hearts >= max(self.holding.hearts_needed() + self.spare_hearts, self.least_hearts)

    def hearts_promised(self) -> int:
        """What the champions with fuller loads still lack: one full load leaves sooner than two halves."""
        memory = self.memory
        if memory.step < FIRST_LOAD_UNTIL:
            return 0
        return sum(
            rules.MAX_HEARTS - cog.hearts
            for cog in memory.cogs()
            if cog.seen_at == memory.step
            and cog.slot in self.now.crew.slots
            and cog.rig != Rig.MINER
            and steps_apart(cog.cell, HUB) <= 3
            and (cog.hearts, cog.slot) > (memory.hearts, memory.slot)
        )

    def wait_by_hub(self) -> Errand:
        return Errand(Job.REST, WAITING_CELLS[self.memory.slot], 1)

    def mine_by_hand(self, up_to: int) -> Errand | None:
        enough = up_to if self.holding.may_share else 2 * up_to
        return self.mining.errand(near=self.holding.post()) if self.now.ledger.hearts < enough else None

    def rest(self) -> Errand:
        if self.memory.ground == Ground.FRIENDLY and steps_apart(self.memory.cell, HUB) <= 2:
            return self.wait_by_hub()
        return Errand(Job.REST, self.now.navigator.refuge() or HUB, 10)
