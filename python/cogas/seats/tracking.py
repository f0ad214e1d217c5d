"""Notices the files that a policy imports or opens, by Python's audit events, and the variables that it reads."""

import importlib.util
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from cogas.files import STORE_FILE
from cogas.seats.processes import REPEATABLE
from cogas.seats.tracebacks import PACKAGE, PACKAGE_FOLDERS, STANDARD_LIBRARY, is_library_file

Stamp = tuple[int, ...]  # It changes with the file's content. It is empty where there is no file.

_SYSTEM = ("/proc/", "/sys/", "/dev/", f"{PACKAGE}{os.sep}")
_VARIABLE = "the environment variable "  # With its name, this stands in the place of a path.
_GO_BETWEENS = ("pathlib", "glob", "os", "collections")


class Opened(NamedTuple):
    path: str  # As the policy gave it, unless it has left the folder in which it started.
    stamp: Stamp | None  # None if the policy writes it: then it is no input.


def is_listing(path: str | os.PathLike[str]) -> bool:
    """`FOLDER/*.pt` stands for the names in that folder with that suffix, and `FOLDER/*.*` for all."""
    return os.path.basename(path).startswith("*")  # noqa: PTH119


def is_variable(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).startswith(_VARIABLE)


def listed(listing: Path) -> list[Path]:
    try:
        alike = [each for each in listing.parent.iterdir() if listing.suffix in (each.suffix, ".*")]
    except OSError:
        return []
    return sorted(each for each in alike if not is_aside(each))


def is_aside(path: Path) -> bool:
    """Whether it is hidden, bytecode or a folder of results: none is part of a policy."""
    return path.name.startswith(".") or path.name == "__pycache__" or os.path.exists(path / STORE_FILE)  # noqa: PTH110


def stamp_of(path: str | os.PathLike[str]) -> Stamp | None:
    """None for what is not a plain file, a listing or a variable."""
    if is_variable(path):
        return _stamp_of_text(os.environ.get(os.fspath(path).removeprefix(_VARIABLE)))
    if is_listing(path):
        return _stamp_of_text("/".join(each.name for each in listed(Path(path))))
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
    """From now on, tells `report` once of each file that this process reads, and once of each that it writes.

    A file that the policy has found by listing a folder, such as its newest checkpoint, brings the listing with it.
    """

    def __init__(self, report: Callable[[Opened], None]) -> None:
        self.report = report
        self._folder = os.getcwd()  # noqa: PTH109
        self._read: set[str] = set()
        self._written: set[str] = set()
        events = {"open", "import", "ctypes.dlopen", "sqlite3.connect", "subprocess.Popen", "os.rename"}
        events |= {"os.listdir", "os.scandir"}
        self._listed: set[str] = set()

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in events:
                self._notice(event, arguments)

        sys.addaudithook(hook)
        self._watch_environment()

    def _watch_environment(self) -> None:
        """Only the user's own code counts, and only what it asks for by name: a copy of all is for a child process."""
        given, read, copying = dict(os.environ), set(REPEATABLE), set[str]()
        tracker = self

        class Watched(type(os.environ)):  # type: ignore[misc]
            def __iter__(self) -> Iterator[str]:
                for name in super().__iter__():
                    copying.add(name)
                    yield name

            def __getitem__(self, name: str) -> Any:
                if name in copying:
                    copying.remove(name)
                elif name not in read and _by_user(sys._getframe(1)):
                    read.add(name)
                    tracker.report(Opened(f"{_VARIABLE}{name}", _stamp_of_text(given.get(name))))
                return super().__getitem__(name)

        os.environ.__class__ = Watched

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        match event, arguments:
            case "open", (path, _, flags):
                self._add(path, writes=bool(flags & (os.O_WRONLY | os.O_APPEND | os.O_TRUNC | os.O_EXCL)))
            case "os.rename", (_, path, *_):
                self._add(path, writes=True)
            case "os.listdir" | "os.scandir", (str() | os.PathLike() | None as path,) if _by_user(sys._getframe(2)):
                self._list(os.fsdecode(path or "."))
            case "import", (_, path, *_):
                self._add(path)  # Only a compiled module comes with its path.
            case "subprocess.Popen", (_, [*words], *_):
                for word in words:
                    if stamp_of(word):
                        self._add(word)
            case "ctypes.dlopen" | "sqlite3.connect", (str(path), *_) if stamp_of(path):
                self._add(path)

    def _list(self, folder: str) -> None:
        self._listed.add(os.path.abspath(folder))  # noqa: PTH100
        if not listed(anything := Path(folder, "*.*")):
            self._add(anything)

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
        if stamp and self._listed and not is_listing(path):
            for step in (Path(path), *Path(path).parents):
                if step.name and os.path.abspath(step.parent) in self._listed:  # noqa: PTH100
                    self._add(step.parent / f"*{step.suffix}")


def _stamp_of_text(text: str | None) -> Stamp:
    return () if text is None else (len(text), zlib.crc32(os.fsencode(text)))


def _by_user(frame: FrameType | None) -> bool:
    """Whether the user's own code has made this call, at most through some modules of Python's."""
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in _GO_BETWEENS:
        frame = frame.f_back
    return bool(frame and not is_library_file(frame.f_code.co_filename))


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
