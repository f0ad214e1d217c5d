"""A server's half of the wire format, with the hosted game's timing and its reading of odd replies."""

from functools import cached_property
from typing import Any

from cogas.game import HangUpError, Host, Hosting, Pace, Reply, Send, dump_json, parse_json
from cogas.tribal_village.actions import ACTION_SPACE, ACTIONS, WAIT
from cogas.tribal_village.engine import VillageEngine
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.settings import FIRST_REPLY_SECONDS

_SWITCH = ("false", "true")
_NOT_A_NUMBER = (TypeError, ValueError, OverflowError)


class VillageHost(Host[Observation, int]):
    asks_on_connect = True
    close_code = 1012

    def __init__(self, engine: VillageEngine, hosting: Hosting) -> None:
        self._engine, self._hosting = engine, hosting
        self._names = [dump_json(name) for name in hosting.players]
        config = {"seed": engine.seed, "max_steps": engine.settings.max_steps, "team_count": engine.settings.team_count}
        self._ending = dump_json({"action_space": ACTION_SPACE, "game_config": config}).removeprefix("{")

    def ask(self, seat: int, observation: Observation) -> Send:
        return Send(self._frame(observation))

    def tell(self, seat: int, observation: Observation) -> str:
        return self._frame(observation)

    def final(self, seat: int) -> str:
        return self._frame(self._last_observations[seat], done=True)

    def read(self, seat: int, frame: str | bytes) -> Reply[int] | None:
        if not isinstance(frame, str):
            raise HangUpError
        try:
            message = parse_json(frame)
            action = _action_in(message)
        except _NOT_A_NUMBER:
            raise HangUpError from None
        now = self._engine.steps
        if self._hosting.lockstep and isinstance(message, dict) and message.get("reply_to", now) != now:
            return None
        return Reply(action if 0 <= action < ACTIONS else WAIT)

    def pace(self) -> Pace:
        if self._engine.steps == 0:
            return Pace(deadline=FIRST_REPLY_SECONDS)
        return Pace(deadline=0, pause=1 / self._engine.settings.tick_rate)

    @cached_property
    def _last_observations(self) -> dict[int, Observation]:
        return self._engine.observations()

    def _frame(self, seen: Observation, *, done: bool = False) -> str:
        """Only a few fields change from tick to tick, so the rest is encoded once."""
        return (
            f'{{"type":"{"final" if done else "observation"}","slot":{seen.slot},"name":{self._names[seen.slot]},'
            f'"tick":{seen.tick},"max_steps":{seen.max_ticks},"reward":{seen.reward!r},"score":{seen.score!r},'
            f'"terminated":{_SWITCH[seen.terminated]},"truncated":{_SWITCH[seen.tick == seen.max_ticks]},'
            f'"done":{_SWITCH[done]},{self._ending}'
        )


def _action_in(message: Any) -> int:
    """An `action` that is no number is a wait, but such a `verb` or `argument` raises."""
    if isinstance(message, dict) and "action" not in message:
        return 8 * int(message.get("verb", 0)) + int(message.get("argument", 0))
    try:
        return int(message["action"] if isinstance(message, dict) else message)
    except _NOT_A_NUMBER:
        return WAIT
