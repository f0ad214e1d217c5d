"""The champion's turn: learn from the last one, choose a prey or none, plan the board, then bid."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from cogas.cogherence.actions import Abandon, Align, Orders
from cogas.cogherence.board import BY_KEY, NEIGHBOURS, gap
from cogas.cogherence.observation import View
from cogas.cogherence.policies.triangles import TRIANGLE, tend
from cogas.cogweb import Observation

from .forecast import Move, Position
from .guard import Threat, strikes_on
from .market import Campaign, campaign_against, fair_bid, gain_from, wealth
from .memory import Memory, Turn
from .moves import CLOSE
from .planner import POCKET_MONEY, Plan, Planner, Urgency, pays_its_way

# How urgent a hunt is, by the least energy that it has to spare. When energy is short, arriving early gains nothing.
URGENCIES = ((20, Urgency(tile=10, turn=6)), (-20, Urgency(tile=6, turn=3)))
THRIFTY = Urgency(tile=3, turn=3)


@dataclass
class Champion:
    strike: bool = True  # Whether it may eliminate rivals.
    guard: bool = True  # Whether it keeps safe from their strikes.
    least_gain: float = 3.0  # The hearts that a hunt must promise.
    patience: float = 110.0  # The energy that it will lose in hunting one rival.
    war_chest: float = 45.0  # The energy and coherence that it saves up before it closes in.
    cushion: float = 10.0  # The energy kept out of the auction whenever the board needs planning.
    cheap_bid: float = 3.0  # A price at which it always takes a heart.
    spare_share: float = 0.33  # Of the energy that a hunt does not need, what it offers for one heart.
    eagerness: float = 2.0  # Times the fair bid, against rivals with no income: their savings shrink while they wait.
    bids_in_hand: float = 2.0  # With less energy than so many fair bids, it bids to lose.
    whim: float = 2.0  # The energy that it may give up to be hard to foresee.
    salt: int = 0  # Changes its random choices, which rivals could otherwise work out from the seed.

    def __post_init__(self) -> None:
        self._memory = Memory()

    def act(self, observation: Observation[View]) -> Orders:
        view = observation.view
        orders = Orders(view)
        if not view.own:
            return orders
        self._memory.see(view)
        campaign = self._campaign(view)
        move, limit = self._board_move(view, campaign)
        for tile in move.abandons:
            orders.abandon(tile)
        for tile, force in move.aligns:
            orders.align(tile, force)
        bid = int(max(0, min(limit, orders.spare, self._offer(view, campaign))))
        self._memory.last = Turn(view, move, bid, campaign.prey[0] if campaign else None)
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

    def _offer(self, view: View, campaign: Campaign | None) -> float:
        """What to bid, if the board move leaves enough."""
        rivals = self._memory.rivals
        fair = fair_bid(view, rivals)
        if view.turn > 1 and not any(rival.earns for rival in rivals.values()):  # On turn 1 nobody earns yet.
            return fair * self.eagerness
        # A bid just below the price is free, and makes the winner pay in full.
        losing = min(fair, max(self.cheap_bid, self._memory.market.price - 1))
        if campaign:
            spare = campaign.spare - self.cushion
            return max(losing, min(fair, spare), spare * self.spare_share)
        time_to_save = view.hearts_left > fair
        return losing if time_to_save and view.energy < self.bids_in_hand * fair else fair

    def _board_move(self, view: View, campaign: Campaign | None) -> tuple[Move, float]:
        """The move, and the most that may be bid beside it."""
        plan = None
        if view.hearts_left > 2:  # Later than that, nothing counts but the last harvest.
            plan = self._hunt(view, campaign) if campaign else None
            if plan is None and not self._at_peace(view):
                plan = Planner(self._threats(), self._whim(view), width=2, depth=3).best(Position.of(view, None))
        if plan:
            return plan.moves[0], plan.slack - self.cushion
        orders, kept = tend(view)
        return _as_move(orders), view.energy - kept

    def _hunt(self, view: View, campaign: Campaign) -> Plan | None:
        """None while it is better to save up: next to a rival, a triangle earns next to nothing."""
        seat = campaign.prey[0]
        prey, poor = self._memory.rivals[seat], wealth(view) < self.war_chest
        distance = gap(view.own, prey.holding)
        if poor and (CLOSE < distance <= 2 * CLOSE or (prey.violent and strikes_on(view.own, self._threats()))):
            return None
        urgency = next((urgency for least, urgency in URGENCIES if campaign.spare > least), THRIFTY)
        planner = Planner(self._threats(but=seat), self._whim(view), urgency, prey.regrowth_known)
        plan = planner.best(Position.of(view, seat), prey.threat() if self.guard else None)
        return None if poor and distance <= CLOSE and plan.position.prey else plan

    def _at_peace(self, view: View) -> bool:
        """Whether our tiles are a triangle, or a part of one, that needs nothing but tending."""
        own, enemies = view.own, Position.of(view, None).bystanders
        compact = all(len(NEIGHBOURS[tile].intersection(own)) == len(own) - 1 for tile in own)
        crowded = bool(enemies) and gap(own, enemies) <= (1 if len(own) == TRIANGLE else CLOSE)
        solvent = view.energy >= POCKET_MONEY or pays_its_way(own, view.energy)
        return compact and solvent and not crowded and not strikes_on(own, self._threats())

    def _threats(self, but: int | None = None) -> list[Threat]:
        threats = [rival.threat() for seat, rival in self._memory.rivals.items() if seat != but and self.guard]
        return [threat for threat in threats if threat]

    def _whim(self, view: View) -> Callable[[], float]:
        """A rival that moves may be watching how we do."""
        watched = strikes_on(view.own, [threat for threat in self._threats() if threat.restless])
        dice = random.Random(f"{self.salt} {view.seed} {view.seat} {view.turn}")
        return lambda: self.whim * dice.random() if watched else 0.0


def _as_move(orders: Orders) -> Move:
    return Move(
        tuple(BY_KEY[order.tile] for order in orders.listed if isinstance(order, Abandon)),
        tuple((BY_KEY[order.tile], order.force) for order in orders.listed if isinstance(order, Align)),
    )
