"""A player's half of `lantern.player.v1`, `v2` and `v3`. The `welcome` frame says which one the server speaks."""

from cogas.game import Ask, End, InputError, Missed, Notice, Protocol, Send
from cogas.lantern.actions import Order
from cogas.lantern.engine import Action
from cogas.lantern.frames import DEADLINES, VERSIONS, Frame, parse, protocol_name, text
from cogas.lantern.observation import View, from_wire
from cogas.lantern.registration import Entrant

LABEL = "cogas"

_VERSION_OF = {protocol_name(version): version for version in VERSIONS}


class LanternProtocol(Protocol[View, Action]):
    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._version: str | None = None
        self._last_answer: tuple[View, Action | Missed] | None = None

    def decode(self, frame: str | bytes) -> Ask[View] | Notice[View] | Send | End | None:
        message = parse(frame)
        match message:
            case {"type": "welcome", "protocol": str(name)} if name.startswith(protocol_name("")):
                return self._welcomed(name)
            case {"type": "decision", "protocol": str(name)} if name in _VERSION_OF:
                return self._asked(_VERSION_OF[name], message)
            case {"type": "turn", "view": view}:
                notice = Notice(from_wire(view))
                self.reconnects = self._version != "v3"
                return notice
            case {"type": "stop", "stop_id": str(stop_id)}:
                echoes = {"decision_id": message.get("decision_id"), "stop_id": stop_id}
                return Send(text(type="stopped", **echoes, worker_status="no_active_call", attempts=[]))
            case {"type": "evidence_received"}:
                return None
            case {"done": True, "result": {"team_hidden_frac": _, "scores": [moth, owl, *_]}}:
                return End(f"Moth scored {moth} and Owl {owl}.")
            case {"done": True, "result": dict()} if self._version:
                return End()
        raise ValueError("it is not a frame of Lantern")

    def encode(self, ask: Ask[View], action: Action | Missed) -> str:
        """A seat that has registered as a program can ask for a stock order only as a fallback, which is Warden's."""
        self._last_answer = ask.observation, action
        version = "v3" if isinstance(ask.id, str) else "v2"
        fields: Frame = {"decision_id": ask.id, "training_attempt": None} if version == "v3" else {"id": ask.id}
        if isinstance(action, Order):
            fields |= {"source": "external" if version == "v3" else "llm", "order": action}
        else:
            fields |= {"source": "fallback", "cause": "transport_error"}
        return text(type="action", protocol=protocol_name(version), **fields)

    def _welcomed(self, name: str) -> Send | None:
        if name not in _VERSION_OF:
            raise InputError(f"the server speaks {name!r}, and this cogas knows only {', '.join(_VERSION_OF)}")
        again, self._version = self._version is not None, _VERSION_OF[name]
        if again and self._version != "v2":  # Only v2 lets a seat come back and register on its new socket.
            return None
        return Send(text(type="register", **self._entrant.registration(self._version), policy=LABEL))

    def _asked(self, version: str, message: Frame) -> Ask[View] | Send:
        key, kind, place = ("decision_id", str, "observation") if version == "v3" else ("id", int, "view")
        if type(message.get(key)) is not kind:
            raise ValueError(f"the decision has no {key}")
        ask = Ask(from_wire(message.get(place)), message[key], DEADLINES[message.get("attempt") == 2])
        self.reconnects = version != "v3"
        if message.get("attempt") == 2 and self._last_answer and self._last_answer[0] == ask.observation:
            return Send(self.encode(ask, self._last_answer[1]))  # The first answer came late. Do not think again.
        return ask
