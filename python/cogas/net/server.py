"""The clocks of a hosted game. What the frames mean is the business of the game's `Host`."""

import collections
import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Any

from cogas.game import Admission, EpisodeFailedError, HangUpError, Host, Missed, Reply, Send
from cogas.net import environment
from cogas.net.connection import Connection, Frame
from cogas.net.lobby import Lobby

_LOOK_SECONDS = 0.05  # How often a wait asks whether a player without a socket is gone for good.


@dataclass(frozen=True)
class Waits:
    """How long the server waits for players, in seconds."""

    lockstep: bool = False  # Wait for every reply, where the hosted game would run on a timer.
    patience: float = 10.0  # In lockstep, the time past the hosted deadline after which a seat is given up,
    limit: float | None = None  # or else the whole time.
    connect: float | None = None  # For all seats to connect. None is the hosted game's own limit.


class Steward:
    """What the server's owner knows of the players, and wants to hear. This one knows nothing."""

    def is_gone(self, seat: int) -> bool:
        """Whether it will never answer again. It is then not waited for, and its action is `Missed.FAILED`."""
        return False

    def asked(self, seat: int) -> None:
        """Its frame is about to go out."""

    def answered(self, seat: int) -> None:
        """Its reply has come."""

    def missed(self, seat: int) -> None:
        """It has not connected, or not answered, in time."""

    def fault(self, error: EpisodeFailedError) -> None:
        """The hosted game would end here. If this returns, play goes on."""
        raise error


class Server(Lobby):
    """`seeds` has each of the seats that are left to a socket, with the seed for its policy."""

    def __init__(
        self,
        host: Host[Any, Any],
        seeds: Mapping[int, int],
        waits: Waits,
        *,
        port: int = 0,
        token: str | None = None,
    ) -> None:
        super().__init__(
            {seat: token or secrets.token_urlsafe(16) for seat in seeds}, port, host.refusal, host.malformed
        )
        self.steward = Steward()
        self.missed = collections.Counter[int]()  # Per seat, the asks that got no reply in time.
        self.paused = 0.0  # The seconds that the hosted game spends whatever the players do.
        self._host, self._seeds, self.waits = host, seeds, waits
        self._started = self._over = False
        self.arrived: set[int] = set()
        self._given_up: set[int] = set()  # Not waited for in lockstep, until they are heard from again.
        self._asks: dict[int, str] = {}
        self._replies: dict[int, Any] = {}

    def start(self) -> None:
        """Waits for the players. Where they get their first ask on connecting, `collect` does the waiting."""
        if not self._host.asks_on_connect:
            self._wait_for_players()

    def tell(self, seat: int, observation: object) -> None:
        self.send(seat, self._host.tell(seat, observation))

    def collect(self, observations: Mapping[int, object]) -> dict[int, Any]:
        """Asks each of these seats, and returns its action or a `Missed`."""
        self._ask(observations)
        if not self._started:
            self._wait_for_players()
        replies = self._replies
        if self._asks:
            self._wait_for_replies()
        else:
            self.pump(0)
        actions = {}
        for seat in observations:
            actions[seat] = replies[seat] if seat in replies else self._miss(seat)
        self._asks, self._replies = {}, {}
        return actions

    def players_core(self) -> int | None:
        """The core of the only player, where the system tells it."""
        connections, *others = self.sockets.values()
        return connections[0].senders_core() if connections and not others else None

    def finish(self) -> None:
        host = self._host
        stopping = {seat: frame for seat in self.sockets if (frame := host.stop(seat))}
        for seat, frame in stopping.items():
            self.send(seat, frame)
        self._over = True
        if stopping:
            self._wait(stopping, lambda seat: host.stopped(seat) or not self.sockets[seat], host.pace().deadline)
        for seat in stopping:
            if not host.stopped(seat):
                self._consult(host.missed, seat)
        for seat in self.sockets:
            self.send(seat, host.final(seat))
        self.hang_up(host.close_code)

    def fail(self, error: EpisodeFailedError) -> None:
        """Ends the episode as the hosted game does after a fault."""
        self._over, self.steward = True, _Deaf()
        for seat in self.sockets:
            if frame := self._host.failed(seat, error):
                self.send(seat, frame)
        self.hang_up(None)

    def admission(self, seat: int) -> Admission:
        return self._host.admit(seat, connected=bool(self.sockets[seat]), started=self._started)

    def headers(self, seat: int) -> dict[str, str]:
        patience = self.waits.patience if self.waits.lockstep else 0.0
        return {environment.SEED_HEADER: str(self._seeds[seat]), environment.PATIENCE_HEADER: str(patience)}

    def joined(self, seat: int, connection: Connection) -> None:
        self.arrived.add(seat)
        self._given_up.discard(seat)
        frames = list(self._host.greet(seat))
        lockstep = self.waits.lockstep
        if seat in self._asks and (self._host.asks_on_connect or (lockstep and seat not in self._replies)):
            frames.append(self._asks[seat])
            if lockstep:
                self._replies.pop(seat, None)  # Each ask that is sent is waited for, or replies would run a step ahead.
        for frame in frames:
            connection.send(frame)

    def heard(self, seat: int, frame: Frame, connection: Connection) -> None:
        self._given_up.discard(seat)
        try:
            message = self._consult(self._host.read, seat, frame)
        except HangUpError:
            self.drop(connection)
            return
        if isinstance(message, Reply):
            if seat in self._asks and seat not in self._replies:
                self.steward.answered(seat)
            self._replies[seat] = message.action
        elif isinstance(message, Send):
            self.send(seat, message.frame)

    def left(self, seat: int) -> None:
        if not self._over:
            self._consult(self._host.left, seat)

    def _ask(self, observations: Mapping[int, object]) -> None:
        for seat, observation in observations.items():
            if not self.sockets[seat] and self.steward.is_gone(seat):
                self.steward.missed(seat)
                self._replies[seat] = Missed.FAILED
            elif isinstance(message := self._consult(self._host.ask, seat, observation), Send):
                self._asks[seat] = message.frame
                self.steward.asked(seat)
                self.send(seat, message.frame)
            else:
                self._replies[seat] = message.action

    def _miss(self, seat: int) -> Missed:
        self.missed[seat] += 1
        self._given_up.add(seat)
        self.steward.missed(seat)
        self._consult(self._host.missed, seat)
        return Missed.FAILED if self.steward.is_gone(seat) else Missed.LATE

    def _consult(self, method: Callable[..., Any], seat: int, *arguments: object) -> Any:
        try:
            return method(seat, *arguments)
        except EpisodeFailedError as error:
            self.steward.fault(error)
            return Reply(Missed.FAILED)

    def _wait_for_players(self) -> None:
        def is_there(seat: int) -> bool:
            return seat in self.arrived and (self._host.ready(seat) or not self.sockets[seat])

        limit = self._host.connect_timeout if self.waits.connect is None else self.waits.connect
        if self._host.ready_timeout is not None:
            self._wait(self.sockets, self.arrived.__contains__, limit)
            limit = self._host.ready_timeout
        self._wait(self.sockets, is_there, limit)
        self._started, self._given_up = True, self.sockets.keys() - self.arrived
        for seat in sorted(self._given_up):
            self.steward.missed(seat)
            self._consult(self._host.left, seat)

    def _wait_for_replies(self) -> None:
        pace, replies, waits = self._host.pace(), self._replies, self.waits
        self.paused += pace.pause
        if waits.lockstep:
            given_up, limit = self._given_up, waits.limit or pace.deadline + waits.patience
            if not given_up:  # Nearly always, this brings all that is waited for.
                self.pump(_LOOK_SECONDS)
            if not self._asks.keys() <= replies.keys():
                self._wait(self._asks, lambda seat: seat in replies or seat in given_up, limit)
        else:
            waits_for_absent = self._host.waits_for_absent
            self._wait(
                self._asks, lambda seat: seat in replies or not (self.sockets[seat] or waits_for_absent), pace.deadline
            )
            until = monotonic() + pace.pause
            while (left := until - monotonic()) > 0:
                self.pump(left)

    def _wait(self, seats: Collection[int], settled: Callable[[int], bool], seconds: float) -> None:
        """Attends to the sockets at least once, even when nobody is waited for."""
        until, sockets, is_gone = monotonic() + seconds, self.sockets, self.steward.is_gone
        waiting = [seat for seat in seats if not settled(seat)]
        self.pump(min(seconds, _LOOK_SECONDS) if waiting else 0)
        while waiting := [seat for seat in seats if not (settled(seat) or (not sockets[seat] and is_gone(seat)))]:
            if (left := until - monotonic()) <= 0:
                return
            self.pump(min(left, _LOOK_SECONDS))


class _Deaf(Steward):
    def fault(self, error: EpisodeFailedError) -> None:
        """The first has ended the episode."""
