"""Worker processes for an executor's threads, so that a policy that crashes or hangs takes only its own episode.

A process pool cannot do this: one dying worker breaks all of it, and a dask worker may not start one.
"""

import contextlib
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from cogas.game import InputError
from cogas.lab.evaluation.records import Job, Outcome
from cogas.seats.sources import is_library_file

_FRAME = re.compile(r'File "(.+)", line (\d+)')
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Sandbox:
    def __init__(self, plan: bytes) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="cogas-", ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "faults"
        self._log.touch()
        self._unsent = plan
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cogas.lab.evaluation.worker", self._log],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ENVIRONMENT, "PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C reaches the parent alone, which then stops its workers.
        )

    def play(self, job: Job) -> Outcome | str:
        """The outcome, or the cause of the process's death."""
        assert self._process.stdin
        assert self._process.stdout
        try:
            self._process.stdin.write(self._unsent + pickle.dumps(job))
            self._process.stdin.flush()
            self._unsent = b""
            answer: Outcome | InputError = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return self._cause_of_death()
        if isinstance(answer, InputError):
            raise answer
        return answer

    def kill(self) -> None:
        """Ends the process, and any that a policy has started from it."""
        if sys.platform == "win32":
            self._process.kill()
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError), self._process:  # Closes the pipes, and waits.
            pass
        self._folder.cleanup()

    def _cause_of_death(self) -> str:
        code, log = self._process.wait(), self._log.read_text(errors="replace")
        cause = "A policy hung" if log.startswith("Timeout") else f"The process crashed with exit code {code}"
        places = [f" at {file}, line {line}" for file, line in _FRAME.findall(log) if not is_library_file(file)]
        return f"{cause}{places[0] if places else ''}."


class _Sandboxes:
    """Those of one evaluation in this process: one for each thread that is playing, kept for the next job."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Sandbox] = []
        self._busy: set[Sandbox] = set()
        self._closed = False

    def play(self, plan: bytes, job: Job) -> Outcome | str:
        with self._lock:
            if self._closed:
                return "The evaluation was stopped."
            sandbox = self._idle.pop() if self._idle else Sandbox(plan)
            self._busy.add(sandbox)
        answer: Outcome | str = ""
        try:
            answer = sandbox.play(job)
        finally:
            with self._lock:
                self._busy.remove(sandbox)
                if isinstance(answer, Outcome) and not self._closed:
                    self._idle.append(sandbox)
                else:
                    sandbox.close()
        return answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for sandbox in self._busy:
                sandbox.kill()  # Its thread wakes, and closes it.
            while self._idle:
                self._idle.pop().close()


_evaluations: dict[str, _Sandboxes] = {}


def play_batch(evaluation: str, plan: bytes, jobs: Sequence[Job]) -> list[tuple[Job, Outcome | str]]:
    """The task that an executor runs. `evaluation` is any key that is unique to it, and `plan` is pickled."""
    sandboxes = _evaluations.setdefault(evaluation, _Sandboxes())
    return [(job, sandboxes.play(plan, job)) for job in jobs]


def stop(evaluation: str) -> None:
    """Ends the evaluation's worker processes on this machine."""
    _evaluations.setdefault(evaluation, _Sandboxes()).close()
