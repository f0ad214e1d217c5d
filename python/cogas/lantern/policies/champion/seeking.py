"""The champion as a seeker: it gathers the evidence of each turn into its map, then plans for the whole team.

The three seekers see the same positions, heartbeats and lit hiders, so copies of it agree on a plan without talking.
"""

import numpy as np
from msgspec import structs

from cogas._core import lantern as native
from cogas.lantern.actions import Order, Row, StockName
from cogas.lantern.geometry import CELL, Integers
from cogas.lantern.model import Model
from cogas.lantern.observation import HEARTBEATS, NOISE_JITTERS, NOISE_RADII, NOISES, SeekerView, Sound
from cogas.lantern.vault import Point, dist, dist2

from .maps import BARE, Floats, distances_from, marked, widened
from .pursuit import Pursuit
from .sweeps import Planner
from .tracking import Tracker, Trip
from .whereabouts import COVERED, MOTH, WARDEN, Whereabouts

STOCK_LAYERS: dict[int, StockName] = {WARDEN: "warden", MOTH: "moth"}
FORETOLD, UNFORETOLD = 3.0, 0.15  # What a stock player's odds are multiplied by when a sound or find fits it, or not.
CONVINCED = 0.4  # Above this chance of a stock player, it rehearses its plans against that one.
MISS_CHANCE = 0.3  # That one look of a beam misses a hider in the open.
LEAST_MISS_CHANCE = 0.02
LOOK_PAST_CRATE = 0.5  # The looks that a cell in a crate's shadow counts for.
RUN_SPEED = 3  # Pixels in a tick, on each axis.
DIAGONAL = 1.42
OWN_NOISE_REACH = 60  # A sound that may have been made this near to a seeker is put down to that seeker.
SOUND_DOUBT = 0.02
BUMP_DOUBT = 0.002  # Next to a hider under it, a locked crate is a far less likely thing to run into.
PASSED_BY = 0.03  # The chance that a crate is there after all, although a seeker seemed to go through it.
OFF_CENTRE = 0.3  # How likely a hider is a cell away from its crate's centre, rather than at it.
FAR_CRATE = 100  # If prying takes a seeker further than this, it was not a locked crate that blocked it.


class Seeking:
    def __init__(self, view: SeekerView, wardens: set[int]) -> None:
        self._slot, self._wardens = view.you.slot, wardens
        self._stock = {layer: Model.of_half(view) for layer in STOCK_LAYERS}
        self._tracker = Tracker(Model.of_half(view).world, self._slot, wardens)
        self._map = Whereabouts()
        self._prying_helps = True
        self._pried_at: Point | None = None  # Where it stood, if its last order was to pry.

    def listen(self, view: SeekerView) -> None:
        """In the build act, footsteps and pushes near the pen tell the stock players from others."""
        self._follow_stock(view, {})

    def decide(self, view: SeekerView) -> Order:
        trips = self._tracker.follow(view)
        self._follow_stock(view, {slot: trip.order for slot, trip in trips.items()})
        self._take_evidence(view, trips)
        self._tracker.planned = self._plan()
        order = Order.of_row(self._tracker.planned[self._slot])
        self._pried_at = view.you.pos if self._should_pry(view, trips.get(self._slot)) else None
        # With no crate locked, the game turns a `pry` into a `sweep` to the same target.
        return structs.replace(order, intent="pry") if self._pried_at else order

    def _follow_stock(self, view: SeekerView, orders: dict[int, Row]) -> None:
        """Plays on as if the hiders were stock players, and weighs each of those by how well it foretold the view."""
        found = {find.slot for find in view.found}
        for layer, model in self._stock.items():
            world = model.world
            if world.tick >= view.tick:
                continue
            while world.tick < view.tick:
                before = {hider: world.pixel(hider) for hider in world.hiders if not world.cog(hider).found}
                model.step({**orders, **self._cast(layer)})
            for seeker in view.team:
                world.place_cog(seeker.slot, seeker.pos, seeker.aim)
            fit = _fit_of_sounds(world, view)
            for hider, pixel in before.items():
                if world.cog(hider).found:
                    fit *= FORETOLD if hider in found else UNFORETOLD
                    world.place_cog(hider, pixel, 0)
                world.set_found(hider, hider in found)
            if any(HEARTBEATS[world.heartbeat(seeker.slot)] != seeker.heartbeat for seeker in view.team):
                fit *= UNFORETOLD
            for lit in view.lit.hiders:
                fit *= FORETOLD if world.pixel(lit.slot) == lit.pos else UNFORETOLD
                world.place_cog(lit.slot, lit.pos, 0)
            self._map.weigh(layer, fit)

    def _take_evidence(self, view: SeekerView, trips: dict[int, Trip]) -> None:
        whereabouts = self._map
        for hider in {find.slot // 2 for find in view.found} & whereabouts.odds.keys():
            whereabouts.found(hider)
        self._place_stock(ahead=False)
        if trips:
            whereabouts.pass_turn(self._misses(np.concatenate([trip.track for trip in trips.values()])))
            for trip in trips.values():
                self._take_touch(trip)
            for seeker in view.team:  # The first heartbeats of a hunt are always cold.
                whereabouts.heartbeat(seeker.pos, seeker.heartbeat)
        for sound in view.sounds if trips else _heard_by_all(view):
            reach = DIAGONAL * (NOISE_JITTERS[sound.kind] + RUN_SPEED * sound.age_ticks)
            if not trips or all(dist(sound.pos, seeker.pos) > reach + OWN_NOISE_REACH for seeker in view.team):
                whereabouts.someone_in(distances_from(sound.pos) <= reach, doubt=SOUND_DOUBT)
        for lit in view.lit.hiders:
            whereabouts.sighted(lit.slot // 2, lit.pos)

    def _misses(self, lanterns: Integers) -> Floats:
        """A map of the chance that these lanterns missed a hider in the open. The crates may not be where we think."""
        scene = self._tracker.world.scene
        among_crates, without = scene.lit(lanterns), BARE.lit(lanterns[:, :2], lanterns[:, 2])
        looks = np.where(scene.opaque(), without, np.maximum(among_crates, LOOK_PAST_CRATE * (without > 0)))
        misses: Floats = np.maximum(MISS_CHANCE**looks, LEAST_MISS_CHANCE)
        return misses

    def _take_touch(self, trip: Trip) -> None:
        """Light does not reach a covered hider, but its crate cannot be pushed, and so stops a seeker."""
        if trip.obstacle is not None:
            self._map.someone_in(widened(trip.obstacle, CELL), COVERED, BUMP_DOUBT)
            self._map.weigh(COVERED, np.where(widened(trip.obstacle, CELL) & ~trip.obstacle, OFF_CENTRE, 1))
        if trip.ruled_out is not None:
            self._map.weigh(COVERED, np.where(widened(~trip.ruled_out, CELL), 1, PASSED_BY))
        self._map.weigh(COVERED, np.where(widened(marked(trip.track[:, :2]), CELL), PASSED_BY, 1))

    def _place_stock(self, *, ahead: bool) -> None:
        """Moves the stock players' layers to where their models are, or will be a turn ahead."""
        for layer, model in self._stock.items():
            for index in self._map.odds:
                slot = model.world.hiders[index]
                pixel = model.destination(slot, STOCK_LAYERS[layer]) if ahead else model.world.pixel(slot)
                self._map.move(index, layer, pixel)

    def _cast(self, layer: int) -> dict[int, StockName]:
        cast = dict.fromkeys(self._stock[layer].world.hiders, STOCK_LAYERS[layer])
        return cast | dict.fromkeys(self._wardens, "warden")

    def _pursuit(self) -> Pursuit | None:
        layer = max(STOCK_LAYERS, key=self._map.share)
        return Pursuit(self._stock[layer], self._cast(layer)) if self._map.share(layer) > CONVINCED else None

    def _plan(self) -> dict[int, Row]:
        """An order for each seeker that plans as we do."""
        tracker, pursuit = self._tracker, self._pursuit()
        if pursuit and len(self._wardens) == 2:
            return {self._slot: pursuit.alone(self._slot)}
        world = tracker.world.clone()
        for index, crate in enumerate(pursuit.model.world.crates if pursuit else ()):
            world.place_crate(index, crate)
        self._place_stock(ahead=True)
        fixed = {slot: np.array([tracker.as_warden[slot]] * 2) for slot in self._wardens}
        shortlists = Planner(world, *self._map.sample()).shortlists(tracker.partners, tracker.held, fixed)
        if pursuit:
            return pursuit.best_of(shortlists)
        return {slot: tuple(plans[0, 0].tolist()) for slot, plans in shortlists.items()}

    def _should_pry(self, view: SeekerView, trip: Trip | None) -> bool:
        """It pries when something stops it, until it learns that no crate is locked, or none near."""
        if self._pried_at and (last := view.your_last_order):
            self._prying_helps = last.intent == "pry" and dist(self._pried_at, view.you.pos) <= FAR_CRATE
        stopped = trip is not None and trip.obstacle is not None and not self._pursuit()
        return bool(view.you.prying) or (self._prying_helps and stopped)


def _heard_by_all(view: SeekerView) -> list[Sound]:
    """In the pen, the seekers go by these alone, so that their first plans agree."""
    return [s for s in view.sounds if all(dist2(s.pos, each.pos) <= NOISE_RADII[s.kind] ** 2 for each in view.team)]


def _fit_of_sounds(world: native.World, view: SeekerView) -> float:
    """Compares the sounds heard from the pen with those of a model. In the hunt, the seekers' own drown the rest."""
    if view.your_last_order:
        return 1
    ear = view.team[1].pos
    made = {(NOISES[noise], age): pixel for noise, pixel, age in world.sounds_at(ear)}
    heard = {(sound.kind, sound.age_ticks): sound.pos for sound in _heard_by_all(view)}
    fit = 1.0
    for kind, age in sorted(made.keys() | heard.keys()):
        pixel = made.get((kind, age)) or heard[kind, age]
        if (kind, age) in made and (kind, age) in heard:
            fit *= FORETOLD
        elif dist(pixel, ear) < NOISE_RADII[kind] - DIAGONAL * NOISE_JITTERS[kind]:  # Jitter cannot explain it.
            fit *= UNFORETOLD
    return fit
