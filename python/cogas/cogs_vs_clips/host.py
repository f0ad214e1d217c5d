"""Polyworld's half of `coworld.player.v1`. Any fault of a seat fails the episode."""

import json
from typing import Any, NoReturn

from cogas.cogs_vs_clips.actions import ACTION_NAMES
from cogas.cogs_vs_clips.engine import CogsEngine, PolyworldEngine
from cogas.cogs_vs_clips.frames import CONTRACT, TOKENS, server_frame, triples
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import COGS, RULES, TICKS
from cogas.cogs_vs_clips.tables import TABLES
from cogas.game import Admission, EpisodeFailedError, Host, Hosting, Pace, Reply, Send

MAX_BYTES = 64 * 1024
MAX_NESTING = 16
MAX_DIGITS = 18
CONTROL = {
    "control_mode": "policy",
    "human_controller_connection_id": None,
    "tick_mode": "lockstep",
    "human_action_timeout_seconds": 30,
}


class PolyworldHost(Host[Observation, int]):
    connect_timeout = 300.0
    malformed = 400

    def __init__(self, engine: PolyworldEngine) -> None:
        self._engine = engine
        self._joined: set[int] = set()
        self._due: dict[int, str] = {}  # For each seat that owes a reply, the request's id.

    def admit(self, seat: int, *, connected: bool, started: bool) -> Admission:
        return Admission.CONFLICT if connected or seat in self._joined else Admission.JOIN

    def greet(self, seat: int) -> list[str]:
        self._joined.add(seat)
        mode = self._engine.mode
        env = {
            "obs_features": TABLES.features,
            "tags": TABLES.tags,
            "action_names": ACTION_NAMES,
            "vibe_action_names": [],
            "move_energy_cost": RULES[mode].move_energy,
            "observation_kind": "token",
            "observation_dtype": "uint8",
            "observation_low": 0.0,
            "observation_high": 255.0,
            "num_agents": mode.seats,
            "observation_shape": (TOKENS, 3),
            "egocentric_shape": (TABLES.height, TABLES.width),
            "talk": {"enabled": False, "max_length": 140, "cooldown_steps": 50, "broadcast_resource": None},
        }
        frame = server_frame(
            "player_config",
            mission=mode.mission,
            slot=seat,
            connection_id=f"player-{seat}",
            num_agents=mode.seats,
            max_steps=TICKS,
            action_names=ACTION_NAMES,
            observation_shape=(TOKENS, 3),
            policy_env=env,
            observation_contract=CONTRACT,
            observation=TABLES,
            control_state=CONTROL,
        )
        return [frame]

    def ask(self, seat: int, observation: Observation) -> Send:
        self._due[seat] = f"step-{observation.step}"
        return Send(self.tell(seat, observation))

    def tell(self, seat: int, observation: Observation) -> str:
        return server_frame(
            "observation",
            mission=self._engine.mode.mission,
            slot=seat,
            step=observation.step,
            observation=triples(observation.tokens),
            terminated=False,
            truncated=False,
            scores=[score for score in observation.team_scores for _ in range(COGS)],
            is_human_controlled=False,
            visible_talk=(),
            control_state=CONTROL,
        )

    def read(self, seat: int, frame: str | bytes) -> Reply[int] | None:
        try:
            if seat not in self._due:
                raise ValueError("a message while no reply was due")
            reply = _parsed(frame)
            request = reply.get("request_id", "")
            if not isinstance(request, str):
                raise ValueError("a request_id that is not a string")
            if request not in ("", self._due[seat]):
                return None
            action = _action_of(reply)
        except ValueError as error:
            raise EpisodeFailedError(seat, f"sent {error}") from None
        del self._due[seat]
        return Reply(action)

    def missed(self, seat: int) -> None:
        raise EpisodeFailedError(seat, f"did not answer step {self._engine.steps} in time")

    def left(self, seat: int) -> None:
        raise EpisodeFailedError(seat, "disconnected" if seat in self._joined else "did not connect")

    def pace(self) -> Pace:
        return Pace(self._engine.mode.deadline)

    def final(self, seat: int) -> str:
        return server_frame("final", slot=seat, step=self._engine.steps, scores=self._engine.scores())


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ValueError(f"an integer of more than {MAX_DIGITS} characters")
    return int(digits)


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"the number {name}")


_replies = json.JSONDecoder(parse_int=_integer, parse_constant=_no_constant)


def _parsed(frame: str | bytes) -> dict[str, Any]:
    if not isinstance(frame, str):
        raise ValueError("a binary message")
    if len(frame.encode(errors="surrogatepass")) > MAX_BYTES:
        raise ValueError(f"a message of more than {MAX_BYTES} bytes")
    try:
        reply = _replies.decode(frame)
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("a message that is not JSON") from None
    if _nests_deeper(reply, MAX_NESTING):
        raise ValueError(f"a message that is nested more than {MAX_NESTING} deep")
    if not isinstance(reply, dict) or reply.get("type") != "action":
        raise ValueError('a message that is not an object of type "action"')
    return reply


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    return depth == 0 or any(
        _nests_deeper(each, depth - 1) for each in (value.values() if isinstance(value, dict) else value)
    )


def _action_of(reply: dict[str, Any]) -> int:
    name, index = reply.get("action_name"), reply.get("action_index")
    if name in ACTION_NAMES:
        return ACTION_NAMES.index(name)
    if not isinstance(name, str) and type(index) is int and 0 <= index < len(ACTION_NAMES):
        return index
    raise ValueError("an unknown action, or none")


def host(engine: CogsEngine, hosting: Hosting) -> Host[Observation, int]:
    if isinstance(engine, PolyworldEngine):
        return PolyworldHost(engine)
    from cogas.cogs_vs_clips.mettagrid.host import MettaGridHost

    return MettaGridHost(engine)  # type: ignore[arg-type]
