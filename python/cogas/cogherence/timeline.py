"""A replay turn by turn: each cog's holdings and orders, the auctions and the board. Tick 0 is turn 1."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import Any

import numpy as np

from cogas import cogweb
from cogas.cogherence.board import BOARD, BY_KEY, RADIUS
from cogas.cogherence.observation import cog_id
from cogas.cogherence.replay import play_again
from cogas.cogherence.rules import TURNS
from cogas.cogherence.world import World
from cogas.cogweb.timeline import table_events
from cogas.game import Column, Event, Map, Piece, Style, Timeline

STYLES = {
    "neutral tile": Style("#4b525e", "hexagon", 1.88),
    "barren tile": Style("#2c313a", "hexagon", 1.88, "Neutral, with no minerals"),
    "held tile": Style(None, "hexagon", 1.88, "Labelled with its coherence"),
}
_WIDTH, _HEIGHT = sqrt(3) * (2 * RADIUS + 1), 3 * RADIUS + 2  # A tile's corners are 1 from its centre.
_TEXTS = {
    "transfer": "{from} sends {amount} {mineral} to {to}",
    "exploit": "{cog} exploits a tile for {minted} {mineral}",
    "abandon": "{cog} abandons a tile for {refund} energy",
    "capture": "a tile goes from {from} to {to}, with coherence {coherence}",
    "starved": "{cog} has a tile starve to coherence {coherence}",
    "lost": "{cog} loses a tile to pressure",
}


def timeline(document: Mapping[str, Any]) -> Timeline:
    replay = cogweb.read_replay(document)
    world, script, rerun = play_again(replay)
    seats = range(len(replay.players))
    board = Map(
        _WIDTH, _HEIGHT, STYLES, axes={"q": (sqrt(3), 0), "r": (sqrt(3) / 2, 1.5)}, origin=(_WIDTH / 2, _HEIGHT / 2)
    )
    states = [_states(world)]
    events = list(table_events(replay, lambda turn: min(max(turn, 1), TURNS) - 1))
    _draw(board, 0, world)
    for tick, happened in enumerate(rerun.turns()):
        events += _events(tick, happened, {cog_id(seat): seat for seat in seats})
        states.append(_states(world))
        _draw(board, tick + 1, world)
    keys = [[(turn, 0, seat) for seat in seats] for turn in range(1, TURNS + 1)]
    return Timeline(
        states={name: Column.of([state[name] for state in row] for row in states) for name in states[0][0]},
        actions=Column.of([script.decided[key].decision or {"orders": []} for key in row] for row in keys),
        failed=np.array([[key in rerun.replaced for key in row] for row in keys]),
        events=events,
        draw=lambda: board,
        unit="hearts",
        sight="A cog sees the whole board and all hearts, but no rival's energy or minerals, and no bid or price.",
        ticks_per_second=2,
    )


def _states(world: World) -> list[dict[str, Any]]:
    return [
        {
            "turn": world.turn,
            "score": world.hearts[seat],
            "energy": world.energy[seat],
            "tiles": len(land),
            "coherence": sum(land.values()),
            "minerals": dict(world.minerals[seat]),
        }
        for seat, land in enumerate(world.land)
    ]


def _events(tick: int, happened: Sequence[cogweb.Event], seats: Mapping[str, int]) -> Iterator[Event]:
    for event in happened:
        if event.kind == "auction":
            yield _auction(tick, event.data, seats)
        elif event.kind in _TEXTS:
            values = {key: value for key, value in event.data.items() if key not in ("type", "tile")}
            roles = ("from", "to") if event.kind == "transfer" else ("cog", "to", "from")
            who = {role: seats.get(values[role]) for role in roles if role in values}
            names = {role: "neutral" if seat is None else f"seat {seat}" for role, seat in who.items()}
            text, place = _TEXTS[event.kind].format_map(values | names), BY_KEY.get(event.data.get("tile"))
            yield Event(
                tick, event.kind, text, [seat for seat in who.values() if seat is not None], place, values | who
            )


def _auction(tick: int, data: Mapping[str, Any], seats: Mapping[str, int]) -> Event:
    bids = sorted(([seats[cog], bid] for cog, bid in data["bids"]), key=lambda entry: -entry[1])
    winner = seats.get(data["winner"])
    listed = ", ".join(f"seat {seat} bids {bid}" for seat, bid in bids)
    text = f"seat {winner} wins the heart at a price of {data['price']}: {listed}" if bids else "nobody bids"
    values = {"winner": winner, "price": data["price"], "bids": bids}
    return Event(tick, "auction", text, [seat for seat, _ in bids], None, values)


def _draw(board: Map, tick: int, world: World) -> None:
    holders = {tile: seat for seat, land in enumerate(world.land) for tile in land}
    for tile, deposit in zip(BOARD, world.deposits, strict=True):
        about = f"{deposit.mineral}, density {deposit.density:.2f}"
        if (seat := holders.get(tile)) is None:
            piece = Piece("neutral tile" if deposit.density else "barren tile", tile, about=about)
        else:
            coherence = world.land[seat][tile]
            piece = Piece("held tile", tile, seat, str(coherence), f"coherence {coherence}; {about}")
        board.put(tick, tile, piece)
