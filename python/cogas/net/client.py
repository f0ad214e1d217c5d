"""Holds one seat on a server, for any game."""

import contextlib
import itertools
import math
import select
import socket
from collections.abc import Callable, Iterator
from http import HTTPStatus
from time import monotonic

from websockets.frames import CloseCode

from cogas.game import InputError
from cogas.net import environment
from cogas.net.connection import Connection, Frame
from cogas.net.dialling import Address, RefusedError
from cogas.net.player import Exchange, Player
from cogas.seats.affinity import Affinity
from cogas.seats.isolated import IsolatedSeat
from cogas.seats.seat import to_stderr

# Nothing tells an outage from a server that has gone. The rest of the platform's 30 s is for the artifact.
RECONNECT_SECONDS = 22.0
FOREIGN_SECONDS = 5.0  # How long a server that has sent only unreadable frames is given to send a readable one.
PING_SECONDS = 20.0  # Pings keep an idle connection open. No answer is awaited: some games never give one.
_STEADY_SECONDS = 5.0  # A connection that lasted this long shows that the game was still running.
_RETRY_SECONDS = (0.01, 0.5)  # The first pause between tries, and the longest.
_FLUSH_SECONDS = 0.002
_LOOK_SECONDS = 1.0  # How often the slow clocks are read.
_LOGGED_FRAMES = 3

_REFUSALS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "refused the slot or the token",
    HTTPStatus.FORBIDDEN: "refused the slot or the token",
    HTTPStatus.NOT_FOUND: "has no such path; a seat's is /player?slot=N&token=T",
    HTTPStatus.CONFLICT: "says that the seat is taken, or that the game has started",
}


class Client:
    """`identify` names the other game that a frame belongs to, if any. `record` gets what came in and went out."""

    def __init__(
        self,
        address: Address,
        player: Player,
        seat: IsolatedSeat,
        identify: Callable[[Frame], str | None],
        record: Callable[[Exchange], None] | None = None,
    ) -> None:
        self._address, self._player, self._seat = address, player, seat
        self._identify, self._record = identify, record
        player.exchanges = [] if record else None
        self.stopped = False
        self.served_seed: int | None = None
        self.last_heard = monotonic()
        self._alarm, self._bell = socket.socketpair()
        self._understood = self._abandoned = False
        self._unsent: list[str] = []
        self._mismatches = 0

    def stop(self) -> None:
        """Makes `play` return. It may be called from a signal's handler."""
        if not self.stopped:
            self.stopped = True
            self._bell.send(b"!")

    def play(self, connect_seconds: float) -> str:
        """Says how the game ended, however the server ends it. Raises only if the seat cannot be played."""
        player, closing = self._player, ""
        line = self._first_connection(connect_seconds)
        self.last_heard = monotonic()
        while line:
            connection, news, opened = line[0], player.news, monotonic()
            try:
                self._converse(*line)
                connection.say_goodbye()
            finally:
                connection.close()
            closing = self._closing(connection)
            if steady := player.news > news or monotonic() - opened > _STEADY_SECONDS:
                self.last_heard = monotonic()
            if player.end or self.stopped or self._abandoned or not player.protocol.reconnects:
                break
            if steady:
                to_stderr(f"The connection was lost ({closing}); trying to return.")
            else:
                self._pause(_RETRY_SECONDS[1])
            line = self._reconnection(self.last_heard + RECONNECT_SECONDS)
        player.abandon()
        return ("" if player.news else "This seat never played. ") + self._ending(closing)

    def record(self) -> None:
        if self._record and (exchanges := self._player.exchanges):
            for exchange in exchanges:
                self._record(exchange)
            exchanges.clear()

    def _ending(self, closing: str) -> str:
        player = self._player
        if self.stopped:
            return "The seat was stopped by a signal."
        if player.end:
            return ("The game is over. " if player.news else "") + player.end.summary
        if self._abandoned:
            return f"The server has been silent for {player.protocol.longest_silence:g} s: the episode has failed."
        if not player.protocol.reconnects:
            return f"The connection ended with no final frame ({closing}), and the seat cannot return."
        return ("The game is over. " if player.news else "") + f"The server left with no final frame ({closing})."

    def _closing(self, connection: Connection) -> str:
        close = connection.protocol.close_rcvd
        closing = f"close code {close.code} {close.reason!a:.200}".removesuffix(" ''") if close else "no close frame"
        if not self._understood and close and close.code == CloseCode.POLICY_VIOLATION:
            raise InputError(f"the server at {self._address} refused the slot or the token ({closing})")
        if not self._understood and self._player.timings.unreadable:
            raise InputError(f"the server at {self._address} does not speak this game's protocol")
        return closing

    def _first_connection(self, seconds: float) -> tuple[Connection, list[Frame]] | None:
        give_up = monotonic() + seconds
        for attempt in self._attempts(give_up):
            try:
                line = self._address.dial(min(10.0, max(1.0, give_up - monotonic())))
            except OSError as error:
                status = error.status if isinstance(error, RefusedError) else HTTPStatus.SERVICE_UNAVAILABLE
                if status < HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.TOO_MANY_REQUESTS:
                    refusal = _REFUSALS.get(status, "is not a game's socket")
                    raise InputError(f"the server at {self._address} {refusal} (HTTP {status})") from None
                cause = error.strerror or str(error)
            else:
                to_stderr(f"Connected to {self._address}.")
                self._read_headers(line[0])
                return line
            if not attempt:
                to_stderr(f"Waiting up to {seconds:g} s for the server at {self._address} ({cause}).")
        if self.stopped:
            return None
        raise ConnectionError(f"could not reach the server at {self._address} in {seconds:g} s: {cause}")

    def _read_headers(self, connection: Connection) -> None:
        assert connection.handshake
        with contextlib.suppress(LookupError, ValueError):
            self._player.patience = max(0.0, float(connection.handshake.headers[environment.PATIENCE_HEADER]))
            self.served_seed = int(connection.handshake.headers[environment.SEED_HEADER])
            self._seat.reseed(self.served_seed)

    def _reconnection(self, give_up: float) -> tuple[Connection, list[Frame]] | None:
        for _ in self._attempts(give_up):
            if (left := give_up - monotonic()) > 0:
                with contextlib.suppress(OSError):
                    return self._address.dial(min(left, _STEADY_SECONDS))
        return None

    def _attempts(self, give_up: float) -> Iterator[int]:
        """Counts tries, at least one, with growing pauses between them, until the monotonic clock reaches `give_up`."""
        pause, longest = _RETRY_SECONDS
        for attempt in itertools.count():
            yield attempt
            if monotonic() + pause > give_up or self._pause(pause):
                return
            pause = min(2 * pause, longest)

    def _pause(self, seconds: float) -> bool:
        """Returns whether the seat has been stopped."""
        return bool(select.select([self._alarm], [], [], seconds)[0])

    def _converse(self, connection: Connection, frames: list[Frame]) -> None:
        player, seat = self._player, self._seat
        heard = look_at = monotonic()
        ping_at, foreign_at = heard + PING_SECONDS, math.inf
        link, answers = connection.fileno(), seat.process.channel.fileno()
        idle = [link, self._alarm.fileno()]
        ready = busy = [*idle, answers]
        with Affinity([seat.process.pid]) as affinity:
            while not self.stopped:
                if frames:
                    for frame in frames:
                        self._receive(frame)
                    affinity.count(len(frames))
                if (sent := player.respond(answered=answers in ready)) or self._unsent or connection.unsent:
                    self._send(connection, sent)
                if player.end or connection.ended:
                    return
                now = monotonic()
                heard = now if frames else heard
                if now >= look_at:
                    look_at = now + _LOOK_SECONDS
                    foreign = player.timings.unreadable and not self._understood
                    foreign_at = min(foreign_at, now + FOREIGN_SECONDS) if foreign else math.inf
                    self._abandoned = not player.patience and now - heard > player.protocol.longest_silence
                    if self._abandoned or now > foreign_at:
                        return
                    if now >= ping_at:
                        ping_at = now + PING_SECONDS
                        connection.ping()
                seconds = _FLUSH_SECONDS if connection.unsent else min(player.due, look_at) - now
                ready = select.select(busy if player.busy else idle, (), (), max(0, seconds))[0]
                frames = connection.receive() if link in ready else []

    def _send(self, connection: Connection, frames: list[str]) -> None:
        """A turn-based game may still be waiting for a reply that a cut has held back."""
        frames, self._unsent = self._unsent + frames, []
        if connection.ended and not self._player.protocol.real_time:
            self._unsent = frames
        for frame in frames:
            connection.send(frame)
        if frames:
            if not self._player.protocol.real_time:
                connection.acknowledge_at_once()
            self.record()
        elif connection.unsent:
            connection.flush()

    def _receive(self, frame: Frame) -> None:
        player = self._player
        if player.end:
            return
        try:
            player.receive(frame)
        except InputError:
            raise
        except Exception as error:  # Whatever a frame holds, it costs no more than itself.
            if not player.news and (other := self._identify(frame)):
                raise InputError(f"wrong game: the server at {self._address} is playing {other}") from None
            player.timings.unreadable += 1
            if player.timings.unreadable <= _LOGGED_FRAMES:
                to_stderr(f"A frame could not be read: {error!s:.200}")
        else:
            self._understood = True
        if len(mismatches := player.protocol.mismatches) > self._mismatches:
            for sentence in list(mismatches)[self._mismatches :]:
                to_stderr(f"This is not the game that the policy models: {sentence}")
            self._mismatches = len(mismatches)
