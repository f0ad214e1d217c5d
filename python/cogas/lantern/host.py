"""A server's half of `lantern.player.v1`, `v2` and `v3`, as each known server speaks it."""

import logging
import secrets
from collections.abc import Sequence

from cogas.game import Admission, EpisodeFailedError, Host, Hosting, Pace, Reply, Send
from cogas.lantern.actions import STOCK_NAMES, StockName
from cogas.lantern.engine import Action, Failure, LanternEngine
from cogas.lantern.frames import DEADLINES, PROTOCOL_PREFIX, VERSIONS, Frame, parse, text
from cogas.lantern.observation import View, to_wire
from cogas.lantern.replies import read_leniently, read_strictly
from cogas.lantern.vault import ALIASES, TEAMS

log = logging.getLogger(__name__)

STOP_SECONDS = 4.0
CLEANUP_MS = 5000
REGISTER_SECONDS = 1.0  # v1 and v2 start without waiting for `register`. This lets one that is on its way arrive.

_PROGRAM_KINDS = {"v2": ("prompt", "external", "jev"), "v3": ("prompt", "external")}


class LanternHost(Host[View, Action]):
    connect_timeout = 90.0

    def __init__(self, engine: LanternEngine, hosting: Hosting) -> None:
        self._engine, self._players = engine, hosting.players
        self._version, _, strictness = (hosting.version or VERSIONS[0]).partition("-")
        self._strict = engine.strict = strictness == "strict"
        self._protocol = PROTOCOL_PREFIX + self._version
        self.waits_for_absent = self._version == "v3"
        self.ready_timeout = None if self._version == "v3" else REGISTER_SECONDS
        self._registered: dict[int, StockName | None] = {}  # None for a program.
        self._latest: dict[int, int | str] = {}  # Each seat's latest decision.
        self._open: set[int] = set()  # The seats that have yet to answer it.
        self._gone: set[int] = set()
        self._stop_id = secrets.token_hex(16)
        self._stopping: set[int] = set()
        self._started = False

    def admit(self, seat: int, *, connected: bool, started: bool) -> Admission:
        return Admission.CONFLICT if connected or (started and self._version == "v3") else Admission.JOIN

    def greet(self, seat: int) -> Sequence[str]:
        self._gone.discard(seat)
        place = {"slot": seat, "alias": ALIASES[seat], "team": TEAMS[seat % 2], "hides_in_half": seat % 2 + 1}
        return [text(type="welcome", protocol=self._protocol, **place, turns=self._engine.match.settings.turns)]

    def ready(self, seat: int) -> bool:
        return seat in self._registered

    def ask(self, seat: int, observation: View) -> Send | Reply[Action]:
        self._started = True
        if stock := self._registered.get(seat, "warden"):
            return Reply(stock)
        if self._strict and seat in self._gone:
            raise EpisodeFailedError(seat, "was asked for an order after it had disconnected")
        attempt, view = self._engine.attempt, to_wire(observation)
        budget = round(1000 * DEADLINES[attempt - 1])
        fields: Frame
        if self._version == "v3":
            self._latest[seat] = f"lantern-{observation.tick}-{seat}-{attempt}"
            transport = {"budget_ms": budget, "cleanup_budget_ms": CLEANUP_MS}
            fields = {"decision_id": self._latest[seat], "transport": transport, "observation": view}
        else:
            self._latest[seat] = 10 * observation.tick + attempt
            fields = {"id": self._latest[seat], "timeout_ms": budget, "view": view}
        self._open.add(seat)
        return Send(
            text(type="decision", protocol=self._protocol, slot=seat, role=observation.role, attempt=attempt, **fields)
        )

    def tell(self, seat: int, observation: View) -> str:
        self._started = True
        self._open.discard(seat)
        moment = {key: getattr(observation, key) for key in ("turn", "tick", "half", "act", "role")}
        source = self._engine.sources.get(seat, "scripted")
        return text(type="turn", **moment, view=to_wire(observation), order_source=source)

    def read(self, seat: int, frame: str | bytes) -> Reply[Action] | Send | None:
        try:
            message = parse(frame) if isinstance(frame, str) else {}
        except ValueError:
            return None
        match message.get("type"):
            case "register" if self._version == "v1":
                self._register_on_v1(seat, message)
            case "register":
                self._register(seat, message)
            case "action" if seat in self._open and self._is_answer(seat, message):
                self._open.remove(seat)
                return Reply(self._action(seat, message))
            case "stopped" if seat in self._stopping and self._answers_stop(seat, message):
                self._stopping.remove(seat)
                return Send(text(type="evidence_received", decision_id=self._latest.get(seat), stop_id=self._stop_id))
        return None

    def missed(self, seat: int) -> None:
        if seat in self._stopping:
            if not self._strict:
                raise EpisodeFailedError(seat, "did not answer `stop`")
        elif self._strict and self._on_last_attempt:
            raise EpisodeFailedError(seat, "gave no order in time, in either attempt")

    def left(self, seat: int) -> None:
        self._gone.add(seat)

    def failed(self, seat: int, error: EpisodeFailedError) -> str | None:
        return self._stop(seat, "episode_deadline") if self._strict else None  # The reason does not name the cause.

    def pace(self) -> Pace:
        return Pace(STOP_SECONDS if self._engine.done else DEADLINES[self._engine.attempt - 1])

    def stop(self, seat: int) -> str | None:
        if self._version != "v3" or seat not in self._registered:
            return None
        self._stopping.add(seat)
        return self._stop(seat, "terminal")

    def stopped(self, seat: int) -> bool:
        return seat not in self._stopping

    def final(self, seat: int) -> str:
        return text(done=True, result=self._engine.match.results(self._players))

    @property
    def _on_last_attempt(self) -> bool:
        return self._engine.attempt == len(DEADLINES)

    def _stop(self, seat: int, reason: str) -> str:
        ids = {"stop_id": self._stop_id, "decision_id": self._latest.get(seat)}
        return text(type="stop", **ids, reason=reason, cleanup_budget_ms=round(1000 * STOP_SECONDS))

    def _register_on_v1(self, seat: int, message: Frame) -> None:
        if seat in self._registered:
            return
        name = str(message.get("scripted")).strip().lower()
        self._registered[seat] = "moth" if name == "moth" else "warden"
        if name not in (*STOCK_NAMES, "1", "true", "yes"):
            log.warning(
                "Seat %d registered a prompt. This server has no language model, so Warden plays that seat.", seat
            )

    def _register(self, seat: int, message: Frame) -> None:
        if self._version == "v3" and (self._started or seat in self._registered):
            return
        kind, scripted = message.get("kind"), message.get("scripted")
        if kind in _PROGRAM_KINDS[self._version]:
            self._registered[seat] = None
        elif kind == "scripted" and (name := str(scripted or "warden").strip().lower()) in STOCK_NAMES:
            self._registered[seat] = name

    def _is_answer(self, seat: int, message: Frame) -> bool:
        """Any other action is dropped unread, and the attempt times out."""
        if self._strict and (
            "training_attempt" not in message or message.get("source") not in ("external", "fallback")
        ):
            return False
        echo = message.get("decision_id" if self._version == "v3" else "id")
        return type(echo) in (int, str) and echo == self._latest[seat]

    def _answers_stop(self, seat: int, message: Frame) -> bool:
        return message.get("stop_id") == self._stop_id and message.get("decision_id") == self._latest.get(seat)

    def _action(self, seat: int, message: Frame) -> Action:
        try:
            self._check_envelope(message)
            if message.get("source") == "fallback":
                return self._fallback(seat, message.get("cause"))
            if not self._strict:
                return read_leniently(message)
            world = self._engine.match.world
            return read_strictly(message, world.hides(seat), [state for _, _, state in world.crates])
        except ValueError as error:
            if self._strict and self._on_last_attempt:
                raise EpisodeFailedError(seat, f"had its second attempt rejected: {error}") from None
            return Failure("parse_error")

    def _check_envelope(self, message: Frame) -> None:
        if message.get("protocol") != self._protocol:
            raise ValueError(f"its `protocol` is not {self._protocol}")
        if self._version == "v3" and "training_attempt" not in message:
            raise ValueError("it has no `training_attempt`")
        if message.get("source") not in ("external" if self._version == "v3" else "llm", "fallback"):
            raise ValueError("its `source` is wrong")

    def _fallback(self, seat: int, cause: object) -> Failure:
        if self._strict:
            raise EpisodeFailedError(seat, 'sent `source: "fallback"`')
        if cause == ("no_endpoint" if self._version == "v3" else "no_credentials"):
            return Failure("no_credentials", gives_up=True)
        return Failure("timeout" if cause == "timeout" else "transport_error", gives_up=True)
