"""Whether a move would leave a tile standing, should a rival try to take them all in one turn.

A strike has to guess. It can match the tiles that it sees, but hardly one that is aligned in the same turn.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cogas.cogherence.board import NEIGHBOURS, Hex, gap
from cogas.cogherence.policies.triangles import TRIANGLE, free_corners
from cogas.cogherence.rules import Holding, strongest_first

from .forecast import Move, Position

Strike = dict[Hex, int]  # A force for each tile.

STRIKE_RANGE = 2  # Further off, distance makes a strike very dear.
SAFE_DISTANCE = STRIKE_RANGE + 2  # Even from a restless rival.
SETTLED_FORCES = (1, 5, 3)  # What ties a settled triangle that recycles, from its strongest tile down.
ENERGY_DOUBT = 10  # By how much an estimate of a rival's energy may be off.


class Threat(NamedTuple):
    """A rival that might strike."""

    holding: Holding
    energy: int
    restless: bool  # It has moved or struck before, so it is feared one tile further off.
    settled: bool  # It has stayed in its place of late.


def strikes_on(own: Holding, threats: Sequence[Threat]) -> list[Strike]:
    """The likely strikes that some rival may be near enough and rich enough to make."""
    near = [it for it in threats if it.holding and gap(own, it.holding) <= STRIKE_RANGE + it.restless]
    if not near:
        return []
    return [
        strike
        for strike in _likely_strikes(own)
        if any(_bill(strike, threat) <= threat.energy + ENERGY_DOUBT for threat in near)
    ]


def is_a_chance(own: Holding, threat: Threat) -> bool:
    """Whether a rival would surely strike now, if it were of a mind to."""
    if not len(own) == len(threat.holding) == TRIANGLE or gap(own, threat.holding) > STRIKE_RANGE:
        return False
    return all(_bill(strike, threat) <= threat.energy for strike in _likely_strikes(own))


def survives(position: Position, move: Move, strike: Strike) -> bool:
    margins = {tile: 0 if tile in move.abandons else coherence for tile, coherence in position.own.items()}
    for tile, force in move.aligns:
        if tile not in position.prey:  # A rival that strikes may not have recycled, so its tiles are no refuge.
            margins[tile] = margins.get(tile, 0) + force
    for tile, force in strike.items():
        margins[tile] = margins.get(tile, 0) - force
    enemies = position.bystanders.union(position.prey, [tile for tile, margin in margins.items() if margin < 0])
    return any(margin > len(NEIGHBOURS[tile] & enemies) for tile, margin in margins.items())


def _likely_strikes(own: Holding) -> list[Strike]:
    """A plain strike ties every tile, expecting the strongest to be recycled. The others vary that."""
    best, *others = strongest_first(own)
    plain = own | {best: 1}
    taking = {tile: force + 1 for tile, force in plain.items()}
    by_rote = own | dict(zip([best, *others], SETTLED_FORCES, strict=False))
    walks = free_corners(others, [own]) if len(own) == TRIANGLE else []
    against_walks = [{tile: own[tile] for tile in others} | {ahead: 1} for ahead in walks]
    return [plain, own, taking, by_rote, *against_walks]


def _bill(strike: Strike, threat: Threat) -> int:
    return Move(aligns=tuple(strike.items())).bill(threat.holding)
