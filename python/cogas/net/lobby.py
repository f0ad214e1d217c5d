"""The server's sockets: it listens, admits each by its slot and token, and passes on what they send."""

import contextlib
import os
import secrets
import selectors
import socket
from abc import ABC, abstractmethod
from collections.abc import Mapping
from http import HTTPStatus
from time import monotonic
from urllib.parse import parse_qs, urlencode

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from cogas.game import Admission, InputError
from cogas.net.connection import SILENT, Connection, Frame

ADDRESS = "127.0.0.1"
MAX_FRAME_BYTES = 16 << 20
CLOSE_SECONDS = 2.0
_FLUSH_SECONDS = 0.002


class Lobby(ABC):
    def __init__(self, tokens: Mapping[int, str], port: int, refusal: int, malformed: int | None = None) -> None:
        """Port 0 takes a free one. `refusal` and `malformed` are HTTP statuses, as in `Host`."""
        try:
            self._listener = socket.create_server((ADDRESS, port), backlog=128)
        except OSError as error:
            raise InputError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}") from None
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self.sockets: dict[int, list[Connection]] = {seat: [] for seat in tokens}
        self._tokens, self._refusal, self._malformed = tokens, refusal, malformed or refusal
        self._seats: dict[Connection, int | None] = {}  # None until it is admitted.
        self._clogged: set[Connection] = set()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)

    @abstractmethod
    def admission(self, seat: int) -> Admission: ...

    @abstractmethod
    def headers(self, seat: int) -> Mapping[str, str]: ...

    @abstractmethod
    def joined(self, seat: int, connection: Connection) -> None: ...

    @abstractmethod
    def heard(self, seat: int, frame: Frame, connection: Connection) -> None: ...

    @abstractmethod
    def left(self, seat: int) -> None:
        """Its last socket has gone."""

    def urls(self) -> dict[int, str]:
        return {
            seat: f"ws://{ADDRESS}:{self.port}/player?{urlencode({'slot': seat, 'token': token})}"
            for seat, token in self._tokens.items()
        }

    def send(self, seat: int, frame: str) -> None:
        """Never waits for a player that does not read."""
        for connection in self.sockets[seat]:
            connection.send(frame)
            if connection.unsent:
                self._clogged.add(connection)

    def pump(self, seconds: float) -> None:
        """Deals with whatever happens first in that time."""
        if self._clogged:
            seconds = min(seconds, _FLUSH_SECONDS)
            for connection in self._clogged:
                connection.flush()
            self._clogged = {connection for connection in self._clogged if connection.unsent}
        for key, _ in self._selector.select(seconds):
            if key.data is None:
                self._accept()
            elif key.data in self._seats:
                self._read(key.data)

    def drop(self, connection: Connection) -> None:
        if connection not in self._seats:
            return
        seat = self._seats.pop(connection)
        self._selector.unregister(connection)
        self._clogged.discard(connection)
        connection.close()
        if seat is not None:
            self.sockets[seat].remove(connection)
            if not self.sockets[seat]:
                self.left(seat)

    def hang_up(self, code: int | None) -> None:
        """Sends what is left to send, then a close frame if there is a `code`, and waits briefly for the players."""
        until = monotonic() + CLOSE_SECONDS
        while self._clogged and monotonic() < until:
            self.pump(_FLUSH_SECONDS)
        for connection in self._seats:
            if code is None:
                with contextlib.suppress(OSError):
                    connection.socket.shutdown(socket.SHUT_WR)
            else:
                connection.say_goodbye(code)
        while any(self.sockets.values()) and (left := until - monotonic()) > 0:
            self.pump(left)

    def close(self) -> None:
        for connection in self._seats:
            connection.close()
        self._listener.close()
        self._selector.close()
        self._seats.clear()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            link, _ = self._listener.accept()
            connection = Connection(link, ServerProtocol(max_size=MAX_FRAME_BYTES, logger=SILENT))
            self._seats[connection] = None
            self._selector.register(connection, selectors.EVENT_READ, connection)

    def _read(self, connection: Connection) -> None:
        frames = connection.receive()
        if self._seats[connection] is None and isinstance(connection.handshake, Request):
            self._answer(connection, connection.handshake)
        for frame in frames:
            if (seat := self._seats.get(connection)) is not None:
                self.heard(seat, frame, connection)
        if connection.ended:
            self.drop(connection)

    def _answer(self, connection: Connection, request: Request) -> None:
        protocol, seat = connection.protocol, self._seat_of(request)
        assert isinstance(protocol, ServerProtocol)
        response = self._screen(protocol, request, seat) or protocol.accept(request)
        admitted = seat is not None and response.status_code == HTTPStatus.SWITCHING_PROTOCOLS
        response.headers.update(self.headers(seat) if admitted and seat is not None else {})
        protocol.send_response(response)
        connection.flush()
        if not admitted or seat is None:
            self.drop(connection)
            return
        replaced = self.sockets[seat][:] if self.admission(seat) is Admission.REPLACE else []
        self._seats[connection] = seat
        self.sockets[seat].append(connection)
        for earlier in replaced:
            self.drop(earlier)
        self.joined(seat, connection)
        if connection.unsent:
            self._clogged.add(connection)

    def _screen(self, protocol: ServerProtocol, request: Request, seat: int | None) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/healthz":
            return protocol.reject(HTTPStatus.OK, "ok\n")
        if path != "/player":
            return protocol.reject(HTTPStatus.NOT_FOUND, "Connect to /player?slot=N&token=T\n")
        if seat is None:
            status = self._refusal if _asked(request, "slot").removeprefix("-").isdecimal() else self._malformed
            return protocol.reject(HTTPStatus(status), "Wrong slot or token\n")
        if self.admission(seat) is Admission.CONFLICT:
            return protocol.reject(HTTPStatus.CONFLICT, "The seat is taken, or the game has started\n")
        return None

    def _seat_of(self, request: Request) -> int | None:
        slot, token = _asked(request, "slot"), _asked(request, "token")
        for seat, wanted in self._tokens.items():
            if slot == str(seat) and secrets.compare_digest(token.encode(errors="replace"), wanted.encode()):
                return seat
        return None


def _asked(request: Request, name: str) -> str:
    return parse_qs(request.path.partition("?")[2]).get(name, [""])[0]
