"""The risk that a rival takes all our tiles in one turn.

A strike has to guess our move. So the risk of a move is the chance of those likely strikes that it does not survive.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cogas.cogherence.board import Hex, free_corners, gap
from cogas.cogherence.rules import SURCHARGE, TRIANGLE, Holding, pressed, strongest_first

from .forecast import Move, Position
from .settings import Settings

Forces = dict[Hex, int]
Strike = tuple[float, Forces]  # With its chance.


class Threat(NamedTuple):
    """A rival that might strike."""

    holding: Holding
    energy: int  # The most that it may have.
    chances: Sequence[float]  # That it makes each of `likely_strikes`, if it can afford it.


def cheapest_strike(own: Holding, rival: Holding) -> int:
    """A lower bound on the bill of a likely strike."""
    kept = sorted(own.values())[: max(1, len(own) - 1)]
    return sum([level * level for level in kept]) + len(kept) * (gap(own, rival) ** 2 + SURCHARGE) - SURCHARGE


def bill(forces: Forces, striker: Holding) -> int:
    return Move(aligns=tuple(forces.items())).bill(striker)


def can_strike(striker: Holding, energy: int, victim: Holding) -> bool:
    """Whether the energy pays for any likely strike."""
    near_enough = cheapest_strike(victim, striker) <= energy
    return near_enough and any(bill(forces, striker) <= energy for forces in likely_strikes(victim))


def strikes_on(own: Holding, threats: Sequence[Threat]) -> list[Strike]:
    """The likely strikes that some rival can afford."""
    able = [it for it in threats if it.holding and cheapest_strike(own, it.holding) <= it.energy]
    strikes = []
    for kind, forces in enumerate(likely_strikes(own) if able else ()):
        if chance := sum([it.chances[kind] for it in able if bill(forces, it.holding) <= it.energy]):
            strikes.append((chance, forces))
    return strikes


def risk(position: Position, move: Move, strikes: Sequence[Strike]) -> float:
    """The chance that the move leaves us with no tile."""
    return sum([chance for chance, forces in strikes if not survivors(position, move, forces)])


def survivors(position: Position, move: Move, forces: Forces) -> Holding:
    """What the move would leave us, if a rival put these forces on the board in the same turn."""
    strengths = {tile: coherence for tile, coherence in position.own.items() if tile not in move.abandons}
    for tile, force in move.aligns:
        if tile not in position.prey:  # A rival that strikes may not have recycled, so its tiles are no refuge.
            strengths[tile] = strengths.get(tile, 0) + force
    left = {tile: margin for tile, each in strengths.items() if (margin := each - forces.get(tile, 0)) > 0}
    taken = [tile for tile, force in forces.items() if force > strengths.get(tile, 0)]
    return left and pressed(left, position.bystanders.union(position.prey, taken, left))


def likely_strikes(own: Holding) -> list[Forces]:
    """In the order of `strike_weights`. To guard against another kind, add it to both."""
    taking = {tile: coherence + 1 for tile, coherence in own.items()}
    best, *others = tiles = strongest_first(own)
    weakest = {tiles[-1]: taking[tiles[-1]]}
    if len(own) < TRIANGLE:
        return [own, own, own, own | weakest, taking]
    kept = {tile: own[tile] for tile in others}
    return [kept | {best: 1}, own, kept | dict.fromkeys(free_corners(kept, [own]), 1), kept | weakest, taking]


def strike_weights(settings: Settings) -> list[float]:
    return [
        settings.aims_recycled,
        settings.aims_standing,
        settings.aims_ahead,
        settings.aims_pressure,
        settings.aims_taking,
    ]
