"""MettaGrid's half of `coworld.player.v1`."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from cogas.cogs_vs_clips.actions import ACTION_NAMES, Action
from cogas.cogs_vs_clips.frames import server_frame, triples
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine
from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import COGS
from cogas.cogs_vs_clips.tables import TABLES
from cogas.game import HangUpError, Host, Pace, Reply, Send

PAUSE = 0.02
HUMANS = {"tick_mode": "fixed", "human_action_timeout_seconds": 5.0}
CONTROL = {"control_mode": "policy", "human_controller_connection_id": None, **HUMANS}


class PlayerFrame(Struct):
    type: Literal["action", "takeover", "release_takeover"]
    action_name: str | None = None
    action_index: int | None = None
    policy_infos: dict[str, Any] = {}
    request_id: str | None = None

    @property
    def action(self) -> int:
        """The name wins over the index. One that is unknown means to wait."""
        if self.action_name is not None:
            return ACTION_NAMES.index(self.action_name) if self.action_name in ACTION_NAMES else Action.NOOP
        index = self.action_index or Action.NOOP
        return index if 0 <= index < len(ACTION_NAMES) else Action.NOOP


_replies = msgspec.json.Decoder(PlayerFrame, strict=False)


class MettaGridHost(Host[Observation, int]):
    def __init__(self, engine: MettaGridEngine) -> None:
        self._engine = engine

    def greet(self, seat: int) -> list[str]:
        from mettagrid.policy.policy_env_interface import PolicyEnvInterface

        env = PolicyEnvInterface.from_mg_cfg(self._engine.simulation.config).model_dump(mode="json")
        frame = self._frame(
            "player_config",
            slot=seat,
            connection_id=f"player-{seat}",
            num_agents=COGS,
            action_names=ACTION_NAMES,
            observation_shape=env["observation_shape"],
            policy_env=env,
            observation=TABLES,
            control_state=CONTROL,
        )
        return [frame]

    def ask(self, seat: int, observation: Observation) -> Send:
        return Send(self.tell(seat, observation))

    def tell(self, seat: int, observation: Observation) -> str:
        return self._frame(
            "observation",
            slot=seat,
            step=observation.step,
            observation=triples(observation.tokens),
            scores=[observation.score] * COGS,
            is_human_controlled=False,
            control_state=CONTROL,
        )

    def read(self, seat: int, frame: str | bytes) -> Reply[int] | None:
        """As hosted, a frame that is no reply ends the socket, and one to any other step is dropped."""
        try:
            reply = _replies.decode(frame)
        except (ValueError, RecursionError) as error:
            raise HangUpError(str(error)) from None
        if reply.type == "action" and reply.request_id == f"step-{self._engine.steps}":
            return Reply(reply.action)
        return None

    def pace(self) -> Pace:
        return Pace(self._engine.mode.deadline, PAUSE)

    def final(self, seat: int) -> str:
        slots = [
            {
                "slot": slot,
                "control_state": CONTROL,
                "applied_action_index": action,
                "applied_action_name": ACTION_NAMES[action],
            }
            for slot, action in enumerate(self._engine.actions.tolist())
        ]
        return self._frame(
            "final",
            step=self._engine.steps,
            done=True,
            paused=False,
            step_seconds=PAUSE,
            **HUMANS,
            scores=self._engine.scores(),
            num_agents=COGS,
            action_names=ACTION_NAMES,
            slots=slots,
        )

    def _frame(self, kind: str, **fields: object) -> str:
        return server_frame(kind, mission=self._engine.mode.mission, **fields)
