"""The game's own players, Warden and Moth. Their rules are written once, for the world and for a seat's view alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from msgspec import structs

from cogas._core import lantern as native
from cogas.lantern.actions import CRATE_IDS, Intent, Order
from cogas.lantern.observation import HEARTBEATS, LOCKED, LOOSE, CrateRow, HiderView, SeekerView, View
from cogas.lantern.vault import (
    CENTRE,
    CRATE_HALF,
    FAR_CORNER,
    HEIGHT,
    LOCKS_PER_HIDER,
    NOOK_ANCHORS,
    NOOK_MOUTHS,
    SWEEP_LANES,
    TURN_TICKS,
    WIDTH,
    Point,
    dist,
    dist2,
)

HOT = HEARTBEATS.index("hot")

# Warden.
AT_MOUTH = 36  # A crate this near to the opening's middle is locked, whatever it screens.
MOST_PUSHES = 2
LOCK_GAP = 96  # Further than this from the nook's crate, it locks the nearest one instead.
AT_WAYPOINT = 40

# Moth.
AT_CORNER = 24
REGROUP_TURNS = 4
NEAR_CENTRE = 120
WAYPOINT_MARGIN = 24


@dataclass(frozen=True)
class WardenSettings:
    gate: int = 60  # The percentage of its nook's opening that a crate must screen to be locked.
    locks: int = 1  # The locks that it spends in a half.
    hot_turns: int = 3  # The hot heartbeats in a row after which it pries.

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or value < 0:
                raise ValueError(f"Warden's {name} must be a whole number, 0 or more, not {value!r}")


@dataclass
class Warden:
    """One seat's Warden for one half. `index` is the seat's place in its team."""

    index: int
    settings: WardenSettings = WardenSettings()
    pushes: int = 0
    scares: int = 0
    heat: int = 0
    waypoint: int = 0

    def clone(self) -> Self:
        return type(self)(self.index, self.settings, self.pushes, self.scares, self.heat, self.waypoint)

    def order_in(self, world: native.World, slot: int) -> Order:
        """Its order as a stock seat, which knows the locked crates."""
        pixel = world.pixel(slot)
        if not world.hides(slot):
            if order := self.chase(pixel, world.lit_hiders, world.heartbeat(slot)):
                return order
            if self.wants_to_pry and (order := _at_nearest("pry", world.crates, LOCKED, pixel)):
                return order
            return self.patrol(pixel)
        if world.hunting:
            return self.hide(pixel, bool(world.near_beams(slot)))
        return self.build(pixel, world.crates, world.cog(slot).locks_used, world.act_ticks_left <= TURN_TICKS)

    def build(self, pixel: Point, crates: Sequence[CrateRow], locks_used: int, last_turn: bool) -> Order:
        """Pushes a crate to its nook's opening and locks it there."""
        mouth = NOOK_MOUTHS[self.index]
        lock = _at_nearest("lock", crates, LOOSE, mouth) if locks_used < self.settings.locks else None
        if not lock or not lock.target:
            return Order("hide", NOOK_ANCHORS[self.index])
        in_place = (
            native.coverage(self.index, lock.target) >= self.settings.gate or dist(lock.target, mouth) <= AT_MOUTH
        )
        if not (in_place or self.pushes >= MOST_PUSHES or last_turn):
            self.pushes += 1
            return Order("push", mouth, lock.crate)
        self.pushes = 0
        if _gap2(pixel, lock.target) <= LOCK_GAP**2:
            return lock
        return _at_nearest("lock", crates, LOOSE, pixel) or lock

    def hide(self, pixel: Point, beam_near: bool) -> Order:
        """Crawls into a nook, and on to the next one after each scare."""
        if beam_near:
            self.scares += 1
            return Order("flee", pixel, crawl=True)
        return Order("hide", NOOK_ANCHORS[(self.index + self.scares) % len(NOOK_ANCHORS)], crawl=True)

    def chase(self, pixel: Point, lit_hiders: Sequence[Point], heartbeat: int) -> Order | None:
        """The first thing that it tries as a seeker. Without a hider to chase, it counts the hot turns."""
        self.heat = self.heat + 1 if heartbeat >= HOT and not lit_hiders else 0
        if not lit_hiders:
            return None
        return Order("chase", min(lit_hiders, key=lambda hider: dist2(pixel, hider)), aim="track")

    @property
    def wants_to_pry(self) -> bool:
        return self.heat >= self.settings.hot_turns

    def patrol(self, pixel: Point) -> Order:
        lane = SWEEP_LANES[self.index]
        if dist2(pixel, lane[self.waypoint]) < AT_WAYPOINT**2:
            self.waypoint = (self.waypoint + 1) % len(lane)
        return Order("sweep", lane[self.waypoint], aim="sweep")


class ViewWarden:
    """Warden from one seat's view. It cannot see which crates are locked, so its `pry` names none."""

    def __init__(self, settings: WardenSettings | None = None) -> None:
        self._settings = settings or WardenSettings()
        self._half = 0
        self._warden = Warden(0)
        self._if_swept: Warden | None = None  # Its state if the last order, a `pry`, has become a `sweep`.
        self._swept = False

    def order(self, view: View) -> Order:
        if view.half != self._half:
            self._half, self._warden = view.half, Warden(view.you.slot // 2, self._settings)
        return self._hide(view) if isinstance(view, HiderView) else self._seek(view)

    def _hide(self, view: HiderView) -> Order:
        if view.act == "hunt":
            return self._warden.hide(view.you.pos, bool(view.beams))
        crates = [crate.row for crate in view.crates]
        return self._warden.build(view.you.pos, crates, LOCKS_PER_HIDER - view.you.locks_left, view.turns_left == 1)

    def _seek(self, view: SeekerView) -> Order:
        if self._if_swept and view.your_last_order:
            self._swept = view.your_last_order.intent == "sweep"
            self._warden = self._if_swept if self._swept else self._warden
        self._if_swept = None

        pixel, lit = view.you.pos, [hider.pos for hider in view.lit.hiders]
        if order := self._warden.chase(pixel, lit, HEARTBEATS.index(view.you.heartbeat)):
            return order
        if not self._warden.wants_to_pry:
            return self._warden.patrol(pixel)
        # A `pry` that finds no locked crate becomes a `sweep` to its target.
        self._if_swept = self._warden.clone()
        return structs.replace(self._if_swept.patrol(pixel), intent="pry", aim="sweep" if self._swept else "target")


def moth_order(world: native.World, slot: int, seed: int) -> Order:
    lit = None if world.hides(slot) else world.lit_hiders
    return _moth(slot, world.tick // TURN_TICKS, world.pixel(slot), lit, seed)


def moth_from_view(view: View) -> Order:
    """A seat is not told the match's seed, so its random points are those of seed 0."""
    lit = None if isinstance(view, HiderView) else [hider.pos for hider in view.lit.hiders]
    return _moth(view.you.slot, view.turn, view.you.pos, lit, 0)


def _moth(slot: int, turn: int, pixel: Point, lit: Sequence[Point] | None, seed: int) -> Order:
    """Moth crawls to the far corner, and seeks between the centre and random points. A hider has no `lit`."""
    if lit is None:
        return Order("scout" if dist(pixel, FAR_CORNER) > AT_CORNER else "hide", FAR_CORNER, crawl=True)
    if lit:
        return Order("chase", lit[0], aim="track")
    if turn % REGROUP_TURNS == 0 and dist(pixel, CENTRE) > NEAR_CENTRE:
        return Order("beeline", CENTRE, aim="sweep")
    draws = native.draws(seed ^ (slot * 256), turn // REGROUP_TURNS + 3)[-2:]
    x, y = (
        min(max(draw % size, WAYPOINT_MARGIN), size - WAYPOINT_MARGIN)
        for draw, size in zip(draws, (WIDTH, HEIGHT), strict=True)
    )
    return Order("sweep", (x, y), aim="sweep")


def _at_nearest(intent: Intent, crates: Sequence[CrateRow], state: int, point: Point) -> Order | None:
    """An order for the crate in this state that is nearest to `point`, if there is one."""
    suitable = [(dist2(point, (x, y)), index) for index, (x, y, each) in enumerate(crates) if each == state]
    if not suitable:
        return None
    _, index = min(suitable)
    return Order(intent, crates[index][:2], CRATE_IDS[index])


def _gap2(pixel: Point, centre: Point) -> int:
    return sum(
        max(middle - CRATE_HALF - at, 0, at - (middle + CRATE_HALF - 1)) ** 2
        for at, middle in zip(pixel, centre, strict=True)
    )
