"""Works out what the three seekers did in the last turn, and what they ran into. A view shows only where they ended."""

from dataclasses import dataclass

import numpy as np

from cogas._core import lantern as native
from cogas.lantern.actions import Order, Row
from cogas.lantern.geometry import Bools, Integers
from cogas.lantern.observation import BROKEN, HEARTBEATS, LOCKED, LOOSE, Find, Seeker, SeekerView
from cogas.lantern.stock import Warden
from cogas.lantern.vault import TURN_TICKS, Point, dist

from .digging import CrateFilter
from .luck import listens
from .maps import DOOR, TOUCHING, looks_in_turn
from .settings import Settings
from .sweeping import first_turns


@dataclass
class Trip:
    """One seeker's last turn."""

    order: Row
    track: Integers  # Its x, y and aim along the way, as far as that is known.
    free: bool = False  # It is sure to have met no crate with a hider under it.
    obstacle: Bools | None = None  # If a crate that it cannot push is in its way, where the centre of that may be.
    ruled_out: Bools | None = None  # Where that centre was thought to be, and is not.


class Tracker:
    """Keeps a world with the seekers, and the crates as far as they are known. It has no hiders."""

    def __init__(self, settings: Settings, world: native.World, slot: int, wardens: set[int]) -> None:
        self._settings, self._slot, self._wardens = settings, slot, wardens
        for hider in world.hiders:
            world.set_found(hider, True)
        self.world = world
        self.filters: dict[int, CrateFilter] = {}  # For each seeker that has met a crate that it cannot push.
        self.planned: dict[int, Row] = {}  # What a seeker like us would do in this turn.
        self.as_warden: dict[int, Row] = {}  # And what Warden would.
        self.dug_out = False  # Whether a hider was found under a crate in the last turn.
        self._last_view: SeekerView | None = None
        self._stock = {seeker: Warden(seeker // 2) for seeker in world.seekers}
        self._unexplained = dict.fromkeys(world.seekers, 0)

    @property
    def partners(self) -> list[int]:
        """The seekers that plan as we do."""
        lost = {slot for slot, turns in self._unexplained.items() if turns >= self._settings.lost_after}
        return [slot for slot in self.world.seekers if slot not in self._wardens | lost]

    def follow(self, view: SeekerView, *, feeling: bool) -> dict[int, Trip]:
        """Brings the world up to the view, and returns the trips of the turn before it, if we planned that one.

        Without `feeling`, it does not look for the crates that seekers ran into.
        """
        self.dug_out = False
        followed = self.planned and self.world.tick + TURN_TICKS == view.tick
        if not (followed and feeling):
            self.filters.clear()
        trips = self._trips(view, feeling) if followed else {}
        for slot, trip in trips.items():
            self.world.give(slot, trip.order)
        self.world.run(view.tick - self.world.tick)
        for slot, crate in self.filters.items():
            self.world.copy_cog(slot, crate.world)
        for seeker in view.team:
            self.world.place_cog(seeker.slot, seeker.pos, seeker.aim)
        self.as_warden = {seeker.slot: self._warden_order(view, seeker).row(seeker.pos) for seeker in view.team}
        self._last_view = view
        return trips

    def let_go(self, slot: int) -> None:
        """The crate that stopped this seeker covers no hider. Unless it is by the pen, it is probably just jammed."""
        centre = self.filters.pop(slot).centre
        if dist(centre, DOOR) > self._settings.pen_noise_reach:
            self._set_crate_at(centre, LOOSE)

    def _set_crate_at(self, centre: Point, state: int) -> None:
        for index, (x, y, old) in enumerate(self.world.crates):
            if old == LOCKED and _touches(centre, (x, y)):
                self.world.place_crate(index, (x, y, state))

    def _trips(self, view: SeekerView, feeling: bool) -> dict[int, Trip]:
        if self._last_view and not self._last_view.your_last_order:
            self._spot_wardens(view)
        orders = {seeker.slot: self._order_of(view, seeker) for seeker in view.team}
        together = self._after({slot: order for slot, (order, _) in orders.items()})
        taggers = {find.by for find in self._new_finds(view) if find.mode == "tag"}
        trips = {}
        for seeker in view.team:
            slot = seeker.slot
            order, sure = orders[slot]
            jostled = self._miss(seeker, order) > self._settings.same_place >= dist(together.pixel(slot), seeker.pos)
            if crate := self.filters.pop(slot, None):
                trips[slot] = self._dig(seeker, order, crate, found=seeker.alias in taggers)
            elif feeling and sure and not jostled:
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
            if min(as_warden) <= self._settings.same_place < as_planned:
                self._wardens.add(mate.slot)

    def _after(self, orders: dict[int, Row]) -> native.World:
        world = self.world.clone()
        world.play(list(orders.items()))
        return world

    def _order_of(self, view: SeekerView, seeker: Seeker) -> tuple[Row, bool]:
        """The order that it probably had, and whether we are sure of its target."""
        settings, slot = self._settings, seeker.slot
        if slot == self._slot and (own := view.your_last_order):
            return own.row(seeker.pos), own.intent != "pry"
        if slot in self._wardens:
            return self.as_warden[slot], False
        planned = self.planned.get(slot)
        if planned and (slot in self.filters or self._miss(seeker, planned) <= settings.same_place):
            self._unexplained[slot] = 0
            return planned, True

        # It may have heard something that we did not, and chosen another order. Or a crate has stopped it.
        options = first_turns(settings, self.world, slot)
        ends = native.walks(self.world, slot, options, 1)[0][:, 0]
        errors = np.abs(ends[:, :2] - seeker.pos).max(axis=1) + _aim_error(ends[:, 2], seeker.aim) / settings.same_aim
        nearest: Row = tuple(options[errors.argmin(), 0].tolist())
        if errors.min() <= 1 and self.world.pixel(slot) != seeker.pos:
            self._unexplained[slot] = 0
            return nearest, False
        aims = [self._track(slot, planned)[-1, 2], native.bearing(seeker.pos, planned[1:3])] if planned else []
        aims_anywhere = self._new_finds(view) or (planned and listens(planned))
        if not (_aim_error(np.array(aims), seeker.aim) <= settings.same_aim).any() and not aims_anywhere:
            self._unexplained[slot] += 1
        return (planned, True) if planned and slot in self.partners else (nearest, False)

    def _feel(self, seeker: Seeker, order: Row) -> Trip:
        """Learns from where a seeker ended that there is no fixed crate along its way, or where there is one."""
        slot = seeker.slot
        if self._went_freely(seeker, order):
            return Trip(order, self._track(slot, order), free=True)
        for index, (x, y, state) in enumerate(self.world.crates):  # What we had fixed there is fitted anew.
            if state == LOCKED and _touches(seeker.pos, (x, y)):
                self.world.place_crate(index, (x, y, BROKEN))
        crate = CrateFilter.fit(self._settings, self.world, slot, order, seeker.pos)
        return self._stopped_by(crate, slot, order) if crate else Trip(order, np.zeros((0, 3), np.int64))

    def _dig(self, seeker: Seeker, order: Row, crate: CrateFilter, *, found: bool) -> Trip:
        before, centre = crate.cells, crate.centre
        if found:
            self.dug_out = True
            self._set_crate_at(centre, LOOSE)
            return Trip(order, np.zeros((0, 3), np.int64), ruled_out=before)
        if crate.update(order, seeker.pos):
            trip = self._stopped_by(crate, seeker.slot, order)
        else:
            self._set_crate_at(centre, BROKEN)
            trip = self._feel(seeker, order)
        trip.ruled_out = before if trip.obstacle is None else before & ~trip.obstacle
        return trip

    def _stopped_by(self, crate: CrateFilter, slot: int, order: Row) -> Trip:
        self.filters[slot] = crate
        self.world = native.with_obstacle(self.world, crate.centre)
        return Trip(order, self._track(slot, order), obstacle=crate.cells)

    def _went_freely(self, seeker: Seeker, order: Row) -> bool:
        """Whether the known crates explain its end, if need be without one of them, which is then not there."""
        crates, slack = self.world.crates, self._settings.same_place
        if self._miss(seeker, order) <= slack:
            return not any(state == LOCKED and _touches(seeker.pos, (x, y)) for x, y, state in crates)
        for index, (x, y, state) in enumerate(crates):
            self.world.place_crate(index, (x, y, BROKEN))
            if self._miss(seeker, order) <= slack:
                return True
            self.world.place_crate(index, (x, y, state))
        return False

    def _new_finds(self, view: SeekerView) -> list[Find]:
        return [find for find in view.found if not (self._last_view and find in self._last_view.found)]

    def _track(self, slot: int, order: Row) -> Integers:
        looks = looks_in_turn(self._settings.light_looks)
        track: Integers = native.walks(self.world, slot, np.array([[order]]), looks)[0][0]
        return track

    def _miss(self, seeker: Seeker, order: Row) -> int:
        """How far from the seeker this order would have ended."""
        x, y, _ = self._track(seeker.slot, order)[-1].tolist()
        return dist((x, y), seeker.pos)

    def _warden_order(self, view: SeekerView, seeker: Seeker) -> Order:
        """What Warden would do in the seeker's place, but for prying, which takes knowing the crates."""
        warden, lit = self._stock[seeker.slot], [hider.pos for hider in view.lit.hiders]
        return warden.chase(seeker.pos, lit, HEARTBEATS.index(seeker.heartbeat)) or warden.patrol(seeker.pos)


def _touches(pixel: Point, crate: Point) -> bool:
    return max(abs(pixel[0] - crate[0]), abs(pixel[1] - crate[1])) <= TOUCHING + 1


def _aim_error(aims: Integers, aim: int) -> Integers:
    return np.abs((aims - aim + 128) % 256 - 128)
