"""Chooses the board move: a short beam search, or one turn's expectation over an unpredictable prey's moves."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import inf
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from cogas.cogherence.board import gap
from cogas.cogherence.rules import INCOME

from .evaluation import exposure, own_value, siege_left, strike_left
from .forecast import Move, Position, after, plain_prey
from .guard import Strike, Threat, risk, strikes_on
from .habits import Scenario
from .moves import manoeuvres, strikes
from .settings import Settings


class Plan(NamedTuple):
    value: float
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]  # Where it starts, and where each move leads.
    penalty: float  # What its risks and its noise have cost it so far.
    slack: int  # The most energy that could go to the auction now without starving one of its moves.


class Step(Struct, gc=False):
    """A plan with one more move, before the risk of that move is counted."""

    cost: float  # The opposite of its value.
    plan: Plan
    move: Move
    end: Position
    penalty: float
    spare: int
    dangers: Sequence[Strike]


_VALUE = attrgetter("value")


@dataclass
class Planner:
    """For one turn."""

    settings: Settings
    life: float  # What staying in the game is worth.
    threats: Sequence[Threat]  # Other than the prey.
    random: Callable[[], float]
    prey_threat: Threat | None = None
    urgency: float = 0.0  # Scales what time and distance cost in a hunt.
    _sieges: dict[object, float] = field(default_factory=dict)  # Many moves lead to the same tiles.

    def dangers(self, position: Position) -> list[Strike]:
        """The strikes that are likely enough to guard against."""
        threats = (
            [*self.threats, self.prey_threat._replace(holding=position.prey)] if self.prey_threat else self.threats
        )
        found = strikes_on(position.own, threats)
        return found if self.life * sum([chance for chance, _ in found]) > self.settings.least_risk else []

    def search(self, start: Position, depth: int) -> Plan:
        """The best plan, if the prey behaves like a plain triangle."""
        settings = self.settings
        beam, best = [Plan(0.0, (), (start,), 0.0, start.energy)], Plan(-inf, (Move(),), (start, start), 0.0, 0)
        for _ in range(depth):
            steps = [step for plan in beam if plan.positions[-1].own for step in self._steps(plan)]
            if start.prey:
                finished = next(self._best_first([step for step in steps if not step.end.prey]), best)
                best = max(best, finished, key=_VALUE)
                steps = [step for step in steps if step.end.prey and -step.cost > best.value]
            kept: dict[frozenset[object], Plan] = {}
            for plan in self._best_first(steps):
                kept.setdefault(frozenset(plan.positions[-1].own), plan)
                if len(kept) == settings.beam_width:
                    break
            beam = list(kept.values())
        return max([best, *(plan._replace(value=plan.value - settings.unfinished) for plan in beam)], key=_VALUE)

    def gamble(self, start: Position, scenarios: Sequence[Scenario]) -> Plan:
        """The move with the best expected value over the prey's likely orders."""
        settings, dangers = self.settings, self.dangers(start)
        # A prey that strikes at us in the same turn does not recycle.
        striking = min(1, settings.counterstrike * sum([chance for chance, _ in dangers]))
        scenarios = [*((chance * (1 - striking), prey) for chance, prey in scenarios), (striking, start.prey)]
        scenarios.sort(key=lambda scenario: -scenario[0])
        scenarios = [each for each in scenarios if each[0] >= settings.least_chance * scenarios[0][0]]
        guesses, total = [prey for _, prey in scenarios], sum([chance for chance, _ in scenarios])
        moves = manoeuvres(start, guesses[0], bool(dangers), settings)
        if gap(start.own, start.prey) <= settings.strike_range:
            moves = chain(moves, strikes(start, guesses, bool(dangers), sweeping=True))
        tile, turn = self.urgency * settings.chase_urgency, self.urgency * settings.turn_urgency
        plans, noise = [], self._noise(dangers)
        for move in moves:
            if (bill := move.bill(start.own)) > start.energy:
                continue
            ends = [after(start, move, bill, prey) for prey in guesses]
            values = [self._value(end) - strike_left(end, tile, settings) - turn * bool(end.prey) for end in ends]
            value = sum([chance * each for (chance, _), each in zip(scenarios, values, strict=True)]) / total
            if dangers:
                value -= self.life * risk(start, move, dangers) + noise * self.random()
            plans.append(Plan(value, (move,), (start, ends[0]), 0.0, start.energy - bill))
        return max(plans, key=_VALUE)

    def ambush(self, start: Position, scenarios: Sequence[Scenario]) -> Plan | None:
        """The cheapest strike that is nearly sure to eliminate the prey, if there is one."""
        settings, plans = self.settings, []
        for move in strikes(start, [scenarios[0][1]], wary=False, sweeping=True):
            if (bill := move.bill(start.own)) <= min(start.energy, settings.dearest_ambush):
                ends = [(chance, after(start, move, bill, prey)) for chance, prey in scenarios]
                if sum([chance for chance, end in ends if not end.prey]) >= settings.sure:
                    plans.append(Plan(-bill, (move,), (start, ends[0][1]), 0.0, start.energy - bill))
        return max(plans, key=_VALUE, default=None)

    def _steps(self, plan: Plan) -> Iterator[Step]:
        settings, position = self.settings, plan.positions[-1]
        prey, dangers = plain_prey(position), self.dangers(position)
        moves = list(manoeuvres(position, prey, bool(dangers), settings))
        if prey and gap(position.own, prey) <= settings.close:
            moves += strikes(position, [prey], bool(dangers))
        noise = 0 if plan.moves else self._noise(dangers)
        time = (len(plan.moves) + 1) * (INCOME + self.urgency * settings.turn_urgency)
        for move in moves:
            if (bill := move.bill(position.own)) <= position.energy:
                end = after(position, move, bill, prey)
                if end == position:  # With no energy, holding changes nothing, for ever.
                    continue
                penalty = plan.penalty + (noise and noise * self.random())
                cost = time + penalty + self._siege_left(end) - self._value(end)
                yield Step(cost, plan, move, end, penalty, position.energy - bill, dangers)

    def _best_first(self, steps: Sequence[Step]) -> Iterator[Plan]:
        """Risk only lowers a value, so it is worked out just for the steps that come to the top."""
        queue = [(step.cost, number, bool(step.dangers)) for number, step in enumerate(steps)]
        heapq.heapify(queue)
        while queue:
            cost, number, risky = heapq.heappop(queue)
            step = steps[number]
            plan = step.plan
            if risky:
                loss = self.life * risk(plan.positions[-1], step.move, step.dangers)
                heapq.heappush(queue, (cost + loss, number, False))
            else:
                moves, positions = (*plan.moves, step.move), (*plan.positions, step.end)
                yield Plan(-cost, moves, positions, step.penalty + cost - step.cost, min(plan.slack, step.spare))

    def _noise(self, dangers: Sequence[Strike]) -> float:
        """The most that is taken at random from the value of each first move, to be hard to foresee."""
        return min(self.settings.whim, self.settings.noise_share * self.life * sum([chance for chance, _ in dangers]))

    def _siege_left(self, position: Position) -> float:
        key = frozenset(position.own), *position.prey.items()
        if (cost := self._sieges.get(key)) is None:
            cost = self._sieges[key] = siege_left(position, self.urgency * self.settings.tile_urgency, self.settings)
        return cost

    def _value(self, position: Position) -> float:
        value = own_value(position, self.life, self.settings)
        return value - exposure(position.own, self.threats, self.settings) if self.threats else value
