"""What travels in the envelope."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct, field

from cogas.cogweb.reading import as_sent
from cogas.game import dump_json

log = logging.getLogger(__name__)

Json = Any  # Dictionaries, lists, texts, numbers, switches and None.
View = TypeVar("View")

PROTOCOL = "cogweb.player.v1"
DEADLINE = 30.0  # Seconds for a decision, all its attempts included.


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


class Rejected(Answer, frozen=True):
    """A reply that the host has already rejected. It uses an attempt."""

    remote: bool = True
    reason: str = ""


class Payloads(ABC, Generic[View]):
    """The part of the wire format that differs from game to game."""

    game_id: str
    telling_key: str  # Nothing in the envelope names the game, but only its views and states have this key.

    @abstractmethod
    def read_view(self, view: Json, seat: int) -> View:
        """Raises `ValueError` if the view cannot be used."""

    @abstractmethod
    def write_view(self, view: View) -> Json: ...

    def dump_view(self, view: View) -> str:
        """That as JSON text, for which a game may have a quicker way."""
        return dump_json(self.write_view(view))

    @abstractmethod
    def write_decision(self, decision: Any) -> Json:
        """The wire form of what a policy returned, in a shape that every host takes. Raises if it is no decision."""

    @abstractmethod
    def objection(self, observation: Observation[View], decision: Json) -> str | None:
        """Why a decision that `write_decision` gave is illegal as the reply to this observation, if it is."""

    @abstractmethod
    def seats(self, view: View) -> int: ...

    @abstractmethod
    def idle(self, view: Json) -> Json:
        """The decision that does nothing and is always legal. The view may be garbled in any way."""

    def safer(self, decision: Json) -> Json | None:
        """What to try once in place of a policy's decision that a server has rejected, before the idle one."""
        return None

    def wrong_shape(self, decision: Json) -> str | None:
        """Why the stricter hosts reject a decision that the lenient one would read as best it can."""
        return None

    def mismatches(self, view: Json) -> Sequence[str]:
        """Sentences on how a view, garbled in any way, shows a game that is not the one modelled."""
        return ()

    def checked(self, returned: Any) -> Answer:
        """Serves as `Game.checked`."""
        if not isinstance(returned, Talk):
            return Answer(self.write_decision(returned))
        return Answer(self.write_decision(returned.decision), as_sent(returned.lines, tuple[Line, ...]))


def can_hear(to: int | None, speaker: int, seats: int) -> bool:
    """Whether a line goes to everyone, or to another seat that exists."""
    return to is None or (to != speaker and 0 <= to < seats)


def deliverable(lines: Sequence[Line], speaker: int, seats: int) -> Sequence[Line]:
    """A policy's lines, less those that a host would publish by mistake or fail the episode over."""
    kept = [line for line in lines if can_hear(line.to, speaker, seats)]
    if len(kept) < len(lines):
        log.warning("seat %d spoke to itself or to a seat that does not exist; that talk was dropped", speaker)
    return kept
