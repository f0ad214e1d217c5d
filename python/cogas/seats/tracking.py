"""Notices the files that a policy imports or opens, by Python's audit events."""

import importlib.util
import os
import stat
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from cogas.seats.tracebacks import PACKAGE, PACKAGE_FOLDERS, STANDARD_LIBRARY

Stamp = tuple[int, ...]  # It changes with the file's content. It is empty where there is no file.

_SYSTEM = ("/proc/", "/sys/", "/dev/", f"{PACKAGE}{os.sep}")


class Opened(NamedTuple):
    path: str  # As the policy gave it, unless it has left the folder in which it started.
    stamp: Stamp | None  # None if the policy writes it: then it is no input.


def stamp_of(path: str | os.PathLike[str]) -> Stamp | None:
    """None for what is not a plain file."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return ()
    return (
        (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if stat.S_ISREG(status.st_mode)
        else None
    )


class Tracker:
    """From now on, tells `report` once of each file that this process reads, and once of each that it writes."""

    def __init__(self, report: Callable[[Opened], None]) -> None:
        self.report = report
        self._folder = os.getcwd()  # noqa: PTH109
        self._read: set[str] = set()
        self._written: set[str] = set()
        events = {"open", "import", "ctypes.dlopen", "sqlite3.connect", "subprocess.Popen", "os.rename"}

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in events:
                self._notice(event, arguments)

        sys.addaudithook(hook)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        match event, arguments:
            case "open", (path, _, flags):
                self._add(path, writes=bool(flags & (os.O_WRONLY | os.O_APPEND | os.O_TRUNC | os.O_EXCL)))
            case "os.rename", (_, path, *_):
                self._add(path, writes=True)
            case "import", (_, path, *_):
                self._add(path)  # Only a compiled module comes with its path.
            case "subprocess.Popen", (_, [*words], *_):
                for word in words:
                    if stamp_of(word):
                        self._add(word)
            case "ctypes.dlopen" | "sqlite3.connect", (str(path), *_) if stamp_of(path):
                self._add(path)

    def _add(self, given: object, *, writes: bool = False) -> None:
        if not isinstance(given, str | bytes | os.PathLike):
            return
        path = os.fsdecode(given)
        if "__pycache__" in path:
            if writes or not path.endswith(".pyc"):
                return
            path = _source_of(path)
        whole = os.path.abspath(path)  # noqa: PTH100
        if whole in self._written or (whole in self._read and not writes) or _is_systems(whole):
            return
        (self._written if writes else self._read).add(whole)
        stamp = None if writes else stamp_of(whole)
        if writes or stamp is not None:
            self.report(Opened(path if os.getcwd() == self._folder else whole, stamp))  # noqa: PTH109


def _source_of(bytecode: str) -> str:
    try:
        return importlib.util.source_from_cache(bytecode)
    except ValueError:
        return bytecode


def _is_systems(path: str) -> bool:
    """Python's own files, the kernel's, and ours, which are accounted for as a whole."""
    if path.startswith(_SYSTEM):
        return not path.startswith("/dev/shm/")
    return path.startswith(f"{STANDARD_LIBRARY}{os.sep}") and not any(folder in path for folder in PACKAGE_FOLDERS)
