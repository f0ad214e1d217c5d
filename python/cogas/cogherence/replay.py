"""Plays a recorded game again, from its seed and its `order` events."""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from cogas.cogherence.actions import IllegalOrderError, Order, Orders
from cogas.cogherence.observation import cog_id
from cogas.cogherence.rules import TURNS
from cogas.cogherence.settings import Settings
from cogas.cogherence.world import Event, World
from cogas.cogweb import Json, Replay
from cogas.game import InputError


class _Dealt(Struct):
    seed: int


class _Ordered(Struct):
    cog: str
    order: Order


class Rerun:
    """`difference` is the first thing in which the rules and the recording part, if they do."""

    def __init__(self, replay: Replay) -> None:
        if not replay.snapshots:
            raise InputError("the replay has no snapshot, so its seed is unknown")
        seats = msgspec.convert({"seats": len(replay.players)}, Settings).seats
        self.world = World(msgspec.convert(replay.snapshots[0].state, _Dealt).seed, seats)
        self.difference: str | None = None
        self._scores = replay.scores
        self._states = {snapshot.turn: snapshot.state for snapshot in replay.snapshots}
        self._events: dict[int, list[Json]] = defaultdict(list)
        self._orders: dict[tuple[int, str], list[Order]] = defaultdict(list)
        for event in replay.events:
            if event.data is not None:
                self._events[event.turn].append(event.data)
            if event.kind == "order":
                ordered = msgspec.convert(event.data, _Ordered)
                self._orders[event.turn, ordered.cog].append(ordered.order)

    def turns(self) -> Iterator[list[Event]]:
        """Plays each turn in `world` and yields its events."""
        world = self.world
        self._compare_state()
        for turn in range(1, TURNS + 1):
            events = world.play([self._bundle(seat) for seat in range(len(world.land))])
            if events != self._events[turn]:
                self._differ(f"The recorded events of turn {turn} are not those that its orders give.")
            self._compare_state()
            yield events
        if world.hearts != self._scores:
            self._differ(f"The orders give the scores {world.hearts}, not the recorded {self._scores}.")

    def _bundle(self, seat: int) -> Orders:
        view = self.world.view(seat)
        try:
            return Orders.of(view, self._orders[view.turn, cog_id(seat)])
        except IllegalOrderError as error:
            self._differ(f"The recorded orders of seat {seat} on turn {view.turn} are illegal: {error}.")
            return Orders(view)

    def _compare_state(self) -> None:
        turn = self.world.turn
        if turn in self._states and not _holds(self._states[turn], self.world.state()):
            self._differ(f"The recorded state at the start of turn {turn} is not the one that the rules give.")

    def _differ(self, sentence: str) -> None:
        self.difference = self.difference or sentence


def _holds(recorded: Json, state: Json) -> bool:
    """Whether a snapshot has the state's tiles and cogs. Names are the entrants' own, so they may differ."""
    match recorded:
        case {"tiles": tiles, "cogs": list(cogs)} if all(isinstance(cog, dict) for cog in cogs):
            unnamed = [[cog | {"name": ""} for cog in table] for table in (cogs, state["cogs"])]
            return bool(tiles == state["tiles"] and unnamed[0] == unnamed[1])
    return False
