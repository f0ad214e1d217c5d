"""What the operating system tells of processes, and how it ends them. Linux tells the most."""

import contextlib
import functools
import os
import re
import signal
import sys
import time
from pathlib import Path
from typing import Any

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def die_with_parent() -> None:
    _libc().prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)


def adopt_orphans() -> None:
    """Whatever descends from this process then stays beneath it, where `kill_tree` finds it."""
    _libc().prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def current_core() -> int:
    return int(_libc().sched_getcpu())


def flush_c_streams() -> None:
    if sys.platform != "win32":
        _libc().fflush(None)


def children(pid: int) -> list[int]:
    return [int(child) for text in _of_each_thread(pid, "children") for child in text.split()]


def tree(pid: int) -> list[int]:
    """The process, and on Linux all that descend from it."""
    found = [pid]
    for each in found:
        found += children(each)
    return found


def kill_tree(pid: int) -> None:
    """Ends a process that leads a group, with all that it has started."""
    if sys.platform == "win32":
        import psutil

        with contextlib.suppress(psutil.Error):
            for process in [*psutil.Process(pid).children(recursive=True), psutil.Process(pid)]:
                with contextlib.suppress(psutil.Error):
                    process.kill()
    else:
        for each in [*tree(pid), -pid]:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(each, signal.SIGKILL)


def cpu_seconds(pid: int | None = None) -> float:
    """Of this thread, or of a process. 0 where that is not told."""
    if pid is None:
        return time.thread_time()
    with contextlib.suppress(OSError):
        if sys.platform == "linux":
            return time.clock_gettime(~pid << 3 | 2)  # The clock that `clock_getcpuclockid` names.
    return 0.0


def queue_seconds(pid: int | None = None) -> float:
    """For how long this thread, and any process's tree, have waited for a core. 0 where that is not told."""
    accounts = [_read("/proc/thread-self/schedstat")]
    accounts += [text for each in (tree(pid) if pid else ()) for text in _of_each_thread(each, "schedstat")]
    return sum(int(text.split()[1]) for text in accounts if text) / 1e9


def stolen_seconds() -> list[float]:
    """For how long the host of a virtual machine has held back each core. Empty where that is not told."""
    ticks = re.findall(r"^cpu\d+(?: \d+){7} (\d+)", _read("/proc/stat"), re.MULTILINE)
    return [int(each) / os.sysconf("SC_CLK_TCK") for each in ticks]


def memory(field: str, pid: int | str = "self") -> int:
    """A line of Linux's account of a process, in bytes. 0 where not told."""
    found = re.search(rf"{field}:\s*(\d+)", _read(f"/proc/{pid}/status"))
    return int(found[1]) * 1024 if found else 0


def own_memory(pid: int) -> int:
    """What a process holds now, with its share of the pages that others hold too. 0 where not told."""
    found = re.search(r"Pss:\s*(\d+)", _read(f"/proc/{pid}/smaps_rollup"))
    return int(found[1]) * 1024 if found else 0


def peak_memory() -> int:
    if sys.platform == "linux":  # Its getrusage would report the peak of the process that started this one.
        return memory("VmHWM")
    elif sys.platform == "win32":  # noqa: RET505
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    else:
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


@functools.cache
def _libc() -> Any:
    import ctypes

    return ctypes.CDLL(None)


def _of_each_thread(pid: int, name: str) -> list[str]:
    try:
        return [_read(f"{thread.path}/{name}") for thread in os.scandir(f"/proc/{pid}/task")]
    except OSError:
        return []


def _read(path: str) -> str:
    try:
        return Path(path).read_text(errors="replace")
    except OSError:
        return ""
