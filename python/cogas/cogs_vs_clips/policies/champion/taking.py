"""Choosing and taking junctions, and finding out which rule holds."""

from math import dist

from cogas.cogs_vs_clips.rules import (
    COGS,
    COMPOUND,
    HOSTILE_DRAIN,
    HUB_RANGE,
    JUNCTION_RANGE,
    Cell,
    Owner,
    Rig,
    steps_apart,
)

from .errand import Errand, Job
from .exploring import Exploring
from .situation import Situation


class Taking:
    def __init__(self, now: Situation, exploring: Exploring) -> None:
        self._now, self._exploring = now, exploring
        self._settings, self._memory = now.settings, now.memory
        self.may_share = self._settings.sharing and now.memory.rules.may_share  # Until the game refuses.
        self._doubted: Cell | None = None  # A link to look at before trying again.

    def learn(self, errand: Errand, refusals: int) -> None:
        """Takes the errand that has just ended, and how many bumps of its goal in a row have failed."""
        now, memory = self._now, self._memory
        if errand.job in {Job.TAKE, Job.DARE} and refusals and refusals % self._settings.refusals == 0:
            self._judge_refusal(errand.goal)
        if not memory.rules.may_share:
            return
        if memory.owned_by[Owner.SHARED]:
            self.may_share = self._settings.sharing
        elif now.supply.ledger.rigs_bought[Rig.SCRAMBLER] and now.crew.size == COGS:
            self.may_share = False  # A champion buys that rig only after a refusal.

    def _judge_refusal(self, cell: Cell) -> None:
        """A refusal shows the rule only if the junction is in range, and a link not seen since the wave may be lost."""
        now, memory = self._now, self._memory
        links = [link for link in memory.owned_by[Owner.COGS] if dist(cell, link) <= JUNCTION_RANGE]
        sure = dist(cell, now.hub) <= HUB_RANGE or any(memory.seen_at(link) >= now.last_wave for link in links)
        if sure and self.may_share and cell in memory.owned_by[Owner.CLIPS]:
            self.may_share = False
        elif links and not sure and now.is_safe(link := min(links, key=lambda link: dist(cell, link))):
            self._doubted = link
        else:
            now.shun(cell)

    def hearts_needed(self) -> float:
        """For its sector."""
        memory, sector = self._memory, self._now.crew.sector
        known = sum(sector[cell] for cell in memory.owned_by[Owner.NEUTRAL] + memory.owned_by[Owner.CLIPS])
        unseen = 0 if memory.knows_all_junctions else memory.prospects()[sector].sum()
        return float(known + self._settings.density * unseen)

    def errand(self, daring: bool) -> Errand | None:
        """The junction or the lookout with the most worth per step."""
        now, memory = self._now, self._memory
        if self._doubted and memory.seen_at(self._doubted) < now.last_wave and now.is_safe(self._doubted):
            return Errand(Job.PATROL, self._doubted, 1)
        self._doubted = None
        ranked = now.ranked(self.targets(Rig(memory.rig)))
        rate, goal = next(((rate, cell) for rate, cell in ranked if now.is_safe(cell)), (0.0, None))
        at_hand = goal and steps_apart(goal, memory.cell) <= self._settings.at_hand
        if not at_hand and (look := self._exploring.errand(rate_to_beat=rate)):
            return look
        if goal:
            waits = memory.rig == Rig.ALIGNER and not self.may_share and goal in memory.owned_by[Owner.CLIPS]
            return Errand(Job.GUARD if waits else Job.TAKE, goal)
        return self._dare([cell for _, cell in ranked]) if daring and ranked else None

    def targets(self, rig: Rig) -> dict[Cell, float]:
        """The junctions to go to with a rig. Each is valued by whose business it is, for how long it would be held,
        and what it opens up."""
        now, memory, settings = self._now, self._memory, self._settings
        worth, far = now.crew.worths.item, set(memory.out_of_range)
        if rig == Rig.SCRAMBLER:
            clips = self._minded(Owner.CLIPS)
            return {cell: worth(cell) * (settings.pending if cell in far else 1) for cell in clips}
        worths = {cell: worth(cell) for cell in self._minded(Owner.NEUTRAL) if cell not in far}
        if not memory.held and memory.hearts == 1 and now.crew.size == 1:  # Its one depot should be among the ore.
            worths = {cell: worths[cell] for cell in worths if dist(cell, now.hub) > COMPOUND} or worths
        if not memory.rules.captures_first:
            from_ships = now.crew.geography.from_threats.item
            worths |= {cell: worths[cell] * settings.doomed for cell in worths if from_ships(cell) <= JUNCTION_RANGE}
        clips = [cell for cell in self._minded(Owner.CLIPS) if cell not in far]
        if self.may_share:
            worths |= {cell: worth(cell) for cell in clips}
        elif now.crew.paired:  # Its partner may have cleared them by now, or be about to.
            near = self._scrambler_near()
            worths |= {cell: worth(cell) * settings.pending for cell in clips if near or not self._is_fresh(cell)}
        if far and not memory.knows_all_junctions:
            for cell in worths:
                worths[cell] *= 1 + settings.opening_bonus * sum(dist(other, cell) <= JUNCTION_RANGE for other in far)
        return worths

    def _minded(self, owner: Owner) -> list[Cell]:
        interest = self._now.crew.interest.item
        return [cell for cell in self._memory.owned_by[owner] if interest(cell) or self._is_fresh(cell)]

    def _is_fresh(self, cell: Cell) -> bool:
        return self._memory.seen_at(cell) >= max(self._now.step - self._settings.fresh, 0)

    def _scrambler_near(self) -> bool:
        since = self._memory.step - self._settings.fresh
        return any(cog.rig == Rig.SCRAMBLER and cog.hearts and cog.seen_at >= since for cog in self._memory.mates())

    def _dare(self, goals: list[Cell]) -> Errand | None:
        """Goes one way: a junction shared for the rest of the game is worth far more than a rig and a few hearts."""
        now, memory = self._now, self._memory
        if not (self.may_share and memory.rig == Rig.ALIGNER):
            return None
        if not now.missing:  # Then a loss that it only expects has not happened, or has been made good.
            held = [junction.cell for junction in memory.junctions() if junction.seen_owner & Owner.COGS]
            goals = [goal for goal in goals if goal not in held]
        goal = next((goal for goal in goals if now.navigator.spare_hp(goal, and_back=False) > HOSTILE_DRAIN), None)
        return Errand(Job.DARE, goal, self._settings.glance) if goal else None
