"""What one seat sees as a turn starts. The fields are those on the wire, without the constant `map`."""

from typing import Annotated, Any, ClassVar, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from cogas._core import lantern as native
from cogas.lantern.actions import CRATE_IDS, Order
from cogas.lantern.vault import ALIASES, LOCKS_PER_HIDER, TICKS_PER_SECOND, TURN_TICKS, Alias, Point, dist, view_map

Heartbeat = Literal["cold", "cool", "warm", "hot", "burning"]
CrateState = Literal["loose", "locked", "broken"]
Noise = Literal["step", "push", "break"]
Seconds = Annotated[float, Meta(ge=0, le=1e6)]

# The native world numbers these in the same order.
HEARTBEATS: tuple[Heartbeat, ...] = get_args(Heartbeat)
CRATE_STATES: tuple[CrateState, ...] = get_args(CrateState)
NOISES: tuple[Noise, ...] = get_args(Noise)
LOOSE, LOCKED, BROKEN = range(3)
NOISE_RADII = dict(zip(NOISES, native.noise_radii(), strict=True))
NOISE_JITTERS = dict(zip(NOISES, native.noise_jitters(), strict=True))  # The most that a sound is moved on an axis.

CrateRow = tuple[int, int, int]  # x, y and state.

_NEAR_BEAM, _MID_BEAM = 220, 450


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
    id: str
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
    prying: str | None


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
    turn: Annotated[int, Meta(ge=0, le=4000)]
    of: Annotated[int, Meta(ge=4, le=4000)]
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


def from_wire(raw: Any) -> View:
    """Raises `ValueError` for what is not a view."""
    if isinstance(raw, dict) and "lit" in raw:
        return msgspec.convert(raw, SeekerView)
    return msgspec.convert(raw, HiderView)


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
