"""A short beam search over board moves. Every value is in energy."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from cogas.cogherence.board import NEIGHBOURS, gap, reach
from cogas.cogherence.policies.triangles import INCOME, TRIANGLE
from cogas.cogherence.rules import Holding, upkeep

from .forecast import Move, Position, after, expected_prey
from .guard import SAFE_DISTANCE, Threat, is_a_chance, strikes_on, survives
from .moves import CLOSE, candidates, finishers

SHAPE_DEBT = (14, 9, 5, 0)  # The cost of growing a triangle again, by the number of borders between our tiles.
POCKET_MONEY = 9  # With less energy than this, a holding may be unable to move or to grow.
POVERTY = 3  # The price of each unit below that.
LEAST_WEALTH = 11  # With less energy and coherence than this, it may never become a triangle again.
SPRAWL = 1.5  # For so many turns, a holding larger than a triangle is expected to pay its higher upkeep.
EXPOSURE = 4  # For each tile by which we are too near a feared rival that does not follow us.
RUIN = 1000  # The price of anything that may end the game for us.

TILE_WORK = 6  # The work of removing one of the prey's tiles, beside force and distance.
MOST_FORCE, MOST_DISTANCE = 5, 3  # Past these, waiting or walking is cheaper than paying the square.
PRESSURE_DISCOUNT = 0.5  # Pressure does the rest of the work for nothing.
LOOSE_END = 15  # A plan that leaves the prey alive rests on a guess, so it must be better by this much.

_VALUE = attrgetter("value")


class Plan(NamedTuple):
    value: float
    position: Position  # Where it ends.
    moves: tuple[Move, ...]
    penalty: float  # What its risks and its whim have cost it so far.
    slack: int  # The most energy that could go to the auction now without starving one of its moves.
    prey_threat: Threat | None  # None once the prey has let a chance to strike pass.


class Urgency(NamedTuple):
    """The energy that it is worth to be one tile nearer to the prey, and to eliminate it one turn sooner."""

    tile: float = 0.0
    turn: float = 0.0


@dataclass
class Planner:
    threats: Sequence[Threat]  # Other than the prey.
    whim: Callable[[], float]  # Taken from the value of each first move, to be hard to foresee.
    urgency: Urgency = field(default_factory=Urgency)
    regrowth_known: bool = True  # Whether plans may count on where a wounded prey will grow.
    width: int = 3
    depth: int = 4

    def best(self, start: Position, prey_threat: Threat | None = None) -> Plan:
        beam, finished = [Plan(0.0, start, (), 0.0, start.energy, prey_threat)], []
        for _ in range(self.depth):
            kept: dict[frozenset[object], Plan] = {}
            for plan in sorted(chain.from_iterable(map(self._extended, beam)), key=_VALUE, reverse=True):
                if start.prey and not plan.position.prey:
                    finished.append(plan)
                elif len(kept) < self.width:
                    kept.setdefault(frozenset(plan.position.own), plan)
            if not kept:
                break
            beam = list(kept.values())
        unfinished = [plan._replace(value=plan.value - LOOSE_END) for plan in beam if plan.moves]
        return max(finished + unfinished, key=_VALUE)

    def _extended(self, plan: Plan) -> Iterator[Plan]:
        position, prey_threat = plan.position, plan.prey_threat
        if not position.own:
            return
        prey, threats = expected_prey(position), list(self.threats)
        if prey_threat:
            threats.append(prey_threat._replace(holding=position.prey))
            if not prey_threat.restless and is_a_chance(position.own, threats[-1]):
                prey_threat = None
        strikes = strikes_on(position.own, threats)
        guessing = not self.regrowth_known and 0 < len(position.prey) < TRIANGLE
        feared = [threat.holding for threat in self.threats if threat.restless and threat.settled]
        time = (len(plan.moves) + 1) * (INCOME + self.urgency.turn)
        for move in chain(candidates(position, prey, bool(strikes)), finishers(position, prey, bool(strikes))):
            spare = position.energy - move.bill(position.own)
            if spare < 0:
                continue
            penalty = plan.penalty + (0 if plan.moves else self.whim())
            if not all(survives(position, move, strike) for strike in strikes):
                if plan.moves:
                    continue
                penalty += RUIN
            ahead = after(position, move, prey)
            if guessing and move.aligns and not ahead.prey:
                continue
            value = _worth(ahead) - self._work_left(ahead) - _exposure(ahead.own, feared) - penalty - time
            yield Plan(value, ahead, (*plan.moves, move), penalty, min(plan.slack, spare), prey_threat)

    def _work_left(self, position: Position) -> float:
        """A guess at what eliminating the prey will still cost."""
        if not position.prey or not position.own:
            return 0
        own, work, distances = position.own, 0, []
        for tile, coherence in expected_prey(position).items():
            distances.append(reach(own, tile))
            force = coherence - len(NEIGHBOURS[tile].intersection(own))
            if force > 0:
                work += min(force, MOST_FORCE) ** 2 + min(distances[-1], MOST_DISTANCE) ** 2 + TILE_WORK
        return PRESSURE_DISCOUNT * work + self.urgency.tile * max(0, min(distances) - CLOSE)


def pays_its_way(own: Holding, energy: int) -> bool:
    """Whether these tiles are a triangle whose next harvest is affordable and covers its upkeep."""
    return len(own) == _borders(own) == TRIANGLE and energy >= 1 and max(own.values()) > upkeep(TRIANGLE)


def _worth(position: Position) -> float:
    own, energy = position.own, position.energy
    wealth = energy + sum(own.values())
    worth: float = wealth - SHAPE_DEBT[min(_borders(own), TRIANGLE)] - SPRAWL * (upkeep(len(own)) - len(own))
    if energy < POCKET_MONEY and (position.prey or not pays_its_way(own, energy)):
        worth -= POVERTY * (POCKET_MONEY - energy)
    if wealth < LEAST_WEALTH and not pays_its_way(own, energy):
        worth -= RUIN
    return worth if own else -10 * RUIN


def _exposure(own: Holding, feared: Sequence[Holding]) -> int:
    """Guarding costs something on every turn, so it pays to move out of reach."""
    return EXPOSURE * sum(max(0, SAFE_DISTANCE - gap(own, holding)) for holding in feared if own)


def _borders(own: Holding) -> int:
    return sum([len(NEIGHBOURS[tile].intersection(own)) for tile in own]) // 2
