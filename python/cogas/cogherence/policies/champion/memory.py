"""Compares each view with the forecast of it, and keeps what that teaches about prices and rivals."""

import logging
from typing import NamedTuple

from cogas.cogherence.board import Hex, gap
from cogas.cogherence.observation import View
from cogas.cogherence.rules import INCOME, RESERVE_PRICE, START_ENERGY, Holding

from .forecast import Move, Position, after, plain_prey
from .guard import Forces, bill, likely_strikes, survivors
from .habits import Habits
from .market import Market, Met, wealth
from .rivals import Rival
from .settings import Settings

log = logging.getLogger(__name__)


class Turn(NamedTuple):
    """What was seen and done on a turn."""

    view: View
    move: Move
    bid: int
    prey: int | None  # The seat that was being hunted.

    def forecast(self, seat: int | None) -> Position:
        """What it should lead to for us and for a plain rival in `seat`, leaving the auction aside."""
        position = Position.of(self.view, seat)
        return after(position, self.move, self.move.bill(position.own), plain_prey(position))


class Memory:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.rivals: dict[int, Rival] = {}  # Those that hold a tile.
        self.market = Market(settings)
        self.last: Turn | None = None
        self._habits: dict[int, Habits] = {}  # Those of eliminated rivals too.

    @property
    def earners(self) -> int:
        """How many rivals have an income."""
        return sum([rival.earns for rival in self.rivals.values()])

    @property
    def met(self) -> Met:
        known = self._habits.values()
        return Met(any(habits.guards for habits in known), any(habits.evades for habits in known))

    def see(self, view: View) -> None:
        last = self.last
        if last and last.view.turn + 1 == view.turn and len(last.view.land) == len(view.land):
            self._review(last, view)
        alive = [seat for seat in view.rivals if view.land[seat]]
        fallen = [rival.habits for seat, rival in self.rivals.items() if seat not in alive]
        self.rivals = {seat: self.rivals.get(seat) or Rival(self._settings) for seat in alive}
        for seat, rival in self.rivals.items():
            for habits in fallen:
                rival.habits.liken(habits)
            rival.holding = view.land[seat]
            self._habits[seat] = rival.habits

    def _review(self, last: Turn, view: View) -> None:
        before, expected = last.view, last.forecast(last.prey)
        won = view.hearts[view.seat] > before.hearts[view.seat]
        paid = expected.energy - view.energy
        energy_fits = RESERVE_PRICE <= paid <= last.bid if won else paid == 0
        occupied = frozenset[Hex]().union(*view.land)
        attacks, close = self._kills(last, view), self._settings.close
        if not energy_fits or expected.own != view.own:
            held = last._replace(move=Move(), bid=0)
            idled = held.forecast(last.prey)
            if not won and (idled.energy, idled.own) == (view.energy, view.own):
                _report(logging.INFO, "our orders were not played", expected, view)
                last = held
            elif (forces := _forces_on_us(last, view)) and (seat := self._striker(view, forces)) is not None:
                _report(logging.INFO, f"seat {seat} struck at us", expected, view)
                attacks[seat] = forces
            elif self.rivals and _set_back(last, expected, view):
                _report(logging.INFO, "a rival may have contested a tile", expected, view)
            elif not any(gap([*before.own, *view.own], rival.holding) <= close for rival in self.rivals.values()):
                _report(logging.WARNING, "no rival explains this, so the rules may differ from ours", expected, view)

        if won and energy_fits and before.turn > 1:  # Before any seat has an income, prices say little.
            self.market.won(paid)
        elif last.bid and not won:
            self.market.lost(last.bid)
        if last.prey is not None:
            self.rivals[last.prey].hunted(INCOME + wealth(before) - wealth(view) - won * max(0, paid))
        for seat, rival in self.rivals.items():
            if view.hearts[seat] > before.hearts[seat]:
                doubt = self._settings.unsure_doubt if self.market.unsure else 1
                rival.bought(before.turn, self._price_paid(rival, last), doubt)
            attacked = [tile for tile, _ in last.move.aligns if tile in rival.holding]
            rival.watch(Position.of(before, seat), view.land[seat], occupied, attacks.get(seat, {}), attacked)

    def _price_paid(self, winner: Rival, last: Turn) -> int:
        """At least our bid, and about the going price if another rival is buying too."""
        lately = last.view.turn - self._settings.buyer_turns
        contested = any(rival.last_win >= lately for rival in self.rivals.values() if rival is not winner)
        return max(RESERVE_PRICE, last.bid, round(self.market.price) if contested else 0)

    def _kills(self, last: Turn, view: View) -> dict[int, Forces]:
        """The forces with which rivals have eliminated each other."""
        attacks = {}
        for seat, victim in self.rivals.items():
            if len(victim.holding) > 1 and not view.land[seat] and seat != last.prey:
                forces = plain_prey(Position.of(last.view, seat))
                if (striker := self._striker(view, forces, victim=seat)) is not None:
                    attacks[striker] = forces
        return attacks

    def _striker(self, view: View, forces: Forces, victim: int | None = None) -> int | None:
        """The rival that now holds one of these tiles, or else the one that could best afford the forces on them.

        Tiles of our own are surely gone, so there any rival will do that could have saved enough.
        """
        spare = {}
        for seat, rival in self.rivals.items():
            if seat != victim:
                if not forces.keys().isdisjoint(view.land[seat]):
                    return seat
                cost, savings = bill(forces, rival.holding), START_ENERGY + INCOME * view.turn * rival.earns
                if cost <= max(rival.energy + self._settings.energy_doubt, savings if victim is None else 0):
                    spare[seat] = rival.energy - cost
        return max(spare, key=spare.__getitem__, default=None)


def _set_back(last: Turn, expected: Position, view: View) -> bool:
    """Whether a tile is weaker than foreseen or an align came to nothing, as a rival can arrange from any distance."""
    weaker = any(view.own.get(tile, 0) < coherence for tile, coherence in expected.own.items())
    return weaker or any(tile not in view.own for tile, _ in last.move.aligns)


def _forces_on_us(last: Turn, view: View) -> Forces:
    """The weakest likely strike that explains our tiles now, or else ties on those that we have lost."""
    position, move = Position.of(last.view, last.prey), last.move
    unharmed = survivors(position, move, {})
    harmed = [tile for tile in position.own if view.own.get(tile, 0) < unharmed.get(tile, 0)]
    lost = {tile: 1 if tile in move.abandons else position.own[tile] for tile in harmed if tile not in view.own}
    fits = [forces for forces in likely_strikes(position.own) if lost and survivors(position, move, forces) == view.own]
    return min(fits, key=lambda forces: (len(forces), sum(forces.values())), default=lost)


def _report(level: int, cause: str, expected: Position, view: View) -> None:
    forecast, found = _shown(expected.own, expected.energy), _shown(view.own, view.energy)
    log.log(level, "turn %d: %s. Expected %s less any price, found %s", view.turn, cause, forecast, found)


def _shown(holding: Holding, energy: int) -> str:
    return "".join(f"{tile}={coherence} " for tile, coherence in sorted(holding.items())) + f"and energy {energy}"
