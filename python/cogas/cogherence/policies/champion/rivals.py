"""What can be learnt about a rival by watching the board and the auctions."""

from collections import deque
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from cogas.cogherence.board import Hex, gap, reach
from cogas.cogherence.rules import INCOME, MAX_COHERENCE, START_ENERGY, TRIANGLE, Holding, align_cost, pressure, upkeep

from .forecast import Position
from .guard import Forces, Threat, bill, cheapest_strike, likely_strikes, strike_weights
from .habits import Habits
from .settings import Settings


class Chance(NamedTuple):
    """A turn in which a rival might have struck at us, and did not."""

    distance: int
    margins: list[int]  # The energy that it would have had left after each of `likely_strikes`.


class Rival:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.holding: Holding = {}
        self.energy = START_ENERGY  # An estimate: orders that leave no trace are taken to have cost nothing.
        self.doubt = 0  # By how much it may be off.
        self.habits = Habits(settings)
        self.hunt_cost = 0.0  # What hunting it has cost us so far.
        self.last_win = -inf  # The turn.
        self.dangerous = False  # It has struck at someone, or met our hunt with one of its own.
        self._splurges = 0  # Its recent purchases with energy that a striker would have kept.
        self._thrifty_turns = 0  # Since the last of those.
        self._approaches = 0  # Its moves toward us, less those away from us.
        self._stalled = settings.stalled_turns  # Turns without a triangle or a new tile.
        self._passed = deque[Chance](maxlen=settings.chances_kept)

    @property
    def earns(self) -> bool:
        return bool(self.holding) and self._stalled < self._settings.stalled_turns

    @property
    def predictable(self) -> bool:
        return self.habits.plainness() >= self._settings.predictable

    def budget(self, hearts_left: int) -> int:
        """All that it can still spend."""
        return self.energy + INCOME * (hearts_left - 1) * self.earns if self.holding else 0

    def bought(self, turn: int, price: int, doubt: int) -> None:
        """The price is a guess, which adds `doubt`."""
        self.energy -= price
        self.doubt = min(self._settings.energy_doubt, self.doubt + doubt)
        if self.energy < self._settings.least_chest:
            self._splurges, self._thrifty_turns = self._splurges + 1, 0
        self.last_win = turn

    def hunted(self, cost: float) -> None:
        """Takes in a turn in which it was our prey. If it guards and yet comes nearer, it is waiting as we are."""
        self.hunt_cost += cost
        self.dangerous |= self.habits.guards and self._approaches > 0

    def threat(self, ours: Holding) -> Threat:
        """Each chance that it let pass, from as near as it is now, makes that kind of strike less likely.

        A dangerous one is never trusted again.
        """
        settings = self._settings
        distance = max(settings.close, gap(ours, self.holding))
        passed = [] if self.dangerous else [each for each in self._passed if each.distance <= distance]
        hostile = self.dangerous or self._approaches > 0
        discount = settings.spender_suspicion**self._splurges
        suspicion = settings.hostile_suspicion if hostile else settings.suspicion * discount
        least = 0 if self._splurges else min(suspicion, settings.least_suspicion)  # It may be waiting to have more.
        surely, chances = settings.overestimate * self.doubt, []
        for kind, weight in enumerate(strike_weights(settings)):
            count = sum([each.margins[kind] >= surely for each in passed])
            chances.append(weight * max(least, suspicion / (1 + count) ** settings.trust))
        return Threat(self.holding, self.energy + self.doubt, chances)

    def watch(
        self, before: Position, now: Holding, occupied: frozenset[Hex], forces: Forces, attacked: Collection[Hex]
    ) -> None:
        """Takes in a turn that began in `before`.

        `forces` are those that it seems to have put on others' tiles, and `attacked` its tiles on which we put some.
        """
        held, ours = before.prey, before.own
        if cheapest_strike(ours, held) <= self.energy + self.doubt:
            margins = [self.energy - bill(strike, held) for strike in likely_strikes(ours)]
            self._passed.append(Chance(gap(ours, held), margins))
        if forces:
            self.dangerous, self.doubt = True, self._settings.energy_doubt
        taken = sum([held[tile] for tile in attacked if tile not in now])  # These were not refunded.
        self.energy = max(0, self.energy + _takings(held, now, occupied, forces) - taken)
        self._thrifty_turns += 1
        if self._thrifty_turns > self._settings.spender_turns:
            self._splurges = 0
        new = now.keys() - held.keys()
        self._stalled = 0 if new or len(now) >= TRIANGLE else self._stalled + 1
        if new and len(held) >= TRIANGLE and (gone := held.keys() - now.keys()):
            nearer = gap(ours, gone) - gap(ours, new)
            self._approaches += (nearer > 0) - (nearer < 0)
        if not attacked and not forces:
            self.habits.learn(before, now, occupied)


def _takings(before: Holding, now: Holding, occupied: frozenset[Hex], forces: Forces) -> int:
    """The refunds, less the bills and upkeep, that would explain a turn's change in a holding."""
    refunds = sum([coherence for tile, coherence in before.items() if tile not in now])
    aligns = dict(forces)
    for tile, coherence in now.items():
        unpressed = coherence - pressure(tile, now, occupied)
        if tile not in before:
            aligns[tile] = max(1, unpressed, forces.get(tile, 0))
        elif unpressed < before[tile] and coherence < MAX_COHERENCE:
            refunds += before[tile] - 1  # Recycled, most likely.
    bills = [align_cost(force, reach(before, tile), earlier) for earlier, (tile, force) in enumerate(aligns.items())]
    return refunds - sum(bills) - upkeep(len(now))
