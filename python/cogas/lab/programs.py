"""The seats of an episode that programs hold: it starts them, watches them and ends them."""

import contextlib
from collections.abc import Callable, Mapping
from time import monotonic, perf_counter

from cogas.game import EpisodeFailedError
from cogas.net import environment
from cogas.net.server import Server, Steward
from cogas.seats import system
from cogas.seats.processes import ending
from cogas.seats.programs import Program
from cogas.seats.recipe import Command, Recipe
from cogas.seats.seat import Kind, to_stderr
from cogas.seats.stopwatch import Stopwatch

EXIT_SECONDS = 1.0  # For a program to finish its log after the game.
_LAST_LINES = 20  # Of its log, which go with a failure.
LAST_BREATH = 0.5  # A socket closes a moment before its process is known to have ended.


class Programs(Steward):
    """A program that dies or hangs gets fallbacks, and one that breaks the protocol is reported. Play goes on."""

    exit_seconds = EXIT_SECONDS

    def __init__(self, server: Server, tell: Callable[[int, Kind, str], None], deadline: float) -> None:
        self.running: dict[int, Program] = {}
        self.cpu_s = 0.0
        self._server, self._tell, self._deadline = server, tell, deadline
        self._stopwatches: dict[int, Stopwatch] = {}
        self._started: dict[int, float] = {}
        self._lost: set[int] = set()
        server.steward = self

    def start(self, seat: int, recipe: Recipe, fork_server: bytes | None, stack: contextlib.ExitStack) -> None:
        assert isinstance(recipe.code, Command)
        variables = {**dict.fromkeys(environment.SOCKET_URLS, self._server.urls()[seat]), **self.variables(seat)}
        self.running[seat] = program = Program(recipe.code.words, recipe.folder, variables, fork_server)
        self._stopwatches[seat] = Stopwatch(self._deadline, program.pid)
        stack.callback(self.close, seat)

    def variables(self, seat: int) -> Mapping[str, str | None]:
        """More of its environment. None removes a variable."""
        return {environment.ARTIFACT_URL: None}

    def is_gone(self, seat: int) -> bool:
        return seat in self.running and self.running[seat].has_ended()

    def asked(self, seat: int) -> None:
        if stopwatch := self._stopwatches.get(seat):
            now = perf_counter()
            self._started[seat] = stopwatch.prepare() if now > stopwatch.stale_at else now

    def answered(self, seat: int) -> None:
        if (stopwatch := self._stopwatches.get(seat)) and (slow := stopwatch.judge(self._started[seat])):
            del self._stopwatches[seat]
            self._tell(seat, "slow", slow)

    def missed(self, seat: int) -> None:
        if seat not in self.running or seat in self._lost:
            return
        program = self.running[seat]
        if program.has_ended():
            code = program.close()
            self._lose(seat, "died", ending(code) if code else "exited before the game was over")
        elif self._server.waits.lockstep:
            program.close()
            self._lose(seat, "hung", "hung" if seat in self._server.arrived else "never connected to its socket")

    def fault(self, error: EpisodeFailedError) -> None:
        if error.seat not in self.running:
            raise error
        if not self._server.sockets[error.seat] and self.running[error.seat].has_ended(LAST_BREATH):
            self.missed(error.seat)
        if error.seat not in self._lost:
            self._tell(error.seat, "fault", error.cause)

    def before_the_end(self) -> None:
        self.cpu_s = sum(system.cpu_seconds(each.pid) for each in self.running.values() if not each.has_ended())

    def wait_for_exits(self) -> None:
        until = monotonic() + self.exit_seconds
        for program in self.running.values():
            program.has_ended(max(0.0, until - monotonic()))

    def _lose(self, seat: int, kind: Kind, text: str) -> None:
        self._lost.add(seat)
        self._tell(seat, kind, "\n".join([text, *self.running[seat].log.splitlines()[-_LAST_LINES:]]))

    def close(self, seat: int) -> None:
        self.running[seat].close()
        if log := self.running[seat].log.rstrip():
            to_stderr("\n".join(f"[seat {seat}] {line}" for line in log.splitlines()))
