"""Compares each view with the forecast of it, and keeps what that teaches about prices and rivals."""

import logging
from collections.abc import Collection, Mapping
from typing import NamedTuple

from cogas.cogherence.board import Hex, gap
from cogas.cogherence.observation import View
from cogas.cogherence.policies.triangles import INCOME
from cogas.cogherence.rules import MAX_COHERENCE, RESERVE_PRICE, Holding, pressure

from .forecast import Move, Position, after, expected_prey
from .guard import SAFE_DISTANCE
from .market import Market, wealth
from .rivals import Rival

log = logging.getLogger(__name__)


class Turn(NamedTuple):
    """What was seen and done on a turn."""

    view: View
    move: Move
    bid: int
    prey: int | None  # The seat that was being hunted.

    def forecast(self, seat: int | None) -> Position:
        """What it should lead to for us and for the rival in `seat`, leaving the auction aside."""
        position = Position.of(self.view, seat)
        return after(position, self.move, expected_prey(position))


class Memory:
    def __init__(self) -> None:
        self.rivals: dict[int, Rival] = {}
        self.market = Market()
        self.last: Turn | None = None

    def see(self, view: View) -> None:
        last = self.last
        if last and last.view.turn + 1 == view.turn and last.view.rivals == view.rivals:
            self._review(last, view)
        self.rivals = {seat: self.rivals.get(seat) or Rival({}) for seat in view.rivals}
        for seat, rival in self.rivals.items():
            rival.holding = view.land[seat]

    def _review(self, last: Turn, view: View) -> None:
        before, expected = last.view, last.forecast(last.prey)
        won = view.hearts[view.seat] > before.hearts[view.seat]
        paid = expected.energy - view.energy
        energy_fits = RESERVE_PRICE <= paid <= last.bid if won else paid == 0
        blows: dict[int, Holding] = {}  # The forces that a seat seems to have put on others' tiles.
        if not energy_fits or expected.own != view.own:
            held = last._replace(move=Move(), bid=0)
            if not won and held.forecast(last.prey)[:2] == (view.energy, view.own):
                _report(logging.INFO, "our orders were not played", expected, view)
                last = held
            elif (striker := self._suspect(view.seat, [*before.own, *view.own])) is not None:
                _report(logging.INFO, f"seat {striker} interfered", expected, view)
                blows[striker] = _blows(last, expected, view)
            else:
                _report(logging.WARNING, "a distant rival struck, or the rules differ from ours", expected, view)

        if won and energy_fits:
            self.market.won(paid)
        elif last.bid and not won:
            self.market.lost(last.bid)
        if last.prey is not None:
            self.rivals[last.prey].hunt_cost += INCOME + wealth(before) - wealth(view) - won * max(0, paid)
        self._watch_rivals(last, view, self._kills(last, view) | blows)

    def _kills(self, last: Turn, view: View) -> dict[int, Holding]:
        """The blows with which rivals have eliminated each other."""
        blows = {}
        for seat, victim in self.rivals.items():
            fell = len(victim.holding) > 1 and not view.land[seat] and last.forecast(seat).prey
            if fell and (striker := self._suspect(seat, victim.holding)) is not None:
                blows[striker] = expected_prey(Position.of(last.view, seat))
        return blows

    def _suspect(self, victim: int, tiles: Collection[Hex]) -> int | None:
        """The richest rival that was near enough to the victim's tiles to have struck them at a sane price."""
        near = [
            seat
            for seat, rival in self.rivals.items()
            if seat != victim and rival.holding and gap(tiles, rival.holding) < SAFE_DISTANCE
        ]
        return max(near, key=lambda seat: self.rivals[seat].energy, default=None)

    def _watch_rivals(self, last: Turn, view: View, blows: Mapping[int, Holding]) -> None:
        occupied = frozenset[Hex]().union(*view.land)
        for seat, rival in self.rivals.items():
            if view.hearts[seat] > last.view.hearts[seat]:
                rival.energy -= max(RESERVE_PRICE, last.bid)
            rival.watch(view.land[seat], last.forecast(seat).prey, occupied, last.view.own, blows.get(seat, {}))


def _blows(last: Turn, expected: Position, view: View) -> Holding:
    """The least forces that would explain the harm done to our tiles, beyond that of pressure."""
    planned = {tile: coherence for tile, coherence in last.view.own.items() if tile not in last.move.abandons}
    planned |= {tile: force for tile, force in last.move.aligns if tile in expected.own}
    occupied = frozenset[Hex]().union(*view.land)
    blows = {}
    for tile, strength in planned.items():
        change, left = pressure(tile, view.own, occupied), view.own.get(tile, 0)
        if left < min(MAX_COHERENCE, strength + change) and tile in last.view.own:
            blows[tile] = strength + change - left if left else strength
    taken = {tile: 1 for tile in last.view.own if tile in occupied and tile not in view.own}
    return taken | blows


def _report(level: int, cause: str, expected: Position, view: View) -> None:
    forecast, found = _shown(expected.own, expected.energy), _shown(view.own, view.energy)
    log.log(level, "turn %d: %s. Expected %s less any price, found %s", view.turn, cause, forecast, found)


def _shown(holding: Holding, energy: int) -> str:
    return "".join(f"{tile}={coherence} " for tile, coherence in sorted(holding.items())) + f"and energy {energy}"
