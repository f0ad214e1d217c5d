"""Reads a replay, hosted or local: its controls, and the orders that led to them."""

import copy
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, structs

from cogas.game import InputError, Missed, Script
from cogas.lantern.actions import Order, read_order
from cogas.lantern.engine import Action, LanternEngine
from cogas.lantern.match import Answer, Cause, Decision, Match, Source
from cogas.lantern.replay import CONTROL_BYTES, FIXED_CONFIG, PROTOCOL, Json
from cogas.lantern.settings import SEEDS, ActTicks, Settings
from cogas.lantern.vault import ALIASES, SEATS, TICKS_PER_SECOND, TURN_TICKS, map_difference, replay_map

_PER_SEAT = Meta(min_length=SEATS, max_length=SEATS)
_Slot = Annotated[int, Meta(ge=0, lt=SEATS)]


class _Config(Struct, rename="camel"):
    prep_ticks: ActTicks
    hunt_ticks: ActTicks


class _Timed(Struct):
    t: int
    type: str = ""


class _Ordered(Struct):
    seat: _Slot
    source: Source


class _Failure(Struct):
    seat: _Slot
    cause: str


class _Results(Struct):
    scores: Annotated[list[float], _PER_SEAT] | None = None
    names: Annotated[list[str], _PER_SEAT] | None = None
    reason: str = "complete"


class _Names(Struct):
    players: Annotated[list[str], _PER_SEAT] | None = None


class _File(Struct):
    game_version: str
    seed: Annotated[int, Meta(ge=0, le=SEEDS[-1])]
    config: _Config
    tick_count: Annotated[int, Meta(ge=0)]
    controls_b64: bytes
    results: _Results | None = None
    names: _Names | None = None
    keyframes: list[_Timed] = []
    events: list[_Timed] = []


class Recording:
    """Raises `ValueError` for a replay that is damaged, or of a game that the native world does not play."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        rules_version = _rules_version(document)
        file = msgspec.convert(document, _File)
        results = file.results or _Results()
        self.document, self.seed, self.ticks, self.controls = document, file.seed, file.tick_count, file.controls_b64
        self.settings = Settings(**structs.asdict(file.config), rules_version=rules_version)
        self.scores, self.reason = results.scores, results.reason
        self.players = results.names or (file.names and file.names.players) or list(ALIASES)
        self.events: list[Json] = document.get("events", [])
        self._check_playable()
        self.history = self._history()

    def match(self) -> Match:
        """At its start."""
        return Match(self.seed, **structs.asdict(self.settings))

    def controls_of(self, tick: int, ticks: int) -> bytes:
        return self.controls[tick * CONTROL_BYTES : (tick + ticks) * CONTROL_BYTES]

    def _check_playable(self) -> None:
        document, most = self.document, 2 * self.settings.half_ticks
        for key, value in FIXED_CONFIG.items():
            if document["config"].get(key, value) != value:
                raise InputError(f"it was played with another {key} than {value}, which cogas cannot simulate")
        for key, value in (("turn_ticks", TURN_TICKS), ("ticks_per_second", TICKS_PER_SECOND)):
            if document.get(key, value) != value:
                raise InputError(f"it was played with another {key} than {value}, which cogas cannot simulate")
        if isinstance(document.get("map"), dict) and (part := map_difference(document["map"], replay_map())):
            raise InputError(f"it was played on another map than the Vault that cogas models: `{part}` differs")
        if self.ticks > most:
            raise InputError(f"it has {self.ticks} ticks, more than the {most} of its match")
        if len(self.controls) != self.ticks * CONTROL_BYTES:
            raise InputError(f"it has {len(self.controls)} bytes of controls for {self.ticks} ticks")

    def _history(self) -> list[tuple[Decision, ...]]:
        """As `Match.history`, for each turn that was begun."""
        turns: list[list[Decision]] = [[] for _ in range(0, self.ticks, TURN_TICKS)]
        failures: dict[tuple[int, int], tuple[Cause, ...]] = {}
        for event in self.events:
            if event.get("type") == "fallback":
                failure: Any = msgspec.convert(event, _Failure)
                key = event["t"], failure.seat
                failures[key] = (*failures.get(key, ()), failure.cause)
        for event in self.events:
            if event.get("type") == "order" and 0 <= event["t"] < self.ticks:
                seat, source = structs.astuple(msgspec.convert(event, _Ordered))
                decision = Decision(seat, read_order(event), source, failures.get((event["t"], seat), ()))
                turns[event["t"] // TURN_TICKS].append(decision)
        return [tuple(turn) for turn in turns]


def _rules_version(document: Mapping[str, Any]) -> Literal[1, 2]:
    if document.get("protocol") != PROTOCOL:
        raise InputError(f"its format is {document.get('protocol')!r:.40}, and cogas reads only {PROTOCOL}")
    if (version := document.get("format_version", 1)) != 1:
        raise InputError(f"its format is version {version!r:.20}, and cogas reads only version 1")
    if (version := document.get("game_version")) not in ("1", "2"):
        raise InputError(f"its rules are version {version!r:.20}, and cogas models only versions 1 and 2")
    return 1 if version == "1" else 2


class _Script(Script[Action]):
    """Gives the orders as they were installed, so a stock player too repeats itself."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording.seed, recording.settings)
        history = enumerate(recording.history)
        self._decisions = {(turn, each.slot): each for turn, decisions in history for each in decisions}
        if recording.ticks and not self._decisions:
            raise InputError("it records no orders")

    def action(self, engine: LanternEngine, seat: int) -> Answer:
        if (decision := self._decisions.get((engine.steps, seat))) is None:  # Found in the recording, but not now.
            return Answer(Order("wait"))
        return Answer(decision.order, decision.failures, fell_back=decision.source == "fallback")

    def matches(self, engine: LanternEngine, seat: int, action: Action | Missed) -> bool:
        """Tries it on a copy: what an action installs depends on the repairs and on the stock players' memory."""
        recorded, trial = self.action(engine, seat), copy.deepcopy(engine)
        trial.step({slot: self.action(engine, slot) for slot in trial.awaited()} | {seat: action})
        if trial.steps == engine.steps:
            return len(recorded.failures) >= engine.attempt
        return any((each.slot, each.order) == (seat, recorded.choice) for each in trial.match.history[-1])

    def returned(self, observation: object, action: Action) -> object:
        return action.choice if isinstance(action, Answer) else action

    def in_words(self, action: Action) -> str:
        return repr(self.returned(None, action))


def script(document: Mapping[str, Any]) -> Script[Action]:
    return _Script(Recording(document))
