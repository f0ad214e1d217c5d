"""One match, turn by turn: the game's order repair, stock players and views over the native world."""

import operator
import struct
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self, get_args

import msgspec
from msgspec import Struct

from cogas.lantern.actions import PLAIN_ORDERS, STOCK_NAMES, Order, StockName, read_order
from cogas.lantern.observation import View, Viewer, to_wire
from cogas.lantern.rules import Standing, seconds
from cogas.lantern.settings import SEEDS, Settings
from cogas.lantern.stock import Warden, WardenSettings, moth_order
from cogas.lantern.vault import ALIASES, SEATS, TEAMS

Source = Literal["llm", "scripted", "fallback"]  # The game calls every order that a seat sent `llm`.
Cause = Literal["timeout", "parse_error", "transport_error", "no_credentials", "budget_guard"]


class Answer(Struct, frozen=True, gc=False):
    """How a seat answered in one turn: the attempts that failed, then its choice. With none, Warden chooses."""

    choice: Order | StockName | None
    failures: tuple[Cause, ...] = ()
    fell_back: bool = False  # The choice is a substitute.


class Decision(Struct, frozen=True, gc=False):
    """An order as it was installed."""

    slot: int
    order: Order
    source: Source
    failures: tuple[Cause, ...]


# A turn as it was played: the rows that the world installed, and what a row does not hold of each seat's decision.
_Turn = tuple[bytes, Mapping[int, Decision]]
_INSTALLED = struct.Struct("7h")


class Match:
    """`warden` tunes the stock Warden: one `WardenSettings`, or one for each team.

    >>> match = Match(seed=42)
    >>> while not match.done:
    ...     match.step(["warden"] * 6)
    >>> match.scores[:2]
    [0.461, 0.539]
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        prep_ticks: int = 720,
        hunt_ticks: int = 1800,
        rules_version: int = 2,
        warden: WardenSettings | Sequence[WardenSettings] | None = None,
    ) -> None:
        self.seed = operator.index(seed)
        if self.seed not in SEEDS:
            raise ValueError(f"the seed must be from 0 to {SEEDS[-1]}, not {seed}")
        values = {"prep_ticks": prep_ticks, "hunt_ticks": hunt_ticks, "rules_version": rules_version}
        self.settings = msgspec.convert({name: operator.index(value) for name, value in values.items()}, Settings)
        if warden is None:
            warden = WardenSettings(locks=3) if rules_version == 1 else WardenSettings()
        self._tunings = tuple(warden) if isinstance(warden, Sequence) else (warden, warden)
        if len(self._tunings) != len(TEAMS) or not all(isinstance(each, WardenSettings) for each in self._tunings):
            raise TypeError("warden must be a WardenSettings, or one for each of the two teams")
        self.world = self.settings.world(self.seed)
        self._turns: list[_Turn] = []
        self._history: list[tuple[Decision, ...]] = []  # The same, as far as anyone has asked for it.
        self._last_orders: list[Order | None] = [None] * SEATS  # Of this half, in that history.
        self._wardens: dict[tuple[int, int], Warden] = {}  # By half and slot.

    def __repr__(self) -> str:
        return f"<Match seed={self.seed} turn={len(self._turns)}/{self.settings.turns}>"

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def done(self) -> bool:
        return self.world.done

    @property
    def digest(self) -> int:
        return self.world.digest

    @property
    def asked(self) -> list[int]:
        """The slots whose orders count in this turn."""
        return self.world.asked

    @property
    def history(self) -> list[tuple[Decision, ...]]:
        """For each turn played, the decisions of the seats that were asked."""
        self._read_turns()
        return self._history

    @history.setter
    def history(self, recorded: list[tuple[Decision, ...]]) -> None:
        """For a match whose world is played from recorded controls."""
        self._history = recorded

    @property
    def scores(self) -> list[float]:
        """Per seat, by the hunt ticks played so far; 0.5 until the second hunt has begun."""
        return Standing(self.world, self.settings).scores

    def clone(self) -> Self:
        """An independent copy, stock players included."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.world, twin._turns, twin._history = self.world.clone(), self._turns[:], self._history[:]
        twin._last_orders = self._last_orders[:]
        twin._wardens = {key: warden.clone() for key, warden in self._wardens.items()}
        return twin

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def observations(self) -> list[View]:
        """All six seats' views as policies get them, before this turn's orders."""
        viewer = Viewer(self.world, self.settings.turns, self.settings.hunt_ticks)
        self._read_turns()
        return [viewer.view(slot, self._last_orders[slot]) for slot in range(SEATS)]

    def views(self) -> list[dict[str, Any]]:
        """The same as dictionaries, as on the wire."""
        return [to_wire(view) for view in self.observations()]

    def step(self, orders: Sequence[object]) -> None:
        """Plays one turn. Per seat, give a wire order, an `Order`, "warden" or "moth".

        An invalid order is replaced by Warden's. A seat that is not asked is ignored, and may be None.
        """
        if type(orders) is list and (installed := PLAIN_ORDERS.play(self.world, orders)) is not None:
            self._turns.append((installed, {}))
            return
        if not isinstance(orders, Sequence) or isinstance(orders, (str, bytes)):
            raise TypeError(f"orders must be a list with one entry for each seat, not {type(orders).__name__}")
        if len(orders) != SEATS:
            raise ValueError(f"orders must have {SEATS} entries, not {len(orders)}")
        self.play({slot: _answer(orders[slot]) for slot in self.world.asked})

    def play(self, answers: dict[int, Answer]) -> None:
        """`step` for answers that have been read, one for each asked slot, in order."""
        world = self.world
        if world.done:
            raise ValueError("the match is over")
        decisions = {slot: self._decision(slot, answer) for slot, answer in answers.items()}
        rows = [(slot, each.order.row(world.pixel(slot))) for slot, each in decisions.items()]
        self._turns.append((world.play(rows), decisions))

    def results(self, names: Sequence[str] = ALIASES) -> dict[str, Any]:
        """The game's own results of a finished match."""
        if not self.done:
            raise ValueError("the match is not over")
        standing, slots = Standing(self.world, self.settings), range(SEATS)
        tallies = [self.world.tally(slot) for slot in slots]
        decisions = [[each for turn in self.history for each in turn if each.slot == slot] for slot in slots]
        sources = [[each.source for each in seat] for seat in decisions]
        failures = [[cause for each in seat for cause in each.failures] for seat in decisions]
        return {
            "names": list(names),
            **seating(),
            "policy_kinds": ["scripted" if set(seat) <= {"scripted"} else "llm" for seat in sources],
            "scores": standing.scores,
            "win": [score > 0.5 for score in standing.scores],
            "hidden_ticks": [tally.hidden_ticks for tally in tallies],
            "hidden_seconds": [seconds(tally.hidden_ticks) for tally in tallies],
            "finds": [tally.finds for tally in tallies],
            "crates_pushed": [tally.pushes for tally in tallies],
            "crates_locked": [tally.locks for tally in tallies],
            "crates_broken": [tally.breaks for tally in tallies],
            "team_hidden_frac": standing.hidden_fractions,
            "team_hidden_seconds": [seconds(ticks) for ticks in standing.hidden_ticks],
            "reason": "complete",
            "end_rule": "full_time",
            "winner": standing.winner,
            "final_tick": self.tick,
            "final_turn": len(self.history),
            "halves_played": 2,
            "hunt_ticks_played": standing.hunt_ticks,
            "seed": self.seed,
            "llm_turns": [seat.count("llm") for seat in sources],
            "fallback_turns": [seat.count("fallback") for seat in sources],
            "fallback_causes": [{cause: seat.count(cause) for cause in get_args(Cause)} for seat in failures],
        }

    def _read_turns(self) -> None:
        for turn in self._turns[len(self._history) :]:
            self._history.append(_decisions(turn))
            for each in self._history[-1]:
                self._last_orders[each.slot] = each.order
            if 2 * len(self._history) == self.settings.turns:
                self._last_orders = [None] * SEATS

    def _decision(self, slot: int, answer: Answer) -> Decision:
        world, choice = self.world, answer.choice
        if isinstance(choice, Order):
            return Decision(slot, choice, "fallback" if answer.fell_back else "llm", answer.failures)
        if choice == "moth":
            order = moth_order(world, slot, self.seed)
        else:
            if (key := (world.half, slot)) not in self._wardens:
                self._wardens[key] = Warden(slot // 2, self._tunings[slot % 2])
            order = self._wardens[key].order_in(world, slot)
        return Decision(slot, order, "scripted" if choice else "fallback", answer.failures)


def _decisions(turn: _Turn) -> tuple[Decision, ...]:
    installed, chosen = turn
    decisions = []
    for slot, *row in _INSTALLED.iter_unpack(installed):
        if (each := chosen.get(slot)) is None:
            decisions.append(Decision(slot, Order.of_row(row), "llm", ()))
        else:
            decisions.append(
                Decision(slot, Order.of_row(row, each.order.note, each.order.say), each.source, each.failures)
            )
    return tuple(decisions)


def seating() -> dict[str, Any]:
    """Per slot, as results and replays list it."""
    teams = [slot % 2 for slot in range(SEATS)]
    return {
        "aliases": list(ALIASES),
        "teams": [TEAMS[team] for team in teams],
        "hid_in_half": [team + 1 for team in teams],
    }


def _answer(raw: object) -> Answer:
    if isinstance(raw, str) and raw in STOCK_NAMES:
        return Answer(raw)
    try:
        return Answer(read_order(raw))
    except ValueError:
        return Answer(None, ("parse_error", "parse_error"))  # It would be as invalid at the second attempt.
