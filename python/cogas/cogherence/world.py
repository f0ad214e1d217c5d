"""The whole state of a game, and how a turn changes it."""

from collections.abc import Iterator, Sequence
from math import floor

import msgspec

from cogas.cogherence.actions import Abandon, Align, Bid, Exploit, Orders, Transfer
from cogas.cogherence.board import BY_KEY, INDEX, MINERALS, Hex, deal, home
from cogas.cogherence.observation import View, cog_id
from cogas.cogherence.protocol import write_state
from cogas.cogherence.rules import (
    MAX_COHERENCE,
    RESERVE_PRICE,
    START_ENERGY,
    Holding,
    contest,
    pay_upkeep,
    pressed,
    pressure,
    strongest_first,
)
from cogas.cogweb import Json

Event = dict[str, Json]  # As the hosted game's replays hold it.

EXPLOIT_YIELD = 10  # Minerals for each point of coherence and of whole density.


class World:
    def __init__(self, seed: int, seats: int = 4) -> None:
        self.seed, self.turn = seed, 1
        self.names = tuple(f"Cog {chr(ord('A') + seat)}" for seat in range(seats))
        self.deposits = deal(seed)
        self.land: list[Holding] = [{home(seat, seats): MAX_COHERENCE} for seat in range(seats)]
        self.energy = [START_ENERGY] * seats
        self.minerals: list[dict[str, int]] = [dict.fromkeys(MINERALS, 0) for _ in range(seats)]
        self.hearts = [0] * seats
        self._ids = [cog_id(seat) for seat in range(seats)]

    def view(self, seat: int) -> View:
        land, minerals = tuple(map(dict, self.land)), dict(self.minerals[seat])
        return View(
            seat, self.turn, self.energy[seat], minerals, land, tuple(self.hearts), self.names, self.deposits, self.seed
        )

    def state(self) -> Json:
        """The wire view with nothing hidden."""
        return write_state(self.view(0), dict(enumerate(zip(self.energy, self.minerals, strict=True))))

    def play(self, bundles: Sequence[Orders]) -> list[Event]:
        """Plays a turn, given each seat's orders on its current view, and returns what happened."""
        orders = [(seat, order, price) for seat, bundle in enumerate(bundles) for order, price in bundle.priced]
        events: list[Event] = []
        for seat, order, price in orders:
            event = {"type": "order", "cog": self._ids[seat], "order": msgspec.to_builtins(order)}
            events.append(event | {"cost": price} if isinstance(order, Align) else event)
            if not isinstance(order, Bid):
                self.energy[seat] -= price
        auction = self._auction([(seat, order.energy) for seat, order, _ in orders if isinstance(order, Bid)])
        events += [self._transfer(seat, order) for seat, order, _ in orders if isinstance(order, Transfer)]
        for kind, release in ((Exploit, self._exploit), (Abandon, self._abandon)):
            for seat, order, _ in orders:
                if isinstance(order, kind) and BY_KEY[order.tile] in self.land[seat]:
                    events.append(release(seat, BY_KEY[order.tile]))
        events += self._contests([(seat, order, price) for seat, order, price in orders if isinstance(order, Align)])
        events.append(auction)
        occupied = {tile for holding in self.land for tile in holding}
        for seat in range(len(self.land)):
            events += self._sustain(seat, occupied)
            if self.land[seat]:
                events.append(self._mint(seat))
        self.turn += 1
        return events

    def _auction(self, bids: Sequence[tuple[int, int]]) -> Event:
        counted = [(seat, bid) for seat, bid in bids if bid > 0 and self.land[seat]]
        ranked = sorted(counted, key=lambda entry: -entry[1])  # Stable, so the lowest seat wins a tie.
        winner, price = None, 0
        if ranked:
            seat = ranked[0][0]
            winner, price = self._ids[seat], ranked[1][1] if len(ranked) > 1 else RESERVE_PRICE
            self.hearts[seat] += 1
            self.energy[seat] -= price
        return {"type": "auction", "winner": winner, "price": price, "bids": [[self._ids[s], b] for s, b in counted]}

    def _transfer(self, seat: int, order: Transfer) -> Event:
        self.minerals[seat][order.mineral] -= order.amount
        self.minerals[self._ids.index(order.to)][order.mineral] += order.amount
        return {"type": "transfer", "from": self._ids[seat]} | msgspec.structs.asdict(order)

    def _exploit(self, seat: int, tile: Hex) -> Event:
        coherence, index = self.land[seat].pop(tile), INDEX[tile]
        deposit = self.deposits[index]
        minted = EXPLOIT_YIELD * coherence * floor(deposit.density)
        self.minerals[seat][deposit.mineral] += minted
        density = deposit.density - coherence / MAX_COHERENCE
        scarred = deposit._replace(density=density if density >= 1 else 0.0)
        self.deposits = (*self.deposits[:index], scarred, *self.deposits[index + 1 :])
        gain = {"mineral": deposit.mineral, "minted": minted}
        return {"type": "exploit", "cog": self._ids[seat], "tile": str(tile)} | gain

    def _abandon(self, seat: int, tile: Hex) -> Event:
        refund = self.land[seat].pop(tile)
        self.energy[seat] += refund
        return {"type": "abandon", "cog": self._ids[seat], "tile": str(tile), "refund": refund}

    def _contests(self, aligns: Sequence[tuple[int, Align, int]]) -> Iterator[Event]:
        by_tile: dict[str, list[tuple[int, int, int]]] = {}
        for seat, order, price in aligns:
            by_tile.setdefault(order.tile, []).append((seat, order.force, price))
        for key, entries in by_tile.items():
            tile = BY_KEY[key]
            forces: dict[int, int] = {}
            for seat, force, _ in entries:
                forces[seat] = forces.get(seat, 0) + force
            before = next((seat for seat, holding in enumerate(self.land) if tile in holding), None)
            after = contest(self.land, tile, forces)
            if after != before:
                yield {
                    "type": "capture",
                    "tile": key,
                    "from": None if before is None else self._ids[before],
                    "to": None if after is None else self._ids[after],
                    "coherence": 0 if after is None else self.land[after][tile],
                    "spent": sum(price for seat, _, price in entries if seat == after),
                }

    def _sustain(self, seat: int, occupied: set[Hex]) -> Iterator[Event]:
        """Upkeep, then pressure."""
        holding = self.land[seat]
        self.energy[seat], unpaid = pay_upkeep(holding, self.energy[seat])
        left = self.land[seat] = dict(sorted(pressed(holding, occupied, unpaid).items()))
        for tile in strongest_first(holding):
            if pressure(tile, holding, occupied, tile not in unpaid) < 0:
                yield {"type": "starved", "cog": self._ids[seat], "tile": str(tile), "coherence": left.get(tile, 0)}
            if tile not in left:
                yield {"type": "lost", "cog": self._ids[seat], "tile": str(tile)}

    def _mint(self, seat: int) -> Event:
        gained: dict[str, int] = dict.fromkeys(MINERALS, 0)
        for tile, coherence in self.land[seat].items():
            mineral, density, _ = self.deposits[INDEX[tile]]
            amount = floor(density * coherence / MAX_COHERENCE)
            gained[mineral] += amount
            self.minerals[seat][mineral] += amount
        return {"type": "mint", "cog": self._ids[seat], "gained": gained}
