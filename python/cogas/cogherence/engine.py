"""A local game of Cogherence."""

from collections.abc import Sequence

from cogas.cogherence.actions import IllegalOrderError, Orders
from cogas.cogherence.observation import View, cog_id
from cogas.cogherence.protocol import PAYLOADS, read_decision
from cogas.cogherence.rules import TURNS
from cogas.cogherence.settings import Settings
from cogas.cogherence.world import Event, World
from cogas.cogweb import Json, RejectedError, Table

_EVENT_TEXTS = {
    "order": "{cog} {order[type]}",
    "transfer": "{from} → {to}: {amount} {mineral}",
    "exploit": "{cog} exploited {tile} for {minted} {mineral}",
    "abandon": "{cog} abandoned {tile} (+{refund}e)",
    "capture": "{tile}: {from} → {to} (coh {coherence})",
    "auction": "{winner} won the heart at {price}e",
    "starved": "{cog} starved {tile} (coh {coherence})",
    "lost": "{cog} lost {tile}",
    "mint": "{cog} minted C{gained[C]} O{gained[O]} Ge{gained[Ge]} S{gained[S]}",
}


class CogherenceEngine(Table[View, Orders]):
    def __init__(self, seed: int, settings: Settings, record: bool = False) -> None:
        self.world = World(seed, settings.seats)
        config = {"agents": settings.seats, "seed": seed, "players": [{"name": name} for name in self.world.names]}
        super().__init__(PAYLOADS, settings.seats, config, record)

    @property
    def turn(self) -> int:
        return self.world.turn

    @property
    def done(self) -> bool:
        return self.world.turn > TURNS

    def view(self, seat: int) -> View:
        return self.world.view(seat)

    def spectate(self) -> Json:
        return self.world.state()

    def scores(self) -> list[float]:
        return list(self.world.hearts)

    def judge(self, seat: int, decision: Json) -> Orders:
        try:
            return Orders.of(self.world.view(seat), read_decision(decision))
        except IllegalOrderError as error:
            raise RejectedError(str(error)) from None

    def resolve(self, moves: Sequence[Orders]) -> None:
        events = self.world.play(moves)
        self.steps += 1
        if self.recording:
            seats = {cog_id(seat): seat for seat in range(self.seats)}
            for event in events:
                actor = event["from"] if event["type"] == "transfer" else event.get("cog", "")
                self.announce(self.steps, seats.get(actor), event["type"], _text(event), event)


def _text(event: Event) -> str:
    if event["type"] == "auction" and event["winner"] is None:
        return "heart auction: no winner"
    words = {key: "neutral" if value is None else value for key, value in event.items()}
    return _EVENT_TEXTS[event["type"]].format_map(words) + (f" ({event['cost']}e)" if "cost" in event else "")
