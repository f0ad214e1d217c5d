"""A local game, and the policies that play it."""

import enum
import typing
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

Obs = TypeVar("Obs")
Act = TypeVar("Act")
Obs_contra = TypeVar("Obs_contra", contravariant=True)
Act_co = TypeVar("Act_co", covariant=True)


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
    on_illegal: Callable[[int, str], None] | None = None  # Takes the seat and reason of a local illegal action.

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
