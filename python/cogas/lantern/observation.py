"""What one seat sees as a turn starts. The fields are those on the wire, without the constant `map`."""

import contextlib
from typing import Annotated, Any, ClassVar, Literal, get_args

import msgspec
from msgspec import Meta, Struct, structs

from cogas._core import lantern as native
from cogas.game import Packer
from cogas.lantern.actions import CRATE_IDS, CrateId, Order
from cogas.lantern.settings import MOST_TURNS, Settings
from cogas.lantern.vault import (
    ALIASES,
    CRATE_STARTS,
    LOCKS_PER_HIDER,
    TICKS_PER_SECOND,
    TURN_TICKS,
    Alias,
    Point,
    dist,
    view_map,
)

Heartbeat = Literal["cold", "cool", "warm", "hot", "burning"]
CrateState = Literal["loose", "locked", "broken"]
Noise = Literal["step", "push", "break"]
Seconds = Annotated[float, Meta(ge=0, le=MOST_TURNS * TURN_TICKS)]

# The native world numbers these in the same order.
HEARTBEATS: tuple[Heartbeat, ...] = get_args(Heartbeat)
CRATE_STATES: tuple[CrateState, ...] = get_args(CrateState)
NOISES: tuple[Noise, ...] = get_args(Noise)
LOOSE, LOCKED, BROKEN = range(len(CRATE_STATES))
NOISE_RADII = dict(zip(NOISES, native.noise_radii(), strict=True))
NOISE_JITTERS = dict(zip(NOISES, native.noise_jitters(), strict=True))  # The most that a sound is moved on an axis.

CrateRow = tuple[int, int, int]  # x, y and state.

_NEAR_BEAM, _MID_BEAM = 220, 450

# By field, the value that says least or that is safest to act on.
_IN_PLACE_OF_UNKNOWN = {
    "heartbeat": "cold",
    "band": "far",
    "mode": "beam",
    "state": "locked",
    "prying": None,
    "your_last_order": None,
    "sounds": (),
}


class Part(Struct, frozen=True, gc=False):
    """Views cannot be changed, so a policy may keep them."""


class Seated(Part, frozen=True):
    alias: Alias

    @property
    def slot(self) -> int:
        return ALIASES.index(self.alias)


class Clock(Part, frozen=True, omit_defaults=True):
    act_left_s: Seconds
    hunt_left_s: Seconds | None = None  # Only for a hider in a build act.


class Crate(Part, frozen=True):
    id: CrateId
    pos: Point
    state: CrateState

    @property
    def row(self) -> CrateRow:
        return *self.pos, CRATE_STATES.index(self.state)


class Sound(Part, frozen=True):
    kind: Noise
    pos: Point
    age_ticks: int


class Hider(Seated, frozen=True):
    pos: Point
    found: bool
    hidden_s: float


class OwnHider(Hider, frozen=True):
    aim: int
    crawl: bool
    locks_left: int


class SeenSeeker(Seated, frozen=True):
    pos: Point
    aim: int
    dist: int


class Beam(Part, frozen=True):
    bearing: int
    band: Literal["near", "mid", "far"]


class Seeker(Seated, frozen=True):
    pos: Point
    aim: int
    heartbeat: Heartbeat


class OwnSeeker(Seeker, frozen=True):
    prying: CrateId | None


class LitHider(Seated, frozen=True):
    pos: Point
    lit_by: Alias
    streak_ticks: int


class Lit(Part, frozen=True):
    crates: tuple[Crate, ...]
    hiders: tuple[LitHider, ...]


class Find(Seated, frozen=True):
    at_s: float
    by: Alias
    mode: Literal["beam", "tag"]


class _View(Part, frozen=True):
    turn: Annotated[int, Meta(ge=0, le=4 * MOST_TURNS)]
    of: Annotated[int, Meta(ge=4, le=4 * MOST_TURNS)]
    half: Literal[1, 2]
    act: Literal["build", "hunt"]
    clock: Clock
    sounds: tuple[Sound, ...]
    found_count: int
    your_last_order: Order | None

    @property
    def tick(self) -> int:
        return self.turn * TURN_TICKS

    @property
    def turns_left(self) -> int:
        """In this act, counting this turn."""
        return round(self.clock.act_left_s * TICKS_PER_SECOND / TURN_TICKS)


class HiderView(_View, frozen=True):
    role: ClassVar[str] = "hider"

    you: OwnHider
    crates: tuple[Crate, ...]
    team: tuple[Hider, ...]
    seekers_seen: tuple[SeenSeeker, ...]
    beams: tuple[Beam, ...]


class SeekerView(_View, frozen=True):
    role: ClassVar[str] = "seeker"

    you: OwnSeeker
    lit: Lit
    team: tuple[Seeker, ...]
    found: tuple[Find, ...]
    hiders_left: int


View = HiderView | SeekerView


class ViewPacker(Packer[View]):
    """The first byte says whose view the rest is."""

    _ENCODER = msgspec.msgpack.Encoder()
    _DECODERS = msgspec.msgpack.Decoder(HiderView), msgspec.msgpack.Decoder(SeekerView)

    def pack(self, observation: View) -> bytes:
        return (b"\1" if isinstance(observation, SeekerView) else b"\0") + self._ENCODER.encode(observation)

    def unpack(self, packed: bytes) -> View:
        return self._DECODERS[packed[0]].decode(packed[1:])


def settings_in(view: View) -> Settings:
    """The lengths of the acts. The view must be of a build act, or the first of a hunt."""
    half_turns = view.of // 2
    played = view.turn % half_turns
    build_turns = played + view.turns_left if view.act == "build" else played
    return Settings(prep_ticks=build_turns * TURN_TICKS, hunt_ticks=(half_turns - build_turns) * TURN_TICKS)


def from_wire(raw: Any) -> View:
    """Raises `ValueError` for what is not a view. A value that we do not know costs only itself."""
    kind: type[View] = SeekerView if isinstance(raw, dict) and "lit" in raw else HiderView
    try:
        view = msgspec.convert(raw, kind)
    except msgspec.ValidationError:
        view = _salvaged(raw, kind)
    if isinstance(view, HiderView) and len(view.crates) != len(CRATE_IDS):
        shown = {crate.id: crate for crate in view.crates}
        crates = [
            shown.get(name) or Crate(name, at, "broken") for name, at in zip(CRATE_IDS, CRATE_STARTS, strict=True)
        ]
        return structs.replace(view, crates=tuple(crates))
    return view


def _salvaged(raw: Any, kind: Any) -> Any:
    """Converts `raw`, leaving out the items of a list that cannot be read, and filling in `_IN_PLACE_OF_UNKNOWN`."""
    if isinstance(raw, dict) and isinstance(kind, type) and issubclass(kind, Part):
        raw = dict(raw)
        for field in structs.fields(kind):
            try:
                raw[field.name] = _salvaged(raw.get(field.name), field.type)
            except msgspec.ValidationError:
                if field.name in _IN_PLACE_OF_UNKNOWN:
                    raw[field.name] = _IN_PLACE_OF_UNKNOWN[field.name]
    elif isinstance(raw, list) and get_args(kind)[1:] == (...,):
        items = []
        for item in raw:
            with contextlib.suppress(msgspec.ValidationError):
                items.append(_salvaged(item, get_args(kind)[0]))
        raw = items
    return msgspec.convert(raw, kind, strict=False)


def to_wire(view: View) -> dict[str, Any]:
    wire: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(view))
    return wire | {"map": view_map()}


class Viewer:
    """Builds the views of one moment, and the parts that they have in common only once."""

    def __init__(self, world: native.World, turns: int, hunt_ticks: int) -> None:
        self._world, self._hunt_ticks = world, hunt_ticks
        self._cogs = cogs = [world.cog(slot) for slot in range(len(ALIASES))]
        self._moment: Any = world.tick // TURN_TICKS, turns, world.half, "hunt" if world.hunting else "build"
        self._crates = tuple(
            Crate(name, (x, y), CRATE_STATES[state])
            for name, (x, y, state) in zip(CRATE_IDS, world.crates, strict=True)
        )
        self._hiders = tuple(
            Hider(ALIASES[slot], cogs[slot].pixel, cogs[slot].found, world.tally(slot).hidden_ticks / TICKS_PER_SECOND)
            for slot in world.hiders
        )
        self._seekers = tuple(
            Seeker(ALIASES[slot], cogs[slot].pixel, cogs[slot].aim, HEARTBEATS[world.heartbeat(slot)])
            for slot in world.seekers
        )
        self._finds = tuple(
            Find(hider.alias, hider.hidden_s, ALIASES[cog.found_by], "tag" if cog.tagged else "beam")
            for hider in self._hiders
            if (cog := cogs[hider.slot]).found
        )
        self._lit = Lit(
            tuple(c for c in self._crates if world.hunting and c.state != "broken" and world.lit_by(c.pos) >= 0),
            tuple(
                LitHider(hider.alias, hider.pos, ALIASES[seeker], cogs[hider.slot].streak)
                for hider in self._hiders
                if not hider.found and (seeker := world.lit_by(hider.pos)) >= 0
            ),
        )

    def view(self, slot: int, last_order: Order | None) -> View:
        world, cog = self._world, self._cogs[slot]
        hides = world.hides(slot)
        hunt_left = self._hunt_ticks / TICKS_PER_SECOND if hides and not world.hunting else None
        clock = Clock(world.act_ticks_left / TICKS_PER_SECOND, hunt_left)
        heard = (Sound(NOISES[noise], pos, age) for noise, pos, age in world.sounds_at(cog.pixel))
        sounds = tuple(sound for sound in heard if not hides or sound.kind == "break")
        common: Any = *self._moment, clock, sounds, len(self._finds), last_order
        return HiderView(*common, *self._hiding(slot)) if hides else SeekerView(*common, *self._seeking(slot))

    def _hiding(self, slot: int) -> Any:
        cog, own = self._cogs[slot], self._hiders[slot // 2]
        locks_left = LOCKS_PER_HIDER - cog.locks_used
        you = OwnHider(own.alias, own.pos, own.found, own.hidden_s, cog.aim, cog.crawling, locks_left)
        seen = [self._seekers[seeker // 2] for seeker in self._world.seekers_seen(slot)]
        beams = tuple(_beam(own.pos, self._cogs[seeker].pixel) for seeker in self._world.near_beams(slot))
        seekers = tuple(SeenSeeker(each.alias, each.pos, each.aim, dist(own.pos, each.pos)) for each in seen)
        return you, self._crates, self._hiders, seekers, beams

    def _seeking(self, slot: int) -> Any:
        own, crate = self._seekers[slot // 2], self._cogs[slot].work_crate
        you = OwnSeeker(own.alias, own.pos, own.aim, own.heartbeat, CRATE_IDS[crate] if crate >= 0 else None)
        return you, self._lit, self._seekers, self._finds, len(self._hiders) - len(self._finds)


def _beam(hider: Point, seeker: Point) -> Beam:
    distance = dist(hider, seeker)
    return Beam(
        native.bearing(hider, seeker), "near" if distance <= _NEAR_BEAM else "mid" if distance <= _MID_BEAM else "far"
    )
