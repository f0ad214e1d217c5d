"""A server's half of a game's wire format."""

import enum
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from cogas.contract.engine import Act, Missed, Obs
from cogas.contract.errors import EpisodeFailedError
from cogas.contract.protocol import Send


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
