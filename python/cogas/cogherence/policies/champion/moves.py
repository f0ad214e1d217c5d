"""The moves that are worth trying in a position."""

from collections.abc import Iterator, Sequence

from cogas.cogherence.board import NEIGHBOURS, Hex, gap, reach
from cogas.cogherence.rules import MAX_ALIGN_COST, MAX_FORCE, TRIANGLE, Holding, align_cost, strongest_first

from .forecast import Move, Position
from .guard import Forces
from .settings import Settings


def manoeuvres(position: Position, prey: Holding, wary: bool, settings: Settings) -> Iterator[Move]:
    """Moves with at most one align, since a second costs 10 more. `prey` is as expected after its own orders."""
    own, enemies = position.own, position.bystanders.union(prey)
    ranked = strongest_first(own)
    releases = _releases(own, ranked, prey)
    for tile in ranked[: TRIANGLE if wary else 1]:
        yield Move((tile,), ((tile, 1 if len(own) > 1 else _footing(tile, enemies)),))
    yield from map(Move, releases)

    steps, hops = _destinations(position, prey, enemies, settings)
    aligns = [
        (tile, force)
        for tile, coherence in prey.items()
        if not NEIGHBOURS[tile].isdisjoint(own)
        for force in range(coherence, min(coherence + 2, settings.most_force) + 1)
    ]
    for tile in steps:
        aligns.append((tile, 1))
        if wary or not NEIGHBOURS[tile].isdisjoint(enemies):
            aligns.append((tile, 2))
    for align in aligns:
        for abandons in releases:
            if len(abandons) < len(own):
                yield Move(abandons, (align,))
    for tile in [*steps, *hops] if len(own) == 1 else hops:
        yield Move(tuple(own), ((tile, _footing(tile, enemies)),))


def strikes(position: Position, guesses: Sequence[Holding], wary: bool, *, sweeping: bool = False) -> Iterator[Move]:
    """Moves that would eliminate the prey if it held one of `guesses`. Sweeping ones need no guess."""
    own = position.own
    options = [forces for prey in guesses for forces in _finishing(own, prey)]
    if sweeping:
        options += _sweeping(position.prey)
    refuge = _refuge(position, guesses[0]) if wary else None
    for aligns in dict.fromkeys(tuple(sorted(forces.items())) for forces in options):
        if all(force <= MAX_FORCE and align_cost(force, reach(own, tile)) <= MAX_ALIGN_COST for tile, force in aligns):
            yield Move((), aligns)
            if refuge:
                yield Move((), (*aligns, (refuge, 1)))


def _footing(tile: Hex, enemies: frozenset[Hex]) -> int:
    """The force with which a lone tile outlasts the turn's pressure, even if an enemy steps next to it."""
    return 1 + len(NEIGHBOURS[tile] & enemies) + (reach(enemies, tile) <= 2)


def _finishing(own: Holding, prey: Holding) -> Iterator[Forces]:
    """Ties every tile, or leaves the weakest to the pressure of our tiles or of one that is taken."""
    yield prey
    left = {tile: coherence - len(NEIGHBOURS[tile].intersection(own)) for tile, coherence in prey.items()}
    yield {tile: max(1, coherence) for tile, coherence in left.items()}
    weakest = min(left, key=left.__getitem__)
    if others := {tile: coherence for tile, coherence in prey.items() if tile != weakest}:
        cheapest = min(others, key=others.__getitem__)
        yield others if left[weakest] <= 0 else others | {cheapest: others[cheapest] + 1}


def _sweeping(prey: Holding) -> list[Forces]:
    """Ties the tiles as they stand, but takes the weakest, or the two weakest. Pressure then removes a new tile."""
    tiles = strongest_first(prey)
    return [prey | {tile: prey[tile] + 1 for tile in tiles[-count:]} for count in (1, 2)]


def _releases(own: Holding, ranked: list[Hex], prey: Holding) -> list[tuple[Hex, ...]]:
    """The sets of tiles to abandon: none, the strongest, the least useful, and all but the two or three most useful."""
    if prey:
        spare = sorted(ranked, key=lambda tile: -reach(prey, tile))
    else:
        spare = sorted(ranked, key=lambda tile: len(NEIGHBOURS[tile].intersection(own)))
    options = [(), (ranked[0],), (spare[0],), tuple(spare[:-TRIANGLE]), tuple(spare[: 1 - TRIANGLE])]
    return list(dict.fromkeys(options if prey else options + [(tile,) for tile in ranked[:TRIANGLE]]))


def _destinations(
    position: Position, prey: Holding, enemies: frozenset[Hex], settings: Settings
) -> tuple[list[Hex], list[Hex]]:
    """The best neutral tiles next to ours, and the best further off: toward the prey, or else away from everyone."""
    own = position.own

    def rank(tile: Hex) -> tuple[int, int, Hex]:
        near = NEIGHBOURS[tile]
        allies, contacts = len(near.intersection(own)), len(near & enemies)
        if prey:
            return reach(prey, tile) - allies, -contacts, tile
        return contacts - allies, -len(near), tile

    longest = min(settings.longest_hop, gap(own, prey) - settings.hop_clearance) if prey else settings.close
    ring, seen, rings = set(own), set(own), []
    for _ in range(max(1, longest)):
        ring = set().union(*map(NEIGHBOURS.__getitem__, ring)) - seen
        seen |= ring
        rings.append(ring - enemies)
    return sorted(rings[0], key=rank)[: settings.steps_tried], [min(ring, key=rank) for ring in rings[1:] if ring]


def _refuge(position: Position, prey: Holding) -> Hex | None:
    """A neutral tile next to ours that touches no enemy."""
    own, enemies = position.own, position.bystanders.union(prey)
    free = set().union(*map(NEIGHBOURS.__getitem__, own)).difference(own, enemies)
    quiet = [tile for tile in free if NEIGHBOURS[tile].isdisjoint(enemies)]
    return min(quiet, key=lambda tile: (len(NEIGHBOURS[tile].intersection(own)), tile), default=None)
