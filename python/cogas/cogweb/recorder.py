"""Writes an episode as `cogweb.replay.v1`: the frames of the hosted games' spectator feed."""

from collections.abc import Sequence

from cogas.cogweb.frames import DEADLINE, Json, Line
from cogas.cogweb.replay import FORMAT, HEADER_KEY, WHISPERS_KEY, Attempt, Snapshot
from cogas.game import dump_json


class Recorder:
    def __init__(self, game_id: str, seats: int, header: Json) -> None:
        self._game_id, self._seats, self._header = game_id, seats, header
        self._frames: list[str] = []
        self._turn = 0
        self._snapshot = ""
        self._scores: Sequence[float] = ()
        self._decisions = 0
        self._lines: list[Line] = []  # Of the decision in hand.
        self._whispers: list[tuple[int, list[Line]]] = []

    def state(self, turn: int, state: Json, scores: Sequence[float], *, done: bool) -> None:
        """Starts a round, or ends the game."""
        self._turn, self._snapshot, self._scores = turn, _frame("snapshot", Snapshot(turn, 0, state)), scores
        if done:
            self._frames += [self._snapshot, *[self._status(decided=self._seats)] * 2]
        else:
            self.waiting(decided=0)

    def waiting(self, decided: int) -> None:
        self._frames += [self._snapshot, self._status(decided)]

    def thinking(self, seat: int) -> None:
        self._frames.append(self._status(seat, thinking=True))

    def said(self, line: Line) -> None:
        self._lines.append(line)

    def decision(
        self, seat: int, view: Json, replies: Sequence[tuple[Json, str | None]], fallback_cause: str | None
    ) -> None:
        """`replies` are the seat's decisions, each with its rejection."""
        prompt = dump_json(view)
        attempts = [Attempt(prompt, _response(decision), error) for decision, error in replies]
        if fallback_cause:
            attempts.append(Attempt(error=fallback_cause))
        asked = {"turn": self._turn, "seat": seat, "phase": None, "attempts": attempts}
        self._frames.append(_frame("actPrompt", asked | {"usedFallback": bool(fallback_cause), "model": None}))
        if any(line.to is not None for line in self._lines):
            self._whispers.append((self._decisions, self._lines))
        self._decisions, self._lines = self._decisions + 1, []

    def event(self, turn: int, seat: int | None, kind: str, text: str, data: Json) -> None:
        event = {"turn": turn, "seat": seat, "kind": kind, "text": text, "to": "public"}
        self._frames.append(_frame("event", event if data is None else event | {"data": data}))

    def replay(self, players: Sequence[str]) -> bytes:
        bot = {"model": None, "guidance": "", "autopilot": True}
        seats = [
            {"seat": seat, "name": name, "kind": "bot", "ready": True, "connected": True, "bot": bot, "joinToken": ""}
            for seat, name in enumerate(players)
        ]
        lobby = {"gameId": self._game_id, "generation": 0, "phase": "running", "seats": seats}
        lobby |= {"autoAdvance": {"enabled": False, "maxTimeMs": 0}, "rules": {}}
        frames = ",".join([_frame("lobby", lobby), *self._frames])
        own = {HEADER_KEY: self._header, WHISPERS_KEY: self._whispers}
        header = "".join(f',"{key}":{dump_json(value)}' for key, value in own.items() if value)
        return f'{{"protocol":"{FORMAT}","frames":[{frames}],"usage":{{}}{header}}}'.encode()

    def _status(self, decided: int, *, thinking: bool = False) -> str:
        live = decided < self._seats
        doing = {str(seat): "waiting" if seat < decided else "acting" for seat in range(self._seats)}
        status = {
            "phase": "running" if live else "finished",
            "turn": self._turn,
            "live": live,
            "thinking": [decided] if thinking else [],
            "seatStatus": doing | {str(decided): "thinking"} if thinking else doing,
            "scores": {str(seat): score for seat, score in enumerate(self._scores)},
            "autoAdvance": True,
            "maxTimeMs": round(DEADLINE * 1000),
            "deadline": None,  # A time of day in hosted replays. Without it, equal episodes give equal files.
            "ready": [],
        }
        return _frame("status", status)


def _response(decision: Json) -> str:
    try:
        return dump_json(decision)
    except RecursionError:
        return '"(nested too deeply to be recorded)"'


def _frame(kind: str, payload: object) -> str:
    return dump_json({"type": kind, kind: payload})
