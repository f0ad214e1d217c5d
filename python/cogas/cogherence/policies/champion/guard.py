"""Whether a move would leave a tile standing, should a rival try to take them all in one turn.

A strike has to guess. It can match the tiles that it sees, but not one that is aligned in the same turn.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cogas.cogherence.board import NEIGHBOURS, Hex, gap
from cogas.cogherence.policies.champion.forecast import Move, Position
from cogas.cogherence.policies.triangles import TRIANGLE
from cogas.cogherence.rules import Holding, strongest_first

Strike = dict[Hex, int]  # A force for each tile.

STRIKE_RANGE = 2
SETTLED_FORCES = (1, 5, 3)  # What ties a settled triangle that recycles, from its strongest tile down.


class Threat(NamedTuple):
    """A rival that might strike."""

    holding: Holding
    energy: int
    restless: bool  # It has moved or struck before, so it is feared further off, and for good.


def is_a_chance(own: Holding, holding: Holding) -> bool:
    """Whether a rival with this holding would strike now, if it were of a mind to."""
    return len(own) >= TRIANGLE and len(holding) >= TRIANGLE and gap(own, holding) <= STRIKE_RANGE


def strikes_on(own: Holding, threats: Sequence[Threat]) -> list[Strike]:
    """The likely strikes that some rival is near enough and rich enough to make."""
    near = [
        threat for threat in threats if threat.holding and gap(own, threat.holding) <= STRIKE_RANGE + threat.restless
    ]
    if not near:
        return []
    ranked = strongest_first(own)
    likely = [own | {ranked[0]: 1}, own, own | dict(zip(ranked, SETTLED_FORCES, strict=False))]
    return [
        strike
        for strike in likely
        if any(Move(aligns=tuple(strike.items())).bill(threat.holding) <= threat.energy for threat in near)
    ]


def survives(position: Position, move: Move, strike: Strike) -> bool:
    margins = {tile: (0 if tile in move.abandons else position.own[tile]) - force for tile, force in strike.items()}
    for tile, force in move.aligns:
        if tile not in position.prey:  # A rival that strikes may not have recycled, so its tiles are no refuge.
            margins[tile] = margins.get(tile, 0) + force
    enemies = position.bystanders.union(position.prey, [tile for tile, margin in margins.items() if margin < 0])
    return any(margin > len(NEIGHBOURS[tile] & enemies) for tile, margin in margins.items())
