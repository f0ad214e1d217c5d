"""Seats the model at a cogweb table."""

from collections.abc import Sequence

import msgspec

from cogas.cogweb import Json, RejectedError, Table
from cogas.polis.actions import Decision
from cogas.polis.observation import SEATS, View
from cogas.polis.protocol import PAYLOADS, read_decision
from cogas.polis.settings import Settings
from cogas.polis.world import World


class Header(msgspec.Struct, frozen=True):
    """What a local replay holds so that it can be played again."""

    seed: int
    settings: Settings


class PolisEngine(Table[View, Decision]):
    """A round of the table is one phase. The seed is kept from the seats, since it would tell them the coming goals."""

    def __init__(self, seed: int, settings: Settings, record: bool = False) -> None:
        config = {"agents": SEATS, "horizonTurns": settings.horizon_turns, "actionsPerTurn": settings.actions_per_turn}
        super().__init__(PAYLOADS, SEATS, config, record, Header(seed, settings))
        self.world = World(seed, settings)

    @property
    def done(self) -> bool:
        return self.world.over

    @property
    def turn(self) -> int:
        return self.world.turn

    def scores(self) -> list[float]:
        return self.world.hearts()

    def view(self, seat: int) -> View:
        return self.world.view(seat)

    def spectate(self) -> Json:
        return {key: part for key, part in PAYLOADS.write_view(self.view(0)).items() if key != "you"}

    def judge(self, seat: int, decision: Json) -> Decision:
        try:
            move = read_decision(decision)
        except ValueError as error:
            raise RejectedError(str(error)) from None
        if objection := self.world.objection(move):
            raise RejectedError(objection)
        return move

    def resolve(self, moves: Sequence[Decision]) -> None:
        told = len(self.world.events)
        self.world.advance(moves)
        self.steps = self.world.turn
        if self.recording:
            for event in self.world.events[told:]:
                self.announce(event.turn, event.seat, event.kind, event.text, event.data)
