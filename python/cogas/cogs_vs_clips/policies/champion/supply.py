"""What the team has in its bank, and what it will lack."""

from collections import deque

from cogas.cogs_vs_clips.memory import Memory
from cogas.cogs_vs_clips.rules import BANK_CAP, HEART_COST, MAX_HEARTS, Rig

from .settings import Settings


class Supply:
    def __init__(self, memory: Memory, settings: Settings) -> None:
        self._memory, self._settings = memory, settings
        self._low_from = 0
        self._history = deque([(0, [0, 0, 0, 0])])  # Steps, with what teammates had brought by then.
        self.update()

    def update(self) -> None:
        memory = self._memory
        self.stock, self.ledger = memory.stock, memory.ledger()
        self.hearts = min(self.stock) // HEART_COST + memory.hub_hearts  # Those that the hub could give now.
        self.room = BANK_CAP - sum(self.stock)
        if self.hearts >= MAX_HEARTS:
            self._low_from = memory.step
        self._history.append((memory.step, self.ledger.brought))
        while self._history[1][0] < memory.step - self._settings.window:
            self._history.popleft()

    @property
    def mined(self) -> float:
        """In hearts' worth, since the start."""
        return min(self.ledger.deposits) / HEART_COST

    @property
    def is_full(self) -> bool:
        """Whether the bank has no more room than a load of hearts leaves."""
        return self.room <= MAX_HEARTS * HEART_COST * len(self.stock)

    @property
    def low_for(self) -> int:
        """The ticks since the hub could last give a full load of hearts."""
        return self._memory.step - self._low_from

    @property
    def quiet_for(self) -> int:
        """The ticks since another Miner last brought a load."""
        return self._memory.step - max(self.ledger.drilled_at)

    def neglected(self, ticks: int) -> list[int]:
        """The elements that no other Miner has brought for so long."""
        return [element for element, step in enumerate(self.ledger.drilled_at) if self._memory.step - step > ticks]

    def is_short(self) -> bool:
        """Whether a load of hearts lacks an element that nobody else is bringing."""
        return any(self.stock[element] < MAX_HEARTS * HEART_COST for element in self.neglected(self._settings.neglect))

    def to_bank(self, begun: bool) -> list[int]:
        """The elements that it must bank now for the rest of the game.

        Teammates that mine without end fill the bank with the others, after which a load fits only as hearts are
        taken out. Rival teams use up the ore.
        """
        settings, rules, step = self._settings, self._memory.rules, self._memory.step
        (since, before), (_, brought) = self._history[0], self._history[-1]
        if step < settings.bank_from or step <= since:
            return []
        paces = [(now - then) / (step - since) for now, then in zip(brought, before, strict=True)]
        use = HEART_COST * (settings.demand if rules.ships else settings.rival_demand)  # Of each element, in a tick.
        inflow, left = sum(paces) - len(paces) * use, rules.ticks - step
        if self.is_full:
            return [element for element, amount in enumerate(self.stock) if amount < settings.top_up * use * left]
        ticks = min(self.room / inflow if inflow > 0 else left, left)  # For which deposits can go on.
        if not rules.ships:
            ticks = min(ticks, max(settings.ore_until - step, settings.window))
        if ticks >= left:
            return []
        enough = min(use * left, settings.bank_share * BANK_CAP + use * ticks)
        lacks = [
            (enough if pace < use else settings.insurance * enough) - amount - pace * ticks
            for amount, pace in zip(self.stock, paces, strict=True)
        ]
        need, load = sum(max(lack, 0) for lack in lacks), rules.cargo_caps[Rig.MINER]
        due = need > settings.least_loads * load and need / settings.mining_pace > ticks - need / max(inflow, 1)
        return [element for element, lack in enumerate(lacks) if lack > 0] if begun or due else []
