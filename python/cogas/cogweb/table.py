"""The engine that games build on: the order of asking, rejections, retries, fallbacks and talk."""

import copy
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from cogas.cogweb.frames import (
    Answer,
    Json,
    Line,
    Message,
    Observation,
    Payloads,
    Rejected,
    View,
    can_hear,
    deliverable,
)
from cogas.cogweb.recorder import Recorder
from cogas.game import Engine, Missed

Move = TypeVar("Move")

ATTEMPTS = 3
_CAUSES = {Missed.LATE: "no reply came in time", Missed.FAILED: "the policy failed"}


class RejectedError(Exception):
    """A decision is illegal or of the wrong shape. The message is the `reason` that its seat is given."""


class Table(Engine[Observation[View], Answer], Generic[View, Move]):
    """Plays in rounds: asks each seat for a decision, one at a time and in seat order, then resolves them together.

    A game supplies `turn`, `view`, `spectate`, `judge`, `resolve`, `done` and `scores`. A turn may take several rounds.
    """

    def __init__(
        self, payloads: Payloads[View], seats: int, config: dict[str, Json], record: bool, header: Json = None
    ) -> None:
        """`config` goes to every seat, and `header` only into the replay."""
        self.payloads, self.seats, self.config = payloads, seats, config
        self.steps = 0
        self.fallbacks = [0] * seats
        self._recorder = Recorder(payloads.game_id, seats, header) if record else None
        self._configs = [copy.deepcopy(config) for _ in range(seats)]
        self._inboxes: list[list[Message]] = [[] for _ in range(seats)]
        self._ids = [0] * seats
        self._reasons: list[str | None] = [None] * seats
        self._fell_back_at = [-1] * seats
        self._moves: list[Move] = []  # Of the seats that have decided in this round.
        self._attempts: list[tuple[Json, str | None]] = []  # At the decision in hand, each with its rejection.

    @property
    @abstractmethod
    def turn(self) -> int:
        """The game's own number for the turn that is being played."""

    @abstractmethod
    def view(self, seat: int) -> View: ...

    @abstractmethod
    def spectate(self) -> Json:
        """The state, for the replay."""

    @abstractmethod
    def judge(self, seat: int, decision: Json) -> Move:
        """Reads any JSON as a decision, changing nothing. Raises `RejectedError`."""

    @abstractmethod
    def resolve(self, moves: Sequence[Move]) -> None:
        """Plays a round, given each seat's move. Adds one to `steps` if that ends a turn."""

    @property
    def recording(self) -> bool:
        """Whether events are kept. If not, a game need not make them."""
        return self._recorder is not None

    def report_to(self, recorder: Recorder) -> None:
        """Has a fresh table tell this recorder all that happens."""
        self._recorder = recorder

    def announce(self, turn: int, seat: int | None, kind: str, text: str, data: Json = None) -> None:
        """Puts a public event into the replay."""
        if self._recorder:
            self._recorder.event(turn, seat, kind, text, data)

    @property
    def asking(self) -> tuple[int, int]:
        """The seat that is awaited, and the id of its observation."""
        seat = len(self._moves)
        return seat, self._ids[seat]

    @property
    def rejections(self) -> int:
        """How often that seat has already had this decision rejected."""
        return len(self._attempts)

    def objection(self, seat: int, decision: Json) -> str | None:
        """Why the decision would be rejected, if it would."""
        try:
            self.judge(seat, decision)
        except RejectedError as error:
            return str(error)
        return None

    def awaited(self) -> Mapping[int, Observation[View]]:
        seat = len(self._moves)
        reason = self._attempts[-1][1] if self._attempts else self._reasons[seat]
        inbox = tuple(self._inboxes[seat])
        return {seat: Observation(seat, self.turn, self.view(seat), self._configs[seat], inbox, reason)}

    def step(self, actions: Mapping[int, Answer | Missed]) -> None:
        seat = len(self._moves)
        action = actions[seat]
        if self._recorder and not self._attempts:
            if not any(self._ids):
                self._recorder.state(self.turn, self.spectate(), self.scores(), done=False)
            self._recorder.thinking(seat)
        self._ids[seat] += 1
        self._reasons[seat] = None

        if isinstance(action, Missed):
            self._fall_back(seat, _CAUSES[action])
            return
        if action.lines:
            for line in action.lines if action.remote else deliverable(action.lines, seat, self.seats):
                self._post(seat, line)
        if (reason := self._attempt(seat, action)) is None:
            return
        if not action.remote:  # As `CogwebProtocol` treats a policy behind a socket.
            self._reasons[seat] = reason
            if self.on_illegal:
                self.on_illegal(seat, reason)
            self._fall_back(seat, f"the policy's decision was rejected: {reason}")
        elif len(self._attempts) == ATTEMPTS:
            self._fall_back(seat, f"remote player (slot socket) failed {ATTEMPTS} attempts: {reason}")

    def replay(self, players: Sequence[str]) -> bytes:
        if self._recorder is None:
            raise ValueError("this episode was not recorded")
        return self._recorder.replay(players)

    def _attempt(self, seat: int, answer: Answer) -> str | None:
        """Takes the decision as the seat's move, or says why not."""
        try:
            if isinstance(answer, Rejected):
                raise RejectedError(answer.reason)
            move = self.judge(seat, answer.decision)
        except RejectedError as error:
            self._attempts.append((answer.decision, str(error)))
            return str(error)
        self._attempts.append((answer.decision, None))
        self._take(seat, move, None)
        return None

    def _fall_back(self, seat: int, cause: str) -> None:
        if self._fell_back_at[seat] != self.steps:
            self._fell_back_at[seat] = self.steps
            self.fallbacks[seat] += 1
        self._take(seat, self.judge(seat, self.payloads.idle(self._wire_view(seat))), cause)

    def _take(self, seat: int, move: Move, fallback_cause: str | None) -> None:
        if self._recorder:
            self._recorder.decision(seat, self._wire_view(seat), self._attempts, fallback_cause)
        self._attempts = []
        self._moves.append(move)
        if len(self._moves) == self.seats:
            moves, self._moves = self._moves, []
            self.resolve(moves)
            if self._recorder:
                self._recorder.state(self.turn, self.spectate(), self.scores(), done=self.done)
        elif self._recorder:
            self._recorder.waiting(decided=len(self._moves))

    def _wire_view(self, seat: int) -> Json:
        return self.payloads.write_view(self.view(seat))

    def _post(self, seat: int, line: Line) -> None:
        if not (text := line.text.strip()):
            return
        to = line.to if can_hear(line.to, seat, self.seats) else None
        if self._recorder:
            self._recorder.said(Line(text, to))
        if to is not None:
            for reader in (seat, to):
                self._inboxes[reader].append(Message(seat, (to,), text, self.turn))
            return
        for inbox in self._inboxes:
            inbox.append(Message(seat, "public", text, self.turn))
        self.announce(self.turn, seat, "talk", text)
