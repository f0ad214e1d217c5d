"""A player's half of the wire format."""

import json
from typing import Literal

import msgspec
from msgspec import Struct

from cogas.game import Ask, End, Missed, Notice, Protocol
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.rules import TEAM_SIZE
from cogas.tribal_village.settings import FIRST_REPLY_SECONDS, TICK_SECONDS, MaxSteps, Seed, TeamCount


class _Config(Struct, gc=False):
    seed: Seed
    team_count: TeamCount
    max_steps: MaxSteps


class _Frame(Struct, gc=False):
    type: Literal["observation", "final"]
    slot: int
    tick: int
    reward: float
    score: float
    terminated: bool
    game_config: _Config

    def __post_init__(self) -> None:
        config = self.game_config
        if not (0 <= self.slot < config.team_count * TEAM_SIZE and 0 <= self.tick <= config.max_steps):
            raise ValueError("its slot or tick is outside the game")


def _parse(frame: str | bytes) -> _Frame:
    try:
        return msgspec.convert(json.loads(frame), _Frame)  # msgspec's own parser refuses a name cut inside an emoji.
    except RecursionError:
        raise ValueError("the frame is nested too deeply") from None


class VillageProtocol(Protocol[Observation, int]):
    real_time = True

    def decode(self, frame: str | bytes) -> Ask[Observation] | Notice[Observation] | End:
        told = _parse(frame)
        if told.type == "final":
            return End(f"score {told.score:.2f} after {told.tick} ticks")
        game = told.game_config
        self.reconnects = told.tick < game.max_steps  # After the last tick there is nothing to come back for.
        observation = Observation(
            told.slot, told.tick, told.reward, told.score, told.terminated, game.seed, game.team_count, game.max_steps
        )
        return (
            Ask(observation, told.tick, TICK_SECONDS if told.tick else FIRST_REPLY_SECONDS)
            if told.tick < game.max_steps
            else Notice(observation)
        )

    def encode(self, ask: Ask[Observation], action: int | Missed) -> str:
        """The hosted server ignores `reply_to`. In lockstep, ours uses it to tell a repeated reply from a new one."""
        return f'{{"type":"action","action":{WAIT if isinstance(action, Missed) else action},"reply_to":{ask.id}}}'
