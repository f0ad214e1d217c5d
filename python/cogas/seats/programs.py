"""A seat that is any program: it is told its socket's URL, as in a league."""

import contextlib
import os
import select
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from cogas.seats import processes, system
from cogas.seats.channel import Channel

LOG_BYTES = 10 << 20  # The end of a log that is kept, as in a league.


class Program:
    """Started by the fork server at `server`, if there is one, which ends it even if this process is killed."""

    def __init__(
        self, words: Sequence[str], folder: Path, variables: Mapping[str, str | None], server: bytes | None
    ) -> None:
        wanted = {**os.environ, **processes.REPEATABLE, **variables}
        environment = {name: value for name, value in wanted.items() if value is not None}
        self._folder = tempfile.TemporaryDirectory(prefix="cogas-", ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "log"
        self._code: int | None = None
        self._process: processes.Served | subprocess.Popen[bytes]
        with self._log.open("ab") as log:
            if server:
                self._process = processes.Served(server)
                self._process.run(_become, words, folder, environment, self._log)
            else:
                self._process = subprocess.Popen(
                    words,
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    process_group=0,
                )
        self.pid = self._process.pid

    def has_ended(self, seconds: float = 0.0) -> bool:
        """Waits that long for it."""
        if self._code is not None:
            return True
        if isinstance(self._process, processes.Served):
            poll = select.poll()
            poll.register(self._process.end_fileno(), select.POLLIN)
            return bool(poll.poll(1e3 * seconds))
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode is not None

    def close(self) -> int:
        """Ends it with all that it has started, and returns its exit code."""
        if self._code is None:
            if isinstance(self._process, processes.Served):
                self._code = self._process.close()
            else:
                system.kill_tree(self.pid)
                self._code = self._process.wait()
            with self._log.open("rb") as log:
                log.seek(max(0, self._log.stat().st_size - LOG_BYTES))
                self.log = log.read().decode(errors="replace")
            self._folder.cleanup()
        return self._code


def _become(channel: Channel, words: Sequence[str], folder: Path, environment: Mapping[str, str], log: Path) -> None:
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and a program would inherit that.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.chdir(folder)
        os.execvpe(words[0], list(words), environment)
    except OSError as error:
        hint = "; its #! line names no program, or has a Windows line ending" * isinstance(error, FileNotFoundError)
        print(f"cannot run {words[0]}: {error.strerror}{hint}", file=sys.stderr, flush=True)
        os._exit(127)
