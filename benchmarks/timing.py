"""What every benchmark shares: one way to time, and one way to print."""

import time
from collections.abc import Callable, Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The CPU time of the fastest of `repeats` calls: other load on the machine only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table in Markdown, ready for docs/speed.md."""
    table = Table(*header, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*map(str, row))
    Console(width=200, markup=False, highlight=False).print(title, table)
