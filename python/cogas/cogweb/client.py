"""A player's half of the envelope: every observation gets exactly one reply."""

import logging
from contextlib import suppress

import msgspec

from cogas.cogweb.frames import (
    DEADLINE,
    PROTOCOL,
    Answer,
    Json,
    Message,
    Observation,
    Payloads,
    View,
    dump,
    game_of,
    load,
)
from cogas.game import Ask, End, InputError, Missed, Protocol, Send

log = logging.getLogger(__name__)


class CogwebProtocol(Protocol[Observation[View], Answer]):
    """Asks the policy once for each decision.

    A rejected decision is replaced here, by the game's safer one or the idle one, and the policy finds the reason in
    its next observation.
    """

    def __init__(self, payloads: Payloads[View]) -> None:
        self._payloads = payloads
        self._config: dict[str, Json] = {}
        self._asked: tuple[Json, Json] | None = None  # The turn and view of the latest observation.
        self._idle: Json = None
        self._sent: Json | None = None  # The policy's decision on that view, until it is rejected.
        self._reason: str | None = None

    def decode(self, frame: str | bytes) -> Ask[Observation[View]] | Send | End | None:
        match load(frame):
            case {"type": "observation", "id": int(number)} as fields if not isinstance(number, bool):
                return self._observe(number, fields)
            case {"type": "welcome", "protocol": protocol} as fields if protocol == PROTOCOL:
                config = fields.get("config")
                self._config = config if isinstance(config, dict) else {}
                return None
            case {"type": "final"} as fields:
                return End(f"scores {fields.get('scores')!a:.200}")
        raise ValueError(f"not a frame of {PROTOCOL}")

    def encode(self, ask: Ask[Observation[View]], action: Answer | Missed) -> str:
        if isinstance(action, Missed):
            return _reply(ask.id, Answer(self._idle))
        self._sent = action.decision
        return _reply(ask.id, action)

    def _observe(self, number: int, fields: dict[str, Json]) -> Ask[Observation[View]] | Send:
        turn, view, reason = fields.get("turn"), fields.get("view"), fields.get("reason")
        if self._asked is None and (game := game_of(view)) not in (None, self._payloads.game_id):
            raise InputError(f"this server plays {game}, not {self._payloads.game_id}")
        if self._asked != (turn, view):
            self._asked, self._idle, self._sent = (turn, view), self._payloads.idle(view), None
        elif reason is not None:
            return Send(_reply(number, Answer(self._replacement(str(reason)))))
        try:
            return Ask(self._observation(fields), number, DEADLINE)
        except ValueError as error:
            log.warning("observation %d cannot be read, so the seat idles: %.300a", number, str(error))
            return Send(_reply(number, Answer(self._idle)))

    def _replacement(self, reason: str) -> Json:
        log.warning("a decision was rejected: %.300a", reason)
        rejected, self._sent = self._sent, None
        if rejected is None:
            return self._idle
        self._reason = reason
        safer = self._payloads.safer(rejected)
        return self._idle if safer is None else safer

    def _observation(self, fields: dict[str, Json]) -> Observation[View]:
        place = msgspec.convert(fields, _Place)
        view = self._payloads.read_view(fields.get("view"), place.seat)
        clock = fields.get("timeLeftMs")
        reason, self._reason = self._reason, None
        return Observation(
            place.seat,
            place.turn,
            view,
            self._config,
            _inbox(fields.get("messages")),
            reason,
            clock if isinstance(clock, int | float) else None,
        )


class _Place(msgspec.Struct):
    seat: int
    turn: int


def _inbox(entries: Json) -> tuple[Message, ...]:
    """Talk never costs a turn: whatever cannot be read is left out."""
    with suppress(ValueError):
        return msgspec.convert(entries, tuple[Message, ...])
    messages = []
    for entry in entries if isinstance(entries, list) else ():
        with suppress(ValueError):
            messages.append(msgspec.convert(entry, Message))
    return tuple(messages)


def _reply(number: int, answer: Answer) -> str:
    return dump({"type": "reply", "id": number, "decision": answer.decision, "messages": answer.lines})
