"""A player's half of `lantern.player.v1`, `v2` and `v3`. The `welcome` frame says which one the server speaks.

A `StockPlayer` registers by name. Any other policy may have the attribute `on_v1`, a `Prompt` or a stock name, which
stands in for it on v1, where a program cannot send orders.
"""

import logging
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from cogas.game import Ask, End, InputError, Missed, Notice, Policy, Protocol, Send
from cogas.lantern.actions import STOCK_NAMES, Order, StockName
from cogas.lantern.engine import Action
from cogas.lantern.frames import DEADLINES, PROMPT_LENGTH, VERSIONS, Frame, parse, protocol_name, text
from cogas.lantern.observation import View, from_wire

log = logging.getLogger(__name__)

LABEL = "cogas"

_VERSION_OF = {protocol_name(version): version for version in VERSIONS}


@dataclass(frozen=True)
class Prompt:
    """A strategy in words, for the game's own language model. `play --prompt` uses it as the policy."""

    text: str

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError("the prompt is empty")
        if "\0" in self.text:
            raise InputError("the prompt holds NUL characters; save it as UTF-8")
        if (length := len(self.text.rstrip())) > PROMPT_LENGTH:
            raise InputError(f"the prompt has {length} characters, and the game keeps only {PROMPT_LENGTH}")

    @property
    def on_v1(self) -> "Prompt":
        return self

    def act(self, observation: View) -> Action:
        return "warden"  # As the game plays a prompt when it has no model.


class StockPlayer(ABC):
    """One of the game's own players. The seat registers under its name, and the game plays it."""

    @property
    @abstractmethod
    def on_v1(self) -> StockName: ...

    def act(self, observation: View) -> StockName:
        return self.on_v1


class LanternProtocol(Protocol[View, Action]):
    def __init__(self, policy: Policy[View, Action]) -> None:
        self._policy = policy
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
        fields = self._registration_on_v1() if self._version == "v1" else self._registration()
        return Send(text(type="register", **fields, policy=LABEL))

    def _registration(self) -> Frame:
        if isinstance(self._policy, Prompt):
            raise InputError(
                f"this server speaks {self._version}, where the game runs no prompts: give a policy with -p"
            )
        if isinstance(self._policy, StockPlayer):
            return {"kind": "scripted", "scripted": self._policy.on_v1}
        # On v2 the name for a program differs between revisions, and all of them take `prompt` for one.
        return {"kind": "external" if self._version == "v3" else "prompt", "scripted": None}

    def _registration_on_v1(self) -> Frame:
        stand_in: Any = getattr(self._policy, "on_v1", None)
        opening = "This server speaks Lantern v1, where a program cannot send orders"
        if isinstance(stand_in, Prompt):
            log.warning(
                "%s. A prompt of %d characters is registered: the game's language model "
                "carries the plan out, and we have not measured how well it does.",
                opening,
                len(stand_in.text),
            )
            return {"prompt": stand_in.text[:PROMPT_LENGTH], "scripted": None}
        if stand_in in STOCK_NAMES:
            log.warning("%s. The stock %s is registered, and the game plays it.", opening, stand_in)
            return {"prompt": "", "scripted": stand_in}
        if stand_in is not None:
            raise InputError(f"on_v1 must be Prompt(text), 'warden' or 'moth', not {stand_in!r:.60}")
        raise InputError(
            f"{opening}. Register a strategy in words with --prompt FILE, or use -p champion, warden or moth"
        )

    def _asked(self, version: str, message: Frame) -> Ask[View] | Send:
        key, kind, place = ("decision_id", str, "observation") if version == "v3" else ("id", int, "view")
        if type(message.get(key)) is not kind:
            raise ValueError(f"the decision has no {key}")
        ask = Ask(from_wire(message.get(place)), message[key], DEADLINES[message.get("attempt") == 2])
        self.reconnects = version != "v3"
        if message.get("attempt") == 2 and self._last_answer and self._last_answer[0] == ask.observation:
            return Send(self.encode(ask, self._last_answer[1]))  # The first answer came late. Do not think again.
        return ask
