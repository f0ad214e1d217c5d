"""Plays a hider's plans out against Warden's seekers, whose every move can be predicted."""

import numpy as np

from cogas._core.lantern import World
from cogas.lantern.actions import Order, Row, StockName
from cogas.lantern.geometry import Integers
from cogas.lantern.model import WAIT, Model
from cogas.lantern.observation import LOOSE, HiderView, Viewer, settings_in
from cogas.lantern.policies.baseline import Baseline
from cogas.lantern.safeguard import Safeguard, is_wrong_guess
from cogas.lantern.vault import TURN_TICKS, dist2

from .maps import Floats
from .settings import Settings


class Rollouts:
    """`wardens` are the teammates that hide as Warden does. Where the others will hide is not known."""

    def __init__(self, settings: Settings, view: HiderView, model: Model, wardens: set[int]) -> None:
        self._view, self._start = view, model.clone()
        for slot in set(model.world.hiders) - {view.you.slot, *wardens}:
            self._start.world.set_found(slot, True)
        self._players: dict[int, Row | StockName] = dict.fromkeys([*wardens, *model.world.seekers], "warden")
        self._end = min(view.half * view.of // 2, view.turn + settings.rollout_turns) * TURN_TICKS
        self._program_share = settings.program_share if wardens and view.act == "build" else 0

    def losses(self, plans: Integers, give_up_at: float = np.inf) -> Floats:
        """The hidden ticks that each plan would lose, those of Warden teammates included. Infinite past the limit."""
        losses = np.zeros(len(plans))
        for index, plan in enumerate(plans.tolist()):
            for share, programs in ((1 - self._program_share, False), (self._program_share, True)):
                if share and losses[index] < np.inf:
                    limit = (give_up_at - losses[index]) / share
                    losses[index] += share * self._loss(self._start.clone(), plan, programs, limit)
        return losses

    def survey(self, centres: Integers) -> Floats:
        """What would be lost with this hider under a crate at each of these centres, however it got there."""
        opening, losses = self._start.clone(), []
        while not opening.world.hunting:
            opening.step(self._players)
        loose = {index: (x, y) for index, (x, y, state) in enumerate(opening.world.crates) if state == LOOSE}
        for x, y in centres.tolist():
            model = opening.clone()
            model.world.place_crate(min(loose, key=lambda i: dist2(loose[i], (x, y)), default=0), (x, y, LOOSE))
            model.world.place_cog(self._view.you.slot, (x, y), 0)
            losses.append(self._loss(model, [], False, np.inf))
        return np.array(losses)

    def _loss(self, model: Model, plan: list[Row], programs: bool, give_up_at: float) -> float:
        world, seekers = model.world, _Programs(self._view) if programs else None
        orders, loss = iter(plan), 0.0
        while (before := world.hiders_left) and world.tick < self._end:
            ticks_left = self._end - world.tick - TURN_TICKS / 2
            guessed = seekers.orders(world) if seekers and world.hunting else {}
            model.step({**self._players, **guessed, self._view.you.slot: next(orders, WAIT)})
            loss += max(before - world.hiders_left, 0) * ticks_left
            if loss > give_up_at:
                return np.inf
        return loss


class _Programs:
    """Seekers that run Warden as a program. Unlike the game's own, they have to guess which crate to pry."""

    def __init__(self, view: HiderView) -> None:
        self._settings = settings_in(view)
        self._seats = [(Baseline(), Safeguard()) for _ in view.team]
        self._last: dict[int, Order] = {}

    def orders(self, world: World) -> dict[int, Row]:
        viewer = Viewer(world, self._settings.turns, self._settings.hunt_ticks)
        for slot, (baseline, safeguard) in zip(world.seekers, self._seats, strict=True):
            view = viewer.view(slot, self._last.get(slot))
            order = safeguard.first_attempt(view, baseline.decide(view))
            self._last[slot] = safeguard.second_attempt(view, order) if is_wrong_guess(order, world) else order
        return {slot: order.row(world.pixel(slot)) for slot, order in self._last.items()}
