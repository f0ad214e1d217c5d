"""The contract between a game and the commands. A game imports all that it needs from here.

run, eval:   Engine ------------------------ observation, action ------------------------ Policy
serve, play: Engine --- Host --- server --- frames --- client --- Protocol -------------- Policy
"""

import enum
import pickle
import pkgutil
import typing
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, inf
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, msgpack

from cogas.context import note, seat_seed
from cogas.errors import EpisodeFailedError, InputError
from cogas.findings import Counter, Curve, Findings
from cogas.jsontext import dump_json, parse_json
from cogas.timeline import Bodies, Column, Event, Map, Piece, Style, Timeline
from cogas.training import Training
from cogas.tunable import Tunable, setting

__all__ = [
    "Admission",
    "Ask",
    "Bodies",
    "Column",
    "Counter",
    "Curve",
    "End",
    "Engine",
    "EpisodeFailedError",
    "Event",
    "Field",
    "Findings",
    "Game",
    "HangUpError",
    "Host",
    "Hosting",
    "InputError",
    "Lag",
    "League",
    "Map",
    "Missed",
    "Notice",
    "Pace",
    "Packer",
    "Piece",
    "Policy",
    "Protocol",
    "Reply",
    "Script",
    "Send",
    "Style",
    "Tape",
    "Timeline",
    "Training",
    "Tunable",
    "TypedPacker",
    "Unreadable",
    "dump_json",
    "lazy",
    "note",
    "parse_json",
    "seat_seed",
    "setting",
]

Obs = TypeVar("Obs")
Act = TypeVar("Act")
Obs_contra = TypeVar("Obs_contra", contravariant=True)
Act_co = TypeVar("Act_co", covariant=True)
Settings = TypeVar("Settings", bound=Struct)


class Missed(enum.Enum):
    """Why a seat has no action. The engine puts the game's own substitute in its place and counts a fallback."""

    LATE = "late"  # Nothing came in time.
    FAILED = "failed"  # The policy raised, or returned something that is not an action.


class Policy(typing.Protocol[Obs_contra, Act_co]):
    """Plays one seat of one episode.

    It may also have `observe(observation)`, called in order for each frame that gets no reply, and `finish()`. Its
    settings are the parameters of its constructor that default to a number, a switch or a text.
    """

    def act(self, observation: Obs_contra, /) -> Act_co: ...


class Engine(ABC, Generic[Obs, Act]):
    """One local episode. Validation, repair, retries, repeated actions and fallbacks live only here.

    A runner repeats, until `done`: hand out `notices()`, collect an action for each of `awaited()`, call `step`. Then
    it hands out the last `notices()`. No two seats may be given the same mutable object.
    """

    steps: int  # Ticks or turns played so far.
    fallbacks: list[int]  # Replaced actions per seat, at most one for each of `steps`.

    def introduce(self, seat: int, introduction: Any) -> None:
        """Takes what `Game.introduce` said of a local seat's Python policy, before the first step."""

    @property
    @abstractmethod
    def done(self) -> bool: ...

    @abstractmethod
    def awaited(self) -> Mapping[int, Obs]:
        """The seats that the next `step` needs an action from, each with its observation. Called once per `step`."""

    def notices(self) -> Sequence[tuple[int, Obs]]:
        """Seats and observations that the last `step` gave rise to and that get no reply. Called once per `step`."""
        return ()

    @abstractmethod
    def step(self, actions: Mapping[int, Act | Missed]) -> None:
        """Takes an entry for each awaited seat. It need not advance `steps`: it may ask again, or ask another seat."""

    @abstractmethod
    def scores(self) -> list[float]:
        """Per seat, as plain Python numbers."""

    @abstractmethod
    def replay(self, players: Sequence[str]) -> bytes:
        """The finished episode in the game's own replay format. Only for an engine that was built to record."""


class Packer(Generic[Obs]):
    """Carries one seat's observations to the process of its policy, in order. Each end has its own packer.

    Every decision of an isolated seat pays for this, so a game may offer a quicker way that gives equal values.
    """

    def pack(self, observation: Obs) -> bytes:
        return pickle.dumps(observation, 5)

    def unpack(self, packed: bytes) -> Obs:
        observation: Obs = pickle.loads(packed)
        return observation

    def pack_action(self, action: Any) -> bytes:
        """For the way back. It takes what `Game.checked` returned, unless that is a number."""
        return pickle.dumps(action, 5)

    def unpack_action(self, packed: bytes) -> Any:
        return pickle.loads(packed)


class TypedPacker(Packer[Obs]):
    """For an observation whose values have exactly the types that `kind` declares."""

    def __init__(self, kind: Any) -> None:
        self.pack = msgpack.Encoder().encode  # type: ignore[method-assign,assignment]
        self.unpack = msgpack.Decoder(kind).decode  # type: ignore[method-assign,assignment]


class Ask(Struct, Generic[Obs], frozen=True, gc=False):
    """A frame that awaits an action. `id` is what the reply echoes; in a real-time game, the tick."""

    observation: Obs
    id: Any
    seconds: float  # What the strictest known server allows for the reply, from now.
    turn: int | None = None  # In a game that asks the seat on every turn. A gap then shows a request that never came.


class Notice(Struct, Generic[Obs], frozen=True, gc=False):
    """A frame for the policy that gets no reply."""

    observation: Obs


class Send(Struct, frozen=True):
    """A frame to send at once."""

    frame: str


class Unreadable(Struct, frozen=True):
    """A frame that is known to await a reply, but that cannot be shown to the policy. `reply` is legal in any state."""

    cause: str
    reply: str


class End(Struct, frozen=True):
    """The game's last frame. `summary` goes into the seat's log."""

    summary: str = ""


class Protocol(ABC, Generic[Obs, Act]):
    """A player's half of the wire format, for one seat and episode.

    The client deals with repeats: a repeated ask never reaches the policy.
    """

    real_time = False  # The server moves on without waiting, so only the newest ask of a backlog is answered.
    reconnects = True  # The seat may come back after losing its socket. It may change with what `decode` has seen.
    answers_repeats = True  # A repeated ask gets the earlier reply again. Some servers forbid that.
    longest_silence = inf  # A server that has asked, and then says nothing for so many seconds, has abandoned the game.
    replaced = 0  # Counts the policy's actions that were illegal, and so were not sent.
    mismatches: Sequence[str] = ()  # Sentences on how the server's actions, map or contract are not those modelled.

    @abstractmethod
    def decode(self, frame: str | bytes) -> Ask[Obs] | Notice[Obs] | Send | Unreadable | End | None:
        """Reads a frame from the server; None for one of this protocol's that calls for nothing.

        Raises `ValueError` for a frame that is garbled, of an unknown type or of another game: the client skips it,
        and works out whether it has reached the wrong game. Raises `InputError` when the seat cannot be played at all.
        """

    @abstractmethod
    def encode(self, ask: Ask[Obs], action: Act | Missed) -> str:
        """The reply to `ask`, legal on every known server. For `Missed`, it has the effect of the engine's substitute.

        It is called at most once for an ask, and later frames may have been decoded since.
        """


class Reply(Struct, Generic[Act], frozen=True, gc=False):
    """A seat's action for the coming step. A later one replaces it."""

    action: Act | Missed


class Pace(Struct, frozen=True):
    """The hosted timing of one step, in seconds: wait for all replies, for at most `deadline`, then `pause` more."""

    deadline: float
    pause: float = 0.0


class Admission(enum.Enum):
    """What becomes of a new socket that has the right token."""

    JOIN = "join"  # It serves the seat, beside any others.
    REPLACE = "replace"  # It serves the seat, and earlier ones are closed.
    CONFLICT = "conflict"  # It is refused with HTTP 409.


class HangUpError(Exception):
    """Raised by `Host.read` to drop the socket that sent the frame."""


class Hosting(Struct, frozen=True):
    """How an episode is served."""

    players: Sequence[str]  # A name for each seat.
    lockstep: bool = False
    version: str = ""  # One of `Game.versions`, if the game has any.


class Host(ABC, Generic[Obs, Act]):
    """A server's half of the wire format, for one episode. The server adds sockets and clocks, nothing else.

    Its methods are called only for seats that are left to a socket. Where the hosted game would fail the episode,
    `ask`, `read`, `missed` and `left` raise `EpisodeFailedError`. The host stays usable, because `run` and `eval` note
    the fault, give the engine `Missed.FAILED` for that seat and play on.
    """

    refusal = 403  # The HTTP status for a wrong slot or token,
    malformed: int | None = None  # and any other for a slot that is no number.
    connect_timeout = 180.0  # Seconds after which the game starts without the seats that are not there.
    ready_timeout: float | None = None  # If set, the start waits only this long after that for seats to be `ready`.
    asks_on_connect = False  # A new socket gets the current ask at once, even before the game starts.
    waits_for_absent = False  # The deadline also runs for a seat that has no socket.
    close_code: int | None = 1000  # None drops the sockets with no close frame.

    def admit(self, seat: int, *, connected: bool, started: bool) -> Admission:
        return Admission.JOIN

    def greet(self, seat: int) -> Sequence[str]:
        """The frames for a new socket."""
        return ()

    def ready(self, seat: int) -> bool:
        """Whether a connected seat has said all that the start waits for."""
        return True

    @abstractmethod
    def ask(self, seat: int, observation: Obs) -> Send | Reply[Act]:
        """The frame for an awaited seat, or its action where the hosted game would not ask it."""

    @abstractmethod
    def tell(self, seat: int, observation: Obs) -> str:
        """The frame for one of the engine's notices."""

    @abstractmethod
    def read(self, seat: int, frame: str | bytes) -> Reply[Act] | Send | None:
        """Takes any frame from a player; None ignores it. It raises nothing else but `HangUpError`."""

    def missed(self, seat: int) -> None:
        """The seat has not answered its ask, or its `stop`, in time."""

    def left(self, seat: int) -> None:
        """The seat has lost its socket before the end, or has none when the game starts."""

    def failed(self, seat: int, error: EpisodeFailedError) -> str | None:
        """The last frame of an episode that has failed, if the hosted game sends one."""
        return None

    @abstractmethod
    def pace(self) -> Pace:
        """The timing of the step that has just been asked for."""

    def stop(self, seat: int) -> str | None:
        """A frame after the last step that must be answered, within `pace()`, before the final one is sent."""
        return None

    def stopped(self, seat: int) -> bool:
        """Whether the seat has answered its `stop`."""
        return True

    @abstractmethod
    def final(self, seat: int) -> str:
        """The last frame."""


class Script(ABC, Generic[Act]):
    """What the seats of a replay did, for an engine that is built with the same seed and settings.

    Its methods get that engine and an awaited seat. The game may have left the recorded course, or outlast it.
    """

    def __init__(self, seed: int, settings: Any) -> None:
        self.seed, self.settings = seed, settings

    @abstractmethod
    def action(self, engine: Any, seat: int) -> Act | Missed:
        """The recorded action, as `Engine.step` takes it."""

    def matches(self, engine: Any, seat: int, action: Act | Missed) -> bool:
        """Whether `action` has the effect of the recorded one."""
        return action == self.action(engine, seat)

    def returned(self, observation: Any, action: Act) -> Any:
        """A recorded action as a policy would return it: the reverse of `Game.checked`."""
        return action

    def in_words(self, action: Act) -> str:
        return action.name if isinstance(action, enum.Enum) else repr(action)


class Tape(Script[Act]):
    """The script of a game in which every seat acts on every tick. After the last row, each plays `rest`."""

    def __init__(self, seed: int, settings: Any, rows: Sequence[Sequence[Act]], rest: Act) -> None:
        super().__init__(seed, settings)
        self._rows, self._rest = rows, rest

    def action(self, engine: Engine[Any, Act], seat: int) -> Act:
        return self._rows[engine.steps][seat] if engine.steps < len(self._rows) else self._rest


class Lag(Struct, frozen=True):
    """Actions that do not reach the game in time.

    A `late` policy acts, but in vain. A `stalled` one only observes, as in a backlog. An `absent` one is not called.
    """

    kind: Literal["late", "stalled", "absent"] = "late"
    chance: float = 1.0  # For each action.
    steps: tuple[int, int] | None = None  # From the first up to the second. None is the whole game.
    rivals: bool = False  # Whether it strikes the other sides, rather than the side under test.
    seats: int | None = None  # It strikes only so many seats of a side, rotated by seed.


class Field(Struct, frozen=True, kw_only=True):
    """A named set of conditions to play a policy in. Policies are built-in names, with any settings."""

    about: str
    rivals: Sequence[str] = ()  # Of the other sides, the last filling the rest. Every seating of them is played.
    seats: int | None = None  # Only so many of the side's seats are under test, rotated by seed,
    mates: str | None = None  # beside these.
    lags: Sequence[Lag] = ()
    variant: str | None = None  # Where the field belongs to one variant,
    settings: Mapping[str, Any] = {}  # or needs settings of its own.
    held_out: bool = False  # Nothing is tuned on it, so that its score shows how a policy meets strangers.


class League(Struct, frozen=True, kw_only=True):
    """How a league seats its entrants."""

    about: str
    # How many of a side's seats an entrant holds. With None it holds them all, and plays several sides if it must.
    seats: int | None = None
    filler: str | None = None  # The built-in policy that takes the seats that are left; by default, the baseline.
    variant: str | None = None


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def lazy(name: str) -> Callable[..., Any]:
    """Stands for the callable `package.module:name` and imports it when called, so that a seat starts fast."""
    return lambda *args: pkgutil.resolve_name(name)(*args)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Obs, Act, Settings]):
    """All that the commands know of a game. Its package offers it as `GAME`."""

    name: str
    title: str
    # The parameters of `--set`: a struct of numbers, switches and texts, with defaults and `msgspec.Meta` bounds.
    settings: type[Settings]
    # For each variant, the settings that differ from those defaults. The first variant is the default.
    variants: Mapping[str, Mapping[str, Any]]
    seeds: range | None  # None admits any integer.
    sides: Callable[[Settings], list[list[int]]]  # The seats of each side.
    side_score: Callable[[Sequence[float]], float] = mean
    engine: Callable[[int, Settings, bool], Engine[Obs, Act]]  # Takes the seed, the settings and whether to record.
    engine_packages: Sequence[str] = ()  # Other projects on whose version a result depends.

    policies: Mapping[str, str]  # Built-in names, each with its `package.module:Name`.
    default_policy: str = "champion"
    # The sparring fields, which `--field gauntlet` stands for. No field has the name of a policy.
    fields: Mapping[str, Field] = field(default_factory=dict)
    # The first is the default. With none, an entrant holds a whole side.
    leagues: Mapping[str, League] = field(default_factory=dict)
    # Turns what a policy returned into an action, alike for the engine and the wire. Raises if it is none.
    checked: Callable[[Any], Act]
    packer: Callable[[], Packer[Obs]] = Packer
    prompted: Callable[[str], Policy[Obs, Act]] | None = None  # Makes the policy for `play --prompt`.

    # What the protocol must know of a policy. The two may be in different processes, so it must pickle.
    introduce: Callable[[Policy[Obs, Act]], Any] = lambda policy: None
    protocol: Callable[[Any], Protocol[Obs, Act]]  # Takes that.
    host: Callable[[Any, Hosting], Host[Obs, Act]]  # Takes what `engine` returned.
    versions: Sequence[str] = ()  # The known revisions of the server, for `--protocol`. The first is the default.
    strictest: str | None = None  # The one that programs meet in `run` and `eval`, if it is not the default.
    deadline: Callable[[Settings], float]  # Seconds that the hosted game allows for a decision.
    episode_seconds: float = 1200.0  # What the platform allows for a whole episode, by the wall clock.

    recognises: Callable[[Mapping[str, Any]], bool]  # Whether a replay, parsed from JSON, is this game's. Cheap.
    signatures: tuple[bytes, ...] = ()  # How those of its replays begin that are not JSON.
    # Takes the parsed JSON, or the bytes that begin with a signature. A damaged replay raises `ValueError`.
    audit: Callable[[Any], Findings]
    timeline: Callable[[Any], Timeline] | None = None  # Takes a replay that `audit` has taken, as does `script`.
    script: Callable[[Any], Script[Act]] | None = None  # Raises `InputError` if the replay cannot be played again.
    step_ticks: int = 1  # The ticks of a replay in one of `Engine.steps`.
    caveat: str = ""  # Shown beside every local score.
