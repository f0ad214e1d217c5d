"""The champion's priorities."""

from cogas.cogs_vs_clips import Navigator, Pilot
from cogas.cogs_vs_clips.layout import Prior
from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import Ground, Rig, steps_apart
from cogas.game import note

from .camp import Camp
from .crew import Crew
from .errand import HEEDS, Errand, Job
from .exploring import Exploring
from .guarding import Guarding
from .mining import Mining
from .muster import MUSTER_STEP, count_heads, muster
from .outfitting import Outfitting
from .roles import Roles
from .settings import Settings
from .situation import Situation
from .taking import Taking


class Champion(Settings):
    """Does what its team lacks: mines, aligns or scrambles, and then waits beside the ships' next victim."""

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self.memory = Memory(Prior.MAP, expects_waves=True)
        self.errand = Errand(Job.REST, (0, 0))
        self._role = self._job = ""
        self._mustering = True
        self._started = False

    def _start(self, crew: Crew) -> None:
        """Once the first observation has told the rules, and again if the steps go back."""
        navigator = Navigator(
            self.memory,
            hostile=self.hostile_toll,
            unknown=self.unknown_toll,
            occupied=self.occupied_toll,
            waiting=self.waiting_toll,
        )
        self.pilot = Pilot(self.memory, navigator, self.pacing_steps)
        self.now = now = Situation(self.memory, navigator, crew, self)
        self.camp = Camp(now)
        self.mining = Mining(now, self.camp)
        exploring = Exploring(now)
        self.taking = Taking(now, exploring)
        self.guarding = Guarding(now)
        self.outfitting = Outfitting(now, self.mining, self.taking, exploring)
        self.roles = Roles(now, self.mining, self.taking, self.guarding, self.outfitting)
        self._started = True

    def observe(self, observation: Observation) -> None:
        self.memory.update(observation)
        if self._mustering:
            if not self._started:
                self._start(Crew(self.memory, self))
            if observation.step == MUSTER_STEP:
                self.now.crew.enrol(count_heads(self.memory))
            self._mustering = observation.step < MUSTER_STEP

    def act(self, observation: Observation) -> int:
        self.observe(observation)
        action = self.pilot.step()
        if action is None:
            action = self._next_errand()
        note(self._role, job=self._job, goal=self.errand.goal)
        return action

    def _next_errand(self) -> int:
        if self.memory.step < self.now.step:
            self._start(self.now.crew)
        now, pilot = self.now, self.pilot
        now.update()
        if pilot.stalled:
            now.shun(self.errand.goal)
        self.taking.learn(self.errand, pilot.refusals)
        self.errand = job, goal, ticks = self.plan()
        now.goal = goal
        self._role, self._job = self.roles.rig.name.lower(), job.name.lower()
        return pilot.start(goal, ticks or self.review, job in {Job.GUARD, Job.PATROL}, HEEDS[job])

    def plan(self) -> Errand:
        """The first job that has an errand."""
        now, memory = self.now, self.memory
        if self._mustering:
            return muster(memory)
        rig = self.roles.review(self.errand.job)
        if memory.rig != rig and (errand := self.outfitting.fetch_rig(rig)):
            return errand
        if rig == Rig.MINER or memory.rig not in {Rig.ALIGNER, Rig.SCRAMBLER}:
            return (None if self.roles.stands_by else self.mining.errand(self.roles.banking)) or self.rest()
        return (
            self.outfitting.fetch_hearts()
            or self.camp.found()
            or self.taking.errand(daring=memory.ground == Ground.FRIENDLY or self.errand.job is Job.DARE)
            or self.guarding.ambush()
            or self.guarding.guard(only_if_due=True)
            or self.mine_by_hand(up_to=0 if now.supply.quiet_for < self.dry_spell else self.reserve // 2)
            or self.guarding.patrol()
            or self.mine_by_hand(up_to=self.reserve)
            or self.guarding.guard(only_if_due=False)
            or self.rest()
        )

    def mine_by_hand(self, up_to: int) -> Errand | None:
        two_a_wave = not (self.taking.may_share or self.memory.rules.captures_first)
        enough = 2 * up_to if two_a_wave else up_to
        return self.mining.errand(post=self.guarding.post()) if self.now.supply.hearts < enough else None

    def rest(self) -> Errand:
        now = self.now
        if steps_apart(now.here, now.hub) <= self.at_hub // 2:
            return self.outfitting.wait_by_hub()
        if self.memory.ground == Ground.FRIENDLY:
            return Errand(Job.REST, now.here, self.rest_ticks)
        return Errand(Job.REST, now.navigator.refuge() or now.hub)
