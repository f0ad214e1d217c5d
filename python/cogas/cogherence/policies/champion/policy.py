"""The champion's turn: learn from the last one, choose a prey or none, plan the board, then bid."""

from random import Random

from cogas.cogherence.actions import Orders
from cogas.cogherence.board import free_corners, gap
from cogas.cogherence.observation import View
from cogas.cogherence.rules import TRIANGLE, align_cost, strongest
from cogas.cogweb import Observation
from cogas.game import note, seat_seed

from .bidding import offer
from .evaluation import pays_its_way
from .forecast import Move, Position, borders, is_triangle
from .guard import cheapest_strike, risk
from .market import Hunt, budget, fair_bid, gain_from, hunts, wealth
from .memory import Memory, Turn
from .planner import Plan, Planner
from .settings import Settings


class Champion(Settings):
    """A triangle that bids by the table's budgets, and eliminates rivals who make hearts too dear."""

    def __init__(self, **changes: object) -> None:
        super().__init__(**changes)
        self.memory = Memory(self)
        self._plan: Plan | None = None  # What is left of a plan that ends with the prey's elimination.
        self._random: Random | None = None

    def act(self, observation: Observation[View]) -> Orders:
        view = observation.view
        orders = Orders(view)
        if not view.own:
            return orders
        self.memory.see(view)
        hunt = self._choose_hunt(view)
        role, move, limit = self._board_move(view, hunt)
        for tile in move.abandons:
            orders.abandon(tile)
        for tile, force in move.aligns:
            orders.align(tile, force)
        bid = int(max(0, min(limit, orders.spare, offer(view, self.memory, hunt, self))))
        prey = hunt.prey[0] if hunt else None
        self.memory.last = Turn(view, move, bid, prey)
        note(role, goal=strongest(view.own if prey is None else view.land[prey]), prey=prey, bid=bid)
        return orders.bid_up_to(bid)

    def _choose_hunt(self, view: View) -> Hunt | None:
        """The rivals to eliminate, if that would win more hearts than bidding alone."""
        rivals, last, market = self.memory.rivals, self.memory.last, self.memory.market
        price = max(market.price, fair_bid(view, rivals)) if market.unsure else market.price
        possible = hunts(view, rivals, self.memory.met, self) if self.strike else ()
        options = [(gain_from(hunt, view, rivals, price, self), hunt) for hunt in possible]
        if not options:
            return None
        gain, hunt = max(options, key=lambda option: option[0])
        seat = hunt.prey[0]
        engaged = last and last.prey == seat and gap(view.own, view.land[seat]) <= self.close
        cheap = rivals[seat].predictable or len(view.land[seat]) < TRIANGLE
        return hunt if gain >= self.least_gain or (engaged and cheap) else None

    def _board_move(self, view: View, hunt: Hunt | None) -> tuple[str, Move, float]:
        """The role, the move, and the most that may be bid beside it."""
        if view.hearts_left > 2:  # Later than that, nothing counts but the last harvest.
            if hunt and (plan := self._hunting_plan(view, hunt)):
                return "hunt", plan.moves[0], plan.slack - self.cushion
            planner, position = self._planner(view), Position.of(view, None)
            at_ease = self._is_at_ease(position)
            if not at_ease or planner.dangers(position):
                plan = planner.search(position, self.short_depth if at_ease else self.short_depth + 1)
                return "guard" if at_ease else "regroup", plan.moves[0], plan.slack - self.cushion
        return "save up" if hunt else "harvest", *self._harvest(view)

    def _harvest(self, view: View) -> tuple[Move, float]:
        """Grows a triangle, and recycles its strongest tile. The last refunds that can be bid come on turn 99."""
        own, best, energy = view.own, strongest(view.own), view.energy
        if view.hearts_left == 1:
            return Move(), energy
        if view.hearts_left == 2 or len(own) >= TRIANGLE:
            cashed = tuple(own) if view.hearts_left == 2 else (best,)
            return Move(cashed, ((best, 1),)) if energy >= 1 else Move(), energy - 1
        corners = free_corners(own, view.land) if energy >= align_cost(force=1, distance=1) else []
        return Move((), tuple((corner, 1) for corner in corners[:1])), energy - self.cushion

    def _hunting_plan(self, view: View, hunt: Hunt) -> Plan | None:
        """None while it is better to save up: next to a rival, a triangle earns next to nothing."""
        seat = hunt.prey[0]
        prey, position = self.memory.rivals[seat], Position.of(view, seat)
        distance, predictable = gap(view.own, prey.holding), prey.predictable and not any(self.memory.met)
        poor = wealth(view) < (self.war_chest if predictable else self.strike_chest)
        if poor and self.close < distance <= 2 * self.close and len(prey.holding) >= TRIANGLE:
            return None
        planner = self._planner(view, hunt)
        if self.memory.met.may_guard(prey) and distance <= self.ambush_range and is_triangle(prey.holding):
            relaxed = prey.habits.calm >= self.calm_turns
            return planner.ambush(position, prey.habits.scenarios(position)) if relaxed else None
        if predictable:
            depth = self.beam_depth if distance <= self.close + 1 else self.short_depth
            plan = self._continued(position, planner) or planner.search(position, depth)
        else:
            plan = planner.gamble(position, prey.habits.scenarios(position))
        finishes = not plan.positions[-1].prey
        self._plan = plan._replace(moves=plan.moves[1:], positions=plan.positions[1:]) if finishes else None
        return None if poor and distance <= self.close and not finishes else plan

    def _continued(self, position: Position, planner: Planner) -> Plan | None:
        """The rest of the last plan, if all has gone as it foresaw and its next move is safe."""
        plan = self._plan
        if not plan or not plan.moves:
            return None
        if (plan.positions[0].own, plan.positions[0].prey) != (position.own, position.prey):
            return None
        spent = plan.positions[0].energy - position.energy  # In auctions.
        loss = planner.life * risk(position, plan.moves[0], planner.dangers(position))
        slack = min(each.energy - move.bill(each.own) for move, each in zip(plan.moves, plan.positions, strict=False))
        return plan._replace(slack=slack - spent) if spent <= slack and loss <= plan.penalty + self.least_risk else None

    def _planner(self, view: View, hunt: Hunt | None = None) -> Planner:
        """Guarding is cheap when energy is to spare. When it is short, arriving early gains a hunt nothing."""
        memory, prey = self.memory, hunt.prey[0] if hunt else None
        rich = budget(view) - self.war_chest > (memory.market.price + self.spare_income) * view.hearts_left
        life = self.life * view.hearts_left
        threats = [
            rival.threat(view.own)
            for seat, rival in memory.rivals.items()
            if self.guard
            and seat != prey
            and cheapest_strike(view.own, rival.holding) <= rival.energy + self.ample_energy
        ]
        if not hunt:
            return Planner(self, life * (self.rich_caution if rich else 1), threats, self._draw)
        plenty = min(1, max(0, (1 + hunt.spare / self.ample_energy) / 2))
        last = memory.earners == 1  # Afterwards hearts cost next to nothing.
        caution = self.rich_caution if rich else 1 + (self.last_caution - 1) * plenty * last
        urgency = self.poor_urgency + ((self.last_urgency if last else 1) - self.poor_urgency) * plenty
        prey_threat = memory.rivals[hunt.prey[0]].threat(view.own) if self.guard else None
        return Planner(self, life * caution, threats, self._draw, prey_threat, urgency)

    def _is_at_ease(self, position: Position) -> bool:
        """Whether our tiles are a triangle, or a part of one, with room and energy to be simply harvested."""
        own, enemies = position.own, position.bystanders
        compact = 2 * borders(own) == len(own) * (len(own) - 1)
        crowded = bool(enemies) and gap(enemies, own) <= (1 if len(own) == TRIANGLE else self.close)
        return compact and not crowded and (position.energy >= self.pocket_money or pays_its_way(own, position.energy))

    def _draw(self) -> float:
        self._random = self._random or Random(f"{seat_seed()} {self.salt}")
        return self._random.random()
