"""Finding and taking junctions, and finding out which rule holds."""

from math import dist

import numpy as np
from numpy.typing import NDArray

from cogas.cogs_vs_clips.rules import (
    COGS,
    HUB,
    HUB_RANGE,
    JUNCTION_RANGE,
    WAVE_PERIOD,
    Cell,
    Ground,
    Owner,
    Rig,
    from_ships,
    steps_apart,
)

from .crew import disc
from .errand import Errand, Job
from .situation import Situation

REFUSALS = 5  # Failed bumps in a row that prove a junction cannot be taken. One may be just a late reply.
PARTNERS = 0.5  # The factor for a junction that waits on the other of a pair.
DENSITY = 0.011  # Junctions per unseen cell that could hold one.


class Taking:
    def __init__(self, situation: Situation) -> None:
        self._now = situation
        self._tuning, self._memory = situation.tuning, situation.memory
        self.may_share = self._tuning.sharing  # Until the game refuses.
        self._refusals = 0
        self._doubted: Cell | None = None  # A link to look at before trying again.
        self._explore_from = 0
        self._links: set[Cell] = set()
        self._in_range = disc(HUB, HUB_RANGE)
        self._weighed: NDArray[np.uint8] | None = None  # The crew's interest that `_weights` was made from.
        self._weights = situation.crew.interest

    def learn_rule(self, bumped: Cell | None) -> None:
        """Call it on every tick, with the junction that it has just tried to take, if any."""
        now, memory = self._now, self._memory
        self._refusals = self._refusals + 1 if bumped and not memory.succeeded else 0
        if bumped and self._refusals >= REFUSALS:
            self._refusals = 0
            self._judge_refusal(bumped)
        if memory.owned_by[Owner.SHARED]:
            self.may_share = self._tuning.sharing
        elif now.ledger.scrambler_bought and now.crew.size == COGS:
            self.may_share = False  # A champion buys that rig only after a refusal.

    def _judge_refusal(self, cell: Cell) -> None:
        """A refusal shows the rule only if the junction is in range, and a link not seen since the wave may be lost."""
        now, memory = self._now, self._memory
        links = [link for link in memory.owned_by[Owner.COGS] if dist(cell, link) <= JUNCTION_RANGE]
        sure = dist(cell, HUB) <= HUB_RANGE or any(memory.seen_at(link) >= now.last_wave for link in links)
        if sure and cell in memory.owned_by[Owner.CLIPS]:
            self.may_share = False
        elif links and not sure and now.is_safe(link := min(links, key=lambda link: dist(cell, link))):
            self._doubted = link
        else:
            now.shun(cell)

    def hearts_needed(self) -> float:
        """For its sector."""
        memory, sector = self._memory, self._now.crew.sector
        known = sum(sector[cell] for cell in self._open())
        return float(known + DENSITY * memory.prospects()[sector].sum())

    def errand(self, daring: bool) -> Errand | None:
        """The junction or the lookout with the most worth per step."""
        now, memory = self._now, self._memory
        if self._doubted and memory.seen_at(self._doubted) < now.last_wave and now.is_safe(self._doubted):
            return Errand(Job.PATROL, self._doubted, 1)
        self._doubted = None
        ranked = now.ranked({cell: self._worth(cell) for cell in self._open()})
        rate, goal = next(((rate, cell) for rate, cell in ranked if now.is_safe(cell)), (0.0, None))
        at_hand = goal and steps_apart(goal, memory.cell) <= self._tuning.at_hand
        if not at_hand and (look := self.explore(rate_to_beat=rate)):
            return look
        if goal:
            waits = memory.rig == Rig.ALIGNER and not self.may_share and goal in memory.owned_by[Owner.CLIPS]
            return Errand(Job.GUARD if waits else Job.TAKE, goal, 6)
        return self._dare([cell for _, cell in ranked]) if daring and ranked else None

    def explore(self, rate_to_beat: float = 0) -> Errand | None:
        now, tuning, step = self._now, self._tuning, self._memory.step
        if step < self._explore_from:
            return None
        lookout = now.navigator.lookout(self._interest(), tuning.look_overhead, 2 * tuning.hp_margin)
        if not lookout:
            self._explore_from = step + (WAVE_PERIOD if self._memory.ground == Ground.FRIENDLY else 10)
            return None
        rate = lookout.gain / 100 * tuning.curiosity / (lookout.distance + tuning.look_overhead)
        return Errand(Job.EXPLORE, lookout.cell, 3) if rate > rate_to_beat else None

    def _interest(self) -> NDArray[np.uint8]:
        """The crew's, but less where a junction would be out of range."""
        memory, interest = self._memory, self._now.crew.interest
        for cell in memory.owned_by[Owner.COGS] + memory.owned_by[Owner.SHARED]:
            if cell not in self._links:
                self._links.add(cell)
                self._in_range |= disc(cell, JUNCTION_RANGE)
                self._weighed = None
        if self._weighed is not interest:
            self._weighed = interest
            self._weights = np.where(self._in_range, interest, np.ceil(interest * self._tuning.beyond)).astype(np.uint8)
        return self._weights

    def _open(self) -> list[Cell]:
        return self._memory.owned_by[Owner.NEUTRAL] + self._memory.owned_by[Owner.CLIPS]

    def _worth(self, cell: Cell) -> float:
        """By whose business it is, for how long it would be held, and what it opens up; 0 if it cannot be taken."""
        crew, tuning, memory = self._now.crew, self._tuning, self._memory
        fresh = memory.seen_at(cell) >= memory.step - tuning.fresh
        if not (fresh or crew.minds(cell)):
            return 0.0
        worth, clips = crew.worth(cell), cell in memory.owned_by[Owner.CLIPS]
        if memory.rig == Rig.SCRAMBLER:
            return worth * clips * (PARTNERS if cell in memory.out_of_range else 1)
        if cell in memory.out_of_range:
            return 0.0
        if clips and not self.may_share:  # It may have been cleared by now, or be about to.
            return worth * PARTNERS * (not fresh or self._scrambler_near())
        if not clips and from_ships(cell) <= JUNCTION_RANGE:
            worth *= tuning.doomed
        opened = sum(dist(other, cell) <= JUNCTION_RANGE for other in memory.out_of_range)
        return worth * (1 + tuning.opening_bonus * opened)

    def _scrambler_near(self) -> bool:
        since = self._memory.step - self._tuning.fresh
        return any(cog.rig == Rig.SCRAMBLER and cog.hearts and cog.seen_at >= since for cog in self._memory.cogs())

    def _dare(self, goals: list[Cell]) -> Errand | None:
        """Goes one way: a junction shared for the rest of the game is worth far more than a rig and a few hearts."""
        now, memory = self._now, self._memory
        if not (self.may_share and memory.rig == Rig.ALIGNER):
            return None
        if not now.ledger.missing:  # Then a loss that it only expects has not happened, or has been made good.
            held = [junction.cell for junction in memory.junctions() if junction.seen_owner & Owner.COGS]
            goals = [goal for goal in goals if goal not in held]
        goal = next((goal for goal in goals if now.navigator.spare_hp(goal, and_back=False) > 2), None)
        return Errand(Job.DARE, goal, 4) if goal else None
