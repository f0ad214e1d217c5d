"""The way from a policy's process to the seat's log. Whatever it writes, by whatever route, passes the redactor."""

import contextlib
import os
import threading

from cogas.net.redaction import Redactor

_DRAIN_SECONDS = 2.0
_LONGEST_LINE = 1 << 16  # A longer one is passed on in parts.


class Relay:
    """Give `inlet` to the process as its standard output and error, then `start`."""

    def __init__(self, redact: Redactor) -> None:
        self._outlet, self.inlet = os.pipe()
        self._redact = redact
        self._thread = threading.Thread(target=self._copy, daemon=True)  # A slow reader of the log delays no reply.

    def start(self) -> None:
        os.close(self.inlet)
        self._thread.start()

    def drain(self) -> None:
        """Waits for the last of it, once the process has ended."""
        self._thread.join(_DRAIN_SECONDS)

    def _copy(self) -> None:
        """Line by line, so that the seat's own messages do not land in the middle of one."""
        held = ""
        while data := os.read(self._outlet, _LONGEST_LINE):
            text = self._redact(held + data.decode(errors="surrogateescape"))
            cut = text.rfind("\n") + 1
            if len(text) - cut > _LONGEST_LINE:
                cut = len(text) - self._redact.unfinished(text)
            _write(text[:cut])
            held = text[cut:]
        _write(held)
        os.close(self._outlet)


def _write(text: str) -> None:
    data = text.encode(errors="surrogateescape")
    with contextlib.suppress(OSError):  # A log that has been closed must not block the policy.
        while data:
            data = data[os.write(2, data) :]
