"""A policy in its seat: the same calls, and the same answer to its mistakes, in a local game and on a socket."""

import contextlib
import contextvars
import logging
import reprlib
import sys
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any, Generic, Literal, NamedTuple

import msgspec

from cogas.contract import context
from cogas.game import Act, Missed, Obs, Policy
from cogas.seats.stopwatch import Stopwatch
from cogas.seats.tracebacks import below_caller

Kind = Literal["died", "hung", "fault", "raised", "slow"]  # A `fault` would have failed a hosted episode.
Tell = Callable[[Kind, str], None]

_NOT_JSON = (TypeError, ValueError, RecursionError)


class Noted(NamedTuple):
    label: str
    values: dict[str, Any]  # As JSON would hold them.


def to_stderr(text: str) -> None:
    print(f"{text}\n", end="", file=sys.stderr, flush=True)  # One write, which another thread's cannot split.


@contextlib.contextmanager
def logs_shown(*, users_too: bool) -> Iterator[None]:
    """Prints what protocols and policies log at any level from INFO. Otherwise only warnings show."""
    log, handler = logging.getLogger(None if users_too else "cogas"), logging.StreamHandler(sys.stderr)
    level, propagate = log.level, log.propagate
    if not log.handlers:
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
        log.propagate = propagate


class Seat(Generic[Obs, Act]):
    """Builds a policy, and lets no error of it past. Its first mistake and its first slow decision go to `tell`.

    Decisions are timed if there is a `deadline`, and notes are kept in `notes` if it is `noting`. Ctrl-C does get
    past a seat that is `interruptible`, which is one in the caller's process, as does a debugger's `quit`.
    """

    def __init__(
        self,
        build: Callable[[], Policy[Obs, Act]],
        checked: Callable[[Any], Act],
        tell: Tell,
        *,
        seed: int = 0,
        deadline: float | None = None,
        noting: bool = False,
        interruptible: bool = True,
    ) -> None:
        self.notes: list[Noted] = []
        self._checked, self._tell, self._interruptible = checked, tell, interruptible
        self._raised = False
        self._run = contextvars.copy_context().run
        self._run(context.NOTEBOOK.set, _notebook(self.notes) if noting else None)
        self.reseed(seed)
        self.policy = self._run(build)
        self._act = self.policy.act
        self._stopwatch = Stopwatch(deadline, shared=interruptible) if deadline else None

    def reseed(self, seed: int) -> None:
        self._run(context.SEED.set, seed)

    def act(self, observation: Obs) -> Act | Missed:
        if (stopwatch := self._stopwatch) and (started := perf_counter()) > stopwatch.stale_at:
            started = stopwatch.prepare()
        try:
            action = self._run(self._act, observation)
        except BaseException as error:
            self._caught(error)
            return Missed.FAILED
        if stopwatch and perf_counter() - started > stopwatch.quick and (slow := stopwatch.judge(started)):
            self._stopwatch = None
            self._tell("slow", slow)
        try:
            return self._checked(action)
        except Exception as error:
            self._mistake(f"The policy returned {reprlib.repr(action)}, which is not an action: {error}")
            return Missed.FAILED

    def observe(self, observation: Obs) -> None:
        self._call_if_there("observe", observation)

    def finish(self) -> None:
        self._call_if_there("finish")

    def _call_if_there(self, method: str, *arguments: object) -> None:
        try:
            if call := getattr(self.policy, method, None):
                self._run(call, *arguments)
        except BaseException as error:
            self._caught(error)

    def _caught(self, error: BaseException) -> None:
        if self._interruptible and (isinstance(error, KeyboardInterrupt) or type(error).__name__ == "BdbQuit"):
            raise error
        with contextlib.suppress(Exception):  # Its text is the policy's code too.
            self._run(context.note, "raised", error=f"{type(error).__name__}: {error!s:.200}")
        if not self._raised:
            self._mistake(below_caller(error))

    def _mistake(self, text: str) -> None:
        if not self._raised:
            self._raised = True
            self._tell("raised", text)


def _notebook(notes: list[Noted]) -> Callable[[str, dict[str, object]], None]:
    def write(label: str, values: dict[str, object]) -> None:
        try:
            plain = msgspec.to_builtins(values, enc_hook=_plain, str_keys=True)
        except _NOT_JSON:  # A note must not change the game.
            plain = {name: _plain_or_text(value) for name, value in values.items()}
        notes.append(Noted(str(label), plain))

    return write


def _plain_or_text(value: Any) -> Any:
    try:
        return msgspec.to_builtins(value, enc_hook=_plain, str_keys=True)
    except _NOT_JSON:
        return reprlib.repr(value)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else reprlib.repr(value)
