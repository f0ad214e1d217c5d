"""One seat's side of a game, as frames in and frames out. It keeps the clock, and knows no socket."""

import collections
import math
import typing
from time import monotonic, perf_counter_ns, thread_time_ns
from typing import Any, NamedTuple

from msgspec import Struct

from cogas.game import Ask, End, Missed, Notice, Policy, Send, Unreadable
from cogas.net.timings import Decision, Timings
from cogas.registry import AnyGame
from cogas.seats.seat import Kind, Noted, Seat, to_stderr

MARGIN, LONGEST_MARGIN = 0.1, 2.0  # A fallback goes out this share of the deadline early, and at most so many seconds.
# After a policy has overrun one request, the next waits this long for it at most. Later ones get a fallback at once.
# Without that, a quick server would play the whole rest of a game during one slow decision.
GRACE_SECONDS = 10.0
# A real-time game moves on by itself, which is what makes a decision late. This only ends the wait where it does not.
REAL_TIME_SECONDS = 1.0
LONGEST_BACKLOG = 20_000


class Occupant(typing.Protocol):
    """A policy, here or in another process. It is shown one observation at a time."""

    introduction: Any
    alive: bool
    observes: bool
    notes: list[Noted]
    cpu_ns: int

    def show(self, observation: object, acts: bool = True) -> None: ...

    def poll(self) -> tuple[Any] | None: ...


class Exchange(NamedTuple):
    """The frames that had come when the policy was asked, and those that went out for them."""

    received: list[str | bytes]
    sent: list[str]
    notes: list[Noted]


class _Request(Struct, gc=False):
    ask: Ask[Any]
    key: int
    came: float
    due: float
    decoding: int
    open: bool = True  # It has had no reply, and has not been passed over.
    shown: int = 0
    received: list[str | bytes] = []


class Player:
    """Give it frames with `receive`, and send what `respond` returns: then, by `due`, and when the policy answers.

    Each request gets one reply, and the policy never sees a frame twice. In a real-time game, give it the whole backlog
    first: the policy observes all of it and acts on the newest frame.
    """

    def __init__(
        self, game: AnyGame, policy: Policy[Any, Any] | None = None, *, occupant: Occupant | None = None, seed: int = 0
    ) -> None:
        """Takes a policy to call in this process, with its seat's `seed`, or else an `occupant`."""
        self.occupant = occupant or _Here(game, policy, seed)
        self.protocol = game.protocol(self.occupant.introduction)
        self._here = occupant is None
        self.timings = Timings()
        self.news = 0  # The frames that the policy has seen or is about to.
        self.end: End | None = None
        self.deadline = 0.0  # Of the latest request.
        self.patience = 0.0  # The seconds that the server waits past the hosted deadline.
        self.exchanges: list[Exchange] | None = None  # Make it a list to have them recorded.
        self.busy = False  # The policy owes an answer.
        self._backlog = collections.deque[_Request | Notice[Any]](maxlen=LONGEST_BACKLOG)  # Not yet shown.
        self._open: list[_Request] = []
        self._in_hand: _Request | None = None
        self._allowed, self._give_up = REAL_TIME_SECONDS, math.inf
        self._outbox: list[str] = []
        self._unrecorded = Exchange([], [], [])
        self._replies: dict[int, str | None] = {}  # By tick, or by the hash of the frame.
        self._last_reply: list[str] = []
        self._newest_tick = -1
        self._turns: list[int] = []  # Or ticks, as they came.
        self._cpu_ns = self.occupant.cpu_ns

    @property
    def due(self) -> float:
        """By the monotonic clock."""
        due = self._give_up if self._open else math.inf
        for request in self._open:
            due = request.due if request.due < due else due
        return due

    def receive(self, frame: str | bytes) -> None:
        """Raises `ValueError` for a frame that the protocol cannot read. A reply that is due is still sent."""
        if self.exchanges is not None:
            self._unrecorded.received.append(frame)
        start = perf_counter_ns()
        message = self.protocol.decode(frame)
        if isinstance(message, Ask):
            self._take_ask(message, frame, perf_counter_ns() - start)
        elif isinstance(message, Notice) and hash(frame) not in self._replies:
            self._replies[hash(frame)] = None
            self._move_on()
            self._backlog.append(message)
        elif isinstance(message, Send):
            if message.closes:
                self.abandon()
            self._send(message.frame)
        elif isinstance(message, Unreadable):
            self._send(message.reply)
            raise ValueError(message.cause)
        elif isinstance(message, End):
            self.end = message
            self.abandon()

    def respond(self, *, answered: bool = True) -> list[str]:
        """A caller that watches the policy itself says whether it may have `answered`, which saves looking."""
        while (not self.busy or (answered and self._collect())) and self._backlog:
            self._show(self._backlog.popleft())
            answered = self._here or not self.occupant.alive
        if self._open and (now := monotonic()) >= self.due:
            for request in [each for each in self._open if now >= min(each.due, self._give_up)]:
                self._expire(request)
        frames, self._outbox = self._outbox, []
        return frames

    def abandon(self) -> None:
        """No more replies can be sent."""
        for request in self._open:
            request.open = False
            self.timings.late += bool(request.shown)
            self.timings.skipped += not request.shown
            self._unrecorded.received[:0] = request.received
        self._open = []

    def finish(self) -> None:
        """Closes the accounts, and ends a policy that is in this process."""
        if isinstance(self.occupant, _Here):
            self.respond()
            self.occupant.seat.finish()
        self._record(self._unrecorded.received)
        self.timings.fallbacks += self.protocol.replaced
        if turns := self._turns:  # The last to come is trusted, since an earlier one may have been far in the future.
            whole = range(0 if self.protocol.real_time else turns[0], turns[-1])
            gaps = len(whole) - sum(turn in whole for turn in set(turns))
            self.timings.unseen = max(0, gaps - self.timings.unreadable)
        self.timings.mismatches = list(self.protocol.mismatches)
        self.timings.close()

    def _take_ask(self, ask: Ask[Any], frame: str | bytes, decoding: int) -> None:
        real_time, now = self.protocol.real_time, monotonic()
        key = ask.id if real_time else hash(frame)
        if key in self._replies:
            if real_time and not self._open:
                self._outbox += self._last_reply
            elif not real_time and self.protocol.answers_repeats and (reply := self._replies[key]):
                self._outbox.append(reply)
            return
        self.timings.requests += 1
        if (turn := ask.id if real_time else ask.turn) is not None:
            self._turns.append(turn)
        if real_time:
            if key < self._newest_tick:  # That one was far in the future, and its tick may yet come.
                self._replies.pop(self._newest_tick, None)
            self._newest_tick, self._allowed = key, max(ask.seconds, REAL_TIME_SECONDS) + self.patience
        else:
            seconds = ask.seconds + self.patience
            self._allowed = seconds - min(MARGIN * seconds, LONGEST_MARGIN)
        self._move_on()
        self.deadline, self._replies[key] = ask.seconds, None
        request = _Request(ask, key, now, now + self._allowed, decoding)
        self._open.append(request)
        self._backlog.append(request)

    def _move_on(self) -> None:
        self.news += 1
        if self._open and self.protocol.real_time:
            for request in self._open[:]:
                if request.shown:
                    self._expire(request)
                else:
                    request.open = False
                    self._open.remove(request)
                    self.timings.skipped += 1

    def _show(self, item: _Request | Notice[Any]) -> None:
        if isinstance(item, _Request) and item.open:
            self._in_hand, item.shown, due = item, perf_counter_ns(), item.due
            if self.exchanges is not None:
                item.received, self._unrecorded = self._unrecorded.received, self._unrecorded._replace(received=[])
            self.occupant.show(item.ask.observation)
        elif self.occupant.observes:
            self._in_hand, due = None, monotonic() + self._allowed
            self.occupant.show((item.ask if isinstance(item, _Request) else item).observation, acts=False)
        else:
            return
        self.busy, self._give_up = True, due + (0 if self.protocol.real_time else GRACE_SECONDS)

    def _collect(self) -> bool:
        """Takes the policy's answer, if it has come. One that is too late is dropped."""
        if not (answer := self.occupant.poll()):
            return False
        self.busy, self._give_up = False, math.inf
        cpu, self._cpu_ns = self.occupant.cpu_ns - self._cpu_ns, self.occupant.cpu_ns
        if request := self._in_hand:
            acted = perf_counter_ns()
            if request.open:
                self.timings.fallbacks += answer[0] is Missed.FAILED
                self.timings.late += monotonic() - request.came > request.ask.seconds + self.patience
                self._reply(request, answer[0])
            encoding = perf_counter_ns() - acted
            times = request.decoding, acted - request.shown, encoding, request.decoding + cpu + encoding
            self.timings.add(Decision(request.ask.id, *times), 0 if self._here else self._cpu_ns)
        return True

    def _expire(self, request: _Request) -> None:
        if self.protocol.real_time:
            self.timings.late += 1
        else:
            self.timings.fallbacks += 1
        self._reply(request, Missed.LATE)

    def _reply(self, request: _Request, action: Any) -> None:
        request.open = False
        self._open.remove(request)
        try:
            reply = self.protocol.encode(request.ask, action)
        except Exception as error:
            to_stderr(f"The action could not be sent, and a fallback takes its place: {error!r:.200}")
            self.timings.fallbacks += 1
            reply = self.protocol.encode(request.ask, Missed.FAILED)
        self._last_reply = [reply]
        if not self.protocol.real_time:
            self._replies[request.key] = reply
        self._send(reply)
        if self.exchanges is not None:
            self._record(request.received if request.shown else self._unrecorded.received)

    def _send(self, frame: str) -> None:
        self._outbox.append(frame)
        if self.exchanges is not None:
            self._unrecorded.sent.append(frame)

    def _record(self, received: list[str | bytes]) -> None:
        if self.exchanges is not None:
            self.exchanges.append(Exchange(received[:], self._unrecorded.sent[:], self.occupant.notes[:]))
            for each in (received, self._unrecorded.sent, self.occupant.notes):
                each.clear()


class _Here:
    """A policy in this process, which has answered by the time that it has been shown an observation."""

    alive = observes = True

    def __init__(self, game: AnyGame, policy: Any, seed: int) -> None:
        self.seat: Seat[Any, Any] = Seat(lambda: policy, game.checked, self._tell, seed=seed)
        self.introduction, self.notes = game.introduce(policy), self.seat.notes
        self.cpu_ns = 0
        self._answer: Any = None

    def show(self, observation: object, acts: bool = True) -> None:
        start = thread_time_ns()
        self._answer = (self.seat.act if acts else self.seat.observe)(observation)
        self.cpu_ns += thread_time_ns() - start

    def poll(self) -> tuple[Any]:
        return (self._answer,)

    @staticmethod
    def _tell(kind: Kind, text: str) -> None:
        to_stderr(text)
