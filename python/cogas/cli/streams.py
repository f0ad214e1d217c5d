"""Standard output holds a command's result and nothing else; standard error holds no token."""

import io
import os
import sys
from typing import TextIO

import msgspec

from cogas.net.redaction import Redactor

SOCKET_VARIABLES = ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL")
ARTIFACT_VARIABLE = "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL"


class _Redacting(io.TextIOWrapper):
    redact = Redactor([])

    def write(self, text: str, /) -> int:
        super().write(self.redact(text))
        return len(text)


def install() -> None:
    stderr = _Redacting(sys.stderr.buffer, sys.stderr.encoding, "backslashreplace", line_buffering=True)
    stderr.redact = Redactor([*sys.argv, *map(os.environ.get, [*SOCKET_VARIABLES, ARTIFACT_VARIABLE])])
    sys.stderr = stderr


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


def print_json(out: TextIO, value: object) -> None:
    import json

    print(json.dumps(msgspec.to_builtins(value)), file=out, flush=True)
