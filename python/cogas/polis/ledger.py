"""A batch of work under construction, with the state that it would leave if no rival acted."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from cogas.polis.actions import Action, Align, Build, BuyStake, Halt, MakeNanites, Mine, Work
from cogas.polis.goals import Tally
from cogas.polis.observation import CREDS, Project, cell_key, cell_of
from cogas.polis.protocol import Observation, action_budget
from cogas.polis.rules import NANITE_RECIPE, WorkError

MOST_SHARES = 200  # In one purchase, however cheap they are.


class Ledger:
    """Takes an action only if the batch has room and the seat can do it, so nothing is spent twice.

    `you` and `commons` are copies that follow the batch: holdings, share prices, mine counts and datacenters.
    """

    def __init__(self, observation: Observation) -> None:
        view = observation.view
        self.you, self.commons = view.you.copy(), view.commons.copy()
        self.actions: list[Action] = []
        self.room = action_budget(observation)
        self.tally = Tally()

    def work(self) -> Work:
        return Work(tuple(self.actions))

    def do(self, action: Action) -> bool:
        """Adds the action, if it would succeed."""
        if self.room < 1:
            return False
        try:
            self.tally.perform(action, self.you, self.commons)
        except WorkError:
            return False
        self.actions.append(action)
        self.room -= 1
        return True

    @contextmanager
    def keeping_room(self, actions: int) -> Iterator[None]:
        """Sets that many actions aside for after the block."""
        self.room -= actions
        try:
            yield
        finally:
            self.room += actions

    def mine(self, mineral: str) -> bool:
        return self.do(Mine(mineral))

    def mine_up_to(self, mineral: str, amount: float) -> bool:
        """Returns whether the seat then holds `amount`."""
        while self.you.has(mineral) < amount:
            if not self.mine(mineral):
                return False
        return True

    def align(self, key: str, project: Project) -> bool:
        cell = cell_of(key)
        return cell is not None and self.do(Align(*cell, project.id))

    def halt(self, key: str) -> bool:
        cell = cell_of(key)
        return cell is not None and self.do(Halt(*cell))

    def build(self, skip: int = 0) -> bool:
        """Builds on the first empty cell after `skip` others, or on the last one."""
        grid = self.commons.facilities
        cells = ((row, col) for row in range(grid.rows if grid.cols else 0) for col in range(grid.cols))
        empty = list(islice((cell for cell in cells if cell_key(*cell) not in grid.cells), skip + 1))
        return bool(empty) and self.do(Build(*empty[-1]))

    def craft(self, most: int) -> bool:
        """Makes as many Nanites as the minerals allow, up to `most`."""
        qty = min(most, self.craftable())
        return qty > 0 and self.do(MakeNanites(qty))

    def craftable(self) -> int:
        return int(min(self.you.has(mineral) // amount for mineral, amount in NANITE_RECIPE.items()))

    def buy_toward(self, project: Project, holding: int) -> bool:
        """Buys what the Creds allow toward `holding` shares, counting a free founder share."""
        now = self.commons.find(project.id)
        if now is None or holding <= self.you.shares(now):
            return False
        wanted = max(1, holding - self.you.shares(now) - (not now.founder_claimed))
        curve, qty = self.commons.share_curve, 0
        while qty < min(wanted, MOST_SHARES) and curve.cost(now.shares_outstanding, qty + 1) <= self.you.has(CREDS):
            qty += 1
        return qty > 0 and self.do(BuyStake(now.id, qty))

    def cells_off(self, project: Project) -> list[str]:
        """The datacenters that do not work on `project`, idle ones first."""
        cells = self.commons.facilities.cells
        return sorted((key for key in cells if cells[key] != project.id), key=lambda key: cells[key] is not None)
