"""A player's half of `lantern.player.v1`, `v2` and `v3`. The `welcome` frame says which one the server speaks."""

import logging
from typing import NamedTuple

from msgspec import structs

from cogas.game import Ask, End, Missed, Notice, Protocol, Send, Unreadable
from cogas.lantern.actions import CRATE_IDS, Order, StockName
from cogas.lantern.frames import DEADLINES, PROTOCOL_PREFIX, VERSIONS, Frame, parse, text
from cogas.lantern.observation import View, from_wire
from cogas.lantern.registration import Entrant
from cogas.lantern.safeguard import Safeguard
from cogas.lantern.vault import TURN_TICKS, map_difference, view_map

log = logging.getLogger(__name__)

LABEL = "cogas"
NEWEST = "v3"  # A version that we do not know is played as this one.


class _Answer(NamedTuple):
    turn: int
    order: Order


class LanternProtocol(Protocol[View, Order | StockName]):
    def __init__(self, entrant: Entrant) -> None:
        self.mismatches: list[str] = []
        self._entrant, self._safeguard = entrant, Safeguard()
        self._map = view_map()
        self._name = ""  # Of the server's protocol, once it has given it.
        self._started = False
        self._last_answer: _Answer | None = None
        self._second_attempts: set[int | str] = set()
        self._lost: set[int] = set()  # The turns that have been counted as fallbacks.

    def decode(self, frame: str | bytes) -> Ask[View] | Notice[View] | Send | Unreadable | End | None:
        match message := parse(frame):
            case {"type": "welcome", "protocol": str(name)} if name.startswith(PROTOCOL_PREFIX):
                self._learn_protocol(name)
                if self._started and self._version != "v2":  # Only v2 takes a registration after the start.
                    return None
                return Send(text(type="register", **self._entrant.registration(self._version), policy=LABEL))
            case {"type": "decision", "protocol": str(name)} if name.startswith(PROTOCOL_PREFIX):
                self._learn_protocol(name)
                return self._asked(message)
            case {"type": "turn", "view": raw}:
                view = self._view(raw)
                if message.get("tick", view.tick) != view.tick:
                    self._mismatch(f"A turn on this server is not the {TURN_TICKS} ticks that the policies model.")
                if message.get("order_source") == "fallback":
                    self._fell_back(view.turn)
                self._start()
                return Notice(view)
            case {"type": "stop", "stop_id": stop_id}:
                self._start()
                echoes = {"decision_id": message.get("decision_id"), "stop_id": stop_id}
                return Send(text(type="stopped", **echoes, worker_status="no_active_call", attempts=[]), closes=True)
            case {"type": "evidence_received"}:
                return None
            case {"done": True, "result": {"team_hidden_frac": _, "scores": [moth, owl, *_]}}:
                return End(f"Moth scored {moth} and Owl {owl}.")
            case {"done": True} if self._name:
                return End()
        raise ValueError("it is not a frame of Lantern")

    def encode(self, ask: Ask[View], action: Order | StockName | Missed) -> str:
        view = ask.observation
        order = self._safeguard.first_attempt(view, action)
        if ask.id in self._second_attempts:
            order = self._safeguard.second_attempt(view, order)
        self._last_answer = _Answer(view.turn, order)
        if isinstance(action, Missed):
            self._lost.add(view.turn)  # The client counts these itself.
        return self._action(ask.id, order)

    @property
    def _version(self) -> str:
        version = self._name.removeprefix(PROTOCOL_PREFIX)
        return version if version in ("v1", "v2") else NEWEST

    def _learn_protocol(self, name: str) -> None:
        self._name = name
        if name.removeprefix(PROTOCOL_PREFIX) not in VERSIONS:
            self._mismatch(f"The server speaks {name!r:.60}, which this cogas does not know. It is played as {NEWEST}.")

    def _start(self) -> None:
        self._started, self.reconnects = True, self._version != "v3"

    def _fell_back(self, turn: int) -> None:
        if self._version != "v1" and turn not in self._lost:
            self._lost.add(turn)
            self.replaced += 1
            log.warning("The server had no valid order for turn %d, and played Warden's.", turn)

    def _mismatch(self, sentence: str) -> None:
        if sentence not in self.mismatches:
            self.mismatches.append(sentence)

    def _view(self, raw: object) -> View:
        view = from_wire(raw)
        assert isinstance(raw, dict)
        if isinstance(shown := raw.get("map"), dict) and (key := map_difference(shown, self._map)):
            self._mismatch(f"The server's map is not the Vault that the policies model: `{key}` differs.")
        if isinstance(crates := raw.get("crates"), list) and len(crates) != len(CRATE_IDS):
            self._mismatch(f"The server's map has {len(crates)} crates, and the policies model {len(CRATE_IDS)}.")
        return view

    def _asked(self, message: Frame) -> Ask[View] | Send | Unreadable:
        key, place = ("decision_id", "observation") if self._version == "v3" else ("id", "view")
        if type(echo := message.get(key)) not in (int, str):
            raise ValueError(f"the decision has no {key}")
        assert isinstance(echo, int | str)
        self._start()
        try:
            view = self._view(message.get(place))
        except ValueError as error:
            return Unreadable(f"its view cannot be read: {error}", self._action(echo, Order("wait")))
        if message.get("attempt", 1) == 1:
            return Ask(view, echo, DEADLINES[0])
        if self._last_answer and self._last_answer.turn == view.turn:  # That answer was late, or a wrong guess.
            return Send(self._action(echo, self._safeguard.second_attempt(view, self._last_answer.order)))
        self._second_attempts.add(echo)
        return Ask(view, echo, DEADLINES[1])

    def _action(self, echo: int | str, order: Order) -> str:
        if self._version != "v3":
            return text(type="action", protocol=self._name, id=echo, source="llm", order=order)
        # A lenient server looks in `response` for the first balanced braces, so none is left bare in a note.
        fields = text(**structs.asdict(order))[1:-1].replace("{", r"\u007b").replace("}", r"\u007d")
        reply = {"source": "external", "training_attempt": None, "order": order, "response": f"{{{fields}}}"}
        return text(type="action", protocol=self._name, decision_id=echo, **reply)
