"""The champion as a hider: it evolves a plan for the coming turns, and judges each by who could then see it."""

import numpy as np

from cogas.lantern.actions import Order, Row, StockName
from cogas.lantern.geometry import Integers
from cogas.lantern.model import WAIT, Model
from cogas.lantern.observation import HiderView
from cogas.lantern.vault import TURN_TICKS, dist

from .judging import Judge, resized
from .maps import Floats
from .mutation import Mutator

# The search.
LEAST_TURNS, MOST_TURNS = 2, 6  # It plans to the end of the build act, within these limits.
BROOD = 96  # Plans in a generation.
PARENTS = 8
GENERATIONS = 16
PATIENCE = {"build": 5, "hunt": 1}  # It stops after this many generations without a gain.

# Models against Warden's seekers, each to the end of the hunt or for so many turns.
REHEARSED_TURNS = 21
SHORTLIST = 6  # Plans rehearsed for the hider's own sake.
HELP_ROUNDS = {"build": 12, "hunt": 5}  # With Warden teammates, it also searches for plans that keep them hidden.
HELP_PICKS = 16
OWN_COST_SHARE = 0.1  # How much the judge's cost still counts then.
OFF_LANE = 150  # A seeker seen further than this from where Warden would be is not one.
SAME_PLACE = 12  # A cog this near to where Warden would be is taken for one.


class Hiding:
    def __init__(self, view: HiderView, wardens: set[int], cover: bool, luck: int) -> None:
        self._slot, self._wardens, self._cover = view.you.slot, wardens, cover
        self._model = Model.of_half(view)
        self._against_wardens = True
        self._compared = False  # Whether it has yet compared its teammates with Warden.
        self._mutator = Mutator(np.random.default_rng([abs(luck), self._slot]))
        self._plans = np.array([[WAIT]])  # The best so far first, as [plans, turns, 6].

    def decide(self, view: HiderView) -> Order:
        self._catch_up(view)
        helping = bool(self._wardens) and self._against_wardens
        judge = Judge(view, self._model.world, self._cover, helping)
        turns = min(max(view.turns_left if view.act == "build" else 0, LEAST_TURNS), MOST_TURNS)
        plans = resized(self._plans, turns)
        if helping:
            plans = self._help(view, judge, plans)
        else:
            plans, costs = self._evolve(view, judge, plans)
            if self._against_wardens:
                plans = plans[np.argsort(costs[:SHORTLIST] + self._losses(view, plans[:SHORTLIST]), kind="stable")]
        self._plans = plans[:, 1:]
        return Order.of_row(plans[0, 0])

    def _evolve(self, view: HiderView, judge: Judge, plans: Integers) -> tuple[Integers, Floats]:
        costs, stale = judge.costs(plans), 0
        for _ in range(GENERATIONS):
            brood, best = self._mutator.brood(view, plans, BROOD), costs.min()
            plans, costs = _fittest([plans, brood], [costs, judge.costs(brood)])
            stale = stale + 1 if costs[0] > best - 1 else 0
            if stale >= PATIENCE[view.act]:
                break
        return plans, costs

    def _help(self, view: HiderView, judge: Judge, plans: Integers) -> Integers:
        """Warden's seekers follow fixed lanes, so one crate in the right place can save Warden's hiders too.

        Models are dear. It spends them on plans that hide this seat well and leave the crates in a new way.
        """
        plans = np.concatenate([plans, self._evolve(view, judge, plans)[0][:SHORTLIST]])
        plans, costs = _fittest([plans], [self._losses(view, plans) + OWN_COST_SHARE * judge.costs(plans)])
        tried: set[bytes] = set()
        picks = plans
        for _ in range(HELP_ROUNDS[view.act] if self._losses(view, plans[:1]) > 0 else 0):
            brood = self._mutator.brood(view, np.concatenate([plans, picks[:PARENTS]]), BROOD, meddle=True)
            own_costs, layouts = judge.outcomes(brood)
            fresh = {
                key: index
                for index in np.argsort(-own_costs, kind="stable")
                if (key := layouts[index].tobytes()) not in tried
            }
            chosen = sorted(fresh.values(), key=own_costs.__getitem__)[:HELP_PICKS]
            tried.update(layouts[index].tobytes() for index in chosen)
            picks = brood[chosen]
            losses = self._losses(view, picks, give_up_at=costs[len(costs) // 2])
            plans, costs = _fittest([plans, picks], [costs, losses + OWN_COST_SHARE * own_costs[chosen]])
        return plans

    def _losses(self, view: HiderView, plans: Integers, give_up_at: float = np.inf) -> Floats:
        """The hidden ticks that each plan would lose against Warden's seekers, those of Warden teammates included."""
        start, cast = self._model.clone(), self._cast(self._wardens)
        for slot in set(start.world.hiders) - {self._slot, *self._wardens}:
            start.world.set_found(slot, True)  # Where the others will hide is not known.
        turns = min(view.of // 2 - view.turn % (view.of // 2), REHEARSED_TURNS)
        losses = []
        for plan in plans.tolist():
            model, loss = start.clone(), 0.0
            for turn, order in enumerate((plan + [WAIT] * turns)[:turns]):
                before = model.world.hiders_left
                model.step(cast | {self._slot: order})
                if (left := model.world.hiders_left) < before:
                    loss += (before - left) * (turns - turn - 0.5) * TURN_TICKS
                if loss > give_up_at:
                    loss = np.inf
                if loss > give_up_at or not left:
                    break
            losses.append(loss)
        return np.array(losses)

    def _cast(self, mates: set[int]) -> dict[int, Row | StockName]:
        return dict.fromkeys([*mates, *(self._model.world.seekers if self._against_wardens else ())], "warden")

    def _catch_up(self, view: HiderView) -> None:
        """Plays the last turn in the model, learns who moved as Warden would, and puts right what the view shows."""
        own = {self._slot: view.your_last_order.row(view.you.pos) if view.your_last_order else WAIT}
        mates = [mate for mate in view.team if mate.slot != self._slot]
        while self._model.world.tick < view.tick:
            if view.act == "build":
                trial = self._model.clone()
                trial.step(self._cast({mate.slot for mate in mates}) | own)
                alike = {mate.slot for mate in mates if dist(trial.world.pixel(mate.slot), mate.pos) <= SAME_PLACE}
                if not self._compared:  # Later on, one that merely stands by a crate would pass for a Warden too.
                    self._wardens |= alike
                self._wardens &= alike
                self._compared = True
            self._model.step(self._cast(self._wardens) | own)
        world = self._model.world
        for index, crate in enumerate(view.crates):
            world.place_crate(index, crate.row)
        for hider in view.team:
            world.set_found(hider.slot, hider.found)
            world.place_cog(hider.slot, hider.pos, world.cog(hider.slot).aim)
        for seeker in view.seekers_seen:
            self._against_wardens &= dist(world.pixel(seeker.slot), seeker.pos) <= OFF_LANE
            world.place_cog(seeker.slot, seeker.pos, seeker.aim)


def _fittest(plans: list[Integers], costs: list[Floats]) -> tuple[Integers, Floats]:
    """The cheapest few, each cost only once, so that plans which differ in nothing that matters do not crowd in."""
    lowest, places = np.unique(np.concatenate(costs), return_index=True)
    return np.concatenate(plans)[places[:PARENTS]], lowest[:PARENTS]
