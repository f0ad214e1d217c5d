"""The processes from which seats are forked: one template for each policy, so that a slow import is paid once."""

import os
import sys
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

from cogas.contract.tunable import Setting
from cogas.game import InputError
from cogas.seats import processes, resident
from cogas.seats.recipe import Command, Recipe
from cogas.seats.tracking import Opened


class Origin(NamedTuple):
    """Where a policy's seats come from. It may be sent to another process on this machine."""

    server: bytes | None  # The address of a fork server. Without one, each seat is spawned.
    opened: tuple[Opened, ...] = ()  # In loading the policy.
    failure: resident.Trouble | None = None  # If loading it ended the process, or never ended.


class CleanServer:
    """A fork server that has imported a game, and nothing of any user's. Where seats are spawned, there is none."""

    def __init__(self, game: str) -> None:
        self.address: bytes | None = None
        self._process = processes.Spawned() if processes.can_fork() else None
        self.close = weakref.finalize(self, _close_own, self._process, os.getpid())
        if self._process:
            try:
                self._process.run(resident.be_server, game)
                self.address = self._process.channel.receive()
            except EOFError:
                raise OSError("a process for the seats could not be started") from None

    def is_alive(self) -> bool:
        return self._process is None or self._process.is_alive()


def _close_own(process: processes.Process | None, owner: int) -> None:
    if process and owner == os.getpid():  # The caller may have forked since.
        process.close()


class Templates:
    """Loads each policy when it is first needed. `seconds` is how long that may take."""

    def __init__(self, server: bytes | None, seconds: float, *, tracked: bool = False, verbose: bool = False) -> None:
        self._server, self._seconds, self._tracked, self._verbose = server, seconds, tracked, verbose
        self._origins: dict[object, Origin] = {}
        self.processes: list[processes.Process] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self.processes:
            self.processes.pop().close()

    def origin(self, recipe: Recipe) -> Origin:
        """Raises `InputError` for a policy that cannot be loaded."""
        if isinstance(recipe.code, Command) or not (self._server or self._tracked):
            return Origin(self._server)
        key = recipe.code, recipe.folder
        with self._lock:
            if key not in self._origins:
                opened: list[Opened] = []
                answer = self._ask(opened.append, resident.be_template, recipe, self._tracked, self._verbose)
                failure = answer if isinstance(answer, resident.Trouble) else None
                self._origins[key] = Origin(None if failure else answer or self._server, tuple(opened), failure)
            return self._origins[key]

    def settings(self, recipe: Recipe, *, build: bool = False) -> dict[str, Setting]:
        """Those that a policy has, found without loading it into this process. With `build`, it is also built once."""
        answer = {} if isinstance(recipe.code, Command) else self._ask(print, resident.tell_settings, recipe, build)
        if isinstance(answer, resident.Trouble):
            raise OSError(f"policy {recipe.name} {answer.text}")
        return answer

    def _ask(self, on_opened: Callable[[Opened], None], task: Callable[..., None], *arguments: object) -> Any:
        self.processes.append(process := processes.start(self._server))
        try:
            process.run(task, *arguments)
            while isinstance(answer := process.channel.receive(self._seconds), Opened):
                on_opened(answer)
        except (EOFError, TimeoutError) as error:
            hung = isinstance(error, TimeoutError)
            return resident.Trouble("hung" if hung else "died", f"{process.post_mortem(hung=hung)} while being loaded")
        if not isinstance(answer, bytes):
            process.close()
        if isinstance(answer, InputError):
            raise answer
        return answer


class _Kept(threading.local):
    """The clean server of this thread's own episodes, kept for as long as a new one would be no different."""

    state: tuple[object, ...] = ()
    server: CleanServer | None = None


_kept = _Kept()


def kept_server(game: str) -> bytes | None:
    """Starting one takes a fifth of a second, which a loop of short episodes should pay only once."""
    state = game, os.getpid(), dict(os.environ), Path.cwd(), sys.path[:], os.fstat(2)[1:3]
    if not (_kept.server and _kept.state == state and _kept.server.is_alive()):
        _kept.server, _kept.state = CleanServer(game), state
    return _kept.server.address
