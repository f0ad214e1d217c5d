"""The champion as a hider: it evolves a plan for the coming turns, and judges each by who could then see it."""

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.geometry import Integers, cells_of
from cogas.lantern.orders import Order, Row, StockName
from cogas.lantern.policies.champion.maps import FLOOR, Floats, blurred, distances_from
from cogas.lantern.policies.champion.mutation import Mutator
from cogas.lantern.policies.champion.rehearsal import WAIT, Rehearsal
from cogas.lantern.vault import CRATE_HALF, SEEKER_SPAWNS, TURN_TICKS, WIDTH, dist
from cogas.lantern.view import BROKEN, LOOSE, HiderView

# The search.
LEAST_TURNS = 2  # It plans to the end of the build act, or this far.
BROOD = 96  # Plans in a generation.
PARENTS = 8
GENERATIONS = 16
PATIENCE = {"build": 5, "hunt": 1}  # It stops after this many generations without a gain.
LOOKS_PER_TURN = 3  # How often exposure is measured along the part of a plan that falls in the hunt.

# Where seekers are likely to pass, as a weight for each cell.
TRAFFIC_ANYWHERE = 3
TRAFFIC_AT_PEN = 10
PEN_REACH = 450  # Pixels over which that falls by a factor of e.
TRAFFIC_NEAR_SEEKER = 30
SEEKER_REACH = 150

# The cost of a plan, roughly in hidden ticks.
EXPOSURE_COST = 8  # For the root of the traffic that could light the hider.
DEPTH_COST = 10  # For each pixel from the centre of its crate, out to where it stops touching.
APPROACH_COST = 1  # For each pixel beyond that.
TOUCHING = 36
PASSER_COST = 20  # For the mean traffic round the hider, since a seeker may creep into a crate by accident.
PASSER_REACH = 64
COVER_BAN = 5000  # For being inside a crate when `cover` is off.

# Rehearsals against Warden's seekers, each to the end of the hunt.
SHORTLIST = 6  # Plans rehearsed for the hider's own sake.
HELP_ROUNDS = {"build": 12, "hunt": 5}  # With Warden teammates, it also searches for plans that keep them hidden.
HELP_PICKS = 16
LAYOUT_GRAIN = 12  # Crates that stand within so many pixels count as the same layout.
HELP_PASSER_COST = -20  # To be in the way is then the point.
OWN_COST_SHARE = 0.1  # How much the cost above still counts then.
SAME_PLACE = 12  # A cog this near to where Warden would be is taken for one.


class Hiding:
    def __init__(self, view: HiderView, wardens: set[int], cover: bool, luck: int) -> None:
        self._slot, self._wardens, self._cover = view.you.slot, wardens, cover
        self._model = Rehearsal.of_half(view)
        self._against_wardens = True
        self._compared = False  # Whether it has yet compared its teammates with Warden.
        self._mutator = Mutator(np.random.default_rng([abs(luck), self._slot]))
        self._plans = np.array([[WAIT]])  # The best so far first, as [plans, turns, 6].

    def decide(self, view: HiderView) -> Order:
        self._catch_up(view)
        helping = bool(self._wardens) and self._against_wardens
        passer_cost = HELP_PASSER_COST if helping else PASSER_COST
        judge = Judge(view, self._model.world, self._traffic(view), self._cover, passer_cost)
        turns = max(view.turns_left if view.act == "build" else 0, LEAST_TURNS)
        plans = _resized(self._plans, turns)
        if helping:
            plans = self._help(view, judge, plans)
        else:
            plans, costs = self._evolve(view, judge, plans)
            if self._against_wardens:
                plans = plans[np.argsort(costs[:SHORTLIST] + self._losses(view, plans[:SHORTLIST]), kind="stable")]
        self._plans = plans[:, 1:]
        return Order.of_row(plans[0, 0])

    def _evolve(self, view: HiderView, judge: "Judge", plans: Integers) -> tuple[Integers, Floats]:
        costs, stale = judge.costs(plans), 0
        for _ in range(GENERATIONS):
            brood, best = self._mutator.brood(view, plans, BROOD), costs.min()
            plans, costs = _fittest([plans, brood], [costs, judge.costs(brood)])
            stale = stale + 1 if costs[0] > best - 1 else 0
            if stale >= PATIENCE[view.act]:
                break
        return plans, costs

    def _help(self, view: HiderView, judge: "Judge", plans: Integers) -> Integers:
        """Warden's seekers follow fixed lanes, so one crate in the right place can save Warden's hiders too.

        Rehearsals are dear. It spends them on plans that hide this seat well and leave the crates in a new way.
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
        turns = view.of // 2 - view.turn % (view.of // 2)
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
            self._against_wardens &= dist(world.pixel(seeker.slot), seeker.pos) <= SEEKER_REACH
            world.place_cog(seeker.slot, seeker.pos, seeker.aim)

    def _traffic(self, view: HiderView) -> Integers:
        traffic = TRAFFIC_ANYWHERE + TRAFFIC_AT_PEN * np.exp(-distances_from(SEEKER_SPAWNS[1]) / PEN_REACH)
        if view.act == "hunt":
            for seeker in view.seekers_seen:
                traffic += TRAFFIC_NEAR_SEEKER * np.exp(-distances_from(seeker.pos) / SEEKER_REACH)
        weights: Integers = (traffic * FLOOR).astype(np.int64)
        return weights


class Judge:
    """Walks one hider through plans from the present turn, and prices where they take it."""

    def __init__(self, view: HiderView, world: native.World, traffic: Integers, cover: bool, passer_cost: int) -> None:
        self._slot, self._world, self._traffic, self._cover = view.you.slot, world, traffic, cover
        self._passer_costs = passer_cost * blurred(traffic, PASSER_REACH)
        self._build_turns = view.turns_left if view.act == "build" else 0
        # Teammates leave each other the crates that are nearer to them.
        team = [hider for hider in view.team if not hider.found]
        owners = [min(team, key=lambda hider: dist(hider.pos, crate.pos)).slot for crate in view.crates]
        self._own_crates = np.equal(owners, self._slot) | (self._slot not in owners)

    def costs(self, plans: Integers) -> Floats:
        return self.outcomes(plans)[0]

    def outcomes(self, plans: Integers) -> tuple[Floats, Integers]:
        """Each plan's cost, and roughly how it leaves the crates."""
        settled = _resized(plans, plans.shape[1] + 1)
        poses, crates = native.walks(self._world, self._slot, settled, LOOKS_PER_TURN)
        on_the_way = poses[:, self._build_turns * LOOKS_PER_TURN : -LOOKS_PER_TURN, :2]
        end = poses[:, -1:, :2]
        points = np.concatenate([on_the_way, end], axis=1)
        layouts = crates // (LAYOUT_GRAIN, LAYOUT_GRAIN, 1)
        among = crates.repeat(points.shape[1], axis=0)
        exposures = self._world.scene.exposures(points.reshape(-1, 2), self._traffic, among).reshape(len(plans), -1)
        costs: Floats = EXPOSURE_COST * np.sqrt((exposures.mean(axis=1) + exposures[:, -1]) / 2)

        depths = np.abs(crates[:, :, :2] - end).max(axis=2)
        if not self._cover:
            costs += COVER_BAN * ((depths <= CRATE_HALF) & (crates[:, :, 2] != BROKEN)).any(axis=1)
            return costs, layouts
        # A loose crate with a hider under it can be neither pushed nor pried.
        depth = depths.min(axis=1, where=(crates[:, :, 2] == LOOSE) & self._own_crates, initial=WIDTH)
        costs += DEPTH_COST * np.minimum(depth, TOUCHING) + APPROACH_COST * np.maximum(depth - TOUCHING, 0)
        costs += self._passer_costs[cells_of(end[:, 0])]
        return costs, layouts


def _resized(plans: Integers, turns: int) -> Integers:
    """The plans cut to this many turns, or filled up with waiting."""
    waits = np.broadcast_to(WAIT, (len(plans), turns, len(WAIT)))
    resized: Integers = np.concatenate([plans, waits], axis=1)[:, :turns]
    return resized


def _fittest(plans: list[Integers], costs: list[Floats]) -> tuple[Integers, Floats]:
    """The cheapest few, each cost only once, so that plans which differ in nothing that matters do not crowd in."""
    lowest, places = np.unique(np.concatenate(costs), return_index=True)
    return np.concatenate(plans)[places[:PARENTS]], lowest[:PARENTS]
