"""A player's half of `coworld.player.v1`, for the servers of both engines."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from cogas.cogs_vs_clips.actions import ACTION_NAMES, Action
from cogas.cogs_vs_clips.frames import CONTRACT, PROTOCOL, TOKENS, without_padding
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import COGS, RULES, TICKS
from cogas.cogs_vs_clips.tables import TABLES, Feature, Tables
from cogas.game import Ask, End, Missed, Protocol, Unreadable, parse_json

Count = Annotated[int, Meta(ge=0, le=10**9)]
Score = Annotated[float, Meta(ge=-1e9, le=1e9)]


class ConfigFrame(Struct, tag="player_config"):
    """Only what tells this game's frame from another's is checked, so that one odd field does not cost the rest."""

    slot: Count
    observation: Any = None
    protocol: Any = PROTOCOL
    mission: Any = None
    observation_contract: Any = None
    num_agents: Any = None
    max_steps: Any = TICKS
    action_names: Any = None
    observation_shape: Any = None

    def __post_init__(self) -> None:
        if self.observation_contract is None and not isinstance(self.observation, dict):
            raise ValueError("a player_config frame has neither tables of tokens nor an observation_contract")

    @property
    def mode(self) -> Mode:
        if self.observation_contract is None:
            return Mode.METTAGRID
        four = self.mission == Mode.FOUR_SCORE.mission or self.num_agents == Mode.FOUR_SCORE.seats
        return Mode.FOUR_SCORE if four else Mode.COOPERATIVE


class ObservationFrame(Struct, tag="observation", gc=False):
    slot: Count
    step: Count
    observation: list[tuple[int, int, int]]
    scores: Annotated[list[Score], Meta(min_length=1)]


class FinalFrame(Struct, tag="final"):
    step: Count
    scores: list[float]


class AnyFrame(Struct):
    type: str


Frame = ConfigFrame | ObservationFrame | FinalFrame
_frames = msgspec.json.Decoder(Frame)
_TYPE = re.compile(r'"type"\s*:\s*"(observation|final)"')
_STEP = re.compile(r'"step"\s*:\s*(\d{1,10})\b')


class CogsProtocol(Protocol[Observation, int]):
    real_time = True

    def __init__(self) -> None:
        self._config: ConfigFrame | None = None
        self._mode, self._tables = Mode.METTAGRID, TABLES
        self._deadline = self._mode.deadline
        self._choices: list[str | None] = []  # By Action: the field of a reply that asks for it, if the server has it.

    def decode(self, frame: str | bytes) -> Ask[Observation] | Unreadable | End | None:
        text, padding = without_padding(frame if isinstance(frame, str) else frame.decode())
        try:
            parsed = _parsed(text)
        except ValueError as error:
            return self._salvage(text, error)
        if isinstance(parsed, ObservationFrame):
            return self._ask(parsed, padding)
        if isinstance(parsed, ConfigFrame):
            self._configure(parsed)
            return None
        own = parsed.scores[self._config.slot :] if self._config else parsed.scores
        return End(f"score {own[0]:.2f} after {parsed.step} ticks" if own else "")

    def encode(self, ask: Ask[Observation], action: int | Missed) -> str:
        return self._reply(Action.NOOP if isinstance(action, Missed) else action, f"step-{ask.id}")

    def _salvage(self, text: str, error: ValueError) -> Unreadable | End | None:
        """Once the server is known to play this game, a frame's type alone says whether to answer, leave or wait."""
        match self._config and _type_of(text):
            case None | "player_config":
                raise error
            case "observation":
                step = _STEP.search(text)
                return Unreadable(str(error), self._reply(Action.NOOP, f"step-{step[1]}" if step else ""))
            case "final":
                return End()
        return None

    def _reply(self, action: int, request: str) -> str:
        choice = self._choices[action]
        if choice is None:
            self.replaced += action != Action.NOOP
            choice = self._choices[Action.NOOP] or '"action_index":0'
        return f'{{"type":"action",{choice},"request_id":"{request}"}}'

    def _ask(self, frame: ObservationFrame, padding: int) -> Ask[Observation]:
        if self._config is None:
            raise ValueError("an observation came before the player_config frame")
        self.reconnects = self.real_time  # Polyworld's game is over once a seat has left it.
        if not self.real_time:  # And when it has failed, its server falls silent and closes nothing.
            self.longest_silence = 3 * self._deadline
        try:
            tokens = bytes(chain.from_iterable(frame.observation))
        except ValueError:
            tokens = b"".join(bytes(token) for token in frame.observation if min(token) >= 0 and max(token) <= 255)
            padding += len(frame.observation) - len(tokens) // 3
        tokens += b"\xff\xff\xff" * padding
        teams = tuple(frame.scores[::COGS])
        score = teams[min(frame.slot // COGS, len(teams) - 1)]
        observation = Observation(frame.slot, frame.step, score, tokens, self._tables, self._mode, teams)
        if frame.step == 0:
            self.mismatches = list(dict.fromkeys([*self.mismatches, *_map_mismatches(observation)]))
        return Ask(observation, frame.step, self._deadline)

    def _configure(self, config: ConfigFrame) -> None:
        self._config, self._mode, self._deadline = config, config.mode, config.mode.deadline
        self.real_time = self.answers_repeats = self._mode is Mode.METTAGRID
        offered = config.action_names if isinstance(config.action_names, list) else ACTION_NAMES
        self._choices = [f'"action_name":"{name}"' if name in offered else None for name in ACTION_NAMES]
        tables = _tables(config.observation)
        self._tables = tables if tables and tables != TABLES else TABLES
        self.mismatches = [*_mismatches(config), *_token_mismatches(tables)]


def _parsed(text: str) -> Frame:
    try:
        frame: Frame = _frames.decode(text)
    except (ValueError, RecursionError):
        frame = parse_json(text, Frame)  # Much slower, but half an emoji in an unused field does not stop it.
    return frame


def _type_of(text: str) -> str | None:
    try:
        frame: AnyFrame = parse_json(text, AnyFrame)
    except ValueError:
        return found[1] if (found := _TYPE.search(text)) else None
    return frame.type


def _tables(given: Any) -> Tables | None:
    """Leaves out any feature that cannot be read. None if the rest cannot be."""
    if not isinstance(given, dict) or not isinstance(given.get("features"), list):
        return None
    features = []
    for feature in given["features"]:
        try:
            features.append(msgspec.convert(feature, Feature))
        except ValueError:
            continue
    try:
        return msgspec.convert(given | {"features": features}, Tables) if features else None
    except ValueError:
        return None


def _mismatches(config: ConfigFrame) -> Iterator[str]:
    mode = config.mode
    modelled: dict[str, tuple[object, ...]] = {
        "protocol": (PROTOCOL,),
        "observation_contract": (CONTRACT, None),
        "mission": (mode.mission, "cogsguard", None),  # The platform certifies a player on cogsguard, the same game.
        "num_agents": (mode.seats, None),
        "max_steps": (TICKS,),
        "action_names": (list(ACTION_NAMES), None),
        "observation_shape": ([TOKENS, 3], None),
    }
    for name, known in modelled.items():
        if (given := getattr(config, name)) not in known:
            yield f"The server's {name} is {given!r:.200}, but the policies model {known[0]!r}."


def _token_mismatches(tables: Tables | None) -> Iterator[str]:
    if tables is None:
        yield "The server's tables of tokens cannot be read, so those of the known servers stand in for them."
        return
    if (tables.height, tables.width) != (TABLES.height, TABLES.width):
        yield f"The server's view is {tables.height} by {tables.width}, but the policies model 13 by 13."
    names = [{*each.tags, *(feature.name for feature in each.features)} for each in (TABLES, tables)]
    if missing := sorted(names[0] - names[1]):
        yield f"The server's tokens lack {', '.join(missing):.200}, which the policies model."


def _map_mismatches(first: Observation) -> Iterator[str]:
    """A cog starts in view of its hub, which shows whether the compound is the one modelled."""
    rules, tables, tokens = RULES[first.mode], first.tables, first.tokens
    tag = next((feature.id for feature in tables.features if feature.name == "tag"), None)
    if first.slot >= len(rules.spawns):
        yield f"This seat has slot {first.slot}, but the policies model a map with {len(rules.spawns)}."
    elif tag is not None and "type:hub" in tables.tags:
        hub, spawn = rules.hubs[first.slot // COGS], rules.spawns[first.slot]
        location = 16 * (hub[0] - spawn[0] + tables.height // 2) + hub[1] - spawn[1] + tables.width // 2
        if (location, tag, tables.tags.index("type:hub")) not in zip(
            tokens[::3], tokens[1::3], tokens[2::3], strict=True
        ):
            yield "The server's map is not the one that the policies model: the hub is not where they expect it."
