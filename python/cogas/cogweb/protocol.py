"""A player's half of the envelope: every observation gets exactly one reply, and the first reply is legal."""

import logging

import msgspec

from cogas.cogweb.frames import DEADLINE, PROTOCOL, Answer, Json, Message, Observation, Payloads, View, deliverable
from cogas.cogweb.reading import legible, load, salvage
from cogas.game import Ask, End, Missed, Protocol, Send, Unreadable, dump_json

log = logging.getLogger(__name__)

_FAMILY = PROTOCOL.removesuffix("v1")
_MOST_MISMATCHES = 8


class CogwebProtocol(Protocol[Observation[View], Answer]):
    """Asks the policy once for each decision, and treats every host as the strict one.

    An illegal decision is replaced by the idle one. One that the host rejects all the same is replaced by the game's
    safer one, then the idle one. Either way the policy finds the reason in its next observation.
    """

    def __init__(self, payloads: Payloads[View]) -> None:
        self._payloads = payloads
        self._config: dict[str, Json] = {}
        self._asked: tuple[Json, Json] = (None, None)  # The turn and view of the latest observation,
        self._retried = False  # and whether it had a reason.
        self._sent: Json | None = None  # The policy's latest decision, until it is rejected.
        self._reason: str | None = None

    def decode(self, frame: str | bytes) -> Ask[Observation[View]] | Send | Unreadable | End | None:
        try:
            fields = load(frame)
        except ValueError as error:
            if reply := self._blind_reply(frame if isinstance(frame, str) else frame.decode(errors="replace")):
                return Unreadable(f"{str(error)!a:.300}", reply)
            raise
        match fields:
            case {"type": "observation", "id": int(number)} if not isinstance(number, bool):
                return self._observe(number, fields)
            case {"type": "welcome", "protocol": str(protocol)} if protocol.startswith(_FAMILY):
                if protocol != PROTOCOL:
                    self._mismatch(f"The server speaks {protocol!a:.40}, not {PROTOCOL}.")
                config = fields.get("config")
                self._config = config if isinstance(config, dict) else {}
                return None
            case {"type": "cancel", "id": int()}:
                return None
            case {"type": "final"}:
                return End(f"scores {fields.get('scores')!a:.200}")
            case {"type": "episode_failed"}:
                seat, kind = fields.get("failedSlot"), fields.get("kind")
                return End(f"the episode failed, with no scores: {kind!a:.40} of seat {seat!a:.10}")
        raise ValueError(f"not a frame of {PROTOCOL}")

    def encode(self, ask: Ask[Observation[View]], action: Answer | Missed) -> str:
        payloads, observation = self._payloads, ask.observation
        self._sent = None
        if isinstance(action, Missed):
            return _reply(ask.id, Answer(payloads.idle(payloads.write_view(observation.view))))
        lines = deliverable(action.lines, observation.seat, payloads.seats(observation.view))
        if reason := payloads.objection(observation, action.decision):
            log.warning("turn %d: an illegal decision was not sent: %.300a", observation.turn, reason)
            self.replaced += 1
            self._reason = reason
            return _reply(ask.id, Answer(payloads.idle(payloads.write_view(observation.view)), lines))
        self._sent = action.decision
        return _reply(ask.id, Answer(action.decision, lines))

    def _observe(self, number: int, fields: dict[str, Json]) -> Ask[Observation[View]] | Send | Unreadable:
        turn, view, reason = fields.get("turn"), fields.get("view"), fields.get("reason")
        # A reason that comes with a new view is about an earlier decision, unless the reasons keep coming.
        again = reason is not None and turn == self._asked[0] and (self._retried or view == self._asked[1])
        third_attempt = again and self._retried
        self._asked, self._retried = (turn, view), reason is not None
        if again:
            return Send(_reply(number, Answer(self._replacement(str(reason), view, last=third_attempt))))
        self._sent = None
        for sentence in self._payloads.mismatches(view):
            self._mismatch(sentence)
        try:
            observation = self._observation(fields)
        except ValueError as error:
            return Unreadable(f"{str(error)!a:.300}", _reply(number, Answer(self._payloads.idle(view))))
        clock = observation.time_left_ms
        seconds = DEADLINE if clock is None else min(max(0, clock), 1000 * DEADLINE) / 1000
        return Ask(observation, number, seconds, observation.turn)

    def _blind_reply(self, text: str) -> str | None:
        """The reply to an observation that is cut off or garbled, if its own fields still say which one it is."""
        own, _, nested = text.partition("{")[2].partition("{")
        match legible(own):
            case {"type": "observation", "id": int(number)}:
                self._asked, self._retried, self._sent = (None, None), False, None
                return _reply(number, Answer(self._payloads.idle(legible(nested))))
        return None

    def _replacement(self, reason: str, view: Json, *, last: bool) -> Json:
        log.warning("the server rejected a decision: %.300a", reason)
        rejected, self._sent = self._sent, None
        if rejected is None:
            return self._payloads.idle(view)
        self.replaced += 1
        self._reason = reason
        safer = None if last else self._payloads.safer(rejected)
        return self._payloads.idle(view) if safer is None else safer

    def _observation(self, fields: dict[str, Json]) -> Observation[View]:
        frame = salvage(fields, _Frame)
        view = self._payloads.read_view(fields.get("view"), frame.seat)
        reason, self._reason = self._reason, None
        return Observation(frame.seat, frame.turn, view, self._config, frame.messages, reason, frame.time_left_ms)

    def _mismatch(self, sentence: str) -> None:
        if sentence not in self.mismatches and len(self.mismatches) < _MOST_MISMATCHES:
            self.mismatches = (*self.mismatches, sentence)


class _Frame(msgspec.Struct, rename="camel"):
    seat: int
    turn: int
    messages: tuple[Message, ...] = ()
    time_left_ms: float | None = None


def _reply(number: int, answer: Answer) -> str:
    return dump_json({"type": "reply", "id": number, "decision": answer.decision, "messages": answer.lines})
