from cogas.cogs_vs_clips.observation import Memory
from cogas.cogs_vs_clips.rules import HAND_LOAD, HEART_COST, MAX_HEARTS, RIG_COSTS, Rig


class Ledger:
    """What the hub's stock and the score, which show everywhere, tell of the whole team's work."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._deposits = [0, 0, 0, 0]
        self._most_held = 0
        self._low_from = 0
        self.stock: list[int] = []
        self.deposit_at = 0
        self.drilled_at = 0  # The last deposit too large to have been mined by hand.
        self.scrambler_bought = False

    def update(self) -> None:
        memory = self._memory
        if memory.held > self._most_held:
            self._most_held = memory.held
        before, self.stock = self.stock, memory.stock
        if not before or before == self.stock:
            return
        if min(before) >= MAX_HEARTS * HEART_COST:
            self._low_from = memory.step
        changes = [now - then for now, then in zip(self.stock, before, strict=True)]
        self.scrambler_bought |= tuple(-change for change in changes) == RIG_COSTS[Rig.SCRAMBLER]
        if max(changes) > 0:
            spent = min(*changes, 0)  # Hearts bought on the same tick lower all four alike.
            self._deposits = [total + change - spent for total, change in zip(self._deposits, changes, strict=True)]
            self.deposit_at = memory.step
        if max(changes) > 2 * HAND_LOAD:
            self.drilled_at = memory.step

    @property
    def mined(self) -> float:
        """In hearts' worth, since the start."""
        return min(self._deposits) / HEART_COST

    @property
    def hearts(self) -> int:
        """Those that the hub could give now."""
        return min(self.stock) // HEART_COST + self._memory.hub_hearts

    @property
    def low_for(self) -> int:
        """The ticks since the hub could last give a full load of hearts."""
        return 0 if self.hearts >= MAX_HEARTS else self._memory.step - self._low_from

    @property
    def missing(self) -> int:
        """Junctions that the team has held and does not now."""
        return self._most_held - self._memory.held
