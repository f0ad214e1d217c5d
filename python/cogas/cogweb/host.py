"""A server's half of the envelope, as each known revision of the hosted one."""

import time
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from cogas.cogweb.frames import DEADLINE, PROTOCOL, Answer, Json, Line, Observation, Rejected, View, can_hear
from cogas.cogweb.table import ATTEMPTS, Table
from cogas.game import Admission, EpisodeFailedError, Host, Hosting, Missed, Pace, Reply, Send, dump_json, parse_json

REPLY_TIMER = 120.0  # Seconds after which an unanswered observation counts as a timeout.
BREAKER = 3  # Timeouts in a row after which the lenient host never asks a seat again.


class Revision(NamedTuple):
    lenient: bool = False  # A seat with no valid reply idles. Otherwise the episode fails.
    strict: bool = False  # One attempt, no absent seat, no fallback of a player's own, and a failure is announced.


REVISIONS = {"lenient": Revision(lenient=True), "no-fallback": Revision(), "strict": Revision(strict=True)}
VERSIONS = tuple(REVISIONS)


class _ReplyFrame(msgspec.Struct, rename="camel"):
    type: Literal["reply", "failure"]
    id: int
    decision: Json = None
    messages: tuple[Line, ...] = ()
    used_fallback: Json = False
    speech_used_fallback: Json = False
    error: Json = None


class CogwebHost(Host[Observation[View], Answer]):
    refusal = 401
    connect_timeout = 90.0
    waits_for_absent = True
    close_code = None

    def __init__(self, table: Table[View, Any], hosting: Hosting, clock: Callable[[], float] = time.monotonic) -> None:
        self._table, self._clock = table, clock
        self._revision = REVISIONS[hosting.version or VERSIONS[0]]
        self._greeted: set[int] = set()
        self._open: tuple[int, int] | None = None  # The seat and id of the observation that awaits its reply.
        self._first_asked = clock()  # When the decision in hand was first asked for.
        self._unanswered: list[list[float]] = [[] for _ in range(table.seats)]  # When each seat was asked in vain.

    def admit(self, seat: int, *, connected: bool, started: bool) -> Admission:
        return Admission.REPLACE

    def greet(self, seat: int) -> Sequence[str]:
        self._greeted.add(seat)
        return [dump_json({"type": "welcome", "protocol": PROTOCOL, "slot": seat, "config": self._table.config})]

    def ask(self, seat: int, observation: Observation[View]) -> Send | Reply[Answer]:
        now, unanswered = self._clock(), self._unanswered[seat]
        if len(unanswered) >= BREAKER and now - unanswered[BREAKER - 1] >= REPLY_TIMER:
            return Reply(Missed.LATE)
        unanswered.append(now)
        if not self._table.rejections:
            self._first_asked = now
        self._open = self._table.asking
        return Send(self.tell(seat, observation))

    def tell(self, seat: int, observation: Observation[View]) -> str:
        head = f'"type":"observation","id":{self._table.asking[1]},"seat":{seat},"turn":{observation.turn}'
        rest = dump_json({"messages": observation.messages, "reason": observation.reason, "timeLeftMs": None})
        return f'{{{head},"view":{self._table.payloads.dump_view(observation.view)},{rest[1:]}'

    def read(self, seat: int, frame: str | bytes) -> Reply[Answer] | None:
        try:
            reply: _ReplyFrame = parse_json(frame, _ReplyFrame, javascript=True)
        except ValueError:
            return None
        if not (seat, reply.id) == self._open == self._table.asking:
            return None
        self._open = None
        self._unanswered[seat].clear()
        answer, revision = self._answer(seat, reply), self._revision
        if revision.strict or (not revision.lenient and self._table.rejections == ATTEMPTS - 1):
            reason = answer.reason if isinstance(answer, Rejected) else self._table.objection(seat, answer.decision)
            if reason:
                rejected = "a reply" if revision.strict else f"{ATTEMPTS} replies in a row"
                raise EpisodeFailedError(seat, f"had {rejected} rejected on turn {self._table.turn}: {reason!a:.300}")
        return Reply(answer)

    def missed(self, seat: int) -> None:
        if not self._revision.lenient:
            raise EpisodeFailedError(seat, f"sent no valid reply in time on turn {self._table.turn}")

    def left(self, seat: int) -> None:
        if self._revision.strict and seat not in self._greeted:
            raise EpisodeFailedError(seat, "was not connected at the start")

    def failed(self, seat: int, error: EpisodeFailedError) -> str | None:
        frame = {"type": "episode_failed", "failedSlot": error.seat, "kind": "player_error"}
        return dump_json(frame | {"message": "A player failed."}) if self._revision.strict else None

    def pace(self) -> Pace:
        if not self._revision.lenient:
            return Pace(REPLY_TIMER)
        spent = self._clock() - self._first_asked if self._table.rejections else 0.0
        return Pace(max(0.0, DEADLINE - spent))

    def final(self, seat: int) -> str:
        return dump_json({"type": "final", "scores": self._table.scores()})

    def _answer(self, seat: int, reply: _ReplyFrame) -> Answer:
        """The reply, with the faults that this revision finds before the game's rules are asked."""
        if reply.type == "failure":
            return Rejected(None, reason=f"the player gave up: {reply.error if isinstance(reply.error, str) else ''}")
        if not self._revision.lenient:
            if self._revision.strict and (reply.used_fallback or reply.speech_used_fallback):
                return Rejected(reply.decision, reason="the player used a fallback of its own")
            if not all(can_hear(line.to, seat, self._table.seats) for line in reply.messages):
                return Rejected(reply.decision, reason="talk must go to everyone, or to another seat that exists")
            if reason := self._table.payloads.wrong_shape(reply.decision):
                return Rejected(reply.decision, reply.messages, reason=reason)
        return Answer(reply.decision, reply.messages, remote=True)
