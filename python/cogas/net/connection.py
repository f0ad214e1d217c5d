"""One WebSocket that never blocks, so that a single thread can watch it beside a clock and other things.

The protocol is that of the websockets library. Its own threads and event loops would double the cost of an exchange.
"""

import contextlib
import logging
import socket

from websockets.frames import CloseCode, Opcode
from websockets.frames import Frame as WireFrame
from websockets.http11 import Request, Response
from websockets.protocol import Protocol, State

Frame = str | bytes

# The library would log each request's path, and so its token.
SILENT = logging.Logger("silent", level=logging.CRITICAL + 1)

_CHUNK = 1 << 16
_TEXT, _OPEN = Opcode.TEXT, State.OPEN
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Connection:
    """`not_now` are the errors by which the socket says that it would block. No other error of it is raised."""

    def __init__(
        self, link: socket.socket, protocol: Protocol, not_now: tuple[type[OSError], ...] = (BlockingIOError,)
    ) -> None:
        link.setblocking(False)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket, self.protocol, self._not_now = link, protocol, not_now
        self.handshake: Request | Response | None = None  # The other side's half, once it has come.
        self.ended = False  # Nothing more will come.
        self.unsent = bytearray()
        self._parts: list[WireFrame] = []

    def fileno(self) -> int:
        return self.socket.fileno()

    @property
    def is_open(self) -> bool:
        return not self.ended and self.protocol.state is State.OPEN

    def send(self, frame: str) -> None:
        if self.protocol.state is _OPEN and not self.ended:
            self.protocol.send_text(frame.encode(errors="replace"))
            self.flush()

    def flush(self) -> None:
        """Sends as much as the socket takes now."""
        for data in self.protocol.data_to_send():
            self.unsent += data
            self.ended |= not data  # The protocol has finished with the socket.
        try:
            while self.unsent:
                del self.unsent[: self.socket.send(self.unsent)]
        except self._not_now:
            pass
        except OSError:
            self.unsent.clear()  # What has come is still to be read, and reading will find the end.

    def receive(self) -> list[Frame]:
        """The whole frames that have come. It answers pings."""
        try:
            data = self.socket.recv(_CHUNK)
            self.protocol.receive_data(data)
            while len(data) == _CHUNK and len(self.protocol.events) < _CHUNK:
                self.protocol.receive_data(data := self.socket.recv(_CHUNK))
            self.ended |= not data
        except self._not_now:
            pass
        except (OSError, EOFError):
            self.ended = True
        frames: list[Frame] = []
        for event in self.protocol.events_received():
            if not isinstance(event, WireFrame):
                self.handshake = event
            elif event.opcode is _TEXT and event.fin:
                frames.append(event.data.decode(errors="replace"))  # type: ignore[union-attr]
            elif event.opcode in _DATA:
                self._parts.append(event)
                if event.fin:
                    parts, self._parts = self._parts, []
                    whole = b"".join([part.data for part in parts])
                    frames.append(whole.decode(errors="replace") if parts[0].opcode is Opcode.TEXT else whole)
            elif event.opcode is Opcode.CLOSE:
                self.ended = True
        if self.protocol.writes:
            self.flush()
        return frames

    def acknowledge_at_once(self) -> None:
        """A server that writes a frame in two parts would otherwise wait 40 ms for the first to be acknowledged."""
        if option := getattr(socket, "TCP_QUICKACK", None):
            with contextlib.suppress(OSError):
                self.socket.setsockopt(socket.IPPROTO_TCP, option, 1)

    def senders_core(self) -> int | None:
        """Over loopback on Linux, the core on which the other side last wrote."""
        with contextlib.suppress(OSError, AttributeError):
            return self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_INCOMING_CPU)
        return None

    def ping(self) -> None:
        if self.is_open:
            self.protocol.send_ping(b"")
            self.flush()

    def say_goodbye(self, code: int = CloseCode.NORMAL_CLOSURE) -> None:
        if self.is_open:
            self.protocol.send_close(code)
            self.flush()

    def close(self) -> None:
        self.ended = True
        self.socket.close()
