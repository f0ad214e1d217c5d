"""A seat's own forward model of the match: the game's world, with stock players standing in for other seats."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from cogas._core.lantern import World, walks
from cogas.lantern.actions import Order, Row, StockName
from cogas.lantern.observation import HiderView, View, settings_in
from cogas.lantern.stock import Warden, moth_order
from cogas.lantern.vault import CENTRE, SEATS, TURN_TICKS, Point

WAIT = Order("wait", crawl=True).row(CENTRE)  # Crawling, a hider cannot nudge its crate as it stops.


@dataclass
class Model:
    world: World
    wardens: list[Warden]

    @classmethod
    def of_half(cls, view: View) -> Self:
        """As the view's half starts. It has no seed, so its sounds come from exactly where they are made."""
        settings = settings_in(view)
        world = settings.world(None)
        world.run((view.half - 1) * settings.half_ticks)
        return cls(world, [Warden(slot // 2) for slot in range(SEATS)])

    def clone(self) -> Self:
        return type(self)(self.world.clone(), [warden.clone() for warden in self.wardens])

    def step(self, players: Mapping[int, Row | StockName]) -> None:
        """Plays a turn. `players` has an order or a stock player for some slots, and the others wait."""
        world = self.world
        for slot in world.asked:
            order = players.get(slot, WAIT)
            world.give(slot, self.stock_order(slot, order) if isinstance(order, str) else order)
        world.run(TURN_TICKS)

    def correct(self, view: HiderView) -> None:
        """Puts the crates and the cogs where a hider sees them."""
        world = self.world
        for index, crate in enumerate(view.crates):
            world.place_crate(index, crate.row)
        for hider in view.team:
            world.set_found(hider.slot, hider.found)
            world.place_cog(hider.slot, hider.pos, world.cog(hider.slot).aim)
        for seeker in view.seekers_seen:
            world.place_cog(seeker.slot, seeker.pos, seeker.aim % 256)

    def stock_order(self, slot: int, name: StockName) -> Row:
        """Only a hiding Moth can be predicted: a seeking one needs the seed."""
        order = self.wardens[slot].order_in(self.world, slot) if name == "warden" else moth_order(self.world, slot, 0)
        return order.row(CENTRE)

    def destination(self, slot: int, name: StockName) -> Point:
        """Where a stock hider will be after this turn, unless something disturbs it."""
        plans = np.array([[self.clone().stock_order(slot, name)]])
        x, y, _ = walks(self.world, slot, plans, 1)[0][0, 0].tolist()
        return x, y


def last_order(view: View) -> Row:
    return view.your_last_order.row(view.you.pos) if view.your_last_order else WAIT
