"""The sockets and clocks of a hosted game. What the frames mean is the business of the game's `Host`."""

import asyncio
import collections
import contextlib
import os
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs, urlencode

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cogas.game import Admission, HangUpError, Host, InputError, Missed, Reply, Send
from cogas.net.redaction import SILENT

ADDRESS = "127.0.0.1"
CLOSE_SECONDS = 2.0
MAX_FRAME_BYTES = 16 << 20


@dataclass(frozen=True)
class Waits:
    """How long the server waits for players, in seconds."""

    lockstep: bool = False  # Wait for every reply, where the hosted game would run on a timer.
    patience: float = 10.0  # In lockstep, the time past the hosted deadline after which a seat is given up.
    connect: float | None = None  # For all seats to connect. None is the hosted game's own limit.


class Server:
    def __init__(self, host: Host[Any, Any], seats: Sequence[int], waits: Waits, token: str | None = None) -> None:
        self.port = 0
        self.missed = collections.Counter[int]()  # Per seat, the asks that got no reply in time.
        self._host, self._waits = host, waits
        self._tokens = {seat: token or secrets.token_urlsafe(16) for seat in seats}
        self._sockets: dict[int, set[ServerConnection]] = {seat: set() for seat in seats}
        self._started = False
        self._arrived: set[int] = set()
        self._given_up: set[int] = set()  # Not waited for in lockstep, until they are heard from again.
        self._asks: dict[int, str] = {}
        self._replies: dict[int, Any] = {}
        self._news = asyncio.Event()

    def urls(self) -> dict[int, str]:
        return {
            seat: f"ws://{ADDRESS}:{self.port}/player?{urlencode({'slot': seat, 'token': token})}"
            for seat, token in self._tokens.items()
        }

    @contextlib.asynccontextmanager
    async def listening(self, port: int) -> AsyncIterator[None]:
        try:
            listener = await serve(
                self._attend,
                ADDRESS,
                port,
                process_request=self._screen,
                compression=None,
                max_size=MAX_FRAME_BYTES,
                open_timeout=CLOSE_SECONDS,
                close_timeout=CLOSE_SECONDS,
                logger=SILENT,
            )
        except OSError as error:
            raise InputError(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}") from None
        self.port = listener.sockets[0].getsockname()[1]
        try:
            yield
        finally:
            for socket in self._all_sockets():
                socket.transport.abort()
            listener.close()
            await listener.wait_closed()

    async def start(self) -> None:
        """Waits for the players. Where they get their first ask on connecting, `collect` does the waiting."""
        if not self._host.asks_on_connect:
            await self._wait_for_players()

    def tell(self, seat: int, observation: object) -> None:
        self._send(seat, self._host.tell(seat, observation))

    async def collect(self, observations: Mapping[int, object]) -> dict[int, Any]:
        """Asks each of these seats, and returns its action or `Missed.LATE`."""
        for seat, observation in observations.items():
            match self._host.ask(seat, observation):
                case Send(frame):
                    self._asks[seat] = frame
                    self._send(seat, frame)
                case Reply(action):
                    self._replies[seat] = action
        if not self._started:
            await self._wait_for_players()
        await (self._wait_for_replies() if self._asks else asyncio.sleep(0))
        self.missed.update(self._asks.keys() - self._replies.keys())
        actions = {seat: self._replies.get(seat, Missed.LATE) for seat in observations}
        self._asks, self._replies = {}, {}
        return actions

    async def finish(self) -> None:
        stopping = {seat: frame for seat in self._sockets if (frame := self._host.stop(seat))}
        for seat, frame in stopping.items():
            self._send(seat, frame)
        if stopping:
            await self._wait(
                stopping, lambda seat: self._host.stopped(seat) or not self._sockets[seat], self._host.pace().deadline
            )
        for seat in self._sockets:
            self._send(seat, self._host.final(seat))
        if closing := [asyncio.create_task(self._close(socket)) for socket in self._all_sockets()]:
            await asyncio.wait(closing, timeout=CLOSE_SECONDS)

    async def _wait_for_players(self) -> None:
        def is_there(seat: int) -> bool:
            return seat in self._arrived and (self._host.ready(seat) or not self._sockets[seat])

        limit = self._host.connect_timeout if self._waits.connect is None else self._waits.connect
        if self._host.ready_timeout is not None:
            await self._wait(self._sockets, self._arrived.__contains__, limit)
            limit = self._host.ready_timeout
        await self._wait(self._sockets, is_there, limit)
        self._started, self._given_up = True, self._sockets.keys() - self._arrived

    async def _wait_for_replies(self) -> None:
        pace, replies = self._host.pace(), self._replies
        if self._waits.lockstep:
            limit = pace.deadline + self._waits.patience
            await self._wait(self._asks, lambda seat: seat in replies or seat in self._given_up, limit)
            self._given_up |= self._asks.keys() - replies.keys()
        else:
            waits_for_absent = self._host.waits_for_absent
            await self._wait(
                self._asks, lambda seat: seat in replies or not (self._sockets[seat] or waits_for_absent), pace.deadline
            )
            await asyncio.sleep(pace.pause)

    async def _wait(self, seats: Collection[int], settled: Callable[[int], bool], seconds: float) -> None:
        if all(map(settled, seats)):
            await asyncio.sleep(0)  # Lets the sockets run even when nobody is waited for.
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not all(map(settled, seats)):
                    self._news.clear()
                    await self._news.wait()

    def _screen(self, socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/healthz":
            return socket.respond(HTTPStatus.OK, "ok\n")
        if path != "/player":
            return socket.respond(HTTPStatus.NOT_FOUND, "Connect to /player?slot=N&token=T\n")
        if (seat := self._seat_of(request)) is None:
            return socket.respond(HTTPStatus(self._host.refusal), "Wrong slot or token\n")
        if self._admission(seat) is Admission.CONFLICT:
            return socket.respond(HTTPStatus.CONFLICT, "The seat is taken, or the game has started\n")
        return None

    def _seat_of(self, request: Request) -> int | None:
        query = parse_qs(request.path.partition("?")[2])
        slot, token = query.get("slot", [""])[0], query.get("token", [""])[0]
        for seat, wanted in self._tokens.items():
            if slot == str(seat) and secrets.compare_digest(token.encode(), wanted.encode()):
                return seat
        return None

    def _admission(self, seat: int) -> Admission:
        return self._host.admit(seat, connected=bool(self._sockets[seat]), started=self._started)

    async def _attend(self, socket: ServerConnection) -> None:
        seat = self._seat_of(socket.request) if socket.request else None
        assert seat is not None
        self._seat(seat, socket)
        try:
            async for frame in socket:
                self._hear(seat, frame)
        except (ConnectionClosed, HangUpError):
            socket.transport.abort()
        finally:
            self._sockets[seat].discard(socket)
            self._news.set()

    def _seat(self, seat: int, socket: ServerConnection) -> None:
        if self._admission(seat) is Admission.REPLACE:
            for earlier in self._sockets[seat]:
                earlier.transport.close()
        self._sockets[seat].add(socket)
        self._arrived.add(seat)
        self._given_up.discard(seat)
        frames = list(self._host.greet(seat))
        lockstep = self._waits.lockstep
        if seat in self._asks and (self._host.asks_on_connect or (lockstep and seat not in self._replies)):
            frames.append(self._asks[seat])
            if lockstep:
                self._replies.pop(seat, None)  # Each ask that is sent is waited for, or replies would run a step ahead.
        for frame in frames:
            broadcast([socket], frame)
        self._news.set()

    def _hear(self, seat: int, frame: str | bytes) -> None:
        self._given_up.discard(seat)
        match self._host.read(seat, frame):
            case Reply(action):
                self._replies[seat] = action
            case Send(answer):
                self._send(seat, answer)
        self._news.set()

    def _send(self, seat: int, frame: str) -> None:
        broadcast(self._sockets[seat], frame)  # Never waits for a player that does not read.

    async def _close(self, socket: ServerConnection) -> None:
        if self._host.close_code is None:
            socket.transport.close()
            await socket.wait_closed()
        else:
            await socket.close(self._host.close_code)

    def _all_sockets(self) -> list[ServerConnection]:
        return [socket for sockets in self._sockets.values() for socket in sockets]
