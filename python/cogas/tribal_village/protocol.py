"""A player's half of the wire format."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from cogas.game import Ask, End, Missed, Notice, Protocol, Unreadable, parse_json
from cogas.tribal_village.actions import ACTION_SPACE, WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.rules import HEIGHT, MAX_TICKS, TEAM_SIZE, WIDTH
from cogas.tribal_village.settings import FIRST_REPLY_SECONDS, TICK_SECONDS, Seed, TeamCount

# What the mirror assumes. No known server states the map's size, but one that changed it might.
_MODELLED: dict[str, dict[str, Any]] = {"action_space": ACTION_SPACE, "game_config": {"width": WIDTH, "height": HEIGHT}}


class _Config(Struct, gc=False):
    seed: Seed
    team_count: TeamCount
    max_steps: Annotated[int, Meta(ge=1)]


class _Frame(Struct, gc=False):
    slot: int
    tick: int
    game_config: _Config
    reward: float = 0.0
    score: float = 0.0
    terminated: bool = False

    def __post_init__(self) -> None:
        config = self.game_config
        if not (0 <= self.slot < config.team_count * TEAM_SIZE and 0 <= self.tick <= config.max_steps):
            raise ValueError("its slot or tick is outside the game")
        if not abs(self.reward) < 1e9:
            raise ValueError(f"its reward is {self.reward}")


class VillageProtocol(Protocol[Observation, int]):
    real_time = True

    def __init__(self) -> None:
        self._contract: object = None  # What the latest frame said of the game.
        self._sent = WAIT

    def decode(self, frame: str | bytes) -> Ask[Observation] | Notice[Observation] | Unreadable | End:
        message = parse_json(frame, dict)
        if self._contract is None and not isinstance(message.get("game_config"), dict):
            raise ValueError("the frame has no game_config")
        if message.get("type") == "final":
            return End(_summary(message))
        if message.get("type") != "observation":
            raise ValueError("the frame is of an unknown type")
        if (contract := (message.get("action_space"), message.get("game_config"))) != self._contract:
            self._contract = contract
            self.mismatches = list(dict.fromkeys([*self.mismatches, *_mismatches(message)]))[:8]
        try:
            told = msgspec.convert(message, _Frame, strict=False)
        except ValueError as error:
            return Unreadable(str(error), f'{{"type":"action","action":{WAIT}}}')
        game = told.game_config
        self.reconnects = told.tick < game.max_steps  # After the last tick there is nothing to come back for.
        observation = Observation(
            told.slot, told.tick, told.reward, told.score, told.terminated, game.seed, game.team_count, game.max_steps
        )
        if told.tick == game.max_steps:
            return Notice(observation)
        return Ask(observation, told.tick, TICK_SECONDS if told.tick else FIRST_REPLY_SECONDS)

    def encode(self, ask: Ask[Observation], action: int | Missed) -> str:
        """The hosted server ignores `reply_to`. In lockstep, ours uses it to tell a repeated reply from a new one."""
        if action is not Missed.LATE:
            self._sent = WAIT if isinstance(action, Missed) else action
        return f'{{"type":"action","action":{self._sent},"reply_to":{ask.id}}}'


def _summary(final: dict[str, Any]) -> str:
    score, tick = final.get("score"), final.get("tick")
    return f"score {score:.2f} after {tick} ticks" if isinstance(score, float) and isinstance(tick, int) else ""


def _mismatches(message: dict[str, Any]) -> list[str]:
    parts = {part: message[part] for part in _MODELLED if isinstance(message.get(part), dict)}
    found = [
        f"The server's {part} has {key} {stated[key]!r:.40}, but the policies model {modelled!r}."
        for part, stated in parts.items()
        for key, modelled in _MODELLED[part].items()
        if stated.get(key, modelled) != modelled
    ]
    config = parts.get("game_config", {})
    if isinstance(ticks := config.get("max_steps"), int) and ticks > MAX_TICKS:
        found.append(f"The game lasts {ticks} ticks, but the mirror models only the first {MAX_TICKS}.")
    try:
        msgspec.convert(config, _Config, strict=False)
    except ValueError as error:
        found.append(f"The mirror cannot build the server's map from its game_config: {error}.")
    return found
