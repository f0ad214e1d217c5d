"""The moves that are worth trying in a position."""

from collections.abc import Iterator

from cogas.cogherence.board import NEIGHBOURS, Hex, gap, reach
from cogas.cogherence.policies.triangles import TRIANGLE
from cogas.cogherence.rules import MAX_ALIGN_COST, Holding, align_cost, strongest_first

from .forecast import Move, Position

CLOSE = 2  # Tiles this near are cheap enough to fight over.
LONGEST_HOP = 3
STEPS_TRIED = 4
STRONGEST_BLOW = 4  # More force than this costs more than wearing the tile down.


def candidates(position: Position, prey: Holding, wary: bool) -> Iterator[Move]:
    """Moves with at most one align, since a second costs 10 more. `prey` is as expected after its own orders."""
    own, enemies = position.own, position.bystanders.union(prey)
    best = strongest_first(own)[0]
    releases = _releases(own, prey)
    yield Move((best,), ((best, 1),))
    yield from map(Move, releases)

    steps, hops = _destinations(position, prey)
    aligns = _blows(own, prey)
    for tile in steps:
        aligns.append((tile, 1))
        if wary or not NEIGHBOURS[tile].isdisjoint(enemies):
            aligns.append((tile, 2))
    for align in aligns:
        for abandons in releases:
            yield Move(abandons, (align,))
    for tile in hops:
        yield Move(tuple(own), ((tile, 1 + len(NEIGHBOURS[tile] & enemies)),))


def finishers(position: Position, prey: Holding, wary: bool) -> Iterator[Move]:
    """Moves that tie all of the prey's tiles, or all that pressure would not take anyway."""
    own = position.own
    if not prey or gap(own, prey) > CLOSE:
        return
    left = {tile: coherence - len(NEIGHBOURS[tile].intersection(own)) for tile, coherence in prey.items()}
    blows = tuple((tile, max(1, coherence)) for tile, coherence in left.items())
    weakest = min(left, key=left.__getitem__)
    ties = tuple(prey.items())
    options = dict.fromkeys([ties, blows, tuple(tie for tie in ties if tie[0] != weakest)])
    refuge = _refuge(position, prey) if wary else None
    for aligns in options:
        if any(align_cost(force, reach(own, tile)) > MAX_ALIGN_COST for tile, force in aligns):
            continue
        if refuge:
            yield Move((), (*aligns, (refuge, 1)))
        if len(aligns) > 1:
            yield Move((), aligns)


def _releases(own: Holding, prey: Holding) -> list[tuple[Hex, ...]]:
    """The sets of tiles to abandon: none, the strongest, the least useful, and all but the three most useful."""
    ranked = strongest_first(own)
    if prey:
        spare = sorted(ranked, key=lambda tile: -reach(prey, tile))
    else:
        spare = sorted(ranked, key=lambda tile: len(NEIGHBOURS[tile].intersection(own)))
    options = [(), (ranked[0],), (spare[0],), tuple(spare[:-TRIANGLE]), tuple(spare[: 1 - TRIANGLE])]
    return list(dict.fromkeys(options if prey else options + [(tile,) for tile in ranked[:TRIANGLE]]))


def _blows(own: Holding, prey: Holding) -> list[tuple[Hex, int]]:
    """Forces that tie or take one of the prey's tiles."""
    return [
        (tile, force)
        for tile, coherence in prey.items()
        if reach(own, tile) == 1
        for force in range(coherence, min(coherence + 2, STRONGEST_BLOW) + 1)
    ]


def _destinations(position: Position, prey: Holding) -> tuple[list[Hex], list[Hex]]:
    """The best neutral tiles next to ours, and the best further off: toward the prey, or else away from everyone."""
    own = position.own
    enemies = position.bystanders.union(prey)

    def rank(tile: Hex) -> tuple[int, int, Hex]:
        allies, contacts = len(NEIGHBOURS[tile].intersection(own)), len(NEIGHBOURS[tile] & enemies)
        if prey:
            return reach(prey, tile) - allies, -contacts, tile
        return contacts - allies, -len(NEIGHBOURS[tile]), tile

    longest = min(LONGEST_HOP, gap(own, prey) - CLOSE) if prey else CLOSE
    ring, seen, rings = set(own), set(own), []
    for _ in range(max(1, longest)):
        ring = set().union(*(NEIGHBOURS[tile] for tile in ring)) - seen
        seen |= ring
        rings.append(sorted(ring - enemies, key=rank))
    return rings[0][:STEPS_TRIED], [ring[0] for ring in rings[1:] if ring]


def _refuge(position: Position, prey: Holding) -> Hex | None:
    """A neutral tile next to ours that touches no enemy."""
    own, enemies = position.own, position.bystanders.union(prey)
    free = set().union(*(NEIGHBOURS[tile] for tile in own)).difference(own, enemies)
    quiet = [tile for tile in free if NEIGHBOURS[tile].isdisjoint(enemies)]
    return min(quiet, key=lambda tile: (len(NEIGHBOURS[tile].intersection(own)), tile), default=None)
