"""What can be learnt about a rival by watching the board and the auctions."""

from dataclasses import dataclass

from cogas.cogherence.board import Hex, reach
from cogas.cogherence.policies.triangles import INCOME, TRIANGLE
from cogas.cogherence.rules import MAX_COHERENCE, START_ENERGY, Holding, align_cost, pressure, upkeep

from .guard import Threat, is_a_chance

STALLED = 3  # Turns without a triangle or a new tile after which a rival counts as having no income.
SETTLED = 4  # Foreseen turns after which a rival that has moved counts as predictable again.
ROOTED = 8  # Foreseen turns after which it is not expected to follow us.
CHANCES_TO_TRUST = 8  # The chances to strike that a rival which has moved must let pass. One will do for the others.


@dataclass(eq=False)
class Rival:
    holding: Holding
    energy: int = START_ENERGY  # An estimate that errs high: what cannot be seen is taken to have cost nothing.
    foreseen: int = 0  # Turns in a row in which it did what a plain triangle would.
    regrowth_known: bool = True  # It has always grown where a plain triangle would.
    stalled: int = STALLED
    restless: bool = False  # It has moved its triangle.
    violent: bool = False  # It has struck at someone, and is never trusted again.
    chances_passed: int = 0
    hunt_cost: float = 0.0  # What hunting it has cost us so far.

    @property
    def earns(self) -> bool:
        return bool(self.holding) and self.stalled < STALLED

    @property
    def predictable(self) -> bool:
        return self.foreseen >= (SETTLED if self.restless else 1) and len(self.holding) <= TRIANGLE + 1

    def budget(self, hearts_left: int) -> int:
        """All that it can still spend."""
        if not self.holding:
            return 0
        return self.energy + INCOME * (hearts_left - 1) * self.earns

    def threat(self) -> Threat | None:
        """None once it has shown that it does not strike."""
        trusted = not self.violent and self.chances_passed >= (CHANCES_TO_TRUST if self.restless else 1)
        return self._as_threat(self.holding) if self.holding and not trusted else None

    def _as_threat(self, holding: Holding) -> Threat:
        return Threat(holding, self.energy, self.restless or self.violent, self.foreseen >= ROOTED)

    def watch(self, now: Holding, expected: Holding, occupied: frozenset[Hex], ours: Holding, blows: Holding) -> None:
        """Takes in a turn.

        `expected` is the forecast of `now`, `ours` is what we held before the turn, and `blows` are the forces that
        this rival seems to have put on others' tiles.
        """
        before, self.holding = self.holding, now
        if not before:
            return
        self.chances_passed += is_a_chance(ours, self._as_threat(before))
        self.violent |= bool(blows)
        self.energy = max(0, self.energy + _takings(before, now, occupied, blows))
        new = now.keys() - before.keys()
        self.stalled = 0 if new or len(now) >= TRIANGLE else self.stalled + 1
        self.foreseen = self.foreseen + 1 if now == expected else 0
        strayed = bool(new - expected.keys())
        self.restless |= strayed and len(before) >= TRIANGLE
        self.regrowth_known &= not strayed or len(before) >= TRIANGLE


def _takings(before: Holding, now: Holding, occupied: frozenset[Hex], blows: Holding) -> int:
    """The refunds, less the bills and upkeep, that would explain a turn's change in a holding."""
    refunds = sum(coherence for tile, coherence in before.items() if tile not in now)
    aligns = dict(blows)
    for tile, coherence in now.items():
        unpressed = coherence - pressure(tile, now, occupied)
        if tile not in before:
            aligns[tile] = max(1, unpressed, blows.get(tile, 0))
        elif unpressed < before[tile] and coherence < MAX_COHERENCE:
            refunds += before[tile] - 1  # Recycled, most likely.
    bills = [align_cost(force, reach(before, tile), earlier) for earlier, (tile, force) in enumerate(aligns.items())]
    return refunds - sum(bills) - upkeep(len(now))
