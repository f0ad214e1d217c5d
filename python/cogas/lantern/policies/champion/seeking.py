"""The champion as a seeker: it gathers the evidence of each turn into its belief, then plans for the whole team.

The three seekers see the same positions, heartbeats and lit hiders, so copies of it agree on a plan without talking.
For that reason they make no use of their seats' seeds, and `luck.py` varies their search.
"""

import numpy as np
from msgspec import structs

from cogas._core import lantern as native
from cogas.game import note
from cogas.lantern.actions import Order, Row, StockName
from cogas.lantern.geometry import CELL, Integers
from cogas.lantern.model import Model
from cogas.lantern.observation import HEARTBEATS, NOISE_JITTERS, NOISE_RADII, NOISES, SeekerView, Sound
from cogas.lantern.vault import Point, dist, dist2

from .belief import COVERED, MOTH, WARDEN, Belief
from .luck import Luck, listens
from .maps import BARE, TOUCHING, Floats, distances_from, marked, widened
from .prying import Prying
from .pursuit import Pursuit
from .settings import Settings
from .sweeping import Planner
from .tracking import Tracker, Trip

STOCK_LAYERS: dict[int, StockName] = {WARDEN: "warden", MOTH: "moth"}
RUN_SPEED = 3  # Pixels in a tick, on each axis.
DIAGONAL = 1.42


class Seeking:
    def __init__(self, settings: Settings, view: SeekerView, wardens: set[int]) -> None:
        self._settings, self._slot, self._wardens = settings, view.you.slot, wardens
        start = Model.of_half(view)
        self._stock = {layer: start.clone() for layer in STOCK_LAYERS}
        self._tracker = Tracker(settings, start.world, self._slot, wardens)
        self._belief = Belief(settings)
        self._prying = Prying(settings)
        self._luck = Luck(settings)

    def listen(self, view: SeekerView) -> None:
        """In the build act, footsteps and pushes near the pen tell the stock players from others."""
        self._prying.listen(view)
        self._follow_stock(view, {})

    def decide(self, view: SeekerView) -> Order:
        tracker = self._tracker
        trips = tracker.follow(view, feeling=self._pursuit() is None)
        self._follow_stock(view, {slot: trip.order for slot, trip in trips.items()})
        self._take_evidence(view, trips)
        stopped = {slot: crate.centre for slot, crate in tracker.filters.items()}
        digs = self._digs(view)
        tracker.planned = self._plan(view, digs) | {slot: tracker.filters[slot].best_order() for slot in digs}
        order = Order.of_row(tracker.planned[self._slot])

        obstacle = stopped.get(self._slot)
        if not self._pursuit() and (crate := self._prying.crate(view, obstacle, digging=self._slot in digs)):
            order = structs.replace(order, intent="pry", crate=crate)
        role = "dig" if self._slot in digs else "pursue" if self._pursuit() else "pry" if order.crate else "sweep"
        note(role, goal=digs.get(self._slot, order.target))
        return order

    def _follow_stock(self, view: SeekerView, orders: dict[int, Row]) -> None:
        """Plays on as if the hiders were stock players, and weighs each of those by how well it predicted the view."""
        settings, found = self._settings, {find.slot for find in view.found}
        for layer, model in self._stock.items():
            world = model.world
            if world.tick >= view.tick:
                continue
            while world.tick < view.tick:
                before = {hider: world.pixel(hider) for hider in world.hiders if not world.cog(hider).found}
                model.step({**orders, **self._players(layer)})
            for seeker in view.team:
                world.place_cog(seeker.slot, seeker.pos, seeker.aim)
            fit = _fit_of_sounds(settings, world, view)
            for hider, pixel in before.items():
                if world.cog(hider).found:
                    fit *= settings.fit_gain if hider in found else settings.misfit_loss
                    world.place_cog(hider, pixel, 0)
                world.set_found(hider, hider in found)
            if any(HEARTBEATS[world.heartbeat(seeker.slot)] != seeker.heartbeat for seeker in view.team):
                fit *= settings.misfit_loss
            for lit in view.lit.hiders:
                fit *= settings.fit_gain if world.pixel(lit.slot) == lit.pos else settings.misfit_loss
                world.place_cog(lit.slot, lit.pos, 0)
            self._belief.weigh(layer, fit)

    def _take_evidence(self, view: SeekerView, trips: dict[int, Trip]) -> None:
        settings, belief = self._settings, self._belief
        for hider in {find.slot // 2 for find in view.found} & belief.odds.keys():
            belief.found(hider)
            belief.alike(covered=self._tracker.dug_out)
        self._place_stock(ahead=False)
        if trips:
            beams = [trip.track[:0] if listens(trip.order) else trip.track for trip in trips.values()]
            belief.pass_turn(self._misses(np.concatenate(beams)))
            for trip in trips.values():
                self._take_touch(trip)
            for seeker in view.team:  # The first heartbeats of a hunt are always cold.
                belief.heartbeat(seeker.pos, seeker.heartbeat)
        for sound in view.sounds if trips else _heard_by_all(view):
            reach = DIAGONAL * (NOISE_JITTERS[sound.kind] + RUN_SPEED * sound.age_ticks)
            if not trips or all(dist(sound.pos, seeker.pos) > reach + settings.own_noise_reach for seeker in view.team):
                belief.someone_in(distances_from(sound.pos) <= reach, doubt=settings.sound_doubt)
        for lit in view.lit.hiders:
            belief.sighted(lit.slot // 2, lit.pos)

    def _misses(self, lanterns: Integers) -> Floats:
        """A map of the chance that these lanterns missed a hider in the open. The crates may not be where we think."""
        settings, scene = self._settings, self._tracker.world.scene
        among_crates, without = scene.lit(lanterns), BARE.lit(lanterns[:, :2], lanterns[:, 2])
        looks = np.where(scene.opaque(), without, np.maximum(among_crates, settings.look_past_crate * (without > 0)))
        misses: Floats = np.maximum(settings.miss_chance**looks, settings.least_miss_chance)
        return misses

    def _take_touch(self, trip: Trip) -> None:
        """Light does not reach a covered hider, but its crate cannot be pushed, and so stops a seeker."""
        settings, belief = self._settings, self._belief
        reach = settings.passed_reach if trip.free or trip.obstacle is not None else CELL
        passed = widened(marked(trip.track[:, :2]), reach)
        if trip.ruled_out is not None:
            passed |= widened(trip.ruled_out, CELL)
        if trip.obstacle is not None:
            obstacle = widened(trip.obstacle, CELL)
            passed &= ~obstacle
            belief.someone_in(obstacle, COVERED, settings.bump_doubt)
        belief.weigh(COVERED, np.where(passed, settings.passed_by, 1))

    def _digs(self, view: SeekerView) -> dict[int, Point]:
        """The seekers that are to dig, and where. It stops following a crate that seems to cover nobody."""
        settings, filters = self._settings, self._tracker.filters
        for slot, crate in list(filters.items()):
            if self._belief.covered()[widened(crate.cells, CELL)].sum() < settings.dig_chance:
                self._tracker.let_go(slot)
            else:
                crate.weigh(self._belief.covered())
        digs: dict[int, Point] = {}
        near = [(dist(each.pos, filters[each.slot].centre), each.slot) for each in view.team if each.slot in filters]
        for distance, slot in sorted(near):
            centre = filters[slot].centre
            if distance <= settings.dig_reach and all(dist(centre, other) > TOUCHING for other in digs.values()):
                digs[slot] = centre
        return digs

    def _place_stock(self, *, ahead: bool) -> None:
        """Moves the stock players' layers to where their models are, or will be a turn ahead."""
        for layer, model in self._stock.items():
            for index in self._belief.odds:
                slot = model.world.hiders[index]
                pixel = model.destination(slot, STOCK_LAYERS[layer]) if ahead else model.world.pixel(slot)
                self._belief.move(index, layer, pixel)

    def _players(self, layer: int) -> dict[int, StockName]:
        cast = dict.fromkeys(self._stock[layer].world.hiders, STOCK_LAYERS[layer])
        return cast | dict.fromkeys(self._wardens, "warden")

    def _pursuit(self) -> Pursuit | None:
        layer = max(STOCK_LAYERS, key=self._belief.share)
        return (
            Pursuit(self._settings, self._stock[layer], self._players(layer))
            if self._belief.share(layer) > self._settings.convinced
            else None
        )

    def _plan(self, view: SeekerView, digs: dict[int, Point]) -> dict[int, Row]:
        """An order for each seeker that plans as we do, and is not digging."""
        tracker, pursuit = self._tracker, self._pursuit()
        if not (free := [slot for slot in tracker.partners if slot not in digs]):
            return {}
        if pursuit and len(self._wardens) == 2:
            return {self._slot: pursuit.alone(self._slot)}
        world = tracker.world.clone()
        for index, crate in enumerate(pursuit.model.world.crates if pursuit else ()):
            world.place_crate(index, crate)
        self._place_stock(ahead=True)
        varies = self._belief.share(COVERED) > self._settings.vary_above
        places, weights = self._belief.sample(list(digs.values()), self._luck.hunches(view) if varies else 1)
        fixed = {slot: np.array([tracker.as_warden[slot]] * 2) for slot in self._wardens}
        shortlists = Planner(self._settings, world, places, weights).shortlists(free, fixed)
        if pursuit:
            return pursuit.best_of(shortlists)
        orders = {slot: tuple(plans[0, 0].tolist()) for slot, plans in shortlists.items()}
        return self._luck.with_listener(world, orders) if varies else orders


def _heard_by_all(view: SeekerView) -> list[Sound]:
    """In the pen, the seekers go by these alone, so that their first plans agree."""
    return [s for s in view.sounds if all(dist2(s.pos, each.pos) <= NOISE_RADII[s.kind] ** 2 for each in view.team)]


def _fit_of_sounds(settings: Settings, world: native.World, view: SeekerView) -> float:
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
            fit *= settings.fit_gain
        elif dist(pixel, ear) < NOISE_RADII[kind] - DIAGONAL * NOISE_JITTERS[kind]:  # Jitter cannot explain it.
            fit *= settings.misfit_loss
    return fit
