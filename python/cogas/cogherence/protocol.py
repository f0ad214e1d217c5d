"""Views and decisions as they travel in the cogweb envelope."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from cogas.cogherence.actions import (
    Abandon,
    Align,
    AlignTerms,
    Bid,
    Exploit,
    IllegalOrderError,
    Order,
    Orders,
    Transfer,
    TransferTerms,
)
from cogas.cogherence.board import BOARD, INDEX, MINERALS, NO_TILE, RADIUS, Deposit, Hex
from cogas.cogherence.observation import View, cog_id
from cogas.cogherence.rules import MAX_COHERENCE, Holding
from cogas.cogweb import Json, Observation, Payloads, RejectedError, salvage
from cogas.game import dump_json

_Amount = Annotated[float, Meta(ge=0, le=2**53)]  # Whole under the known rules, but a fraction must not cost a turn.
_UNKNOWN = "unknown"  # For a mineral that cannot be read.
_WRONG_SHAPE = "the decision has the wrong shape: {}"
_VERSION = "0.1.0"  # Of the engine, not of the package.
_MODELLED = {"version": _VERSION, "radius": RADIUS, "coherenceMax": MAX_COHERENCE}


class _Tile(Struct, gc=False):
    q: int
    r: int
    alignment: str | None = None
    coherence: _Amount = 0
    mineral: str = _UNKNOWN
    density: float = 0.0
    density0: float = 0.0


class _Cog(Struct):
    id: str
    index: int
    name: str = ""
    hearts: _Amount = 0
    energy: _Amount = 0
    treasury: dict[str, _Amount] = field(default_factory=dict)


class _State(Struct):
    turn: Annotated[int, Meta(ge=0, le=2**31)]
    tiles: list[_Tile]
    cogs: list[_Cog]
    seed: int = 0


class _Listed(Struct):
    orders: list[Order]


class _Grouped(Struct):
    aligns: tuple[AlignTerms, ...] = ()
    abandons: tuple[str, ...] = ()
    exploits: tuple[str, ...] = ()
    transfers: tuple[TransferTerms, ...] = ()
    bid: Annotated[int, Meta(ge=0)] = 0
    thoughts: str = ""


class _ExactList(_Listed, forbid_unknown_fields=True):
    pass


class _ExactAlign(AlignTerms, frozen=True, forbid_unknown_fields=True):
    pass


class _ExactTransfer(TransferTerms, frozen=True, forbid_unknown_fields=True):
    pass


class _ExactGroups(_Grouped, forbid_unknown_fields=True):
    aligns: tuple[_ExactAlign, ...] = ()
    transfers: tuple[_ExactTransfer, ...] = ()


class CogherencePayloads(Payloads[View]):
    game_id = "cogherence"
    telling_key = "tiles"

    def read_view(self, view: Json, seat: int) -> View:
        state: _State = salvage(view, _State)
        cogs = sorted(state.cogs, key=lambda cog: cog.index)
        if [cog.index for cog in cogs] != list(range(len(cogs))) or seat not in range(len(cogs)):
            raise ValueError(f"the view's cogs are not numbered from 0, or none has seat {seat}")
        land: dict[str | None, Holding] = {cog.id: {} for cog in cogs}
        deposits = [NO_TILE] * len(BOARD)
        for tile in state.tiles:
            if (index := INDEX.get((tile.q, tile.r))) is not None:  # type: ignore[call-overload]
                deposits[index] = Deposit(tile.mineral or _UNKNOWN, tile.density, tile.density0)
                if tile.alignment in land:
                    land[tile.alignment][BOARD[index]] = int(tile.coherence)
        return View(
            seat=seat,
            turn=state.turn,
            energy=int(cogs[seat].energy),
            minerals={mineral: int(cogs[seat].treasury.get(mineral, 0)) for mineral in MINERALS},
            land=tuple(dict(sorted(land[cog.id].items())) for cog in cogs),
            hearts=tuple(int(cog.hearts) for cog in cogs),
            names=tuple(cog.name for cog in cogs),
            deposits=tuple(deposits),
            seed=state.seed,
        )

    def write_view(self, view: View) -> Json:
        return write_state(view, {view.seat: (view.energy, view.minerals)})

    def dump_view(self, view: View) -> str:
        return dump_json(write_state(view, {view.seat: (view.energy, view.minerals)}, _dumped_tiles(view.deposits)))

    def write_decision(self, decision: Any) -> Json:
        if not isinstance(decision, Orders):
            raise TypeError(f"a Cogherence policy returns cogas.cogherence.Orders, not {type(decision).__name__}")
        listed = {"orders": msgspec.to_builtins(decision.listed)}
        msgspec.convert(listed, _Listed)  # `Orders.of` takes the shape of its orders on trust.
        return listed

    def objection(self, observation: Observation[View], decision: Json) -> str | None:
        try:
            Orders.of(observation.view, read_decision(decision))
        except IllegalOrderError as error:
            return str(error)
        return None

    def seats(self, view: View) -> int:
        return len(view.land)

    def idle(self, view: Json) -> Json:
        return {"orders": []}

    def wrong_shape(self, decision: Json) -> str | None:
        """The list of orders must stand alone, and groups may hold no unknown key."""
        if not isinstance(decision, dict):
            return None
        try:
            msgspec.convert(decision, _ExactList if "orders" in decision else _ExactGroups)
        except ValueError as error:
            return _WRONG_SHAPE.format(error)
        return None

    def mismatches(self, view: Json) -> Sequence[str]:
        if not isinstance(view, dict):
            return ()
        changed = [key for key, modelled in _MODELLED.items() if view.get(key, modelled) != modelled]
        found = [f"The game's {key} is {view[key]!a:.40}, not {_MODELLED[key]!a}." for key in changed]
        if isinstance(tiles := view.get("tiles"), list) and len(tiles) != len(BOARD):
            found.append(f"The board has {len(tiles)} tiles, not {len(BOARD)}.")
        return found


PAYLOADS = CogherencePayloads()


def write_state(view: View, shown: Mapping[int, tuple[int, Mapping[str, int]]], neutral: Sequence[Json] = ()) -> Json:
    """The public part of a view, with the energy and minerals of the seats in `shown`. The others' read as 0.

    `neutral` may have every tile already written, as it is when nobody holds it.
    """
    tiles = list(neutral or map(_write_tile, BOARD, view.deposits))
    for seat, holding in enumerate(view.land):
        for tile, coherence in holding.items():
            tiles[INDEX[tile]] = _write_tile(tile, view.deposit(tile), cog_id(seat), coherence)
    cogs = []
    for seat, (name, hearts) in enumerate(zip(view.names, view.hearts, strict=True)):
        energy, minerals = shown.get(seat, (0, dict.fromkeys(MINERALS, 0)))
        cog = {"id": cog_id(seat), "index": seat, "name": name, "hearts": hearts}
        cogs.append(cog | {"treasury": dict(minerals), "energy": energy})
    state = {"version": _VERSION, "seed": view.seed, "turn": view.turn, "phase": "negotiate", "radius": RADIUS}
    return state | {"coherenceMax": MAX_COHERENCE, "tiles": tiles, "cogs": cogs}


def _write_tile(tile: Hex, deposit: Deposit, owner: str | None = None, coherence: int = 0) -> Json:
    mineral, density, density0 = deposit
    return {
        "q": tile.q,
        "r": tile.r,
        "alignment": owner,
        "coherence": coherence,
        "mineral": mineral,
        "density": density if density % 1 else int(density),
        "density0": density0 if density0 % 1 else int(density0),
    }


@lru_cache(maxsize=1)
def _dumped_tiles(deposits: tuple[Deposit, ...]) -> Sequence[msgspec.Raw]:
    return [msgspec.Raw(dump_json(tile)) for tile in map(_write_tile, BOARD, deposits)]


def read_decision(decision: Json) -> Sequence[Order]:
    """Reads a decision as the host does: as a list of orders, failing that as groups of them.

    So a list with one malformed order reads as no orders at all. Raises `RejectedError` if it is in neither form.
    """
    if (listed := _listed(decision)) is not None:
        return listed
    try:
        groups = msgspec.convert(decision, _Grouped)
    except ValueError as error:
        raise RejectedError(_WRONG_SHAPE.format(error)) from None
    return [
        *(Align(terms.tile, terms.force) for terms in groups.aligns),
        *map(Abandon, groups.abandons),
        *map(Exploit, groups.exploits),
        *(Transfer(terms.to, terms.mineral, terms.amount) for terms in groups.transfers),
        *([Bid(groups.bid)] if groups.bid else []),
    ]


def is_silent_hold(decision: Json) -> bool:
    """Whether an accepted decision said something that the host could not read, and so played nothing."""
    unread = isinstance(decision, dict) and not decision.keys() <= set(_Grouped.__struct_fields__)
    return unread and _listed(decision) is None and not read_decision(decision)


def _listed(decision: Json) -> list[Order] | None:
    try:
        return msgspec.convert(decision, _Listed).orders
    except ValueError:
        return None
