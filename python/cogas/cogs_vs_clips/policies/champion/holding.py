"""Finding, taking and guarding junctions."""

from functools import cache
from math import dist, inf

from cogas._core.cogs_vs_clips import Junction
from cogas.cogs_vs_clips.policies.champion.errand import Errand, Job
from cogas.cogs_vs_clips.policies.champion.situation import Situation
from cogas.cogs_vs_clips.rules import (
    COGS,
    HUB,
    HUB_RANGE,
    JUNCTION_RANGE,
    SHIPS,
    WAVE_PERIOD,
    Cell,
    Ground,
    Owner,
    Rig,
    steps_apart,
)

REFUSALS = 4  # Failed bumps in a row that prove a junction cannot be taken. One may be just a late reply.
SHORTLIST = 6  # Goals for which a route is worked out.
ESCORT = 0.5  # The worth to an Aligner of a junction that its Scrambler has yet to clear.


@cache
def _from_ships(cell: Cell) -> float:
    return min(dist(cell, ship) for ship in SHIPS)


class Holding:
    def __init__(self, situation: Situation) -> None:
        self._now = situation
        self._tuning, self._memory = situation.tuning, situation.memory
        self.may_share = self._tuning.sharing  # Until the game refuses.
        self._refusals = 0
        self._goal: Cell | None = None
        self._explore_from = 0

    def learn_rule(self, bumped: Cell | None) -> None:
        """Call it on every tick, with the junction that it has just tried to take, if any."""
        now = self._now
        if now.cells[Owner.SHARED]:
            self.may_share = self._tuning.sharing
        elif now.ledger.scrambler_bought and now.crew.size == COGS:
            self.may_share = False  # A champion buys that rig only after a refusal.
        self._refusals = self._refusals + 1 if bumped and not self._memory.succeeded else 0
        if bumped and self._refusals >= REFUSALS:
            self._refusals = 0
            if self.may_share and bumped in now.cells[Owner.CLIPS] and self._surely_in_range(bumped):
                self.may_share = False
            else:
                now.shun(bumped)

    def _surely_in_range(self, cell: Cell) -> bool:
        """A junction that has not been seen since the last wave may be lost."""
        now = self._now
        links = (link for link in now.cells[Owner.COGS] if self._memory.seen_at(link) >= now.next_wave - WAVE_PERIOD)
        near = dist(cell, HUB) <= HUB_RANGE or any(dist(cell, link) <= JUNCTION_RANGE for link in links)
        return not now.cells[Owner.SHARED] and (near or now.ledger.missing <= len(SHIPS))

    def hearts_needed(self) -> float:
        now = self._now
        known = sum(now.crew.sector[cell] for owner in (Owner.NEUTRAL, Owner.CLIPS) for cell in now.cells[owner])
        return float(known + self._tuning.density * self._memory.prospects()[now.crew.sector].sum())

    def found_camp(self) -> Errand | None:
        """The first hearts go to depots for the Miners."""
        now = self._now
        if self._memory.step >= self._tuning.found_until:
            return None
        site = next((site for site in now.camp_sites() if site in now.cells[Owner.NEUTRAL]), None)
        return Errand(Job.TAKE, site, 6) if site else now.seek_camp()

    def work(self, daring: bool) -> Errand | None:
        """The junction or the lookout with the most worth per step."""
        now, tuning = self._now, self._tuning
        rated = self._rated({junction.cell: worth for junction in now.junctions if (worth := self._worth(junction))})
        rate, goal = next(((rate, cell) for rate, cell in rated if now.is_safe(cell)), (0.0, None))
        at_hand = goal and steps_apart(goal, self._memory.cell) <= tuning.at_hand
        if not at_hand and (errand := self.explore(rate)):
            return errand
        self._goal = goal
        if goal:
            waits = self._memory.rig == Rig.ALIGNER and not self.may_share and goal in now.cells[Owner.CLIPS]
            return Errand(Job.GUARD if waits else Job.TAKE, goal, 6)
        return self._dare([cell for _, cell in rated]) if daring else None

    def _rated(self, worths: dict[Cell, float]) -> list[tuple[float, Cell]]:
        now, tuning, here = self._now, self._tuning, self._memory.cell
        if self._goal in worths:
            worths[self._goal] *= tuning.loyalty
        goals = [cell for cell in worths if not now.shuns(cell)]
        goals.sort(key=lambda cell: -worths[cell] / (steps_apart(cell, here) + tuning.overhead))
        rates = [(worths[cell] / (now.distance(cell) + tuning.overhead), cell) for cell in goals[:SHORTLIST]]
        return sorted(rates, reverse=True)

    def _worth(self, junction: Junction) -> float:
        """By whose business it is, for how long it would be held, and what it opens up; 0 if it cannot be taken."""
        owner = junction.owner
        if owner & Owner.COGS:
            return 0.0
        now, tuning, memory, cell = self._now, self._tuning, self._memory, junction.cell
        if not now.crew.minds(cell) and memory.seen_at(cell) < memory.step - tuning.fresh:
            return 0.0
        worth = now.crew.worth(cell)
        if memory.rig == Rig.SCRAMBLER:
            return worth * (owner == Owner.CLIPS) * (1 if junction.in_range else ESCORT)
        if not junction.in_range:
            return 0.0
        if owner == Owner.CLIPS and not self.may_share:
            return worth * ESCORT * (memory.seen_at(cell) < memory.step - tuning.fresh or self._scrambler_near())
        if owner == Owner.NEUTRAL and _from_ships(cell) <= JUNCTION_RANGE:
            worth *= tuning.doomed
        opened = sum(not other.in_range and dist(other.cell, cell) <= JUNCTION_RANGE for other in now.junctions)
        return worth * (1 + tuning.opening_bonus * opened)

    def _scrambler_near(self) -> bool:
        since = self._memory.step - self._tuning.fresh
        return any(cog.rig == Rig.SCRAMBLER and cog.hearts and cog.seen_at >= since for cog in self._memory.cogs())

    def explore(self, rate_to_beat: float) -> Errand | None:
        now, tuning, step = self._now, self._tuning, self._memory.step
        if step < self._explore_from:
            return None
        lookout = now.navigator.lookout(now.crew.interest, tuning.look_overhead, 2 * tuning.hp_margin)
        if not lookout:
            self._explore_from = step + (WAVE_PERIOD if self._memory.ground == Ground.FRIENDLY else 10)
            return None
        rate = lookout.gain / 100 * tuning.curiosity / (lookout.distance + tuning.look_overhead)
        return Errand(Job.EXPLORE, lookout.cell, tuning.look_ticks) if rate > rate_to_beat else None

    def _dare(self, goals: list[Cell]) -> Errand | None:
        """A junction shared for the rest of the game is worth far more than a rig and a few hearts."""
        now = self._now
        if not (self.may_share and self._memory.rig == Rig.ALIGNER):
            return None
        seen_lost = {junction.cell for junction in now.junctions if not junction.seen_owner & Owner.COGS}
        for goal in goals:
            if (goal in seen_lost or now.ledger.missing) and now.navigator.spare_hp(goal, and_back=False) > 2:
                return Errand(Job.DARE, goal, 4)
        return None

    def post(self) -> Cell | None:
        """The nearest of the junctions that its ships will take next."""
        now, here = self._now, self._memory.cell
        posts = [victim for ship in now.crew.ships if (victim := now.victims[ship])]
        return min(posts, key=lambda cell: steps_apart(cell, here), default=None)

    def guard(self, only_if_due: bool) -> Errand | None:
        """Beside its post when the wave comes, so that the loss lasts a tick or two."""
        now, memory = self._now, self._memory
        if not (post := self.post()):
            return None
        time_left = now.next_wave - memory.step - self._tuning.guard_slack
        if (only_if_due and time_left > 1.3 * steps_apart(post, memory.cell) + 8) or not now.is_safe(post):
            return None
        return Errand(Job.GUARD, post, 10)

    def patrol(self) -> Errand | None:
        """While junctions are missing, looks at those that a wave may have taken since it last saw them."""
        now, memory = self._now, self._memory
        if not now.ledger.missing:
            return None
        post = self.post()
        front = _from_ships(post) + self._tuning.front_depth if post else inf
        worths = {}
        for cell in now.cells[Owner.COGS] + (now.cells[Owner.SHARED] if now.crew.size < COGS else []):
            seen_at = memory.seen_at(cell)
            if seen_at < now.next_wave - WAVE_PERIOD and now.crew.minds(cell):
                exposed = _from_ships(cell) <= front
                if exposed or seen_at < memory.step - self._tuning.stale:
                    worths[cell] = (memory.step - seen_at) / _from_ships(cell)
        self._goal = next((cell for _, cell in self._rated(worths) if now.is_safe(cell)), None)
        return Errand(Job.PATROL, self._goal, 5) if self._goal else None
