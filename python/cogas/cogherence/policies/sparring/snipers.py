"""Triangles that save up, and then try to eliminate a rival in one turn."""

from dataclasses import dataclass

from cogas.cogherence.actions import Orders
from cogas.cogherence.board import free_corners, gap
from cogas.cogherence.observation import View
from cogas.cogherence.policies.triangles import Striker, tend
from cogas.cogherence.rules import MAX_FORCE, TRIANGLE, Holding, strongest_first
from cogas.game import InputError

AIMS = ("recycled", "standing", "ahead", "pressure", "overwhelm")


@dataclass
class Sniper(Striker):
    """A striker that keeps more energy and strikes from further off.

    Its `aim` is its guess at the prey's move: the strongest tile is `recycled`, left `standing` or flipped `ahead`.
    With `pressure` it takes the weakest tile, so that pressure removes a recycled or flipped one, and with `overwhelm`
    it takes all three.
    """

    war_chest: int = 140
    strike_range: int = 4
    aim: str = "recycled"
    walks: bool = True
    waits: bool = False  # It strikes only once its war chest is full, however cheap the strike.

    def __post_init__(self) -> None:
        if self.aim not in AIMS:
            raise InputError(f"a sniper's aim is one of {', '.join(AIMS)}, not {self.aim!r}")

    def board_orders(self, view: View) -> tuple[Orders, int]:
        near = any(
            len(view.land[seat]) > 1 and gap(view.own, view.land[seat]) <= self.strike_range for seat in view.rivals
        )
        waiting = near and self.waits and view.energy < self.war_chest
        if view.hearts_left <= 2 or ((self.walks or near) and not waiting):
            return super().board_orders(view)
        return tend(view)[0], self.war_chest

    def forces(self, prey: Holding) -> Holding:
        if self.aim == "overwhelm":
            return {tile: min(MAX_FORCE, coherence + 1) for tile, coherence in prey.items()}
        if self.aim == "standing" or len(prey) != TRIANGLE:
            return prey
        _, second, weakest = strongest_first(prey)
        if self.aim == "ahead":
            kept = {tile: prey[tile] for tile in (second, weakest)}
            return kept | dict.fromkeys(free_corners(kept, [prey]), 1)
        if self.aim == "pressure":
            return {second: prey[second], weakest: prey[weakest] + 1}
        return super().forces(prey)
