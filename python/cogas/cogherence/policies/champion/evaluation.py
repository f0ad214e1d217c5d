"""The value of a position, in energy."""

from collections.abc import Sequence

from cogas.cogherence.board import NEIGHBOURS, gap, reach
from cogas.cogherence.rules import HEALING, MAX_COHERENCE, SURCHARGE, TRIANGLE, Holding, strongest_first, upkeep

from .forecast import Position, borders, is_triangle, plain_prey
from .guard import Threat
from .settings import Settings


def pays_its_way(own: Holding, energy: int) -> bool:
    """Whether these tiles are a triangle whose next harvest is affordable and covers its upkeep."""
    return energy >= 1 and is_triangle(own) and max(own.values()) > upkeep(TRIANGLE)


def own_value(position: Position, life: float, settings: Settings) -> float:
    """Our energy and coherence, less the cost of becoming a triangle again. `life` is lost if we never can."""
    own, energy = position.own, position.energy
    if not own:
        return -2 * life
    wealth = energy + sum(own.values())
    missing = TRIANGLE - borders(own)
    value = wealth - settings.missing_border * missing if missing > 0 else wealth
    if wealth - energy > MAX_COHERENCE + HEALING:  # One tile is cashed a turn, and healing past the limit is lost.
        for turns, coherence in enumerate(sorted(own.values(), reverse=True)):
            if (wasted := coherence + HEALING * turns - MAX_COHERENCE) > 0:
                value -= wasted
    if len(own) > TRIANGLE:
        value -= settings.sprawl * (upkeep(len(own)) - len(own))
    if energy < settings.pocket_money and (position.prey or not pays_its_way(own, energy)):
        value -= settings.poverty * (settings.pocket_money - energy)
    if wealth < settings.least_wealth and not pays_its_way(own, energy):
        value -= life * min(1, settings.ruin * (1 - wealth / settings.least_wealth))
    return value


def exposure(own: Holding, threats: Sequence[Threat], settings: Settings) -> float:
    """Guarding costs something on every turn, so it pays to move out of reach."""
    tiles = [max(0, settings.safe_distance - gap(own, threat.holding)) for threat in threats if own]
    return settings.exposure * sum(tiles)


def siege_left(position: Position, tile_urgency: float, settings: Settings) -> float:
    """A guess at what it will still cost to wear a predictable prey down with pressure."""
    own = position.own
    if not position.prey or not own:
        return 0
    work, distances = 0.0, []
    for tile, coherence in plain_prey(position).items():
        distances.append(distance := reach(own, tile))
        force = coherence - len(NEIGHBOURS[tile].intersection(own)) if distance == 1 else coherence
        if force > 0:
            work += min(force, settings.dearest_force) ** 2 + min(distance, settings.close + 1) ** 2
            work += settings.tile_work
    return settings.pressure_discount * work + tile_urgency * max(0, min(distances) - settings.close)


def strike_left(position: Position, tile_urgency: float, settings: Settings) -> float:
    """A guess at what it will still cost to eliminate any other prey with a strike."""
    own, prey = position.own, position.prey
    if not prey or not own:
        return 0
    tiles = strongest_first(prey)[len(prey) >= TRIANGLE :]
    distances = [reach(own, tile) for tile in tiles]
    bill = sum([min(prey[tile], settings.dearest_force) ** 2 + SURCHARGE for tile in tiles])
    bill += sum([min(distance, settings.close + 1) ** 2 for distance in distances])
    # It takes two flips to come one tile nearer, and only the mean distance shows the first.
    distance = sum([reach(prey, tile) for tile in own]) / len(own) - 1 / 2
    contact = settings.contact * (min(distances) == 1)
    return settings.doubt * bill + contact + tile_urgency * max(0, distance - settings.close)
