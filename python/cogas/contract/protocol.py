"""A player's half of a game's wire format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf
from typing import Any, Generic

from msgspec import Struct

from cogas.contract.engine import Act, Missed, Obs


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
    closes: bool = False  # The server wants no reply to any earlier ask.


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
