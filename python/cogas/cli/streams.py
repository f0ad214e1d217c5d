"""Standard output holds a command's result and nothing else; standard error holds no token."""

import io
import json
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click
import msgspec

from cogas.net import environment
from cogas.net.redaction import Redactor

if TYPE_CHECKING:
    from cogas.cli.tables import Printer

T = TypeVar("T")


class _Redacting(io.FileIO):
    redact = Redactor([])

    def write(self, data: Any, /) -> int:
        rest = self.redact(bytes(data).decode(errors="surrogateescape")).encode(errors="surrogateescape")
        while rest:
            rest = rest[super().write(rest) :]
        return len(data)


def install() -> None:
    raw = _Redacting(2, "w", closefd=False)
    raw.redact = Redactor([*sys.argv, *map(os.environ.get, [*environment.SOCKET_URLS, environment.ARTIFACT_URL])])
    sys.stderr = io.TextIOWrapper(io.BufferedWriter(raw), sys.stderr.encoding, "backslashreplace", line_buffering=True)


def claim_stdout() -> TextIO:
    """Returns standard output. From now on, what a policy, a library or a child process prints goes to stderr."""
    sys.stdout.flush()
    result = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="backslashreplace")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return result


def announce(line: str) -> None:
    """Prints to standard error unredacted: for the tokens that `serve` itself has made."""
    print(line, file=sys.__stderr__, flush=True)


def show(
    out: TextIO, result: T, as_json: bool, print_text: Callable[["Printer", T], None], failed: bool = False
) -> None:
    """Prints a command's result, and exits 1 if it `failed`."""
    if as_json:
        print(json.dumps(msgspec.to_builtins(result)), file=out, flush=True)
    else:
        from cogas.cli.tables import Printer

        print_text(Printer(out), result)
    if failed:
        raise click.exceptions.Exit(1)
