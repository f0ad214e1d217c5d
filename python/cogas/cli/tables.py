"""Text for people. Whatever it is given is printed as it is, never read as markup."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cogas.lab.numbers import number

_PIPE_WIDTH = 200  # Wide enough that nothing is folded when the output goes to a file.


class Printer:
    def __init__(self, out: TextIO) -> None:
        width = None if out.isatty() else _PIPE_WIDTH
        self._console = Console(file=out, width=width, markup=False, emoji=False, highlight=False)
        self._after_table = False

    def line(self, text: str = "", style: str = "") -> None:
        self._console.print(printable(text), style=style, soft_wrap=True)
        self._after_table = False

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Columns of numbers are aligned to the right."""
        rows = list(rows)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for index, title in enumerate(header):
            numeric = not any(isinstance(row[index], str) for row in rows)
            table.add_column(printable(title), justify="right" if numeric else "left", overflow="fold")
        for row in rows:
            table.add_row(*(printable(cell) if isinstance(cell, str) else number(cell) for cell in row))
        if not self._after_table:
            self._console.print()
        self._after_table = True
        for segments in self._console.render_lines(table, pad=False):
            text = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            text.rstrip()
            self._console.print(text)
        self._console.print()


def printable(text: str) -> str:
    """A replay's names and chat come from rivals, and must not steer the terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter == "\n" else ascii(letter)[1:-1] for letter in text)
