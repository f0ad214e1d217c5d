"""Opens a seat's socket."""

import select
import socket
from time import monotonic

from websockets.client import ClientProtocol
from websockets.exceptions import InvalidURI
from websockets.http11 import Response
from websockets.uri import parse_uri

from cogas.game import InputError
from cogas.net.connection import SILENT, Connection, Frame


class RefusedError(ConnectionError):
    """The server answered in HTTP, and opened no socket."""

    def __init__(self, status: int) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status


class Address:
    """It uses no proxy: a league's is for outside hosts, and would see the token."""

    def __init__(self, url: str) -> None:
        try:
            self._uri = parse_uri(url)
        except (InvalidURI, ValueError):
            raise InputError("the URL must look like ws://HOST:PORT/player?slot=N&token=T") from None

    def __str__(self) -> str:
        return f"{self._uri.host}:{self._uri.port}"

    def dial(self, seconds: float) -> tuple[Connection, list[Frame]]:
        """A connection, and the frames that came with the handshake. Raises `OSError`."""
        until = monotonic() + seconds
        link = socket.create_connection((self._uri.host, self._uri.port), seconds)
        try:
            not_now: tuple[type[OSError], ...] = (BlockingIOError,)
            if self._uri.secure:
                import ssl

                link = ssl.create_default_context().wrap_socket(link, server_hostname=self._uri.host)
                not_now += (ssl.SSLWantReadError, ssl.SSLWantWriteError)
            protocol = ClientProtocol(self._uri, max_size=None, logger=SILENT)  # Rivals' talk has no limit.
            connection = Connection(link, protocol, not_now)
            protocol.send_request(protocol.connect())
            connection.flush()
            frames: list[Frame] = []
            while not (connection.handshake or connection.ended or protocol.handshake_exc):
                if not select.select([connection], [], [], max(0, until - monotonic()))[0]:
                    raise TimeoutError("no answer to the handshake")
                frames = connection.receive()
            if connection.ended and not connection.handshake:
                _read_to_end(connection)
            if isinstance(connection.handshake, Response) and connection.handshake.status_code != 101:
                raise RefusedError(connection.handshake.status_code)
            if protocol.handshake_exc or not connection.handshake:
                raise ConnectionError("it did not open a WebSocket")
        except BaseException:
            link.close()
            raise
        return connection, frames


def _read_to_end(connection: Connection) -> None:
    """A refusal whose body has no stated length is whole only now."""
    connection.protocol.receive_eof()
    for event in connection.protocol.events_received():
        if isinstance(event, Response):
            connection.handshake = event
