"""A policy in its seat: the same calls, and the same answer to its mistakes, in a local game and on a socket."""

import reprlib
import sys
import traceback
from collections.abc import Callable
from typing import Any, Generic

from cogas.game import Act, Missed, Obs, Policy


def to_stderr(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


class Seat(Generic[Obs, Act]):
    """No error of the policy gets past it. The first goes to `report`; all are counted in `errors`."""

    def __init__(
        self, policy: Policy[Obs, Act], checked: Callable[[Any], Act], report: Callable[[str], None] = to_stderr
    ) -> None:
        self.errors = 0
        self._policy, self._checked, self._report = policy, checked, report
        self._act = policy.act

    def act(self, observation: Obs) -> Act | Missed:
        try:
            action = self._act(observation)
        except (Exception, SystemExit) as error:
            self._note(error)
            return Missed.FAILED
        try:
            return self._checked(action)
        except Exception as error:
            self._note(f"The policy returned {reprlib.repr(action)}, which is not an action: {error}")
            return Missed.FAILED

    def observe(self, observation: Obs) -> None:
        self._call_if_there("observe", observation)

    def finish(self) -> None:
        self._call_if_there("finish")

    def _call_if_there(self, method: str, *arguments: object) -> None:
        if call := getattr(self._policy, method, None):
            try:
                call(*arguments)
            except (Exception, SystemExit) as error:
                self._note(error)

    def _note(self, mistake: BaseException | str) -> None:
        self.errors += 1
        if self.errors == 1:
            self._report(mistake if isinstance(mistake, str) else _traceback(mistake))


def _traceback(error: BaseException) -> str:
    """From the policy's own frame down."""
    below_us = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, below_us)).rstrip()
