"""A seat whose policy lives in a process of its own, as in a league. `resident.py` is the other end."""

import pickle
from collections.abc import Callable
from typing import Any

from cogas.game import InputError, Missed
from cogas.registry import AnyGame
from cogas.seats import resident
from cogas.seats.processes import Process
from cogas.seats.recipe import Recipe
from cogas.seats.resident import Ready, Terms, Trouble, Usage
from cogas.seats.seat import Noted, Tell
from cogas.seats.tracking import Opened


class IsolatedSeat:
    """Show it an observation, then wait for its `answer`. Once it has died or hung, every answer is `Missed.FAILED`.

    Waiting in vain for the time that is given, or for `patience` seconds to send, is a hang.
    """

    def __init__(
        self,
        process: Process,
        game: AnyGame,
        recipe: Recipe,
        terms: Terms,
        tell: Tell,
        patience: float,
        on_opened: Callable[[Opened], None] | None = None,
    ) -> None:
        self.process, self.alive, self.hung = process, True, False
        self.notes: list[Noted] = []
        self.introduction: Any = None
        self.observes = False
        self.cpu_ns = 0  # Of its process at the last answer, if it is metered.
        self.usage = Usage(0.0, 0)
        self._tell, self._patience, self._on_opened = tell, patience, on_opened
        packer = game.packer()
        self._channel, self._pack, self._unpack = process.channel, packer.pack, packer.unpack_action
        self._send((resident.be_seat, (game.name, recipe, terms)))

    def wait_until_built(self, seconds: float | None) -> None:
        """Raises `InputError` if the policy cannot be loaded."""
        if isinstance(ready := self._wait(seconds), Ready):
            self.introduction, self.observes = ready

    def reseed(self, seed: int) -> None:
        self._send(seed)

    def show(self, observation: object, acts: bool = True) -> None:
        if self.alive:
            try:
                self._channel.send(self._pack(observation) if acts else [self._pack(observation)], self._patience)
            except (EOFError, TimeoutError) as error:
                self._lose(hung=isinstance(error, TimeoutError))

    def answer(self, seconds: float) -> Any:
        try:
            answer = self._next(seconds)
        except TimeoutError:
            self._lose(hung=True)
            return Missed.FAILED
        return answer if type(answer) is int else self._taken(answer)

    def poll(self) -> tuple[Any] | None:
        """The answer, if it has come."""
        try:
            return (self._taken(self._next(0)),)
        except TimeoutError:
            return None

    def finish(self, seconds: float) -> None:
        self._send(None)
        while not isinstance(last := self._wait(seconds), Usage | None):
            pass  # An answer that came too late.
        self.usage = last or self.usage
        self.alive = False

    def _taken(self, answer: Any) -> Any:
        if answer is None:
            return Missed.FAILED
        action, notes, self.cpu_ns = answer if type(answer) is tuple else (answer, None, 0)
        if notes:
            self.notes += notes
        return action

    def _send(self, message: object) -> None:
        try:
            if self.alive:
                self._channel.send(message, self._patience)
        except (EOFError, TimeoutError) as error:
            self._lose(hung=isinstance(error, TimeoutError))

    def _wait(self, seconds: float | None) -> Any:
        try:
            return self._next(seconds)
        except TimeoutError:
            self._lose(hung=True)
            return None

    def _next(self, seconds: float | None) -> Any:
        """The next message that is an answer, or None from a seat that has ended."""
        while self.alive:
            try:
                if type(message := self._channel.receive(seconds)) is bytes:
                    return self._unpack(message), None, 0
            except (EOFError, pickle.UnpicklingError, ImportError, AttributeError):
                self._lose(hung=False)
                break
            if type(message) is int or type(message) is tuple:
                return message
            match message:
                case Trouble(kind, text):
                    self._tell(kind, text)
                case Opened() if self._on_opened:
                    self._on_opened(message)
                case InputError():
                    raise message
                case _:
                    return message
        return None

    def _lose(self, *, hung: bool) -> None:
        self.alive, self.hung = False, hung
        self._tell("hung" if hung else "died", self.process.post_mortem(hung=hung))
