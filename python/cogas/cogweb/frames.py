"""What travels in the envelope, and how it is written as JSON."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct, field

Json = Any  # Dictionaries, lists, texts, numbers, switches and None.
View = TypeVar("View")

PROTOCOL = "cogweb.player.v1"
DEADLINE = 30.0  # Seconds for a decision, all its attempts included.

# Nothing in the envelope names the game, but each game's view has a key that the other's lacks.
_TELLING_KEYS = {"tiles": "cogherence", "commons": "polis"}


class Line(Struct, frozen=True):
    """Something to say: to one other seat, or to everyone."""

    text: str
    to: int | None = None


class Message(Struct, frozen=True):
    """Something that was said. The text is untrusted: it may be of any length, and need not be valid Unicode."""

    sender: int = field(name="from")
    to: Literal["public"] | tuple[int, ...]
    text: str
    turn: int


class Observation(Struct, Generic[View], frozen=True):
    """One prompt, as a policy sees it."""

    seat: int
    turn: int
    view: View
    config: Mapping[str, Json] = field(default_factory=dict)  # The game's public settings.
    messages: tuple[Message, ...] = ()  # All that the seat has heard or said, oldest first.
    reason: str | None = None  # Why the seat's previous decision was rejected, if it was.
    time_left_ms: float | None = None  # The chess clock, where a host runs one.


class Talk(Struct, frozen=True):
    """What a policy returns in place of its bare decision when it also has something to say."""

    decision: Any
    lines: Sequence[Line]


class Answer(Struct, frozen=True):
    """A decision in its wire form, with the lines that go with it."""

    decision: Json
    lines: Sequence[Line] = ()
    remote: bool = False  # It came over a socket, so a rejection is its sender's to deal with.


class Payloads(ABC, Generic[View]):
    """The part of the wire format that differs from game to game."""

    game_id: str

    @abstractmethod
    def read_view(self, view: Json, seat: int) -> View:
        """Raises `ValueError` if the view cannot be used."""

    @abstractmethod
    def write_view(self, view: View) -> Json: ...

    @abstractmethod
    def write_decision(self, decision: Any) -> Json:
        """The wire form of what a policy returned. Raises if that is not a decision."""

    @abstractmethod
    def idle(self, view: Json) -> Json:
        """The decision that does nothing and is always legal. The view may be garbled in any way."""

    def safer(self, decision: Json) -> Json | None:
        """What to try once in place of a policy's rejected decision, before the idle one."""
        return None

    def checked(self, returned: Any) -> Answer:
        """Serves as `Game.checked`."""
        if not isinstance(returned, Talk):
            return Answer(self.write_decision(returned))
        lines = msgspec.convert(msgspec.to_builtins(returned.lines), tuple[Line, ...])
        return Answer(self.write_decision(returned.decision), lines)


def game_of(view: Json) -> str | None:
    """The game that a view belongs to, if that can be told."""
    games = [game for key, game in _TELLING_KEYS.items() if isinstance(view, dict) and key in view]
    return games[0] if len(games) == 1 else None


def dump(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:  # Text that was cut inside an emoji; only `json` can escape half a character.
        return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def load(text: str | bytes) -> Json:
    """Parses JSON as the hosted games do, half characters included. Raises `ValueError` for anything else."""
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    try:
        return json.loads(text, parse_float=_number, parse_constant=_refuse)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def _number(digits: str) -> float:
    """JavaScript has one kind of number, so `1.0` passes for an integer there."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")
