"""Holds one seat on a server, for any game."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus, InvalidURI
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect
from websockets.uri import parse_uri

from cogas.game import InputError
from cogas.net.player import Player
from cogas.net.redaction import SILENT
from cogas.seats.seat import to_stderr

RECONNECT_SECONDS = 8.0  # A server that says nothing new for this long after a cut has ended the game.
FOREIGN_SECONDS = 5.0  # How long a server that has sent only unreadable frames is given to send a readable one.
_RETRY_SECONDS = (0.01, 0.5)  # The first pause between tries, and the longest.
_LOGGED_FRAMES = 3

_REFUSALS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "refused the slot or the token",
    HTTPStatus.FORBIDDEN: "refused the slot or the token",
    HTTPStatus.NOT_FOUND: "has no such path; a seat's is /player?slot=N&token=T",
    HTTPStatus.CONFLICT: "says that the seat is taken, or that the game has started",
}

Frame = str | bytes


class Client:
    """`identify` names the other game that a frame belongs to, if any. `record` gets what came in and went out."""

    def __init__(
        self,
        url: str,
        player: Player,
        identify: Callable[[Frame], str | None],
        record: Callable[[list[Frame], list[str]], Any] | None = None,
    ) -> None:
        try:
            uri = parse_uri(url)
        except (InvalidURI, ValueError):
            raise InputError("the URL must look like ws://HOST:PORT/player?slot=N&token=T") from None
        self._url, self._server = url, f"{uri.host}:{uri.port}"
        self._player, self._identify, self._record = player, identify, record
        self._understood = False
        self._unreadable = 0

    def play(self, connect_seconds: float) -> None:
        """Returns when the game is over, however the server ends it. Raises only if the seat was never played."""
        player = self._player
        socket: ClientConnection | None = self._first_connection(connect_seconds)
        give_up = time.monotonic() + RECONNECT_SECONDS
        while socket:
            news = player.news
            with socket, contextlib.suppress(ConnectionClosed):
                self._converse(socket)
            closing = f"close code {socket.close_code} {socket.close_reason or ''!a:.200}".removesuffix(" ''")
            if not self._understood and socket.close_code == CloseCode.POLICY_VIOLATION:
                raise InputError(f"the server at {self._server} refused the slot or the token ({closing})")
            if not self._understood and self._unreadable:
                raise InputError(f"the server at {self._server} does not speak this game's protocol")
            if player.end or not player.protocol.reconnects:
                break
            if player.news > news:
                to_stderr(f"The connection was lost ({closing}); trying to return.")
                give_up = time.monotonic() + RECONNECT_SECONDS
            else:
                time.sleep(_RETRY_SECONDS[1])
            socket = self._reconnection(give_up)
        ending = player.end.summary if player.end else f"The server left with no final frame ({closing})."
        to_stderr(f"The game is over. {ending}")

    def _first_connection(self, seconds: float) -> ClientConnection:
        give_up = time.monotonic() + seconds
        for attempt in _attempts(give_up):
            try:
                socket = self._connect(give_up)
            except InvalidStatus as error:
                status = error.response.status_code
                if status < HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.TOO_MANY_REQUESTS:
                    refusal = _REFUSALS.get(status, "is not a game's socket")
                    raise InputError(f"the server at {self._server} {refusal} (HTTP {status})") from None
                cause = f"HTTP {status}"
            except (OSError, InvalidHandshake, ConnectionClosed) as error:
                cause = getattr(error, "strerror", None) or str(error)
            else:
                to_stderr(f"Connected to {self._server}.")
                return socket
            if not attempt:
                to_stderr(f"Waiting up to {seconds:g} s for the server at {self._server} ({cause}).")
        raise ConnectionError(f"could not reach the server at {self._server} in {seconds:g} s: {cause}")

    def _reconnection(self, give_up: float) -> ClientConnection | None:
        if time.monotonic() < give_up:
            for _ in _attempts(give_up):
                with contextlib.suppress(OSError, InvalidHandshake, ConnectionClosed):
                    return self._connect(give_up)
        return None

    def _connect(self, give_up: float) -> ClientConnection:
        return connect(
            self._url,
            proxy=None,  # A league's proxy is for outside hosts, and would see the token.
            compression=None,
            open_timeout=min(10.0, max(1.0, give_up - time.monotonic())),
            close_timeout=1.0,
            ping_timeout=None,  # Some games never answer a ping.
            max_size=None,  # Rivals' talk has no limit.
            max_queue=None,  # With a full queue, the reading thread would stop answering the server's pings.
            logger=SILENT,
        )

    def _converse(self, socket: ClientConnection) -> None:
        player = self._player
        while not player.end:
            try:
                received = [socket.recv(FOREIGN_SECONDS if self._unreadable and not self._understood else None)]
            except TimeoutError:
                return
            self._receive(received[0])
            if player.protocol.real_time:
                with contextlib.suppress(TimeoutError, ConnectionClosed):
                    while not player.end:
                        received.append(socket.recv(timeout=0))
                        self._receive(received[-1])
            sent = player.respond()
            with contextlib.suppress(ConnectionClosed):  # Frames that came before the close are still to be read.
                for frame in sent:
                    socket.send(frame)
            if self._record:
                self._record(received, sent)

    def _receive(self, frame: Frame) -> None:
        try:
            self._player.receive(frame)
        except InputError:
            raise
        except Exception as error:  # Whatever a frame holds, it costs no more than itself.
            if not self._player.news and (other := self._identify(frame)):
                raise InputError(f"wrong game: the server at {self._server} is playing {other}") from None
            self._unreadable += 1
            if self._unreadable <= _LOGGED_FRAMES:
                to_stderr(f"Skipped a frame that could not be read: {error!s:.200}")
        else:
            self._understood = True


def _attempts(give_up: float) -> Iterator[int]:
    """Counts tries, at least one, with growing pauses between them, until the monotonic clock reaches `give_up`."""
    pause, longest = _RETRY_SECONDS
    for attempt in itertools.count():
        yield attempt
        if time.monotonic() + pause > give_up:
            return
        time.sleep(pause)
        pause = min(2 * pause, longest)
