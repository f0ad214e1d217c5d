"""What happened in a recorded game: orders, auctions, energy and the board."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cogas.cogherence.observation import cog_id
from cogas.cogherence.protocol import is_silent_hold
from cogas.cogherence.replay import play_again
from cogas.cogherence.rules import TURNS
from cogas.cogherence.world import Event, World
from cogas.cogweb import Prompt, RejectedError, Replay, read_replay
from cogas.game import Counter, Curve, Findings

_SUMS = {
    "orders": "Orders accepted",
    "bids": "Bids that counted",
    "hearts": "Auctions won",
    "spent_on_hearts": "Energy paid in auctions",
    "spent_on_aligns": "Energy paid for aligns",
    "refunds": "Energy gained by abandoning tiles",
    "tiles_lost": "Tiles lost to a contest or to pressure",
}
_CURVES = ("hearts", "energy", "bid", "price paid", "tiles")


def audit(document: Mapping[str, Any]) -> Findings:
    replay = read_replay(document)
    world, _, rerun = play_again(replay)
    books = _Books(world)
    for events in rerun.turns():
        books.enter([event.data for event in events])

    holds = ((prompt.seat, _held_silently(prompt)) for prompt in replay.prompts)
    silent = replay.tally("Decisions that were malformed, and played as no orders without a word", holds)
    return Findings(
        verified=rerun.difference is None,
        seed=world.seed,
        steps=TURNS,
        sides=replay.sides,
        players=replay.players,
        scores=replay.scores,
        counters=replay.counters() | {"silent_holds": silent} | books.counters(replay),
        curves={name: Curve(list(range(1, TURNS + 1)), rows) for name, rows in books.curves.items()},
        notes=[rerun.difference] if rerun.difference else [],
    )


class _Books:
    """Adds up the events of a world, turn by turn."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._ids = [cog_id(seat) for seat in range(len(world.land))]
        self._sums: dict[tuple[str, str | None], int] = defaultdict(int)
        self.curves: dict[str, list[list[float]]] = {name: [[] for _ in self._ids] for name in _CURVES}

    def enter(self, events: Sequence[Event]) -> None:
        for event in events:
            for name, cog, amount in _amounts(event):
                self._sums[name, cog] += amount
        auction = next(event for event in events if event["type"] == "auction")
        world, bids = self._world, dict(auction["bids"])
        for seat, cog in enumerate(self._ids):
            paid = auction["price"] if auction["winner"] == cog else 0
            points = (world.hearts[seat], world.energy[seat], bids.get(cog, 0), paid, len(world.land[seat]))
            for name, point in zip(_CURVES, points, strict=True):
                self.curves[name][seat].append(point)

    def counters(self, replay: Replay) -> dict[str, Counter]:
        sums = {name: [self._sums[name, cog] for cog in self._ids] for name in _SUMS}
        offered = [sum(row) for row in self.curves["bid"]]
        eliminated = [row.index(0) + 1 if 0 in row else None for row in self.curves["tiles"]]
        return {name: replay.counter(about, sums[name]) for name, about in _SUMS.items()} | {
            "mean_bid": replay.counter("Mean of the bids that counted", _means(offered, sums["bids"])),
            "mean_price": replay.counter("Mean price of a heart", _means(sums["spent_on_hearts"], sums["hearts"])),
            "energy_left": replay.counter("Energy at the end", self._world.energy),
            "eliminated_on": replay.counter("The turn on which the last tile went", eliminated),
        }


def _amounts(event: Event) -> Iterator[tuple[str, str | None, int]]:
    """What an event adds to which of `_SUMS`, and for which cog."""
    match event["type"]:
        case "order":
            yield "orders", event["cog"], 1
            yield "spent_on_aligns", event["cog"], event.get("cost", 0)
        case "abandon":
            yield "refunds", event["cog"], event["refund"]
        case "capture":
            yield "tiles_lost", event["from"], 1
        case "lost":
            yield "tiles_lost", event["cog"], 1
        case "auction":
            yield from (("bids", cog, 1) for cog, _ in event["bids"])
            yield "hearts", event["winner"], 1
            yield "spent_on_hearts", event["winner"], event["price"]


def _means(totals: Sequence[float], counts: Sequence[int]) -> list[float | None]:
    return [total / count if count else None for total, count in zip(totals, counts, strict=True)]


def _held_silently(prompt: Prompt) -> bool:
    with suppress(RejectedError):
        return (decision := prompt.accepted()) is not None and is_silent_hold(decision)
    return False
