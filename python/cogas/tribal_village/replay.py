"""The game's own replay files: a seed and the actions that were applied. Writes v2, and reads v1 too."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from cogas._core.tribal_village import Mirror
from cogas.game import InputError, Tape
from cogas.tribal_village.actions import ACTIONS, WAIT, Direction, Verb, argument_of, verb_of
from cogas.tribal_village.rules import TEAM_SIZE
from cogas.tribal_village.settings import MaxSteps, Seed, Settings, TeamCount

_SCHEMA = "tribal-village-replay-"
_V1, _V2 = _SCHEMA + "v1", _SCHEMA + "v2"


class Results(Struct):
    scores: list[float]
    team_scores: list[float] | None = None
    ticks: int | None = None
    truncation_reason: str | None = None

    @classmethod
    def of(cls, world: Mirror) -> "Results":
        teams = [fsum(team) for team in world.scores.reshape(-1, TEAM_SIZE)]
        reason = "max_steps" if world.tick == world.max_ticks else "all_done"
        return cls(world.scores.tolist(), teams, world.tick, reason)


@dataclass(frozen=True)
class Replay:
    seed: int
    teams: int
    max_ticks: int
    players: list[str]  # Per seat.
    tape: NDArray[np.uint8]  # [ticks, agents], each from 0 to 63.
    results: Results | None

    def states(self) -> Iterator[Mirror]:
        """One mirror: at the start, and again after each tick."""
        world = Mirror(self.seed, self.teams, self.max_ticks)
        yield world
        for actions in self.tape:
            if world.done:
                break
            world.step(actions)
            yield world


class _Player(Struct):
    name: str = ""


class _Setup(Struct):
    seed: Seed
    team_count: TeamCount
    max_steps: MaxSteps
    players: list[str | _Player] = []


class _Row(Struct, gc=False):
    a: bytes


class _FileV1(Struct):
    config: _Setup
    actions: list[list[int]]
    results: Results | None = None


class _FileV2(Struct):
    initial: _Setup
    ticks: list[_Row | bytes]
    results: Results | None = None


def recognises(document: Mapping[str, Any]) -> bool:
    schema = document.get("schema")
    return isinstance(schema, str) and schema.startswith(_SCHEMA)


def write_replay(world: Mirror, players: Sequence[str], tick_rate: float) -> bytes:
    setup = {"seed": world.seed, "max_steps": world.max_ticks, "tick_rate": tick_rate}
    document = {
        "schema": _V2,
        "initial": {**setup, "players": list(players), "team_count": world.teams},
        "ticks": [{"a": b64encode(row).decode()} for row in world.tape],
        "results": msgspec.structs.asdict(Results.of(world)),
    }
    return json.dumps(document, separators=(",", ":")).encode()


def read_replay(document: Mapping[str, Any]) -> Replay:
    """Takes a replay parsed from JSON. Like the game, it reads a missing seat or an unknown action as a wait."""
    document = {**document, "results": document.get("results") or None}
    if document["schema"] == _V1:
        old = msgspec.convert(document, _FileV1)
        setup, results = old.config, old.results
        rows = [bytes(action if 0 <= action < ACTIONS else WAIT for action in row) for row in old.actions]
    elif document["schema"] == _V2:
        new = msgspec.convert(document, _FileV2)
        setup, rows, results = new.initial, [row.a if isinstance(row, _Row) else row for row in new.ticks], new.results
    else:
        raise InputError(f"its schema is {document['schema']!r:.60}, and only {_V1} and {_V2} are known")

    agents = setup.team_count * TEAM_SIZE
    if len(rows) > setup.max_steps:
        raise InputError(f"it has {len(rows)} ticks, but max_steps is {setup.max_steps}")
    if results and len(results.scores) != agents:
        raise InputError(f"it has {len(results.scores)} scores for {agents} seats")
    tape = np.frombuffer(b"".join([row[:agents].ljust(agents, b"\0") for row in rows]), np.uint8).reshape(-1, agents)
    tape = np.where(tape < ACTIONS, tape, np.uint8(WAIT))
    players = [player if isinstance(player, str) else player.name for player in setup.players[:agents]]
    players += [f"Agent {seat}" for seat in range(len(players), agents)]
    return Replay(setup.seed, setup.team_count, setup.max_steps, players, tape, results)


def in_words(action: int) -> str:
    verb, argument = Verb(verb_of(action)), argument_of(action)
    if verb is Verb.SOW:
        return f"sow {'a tree' if argument >= 4 else 'wheat'} {Direction(argument % 4).name}"
    if verb is Verb.WAIT and not argument:
        return "wait"
    return f"{verb.name.lower()} {Direction(argument).name}"


class _Script(Tape[int]):
    def in_words(self, action: int) -> str:
        return f"{in_words(action)} ({action})"


def script(document: Mapping[str, Any]) -> Tape[int]:
    replay = read_replay(document)
    settings = Settings(team_count=replay.teams, max_steps=replay.max_ticks)
    return _Script(replay.seed, settings, replay.tape.tolist(), WAIT)
