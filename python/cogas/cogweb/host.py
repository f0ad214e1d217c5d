"""A server's half of the envelope."""

import time
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec

from cogas.cogweb.frames import DEADLINE, PROTOCOL, Answer, Json, Line, Observation, View, dump, load
from cogas.cogweb.table import Table
from cogas.game import Admission, Host, Hosting, Missed, Pace, Reply, Send

REPLY_TIMER = 120.0  # Seconds after which an unanswered observation counts as a timeout.
BREAKER = 3  # Timeouts in a row after which a seat is never asked again.


class _ReplyFrame(msgspec.Struct):
    type: Literal["reply"]
    id: int
    decision: Json = None
    messages: tuple[Line, ...] = ()


class CogwebHost(Host[Observation[View], Answer]):
    refusal = 401
    connect_timeout = 90.0
    waits_for_absent = True
    close_code = None

    def __init__(self, table: Table[View, Any], hosting: Hosting, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._clock = table, clock
        self._open: tuple[int, int] | None = None  # The seat and id of the observation that awaits its reply.
        self._first_asked = clock()  # When the decision in hand was first asked for.
        self._unanswered: list[list[float]] = [[] for _ in range(table.seats)]  # When each seat was asked in vain.

    def admit(self, seat: int, *, connected: bool, started: bool) -> Admission:
        return Admission.REPLACE

    def greet(self, seat: int) -> Sequence[str]:
        return [dump({"type": "welcome", "protocol": PROTOCOL, "slot": seat, "config": self._table.config})]

    def ask(self, seat: int, observation: Observation[View]) -> Send | Reply[Answer]:
        now, unanswered = self._clock(), self._unanswered[seat]
        if len(unanswered) >= BREAKER and now - unanswered[BREAKER - 1] >= REPLY_TIMER:
            return Reply(Missed.LATE)
        unanswered.append(now)
        if not self._table.retrying:
            self._first_asked = now
        self._open = self._table.asking
        return Send(self.tell(seat, observation))

    def tell(self, seat: int, observation: Observation[View]) -> str:
        return dump(
            {
                "type": "observation",
                "id": self._table.asking[1],
                "seat": seat,
                "turn": observation.turn,
                "view": self._table.payloads.write_view(observation.view),
                "messages": observation.messages,
                "reason": observation.reason,
                "timeLeftMs": None,
            }
        )

    def read(self, seat: int, frame: str | bytes) -> Reply[Answer] | None:
        try:
            reply = msgspec.convert(load(frame), _ReplyFrame)
        except ValueError:
            return None
        if not (seat, reply.id) == self._open == self._table.asking:
            return None
        self._open = None
        self._unanswered[seat].clear()
        return Reply(Answer(reply.decision, reply.messages, remote=True))

    def pace(self) -> Pace:
        spent = self._clock() - self._first_asked if self._table.retrying else 0.0
        return Pace(max(0.0, DEADLINE - spent))

    def final(self, seat: int) -> str:
        return dump({"type": "final", "scores": self._table.scores()})
