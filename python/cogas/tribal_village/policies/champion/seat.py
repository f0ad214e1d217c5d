"""One seat of the champion: it follows the village's plan while its rewards agree, and goes on alone after that."""

import math

from cogas.game import note
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.rules import MAX_TICKS, TEAM_SIZE

from .blind import BlindCarrier, BlindKeeper
from .cache import Plan
from .forecast import WITHOUT, Expected, Step
from .reckoning import Pilot, guard, new_filter
from .rewards import DEATH, Outcome, Reading, read_reward, split, units
from .settings import Settings


class Seat:
    """Each tick is one `decide` and then one `update`."""

    def __init__(self, settings: Settings, first: Observation) -> None:
        self.settings, self.slot, self.index = settings, first.slot, first.slot % TEAM_SIZE
        game = first.seed, first.teams, min(first.max_ticks, MAX_TICKS)
        plan = Plan(settings, game, first.slot // TEAM_SIZE)
        self.plan: Plan | None = plan  # None once the seat has left it.
        self.atlas = plan.atlas
        self.step: Step | None = None  # The plan's latest.
        self.credible: list[tuple[str, ...]] = []  # The guesses that have foretold all its own rewards.
        self.absence: tuple[str, ...] | None = None  # If it missed the start, the guess that says so, until that leads.
        self.known = 0  # The last tick on which a reward proved its cell.
        self.blind: BlindKeeper | None = None  # With no plan either, it only keeps itself alive.
        self.carrier: BlindCarrier | None = None  # What a blind seat is while it has no life to spare.
        self.lives = settings.lives
        self.tick = self.lanterns = 0
        self.counted = True  # Whether the last tick told it that count.
        self.dead = False
        self.sent = self.sent_before = WAIT
        self.story: list[str] = []

    def decide(self, *, in_time: bool = True, common: bool = False) -> None:
        """When it is too late for an answer, the server repeats the last one. A `common` stall has struck all six."""
        self.sent_before = self.sent
        if self.plan:
            self._follow(self.plan, in_time, common)
        if self.plan or not in_time:
            return
        if (blind := self.blind) and not self.dead and (step := self._act_blind(blind)) is not None:
            self.sent, pilot = step, blind.pilot
            note(pilot.label, goal=pilot.walker.goal, believed=pilot.belief.cell)
        else:
            self.sent = guard(self.tick)
            note("rest")

    def update(self, reward: float | None, dead: bool) -> None:
        """The reward is None for a frame that never came."""
        self.tick += 1
        if reward is None or dead:
            reading = Reading(self.lanterns, DEATH if dead > self.dead else 0, Outcome.UNKNOWN)
            if dead and self.plan and self.step:
                self._check(self.step, reading, reward)
        elif self.plan and self.step:
            reading = self._read_by_plan(self.step, reward)
        else:
            reading = self._read(reward)
        if self.blind:
            self._update_blind(self.blind, reading)
        self.lanterns, self.counted, self.dead = reading.lanterns, reading.outcome is not Outcome.UNKNOWN, dead

    def _follow(self, plan: Plan, in_time: bool, common: bool) -> None:
        last = self.step
        stalled = common and (last is None or last.hunting)
        lanterns = self.lanterns if self.counted and not (last and last.broken) else None
        if last and self.absence and not self.counted:
            lanterns = last.expected[self.absence].lanterns
        step = self.step = plan.step(self.tick, lanterns, stalled)
        if last is None:
            own = [each for each in step.expected if WITHOUT[self.index] in each]
            self.absence = None if in_time or stalled else next(iter(own), None)
            self.credible = own if self.absence else [each for each in step.expected if each not in own]
        elif len(step.expected) != len(last.expected) or step.lead != last.lead or step.broken:
            self._review(last, step)
        if not self.plan:
            return
        if self.absence and self.absence != step.lead:
            note("wait to be missed")
            return
        self.absence = None
        if in_time:
            self.sent = step.actions[self.index]
            label, goal = step.intents[self.index]
            note(label, goal=goal)
        elif step.actions[self.index] != self.sent:
            self._leave(step, step.expected[self.credible[0]], self.tick, "it missed its turn")

    def _review(self, last: Step, step: Step) -> None:
        if step.lead != last.lead:
            self._tell(f"the village now takes the teams to be: {', '.join(step.lead)}")
        if step.broken and not last.broken:
            self._tell(f"the forecast broke: {self.lanterns} lanterns stood, not {last.expected[last.lead].lanterns}")
        guide = last.expected[self.credible[0]]
        self.credible = [each for each in self.credible if each in step.expected]
        if not self.credible:
            self._leave(step, guide, self.tick, "no guess fits both the count and its own rewards")
        elif self.tick >= MAX_TICKS - 1:
            self._leave(step, guide, self.tick, "the mirror goes no further")

    def _read(self, reward: float) -> Reading:
        return read_reward(reward, self.lanterns, (self.sent, self.sent_before) if self.counted else ())

    def _read_by_plan(self, step: Step, reward: float) -> Reading:
        """Several plantings at once look like a weave, so a guess that foretold the reward has the first word."""
        for each in self.credible:
            expected = step.expected[each]
            if expected.rewards[self.index] == reward:
                reading = split(reward, expected.lanterns)
                if not reading.own and len(self.credible) == 1:
                    return reading
                break
        else:
            reading = self._read(reward)
        self._check(step, reading, None)
        return reading

    def _check(self, step: Step, reading: Reading, reward_if_dead: float | None) -> None:
        credible = []
        for each in self.credible:
            expected = step.expected[each]
            reward = expected.rewards[self.index]
            if units(reward) - expected.lanterns == reading.own if reward_if_dead is None else reward == reward_if_dead:
                credible.append(each)
        if not credible:
            self._leave(step, step.expected[self.credible[0]], self.tick - 1, "its own reward was not as forecast")
        elif reading.own and reading.outcome is not Outcome.PLANTED:
            self.known = self.tick
        self.credible = credible

    def _leave(self, step: Step, guide: Expected, tick: int, reason: str) -> None:
        self.plan = None
        self._tell(f"left the plan, as {reason}")
        if post := step.posts[self.index]:
            suspicion = self.settings.unproven_odds * math.exp(-step.held / self.settings.trust_after)
            belief = new_filter(self.settings, self.atlas, guide.scenario, self.slot, self.known, tick, suspicion)
            self.blind = self.settings.role(BlindKeeper, Pilot(self.settings, self.atlas, belief, tick), post)
            self._tell(f"went on to keep the loom at {post.loom.cell} by dead reckoning")
        else:
            self._rest("it has no loom")

    def _act_blind(self, blind: BlindKeeper) -> int | None:
        if self.carrier:
            if (step := self.carrier.act()) is not None:
                return step
            self._resume(blind, self.carrier.hearts)
        return blind.act() if self.blind else None

    def _update_blind(self, blind: BlindKeeper, reading: Reading) -> None:
        if reading.own < 0:
            self._respawn(blind)
        elif self.dead:
            blind.pilot.tick = self.tick
        elif self.carrier:
            blind.pilot.update(self.tick, self.sent, reading.outcome)
        else:
            blind.update(self.tick, self.sent, reading.outcome, reading.lanterns - self.lanterns)
            if self.tick - blind.due > self.settings.give_up_after:
                self._rest("it cannot find its loom")

    def _respawn(self, blind: BlindKeeper) -> None:
        self.lives -= 1
        blind.pilot.respawn(self.tick)
        blind.restart()
        if self.carrier or self.tick > self.settings.return_until:
            self._rest("it has died")
        elif self.lives <= 0:
            self.carrier = self.settings.role(BlindCarrier, blind.pilot, self.slot // TEAM_SIZE)
            self._tell("died, and went to make hearts")

    def _resume(self, blind: BlindKeeper, hearts: int) -> None:
        self.carrier = None
        self.lives += min(hearts, self.settings.earned_lives)
        if self.lives > 0:
            blind.restart()
            self._tell(f"went back to its loom, with {hearts} {'heart' if hearts == 1 else 'hearts'} made")
        else:
            self._rest("it could make no heart")

    def _rest(self, reason: str) -> None:
        """A living seat has its share of every lantern's income, and the dead need one of five hearts."""
        self.blind = self.carrier = None
        self._tell(f"stopped work to stay alive, as {reason}")

    def _tell(self, text: str) -> None:
        self.story.append(f"tick {self.tick}: {text}")
