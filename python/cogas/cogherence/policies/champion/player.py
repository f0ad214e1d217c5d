"""The champion's turn: learn from the last one, choose a prey or none, plan the board, then bid."""

import random
from dataclasses import dataclass

from cogas.cogherence.board import BY_KEY, NEIGHBOURS, gap
from cogas.cogherence.orders import Abandon, Align, Orders
from cogas.cogherence.policies.champion.forecast import Move, Position
from cogas.cogherence.policies.champion.guard import Threat, strikes_on
from cogas.cogherence.policies.champion.market import Campaign, campaign_against, fair_bid, gain_from, wealth
from cogas.cogherence.policies.champion.memory import Memory, Turn
from cogas.cogherence.policies.champion.moves import CLOSE
from cogas.cogherence.policies.champion.planner import Plan, Planner
from cogas.cogherence.policies.triangles import TRIANGLE, tend
from cogas.cogherence.view import View
from cogas.cogweb import Observation


@dataclass
class Champion:
    strike: bool = True  # Whether it may eliminate rivals.
    guard: bool = True  # Whether it keeps safe from their strikes.
    least_gain: float = 3.0  # The hearts that a hunt must promise.
    patience: float = 110.0  # The energy that it will lose in hunting one rival.
    war_chest: float = 45.0  # The energy and coherence that it saves up before it closes in.
    cheap_bid: float = 3.0  # What it offers for a heart while a hunt needs all its energy.
    cushion: float = 10.0  # The energy kept out of the auction during a hunt, or near a threat.
    haste: float = 3.0  # The energy that it pays to end a hunt one turn sooner.
    slow_march: float = 3.0  # The energy that it pays for each tile on the way to its prey, if it is short of energy,
    fast_march: float = 6.0  # and if it is not.
    whim: float = 2.0  # The energy that it may give up to be hard to foresee.
    salt: int = 0  # Changes its random choices, which rivals could otherwise work out from the seed.
    rich: float = -20.0
    fear: float = 1.0

    def __post_init__(self) -> None:
        self._memory = Memory()

    def act(self, observation: Observation[View]) -> Orders:
        view, memory = observation.view, self._memory
        orders = Orders(view)
        if not view.own:
            return orders
        memory.see(view)
        campaign = self._campaign(view)
        move, limit = self._board_move(view, campaign)
        for tile in move.abandons:
            orders.abandon(tile)
        for tile, force in move.aligns:
            orders.align(tile, force)

        offer = fair_bid(view, memory.rivals)
        if campaign:
            offer = min(offer, max(self.cheap_bid, campaign.spare - self.cushion))
        bid = max(0, int(min(offer, limit, orders.spare)))
        memory.last = Turn(view, move, bid, campaign.prey[0] if campaign else None)
        return orders.bid_up_to(bid)

    def _campaign(self, view: View) -> Campaign | None:
        """The rivals to eliminate, if that would win more hearts than bidding alone."""
        rivals, last = self._memory.rivals, self._memory.last
        seats = [seat for seat, it in rivals.items() if it.earns and it.predictable and it.hunt_cost < self.patience]
        if not seats or not self.strike:
            return None
        campaign = campaign_against(view, seats)
        engaged = last and last.prey == campaign.prey[0] and gap(view.own, view.land[campaign.prey[0]]) <= CLOSE
        pays = gain_from(campaign, view, rivals, self._memory.market.price) >= self.least_gain
        return campaign if engaged or pays else None

    def _board_move(self, view: View, campaign: Campaign | None) -> tuple[Move, float]:
        """The move, and the most that may be bid beside it."""
        plan = None
        if view.hearts_left > 2:
            plan = (self._hunt(view, campaign) if campaign else None) or self._resettle(view)
        if plan:
            return plan.moves[0], plan.slack - self.cushion
        orders, kept = tend(view)
        return _as_move(orders), view.energy - kept

    def _hunt(self, view: View, campaign: Campaign) -> Plan | None:
        """None while it is better to save up: next to a rival, a triangle earns next to nothing."""
        seat = campaign.prey[0]
        prey, poor = self._memory.rivals[seat], wealth(view) < self.war_chest
        distance = gap(view.own, prey.holding)
        if poor and CLOSE < distance <= 2 * CLOSE:
            return None
        planner = self._planner(view, seat)
        planner.tile_worth = self.fast_march if campaign.spare > self.rich else self.slow_march
        planner.turn_worth, planner.regrowth_known = self.haste, prey.regrowth_known
        plan = planner.best(Position.of(view, seat), prey.threat() if self.guard else None)
        return None if poor and distance <= CLOSE and plan.position.prey else plan

    def _resettle(self, view: View) -> Plan | None:
        """None if our tiles are a triangle, or a part of one, that can be tended in peace."""
        position, own = Position.of(view, None), view.own
        compact = all(len(NEIGHBOURS[tile].intersection(own)) == len(own) - 1 for tile in own)
        crowded = position.bystanders and gap(own, position.bystanders) <= (1 if len(own) == TRIANGLE else CLOSE)
        if compact and not crowded and not strikes_on(own, self._threats(None)):
            return None
        planner = self._planner(view, None)
        planner.width, planner.depth = 2, 3
        return planner.best(position)

    def _planner(self, view: View, prey: int | None) -> Planner:
        planner = Planner(self._threats(prey))
        if strikes_on(view.own, [threat for threat in self._threats(None) if threat.restless]):
            dice = random.Random(f"{self.salt} {view.seed} {view.seat} {view.turn}")
            planner.whim = lambda: self.whim * dice.random()
        return planner

    def _threats(self, but: int | None) -> list[Threat]:
        threats = [rival.threat() for seat, rival in self._memory.rivals.items() if seat != but and self.guard]
        return [threat for threat in threats if threat]


def _as_move(orders: Orders) -> Move:
    return Move(
        tuple(BY_KEY[order.tile] for order in orders.listed if isinstance(order, Abandon)),
        tuple((BY_KEY[order.tile], order.force) for order in orders.listed if isinstance(order, Align)),
    )
