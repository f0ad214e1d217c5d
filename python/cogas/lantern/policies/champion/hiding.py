"""The champion as a hider: it evolves a plan for the coming turns, and prices each by who could then see it."""

import numpy as np

from cogas.game import note, seat_seed
from cogas.lantern.actions import Order, Row, StockName
from cogas.lantern.geometry import Integers
from cogas.lantern.model import WAIT, Model, last_order
from cogas.lantern.observation import HiderView
from cogas.lantern.vault import dist

from .hiding_costs import PlanCosts, helping_place_costs, own_place_costs, resized
from .maps import Floats
from .mutation import Mutator
from .rollouts import Rollouts
from .settings import Settings


class Hiding:
    def __init__(self, settings: Settings, view: HiderView, wardens: set[int]) -> None:
        self._settings, self._slot, self._wardens = settings, view.you.slot, wardens
        self._model = Model.of_half(view)
        self._against_wardens = True
        self._compared = False  # Whether it has yet compared its teammates with Warden.
        draw = np.random.default_rng([abs(seat_seed()), abs(settings.luck), self._slot])
        self._mutator = Mutator(settings, draw)
        self._own_places = own_place_costs(settings, draw)
        self._helping_places: Floats | None = None
        self._plans = np.array([[WAIT]])  # The best so far first, as [plans, turns, 6].
        self._searches = 0
        self._checked_act = ""  # The last act in which its plan was rolled out.

    def decide(self, view: HiderView) -> Order:
        settings = self._settings
        self._catch_up(view)
        helping = bool(self._wardens) and self._against_wardens
        rollouts = Rollouts(settings, view, self._model, self._wardens)
        if helping and self._helping_places is None:
            self._helping_places = helping_place_costs(settings, rollouts)
        places = self._helping_places if helping and self._helping_places is not None else self._own_places
        costs = PlanCosts(settings, view, self._model.world, places, helping)
        turns = view.turns_left - settings.spare_turns * (not helping) if view.act == "build" else 0
        turns = min(max(turns, settings.least_turns), settings.most_turns)
        plans = resized(self._plans, turns)
        if helping:
            plans = self._help(view, costs, rollouts, plans)
        elif not self._is_settled(view, costs, rollouts, plans[:1]):
            plans = self._safest_first(rollouts, *self._evolve(view, costs, plans))
        self._plans = plans[:, 1:]
        goal, covered = costs.end_of(plans[:1])
        note("shield Wardens" if helping else "hide", goal=goal, covered=covered)
        return Order.of_row(self._model.world.give(self._slot, plans[0, 0].tolist()))

    def _is_settled(self, view: HiderView, costs: PlanCosts, rollouts: Rollouts, plan: Integers) -> bool:
        """Whether the plan needs no more thought: it ends well covered, and Warden would not come upon it."""
        if self._searches < self._settings.free_searches or not costs.end_of(plan)[1]:
            return False
        checked, self._checked_act = self._checked_act == view.act, view.act
        return checked or not self._against_wardens or rollouts.losses(plan)[0] == 0

    def _evolve(self, view: HiderView, pricing: PlanCosts, plans: Integers) -> tuple[Integers, Floats]:
        settings = self._settings
        self._searches += 1
        costs, stale = pricing.of(plans), 0
        for _ in range(settings.generations):
            children, best = self._mutator.children(view, plans), costs.min()
            plans, costs = self._fittest([plans, children], [costs, pricing.of(children)])
            stale = stale + 1 if costs[0] > best - 1 else 0
            if stale >= (settings.build_patience if view.act == "build" else settings.hunt_patience):
                break
        return plans, costs

    def _safest_first(self, rollouts: Rollouts, plans: Integers, costs: Floats) -> Integers:
        """Adds to the best plans' costs what they lose against Warden, up to the first that loses nothing."""
        costs = costs[: self._settings.rollout_plans].copy()
        for index in range(len(costs) if self._against_wardens else 0):
            loss = rollouts.losses(plans[index : index + 1])[0]
            costs[index] += loss
            if loss == 0:
                break
        return plans[np.argsort(costs, kind="stable")]

    def _help(self, view: HiderView, pricing: PlanCosts, rollouts: Rollouts, plans: Integers) -> Integers:
        """Warden's seekers follow fixed lanes, so one crate in the right place can save Warden's hiders too.

        Rollouts are costly. It spends them on plans that hide this seat well and leave the crates in a new way.
        """
        settings = self._settings
        plans = np.concatenate([plans, self._evolve(view, pricing, plans)[0][: settings.rollout_plans]])
        plans, costs = self._fittest([plans], [rollouts.losses(plans) + settings.help_own_share * pricing.of(plans)])
        tried: set[bytes] = set()
        picks = plans
        for _ in range(settings.build_help_rounds if view.act == "build" else settings.hunt_help_rounds):
            if rollouts.losses(plans[:1]) == 0:
                break
            children = self._mutator.children(view, np.concatenate([plans, picks[: settings.parents]]), locking=True)
            own_costs, layouts = pricing.with_layouts(children)
            fresh = {
                key: index
                for index in np.argsort(-own_costs, kind="stable")
                if (key := layouts[index].tobytes()) not in tried
            }
            chosen = sorted(fresh.values(), key=own_costs.__getitem__)[: settings.help_rollouts]
            tried.update(layouts[index].tobytes() for index in chosen)
            picks = children[chosen]
            losses = rollouts.losses(picks, give_up_at=costs[len(costs) // 2])
            plans, costs = self._fittest([plans, picks], [costs, losses + settings.help_own_share * own_costs[chosen]])
        return plans

    def _fittest(self, plans: list[Integers], costs: list[Floats]) -> tuple[Integers, Floats]:
        """The cheapest few, each cost only once, so that plans which differ in nothing that matters count as one."""
        lowest, places = np.unique(np.concatenate(costs), return_index=True)
        return np.concatenate(plans)[places[: self._settings.parents]], lowest[: self._settings.parents]

    def _stock_players(self, mates: set[int]) -> dict[int, Row | StockName]:
        return dict.fromkeys([*mates, *(self._model.world.seekers if self._against_wardens else ())], "warden")

    def _catch_up(self, view: HiderView) -> None:
        """Plays the last turn in the model, learns who moved as Warden would, and corrects it by the view."""
        own, slack = {self._slot: last_order(view)}, self._settings.warden_slack
        mates = [mate for mate in view.team if mate.slot != self._slot]
        while self._model.world.tick < view.tick:
            if view.act == "build":
                trial = self._model.clone()
                trial.step(self._stock_players({mate.slot for mate in mates}) | own)
                alike = {mate.slot for mate in mates if dist(trial.world.pixel(mate.slot), mate.pos) <= slack}
                if not self._compared:  # Later on, one that merely stands by a crate would pass for a Warden too.
                    self._wardens |= alike
                self._wardens &= alike
                self._compared = True
            self._model.step(self._stock_players(self._wardens) | own)
        for seeker in view.seekers_seen:
            self._against_wardens &= dist(self._model.world.pixel(seeker.slot), seeker.pos) <= self._settings.off_lane
        self._model.correct(view)
