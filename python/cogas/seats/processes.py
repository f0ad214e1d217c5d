"""Child processes that are gone afterwards, with all that they started.

Each is told over its channel what to run. `multiprocessing` would not do: it runs the caller's main script again in
every child, cannot fix a child's hash seed, and has a single fork server where each policy needs its own.
"""

import contextlib
import faulthandler
import json
import os
import signal
import socket
import subprocess
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NoReturn

from cogas.seats import system
from cogas.seats.channel import Channel, PipeChannel, SocketChannel
from cogas.seats.tracebacks import users_line_in_dump

START_METHOD = "COGAS_START_METHOD"  # Set to `spawn`, it has Linux start seats as the other platforms do.
REPEATABLE = {"PYTHONHASHSEED": "0"} | {f"{each}_NUM_THREADS": "1" for each in ("OMP", "OPENBLAS", "MKL", "NUMEXPR")}

_MAIN = "import json, sys; sys.path[:] = json.loads(sys.argv.pop()); import cogas.seats.processes as p; p.spawned()"
_DUMP_SECONDS = 2.0


def can_fork() -> bool:
    return sys.platform == "linux" and os.environ.get(START_METHOD) != "spawn"


class Process(ABC):
    pid: int
    channel: Channel
    _code: int | None = None

    def run(self, task: Callable[..., object], *arguments: object) -> None:
        """Has the process call `task(channel, *arguments)`, and then exit."""
        self.channel.send((task, arguments))

    def close(self) -> int:
        """Ends it, if it has not ended, and returns its exit code."""
        if self._code is None:
            self._code = self._end()
            self.channel.close()
        return self._code

    def post_mortem(self, *, hung: bool) -> str:
        """Ends it, and says what became of it, as in "hung at bot.py, line 7"."""
        if hung and sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGUSR1)
        line = users_line_in_dump(self.channel.last_words(_DUMP_SECONDS))
        code = self.close()
        return ("hung" if hung else ending(code)) + (f" at {line}" if line else "")

    @abstractmethod
    def _end(self) -> int: ...


def ending(code: int) -> str:
    return f"crashed with exit code {code}" if code >= 0 else f"crashed with signal {-code} ({signal.strsignal(-code)})"


class Spawned(Process):
    """A new interpreter with this one's path. With `repeatable`, it has a fixed hash seed and no thread pools."""

    def __init__(self, *, repeatable: bool = True, output: int | None = None) -> None:
        ours, theirs = socket.socketpair()
        theirs.set_inheritable(True)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _MAIN, str(theirs.fileno()), json.dumps(list(map(str, sys.path)))],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env={**os.environ, **(REPEATABLE if repeatable else {})},
                close_fds=sys.platform != "win32",
                pass_fds=() if sys.platform == "win32" else [theirs.fileno()],
                process_group=0,  # Ctrl-C reaches the parent alone, which then ends its children.
            )
        self.pid, self.channel = self._process.pid, SocketChannel(ours)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def _end(self) -> int:
        system.kill_tree(self.pid)
        return self._process.wait()


class Forked(Process):
    """A copy of this process, which must have only one thread."""

    def __init__(self, output: int) -> None:
        ours, theirs = pipes()
        sys.stderr.flush()
        self.pid = os.fork()
        if not self.pid:
            for descriptor in ours:
                os.close(descriptor)
            for stream in (1, 2):
                os.dup2(output, stream)
            live_forked(*theirs)
        for descriptor in theirs:
            os.close(descriptor)
        self.channel = PipeChannel(*ours)

    def _end(self) -> int:
        system.kill_tree(self.pid)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class Served(Process):
    """A copy of the fork server at `address`. That server ends it when this object's link closes, however it does."""

    def __init__(self, address: bytes) -> None:
        ours, theirs = pipes()
        self._link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._link.settimeout(None)
        self.channel = PipeChannel(*ours, self._link.fileno())
        try:
            self._link.connect(address)
            socket.send_fds(self._link, [b"fork"], theirs)
            self.pid = int(self._link.recv(32))
        except (OSError, ValueError):
            self.channel.close()
            self._link.close()
            raise OSError("a process cannot be started: the one that forks them has ended") from None
        finally:
            for descriptor in theirs:
                os.close(descriptor)

    def end_fileno(self) -> int:
        """Readable once the process has ended."""
        return self._link.fileno()

    def _end(self) -> int:
        with self._link, contextlib.suppress(OSError, ValueError):
            self._link.shutdown(socket.SHUT_WR)
            return int(self._link.recv(32))
        return -signal.SIGKILL  # With its server.


def start(server: bytes | None) -> Process:
    return Spawned() if server is None else Served(server)


def pipes() -> tuple[tuple[int, int], tuple[int, int]]:
    """The descriptors to read and to write: the parent's, which never block, and the child's."""
    (we_read, they_write), (they_read, we_write) = os.pipe(), os.pipe()
    os.set_blocking(we_read, False)
    os.set_blocking(we_write, False)
    return (we_read, we_write), (they_read, they_write)


def spawned() -> NoReturn:
    link = socket.socket(fileno=int(sys.argv.pop()))
    link.set_inheritable(False)
    _live(SocketChannel(link))


def live_forked(reading: int, writing: int) -> NoReturn:
    os.setpgid(0, 0)
    system.die_with_parent()
    system.adopt_orphans()
    signal.set_wakeup_fd(-1)
    for number in (signal.SIGCHLD, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), 0)
    os.close(nothing)
    _live(PipeChannel(reading, writing))


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(Exception):
            stream.flush()  # type: ignore[union-attr]
    system.flush_c_streams()


def _live(channel: Channel) -> NoReturn:
    code = 1
    try:
        os.dup2(2, 1)  # Standard output is for a command's result.
        sys.stdout = sys.stderr
        faulthandler.enable(channel.outlet())
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR1, channel.outlet(), chain=True)  # Shows where it hangs, and ends it.
        task, arguments = channel.receive()
        task(channel, *arguments)
        code = 0
    except EOFError:
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        flush_output()
        os._exit(code)  # Threads that a policy has left do not hold it up.
