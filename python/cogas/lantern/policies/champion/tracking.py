"""Works out what the three seekers did in the last turn, and what they ran into. A view shows only where they ended."""

from dataclasses import dataclass

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import Order, Row
from cogas.lantern.geometry import CELL_CENTRES, Bools, Integers
from cogas.lantern.observation import BROKEN, HEARTBEATS, LOCKED, Seeker, SeekerView
from cogas.lantern.stock import Warden
from cogas.lantern.vault import CRATE_HALF, TURN_TICKS, Point, dist

from .maps import FLOOR, marked, widened
from .sweeps import first_turns

LOOKS_PER_TURN = 30
SAME_PLACE = 10  # Pixels. Seekers jostle each other a little.
SAME_AIM = 6
NEARBY = CRATE_HALF + 16  # A crate whose centre is further from a seeker's track cannot have met it.
TOUCHING = CRATE_HALF + 12
SPOTS_IN_CELL = np.array([(x, y) for x in (-3, 0, 3) for y in (-3, 0, 3)])  # Where a crate's centre is tried.
SLACK = 2  # An explanation is kept if it puts the seeker at most this much further out than the best one.
CREEP = 24  # No seeker gets further in a turn inside a crate that it cannot push.
TWISTS = 8
LOST_AFTER = 3  # Turns in which a teammate does what we cannot explain.


@dataclass
class Trip:
    """One seeker's last turn."""

    order: Row
    track: Integers  # Its x, y and aim along the way.
    ruled_out: Bools | None = None  # Where a fixed crate would have changed the way it went.
    obstacle: Bools | None = None  # If something unforeseen stopped it, where a fixed crate would explain that.


class Tracker:
    """Keeps a world with the seekers, and the crates as far as they are known. It has no hiders."""

    def __init__(self, world: native.World, slot: int, wardens: set[int]) -> None:
        self._slot, self._wardens = slot, wardens
        for hider in world.hiders:
            world.set_found(hider, True)
        self.world = world
        self._last_view: SeekerView | None = None
        self.held: set[int] = set()  # The seekers that ended their last turn against a fixed crate, near a hider.
        self._stock = {seeker: Warden(seeker // 2) for seeker in world.seekers}
        self._unexplained = dict.fromkeys(world.seekers, 0)
        self.planned: dict[int, Row] = {}  # What a seeker like us would do in this turn.
        self.as_warden: dict[int, Row] = {}  # And what Warden would.

    @property
    def partners(self) -> list[int]:
        """The seekers that plan as we do."""
        lost = {slot for slot, turns in self._unexplained.items() if turns >= LOST_AFTER}
        return [slot for slot in self.world.seekers if slot not in self._wardens | lost]

    def follow(self, view: SeekerView) -> dict[int, Trip]:
        """Brings the world up to the view, and returns the trips of the turn before it, if we planned that one."""
        trips = self._trips(view) if self.planned and self.world.tick + TURN_TICKS == view.tick else {}
        for slot, trip in trips.items():
            self.world.give(slot, trip.order)
        self.world.run(view.tick - self.world.tick)
        for seeker in view.team:
            self.world.place_cog(seeker.slot, seeker.pos, seeker.aim)
        self.as_warden = {seeker.slot: self._warden_order(view, seeker).row(seeker.pos) for seeker in view.team}
        self._last_view = view
        return trips

    def _trips(self, view: SeekerView) -> dict[int, Trip]:
        if self._last_view and not self._last_view.your_last_order:
            self._spot_wardens(view)
        orders = {seeker.slot: self._order_of(view, seeker) for seeker in view.team}
        together = self._after({slot: order for slot, (order, _) in orders.items()})
        trips = {}
        for seeker in view.team:
            order, sure = orders[seeker.slot]
            slot = seeker.slot
            jostled = self._miss(seeker, order) > SAME_PLACE >= dist(together.pixel(slot), seeker.pos)
            if slot in self.held:
                trips[slot] = self._creep(seeker, order, view)
            elif sure and not jostled:
                trips[slot] = self._feel(seeker, order)
            else:
                trips[slot] = Trip(order, self._track(slot, order))
        return trips

    def _spot_wardens(self, view: SeekerView) -> None:
        """After the first turn of the hunt, a teammate that is where Warden would be is taken for one."""
        own = {self._slot: self._order_of(view, view.you)[0]}
        none, both = self._after(self.planned | own), self._after(self.as_warden | own)
        for mate in (seeker for seeker in view.team if seeker.slot != self._slot):
            one = self._after(self.planned | {mate.slot: self.as_warden[mate.slot]} | own)
            as_planned, *as_warden = (dist(world.pixel(mate.slot), mate.pos) for world in (none, one, both))
            if min(as_warden) <= SAME_PLACE < as_planned:
                self._wardens.add(mate.slot)

    def _after(self, orders: dict[int, Row]) -> native.World:
        world = self.world.clone()
        for slot, order in orders.items():
            world.give(slot, order)
        world.run(TURN_TICKS)
        return world

    def _order_of(self, view: SeekerView, seeker: Seeker) -> tuple[Row, bool]:
        """The order that it probably had, and whether we are sure of its target."""
        slot = seeker.slot
        if slot == self._slot and (own := view.your_last_order):
            return own.row(seeker.pos), own.intent != "pry"
        if slot in self._wardens:
            return self.as_warden[slot], False
        planned = self.planned.get(slot)
        if planned and (slot in self.held or self._miss(seeker, planned) <= SAME_PLACE):
            self._unexplained[slot] = 0
            return planned, True

        # It may have heard something that we did not, and chosen another order. Or a crate has stopped it.
        options = first_turns(self.world, slot)
        ends = native.walks(self.world, slot, options, 1)[0][:, 0]
        errors = np.abs(ends[:, :2] - seeker.pos).max(axis=1) + _aim_error(ends[:, 2], seeker.aim) / SAME_AIM
        nearest: Row = tuple(options[errors.argmin(), 0].tolist())
        if errors.min() <= 1 and self.world.pixel(slot) != seeker.pos:
            self._unexplained[slot] = 0
            return nearest, False
        aims = [self._track(slot, planned)[-1, 2], native.bearing(seeker.pos, planned[1:3])] if planned else []
        if _aim_error(np.array(aims), seeker.aim).min(initial=SAME_AIM + 1) > SAME_AIM and not self._finders(view):
            self._unexplained[slot] += 1
        return (planned, True) if planned and slot in self.partners else (nearest, False)

    def _feel(self, seeker: Seeker, order: Row) -> Trip:
        """Learns from where a seeker ended that there is no fixed crate along its way, or where there is one."""
        slot = seeker.slot
        went_freely = self._went_freely(seeker, order)
        track = self._track(slot, order)
        nearby = widened(marked(track[:, :2]), NEARBY) & FLOOR
        centres = (CELL_CENTRES[nearby][:, None] + (0 if went_freely else SPOTS_IN_CELL)).reshape(-1, 2)
        errors = np.abs(native.bumps(self.world, slot, order, centres) - seeker.pos).max(axis=1)
        if went_freely:
            return Trip(order, track, marked(centres[errors > SAME_PLACE]))
        if errors.min(initial=SAME_PLACE + 1) > SAME_PLACE:
            return Trip(order, track[:0])
        fitting = centres[errors <= errors.min() + SLACK]
        centre = fitting[np.abs(fitting - fitting.mean(axis=0)).sum(axis=1).argmin()].tolist()
        self.world = native.with_obstacle(self.world, centre)
        if _touches(seeker.pos, centre) and seeker.heartbeat == "burning":
            self.held.add(slot)
        return Trip(order, self._track(slot, order), nearby & ~marked(fitting), marked(fitting))

    def _creep(self, seeker: Seeker, order: Row, view: SeekerView) -> Trip:
        """A cog that is stuck steers an eighth further round each second, and no view says how far it has got.

        So this tries all eight, in a crate put right on the seeker, since the true one's centre is still in doubt.
        """
        slot, start = seeker.slot, self.world.pixel(seeker.slot)
        if dist(start, seeker.pos) > CREEP or seeker.heartbeat != "burning" or seeker.alias in self._finders(view):
            self.held.remove(slot)
            for index, (x, y, _) in enumerate(self.world.crates):
                if _touches(start, (x, y)):
                    self.world.place_crate(index, (x, y, BROKEN))
            return Trip(order, np.zeros((0, 3), np.int64))
        self.world = native.with_obstacle(self.world, start)
        misses = []
        for _ in range(TWISTS):
            misses.append(self._miss(seeker, order))
            self.world.widen_detour(slot)
        for _ in range(0 if misses[0] <= SLACK else int(np.argmin(misses))):
            self.world.widen_detour(slot)
        around = (np.maximum(np.abs(CELL_CENTRES - start), np.abs(CELL_CENTRES - seeker.pos)) <= NEARBY).all(axis=2)
        return Trip(order, self._track(slot, order), obstacle=around)

    def _went_freely(self, seeker: Seeker, order: Row) -> bool:
        """Whether the known crates explain its end, if need be without one of them, which is then not there."""
        crates = self.world.crates
        if self._miss(seeker, order) <= SAME_PLACE:
            return not any(state == LOCKED and _touches(seeker.pos, (x, y)) for x, y, state in crates)
        for index, (x, y, state) in enumerate(crates):
            self.world.place_crate(index, (x, y, BROKEN))
            if self._miss(seeker, order) <= SAME_PLACE:
                return True
            self.world.place_crate(index, (x, y, state))
        return False

    def _finders(self, view: SeekerView) -> set[str]:
        """The seekers that found a hider in the last turn."""
        return {find.by for find in view.found if not (self._last_view and find in self._last_view.found)}

    def _track(self, slot: int, order: Row) -> Integers:
        track: Integers = native.walks(self.world, slot, np.array([[order]]), LOOKS_PER_TURN)[0][0]
        return track

    def _miss(self, seeker: Seeker, order: Row) -> int:
        """How far from the seeker this order would have ended."""
        x, y, _ = self._track(seeker.slot, order)[-1].tolist()
        return dist((x, y), seeker.pos)

    def _warden_order(self, view: SeekerView, seeker: Seeker) -> Order:
        """What Warden would do in the seeker's place, but for prying, which takes knowing the crates."""
        warden, lit = self._stock[seeker.slot], [hider.pos for hider in view.lit.hiders]
        return warden.chase(seeker.pos, lit, HEARTBEATS.index(seeker.heartbeat)) or warden.patrol(seeker.pos)


def _touches(seeker: Point, crate: Point) -> bool:
    return max(abs(seeker[0] - crate[0]), abs(seeker[1] - crate[1])) <= TOUCHING


def _aim_error(aims: Integers, aim: int) -> Integers:
    return np.abs((aims - aim + 128) % 256 - 128)
