"""One seat's side of a game, as frames in and frames out. It knows no socket."""

from time import perf_counter_ns, thread_time_ns
from typing import Any

from cogas.game import Ask, End, Game, Missed, Notice, Policy, Send, Unreadable
from cogas.net.timings import Decision, Timings
from cogas.seats.seat import Seat


class Player:
    """Give it frames with `receive`, then send what `respond` returns.

    In a real-time game, give it the whole backlog first: the policy observes all of it and acts on the newest frame.
    The policy never sees a frame twice.
    """

    def __init__(self, game: Game[Any, Any, Any], policy: Policy[Any, Any]) -> None:
        self.protocol = game.protocol(game.introduce(policy))
        self.timings = Timings()
        self.news = 0  # The frames that the policy has seen or is about to.
        self.end: End | None = None
        self._seat = Seat(policy, game.checked)
        self._outbox: list[str] = []
        self._waiting: tuple[Ask[Any], int, int, int] | None = None  # An ask, its key, and its decoding and CPU times.
        self._newest_tick = -1
        self._replies: dict[int, str] = {}  # By the hash of the ask's frame; a real-time game keeps only the last.
        self._noticed: set[int] = set()

    def receive(self, frame: str | bytes) -> None:
        """Raises `ValueError` for a frame that the protocol cannot read. A reply that is due is still sent."""
        cpu, start = thread_time_ns(), perf_counter_ns()
        message = self.protocol.decode(frame)
        decoding, cpu = perf_counter_ns() - start, thread_time_ns() - cpu
        match message:
            case Ask():
                self._take_ask(message, 0 if self.protocol.real_time else hash(frame), decoding, cpu)
            case Notice(observation) if hash(frame) not in self._noticed:
                self._noticed.add(hash(frame))
                self._pass_over_waiting()
                self.news += 1
                self._seat.observe(observation)
            case Send(answer):
                self._outbox.append(answer)
            case Unreadable(cause, answer):
                self._outbox.append(answer)
                raise ValueError(cause)
            case End():
                self._pass_over_waiting()
                self.end = message

    def respond(self) -> list[str]:
        if self._waiting:
            (ask, key, decoding, decoding_cpu), self._waiting = self._waiting, None
            cpu, start = thread_time_ns(), perf_counter_ns()
            action = self._seat.act(ask.observation)
            acted = perf_counter_ns()
            self._replies[key] = self.protocol.encode(ask, action)
            encoding, cpu = perf_counter_ns() - acted, thread_time_ns() - cpu
            self.timings.add(Decision(ask.id, decoding, acted - start, encoding, decoding_cpu + cpu))
            self.timings.fallbacks += action is Missed.FAILED
            self._outbox.append(self._replies[key])
        frames, self._outbox = self._outbox, []
        return frames

    def finish(self) -> None:
        self._seat.finish()
        self.timings.close()

    def _take_ask(self, ask: Ask[Any], key: int, decoding: int, cpu: int) -> None:
        real_time = self.protocol.real_time
        if ask.id <= self._newest_tick if real_time else key in self._replies:
            if key in self._replies and not self._waiting:
                self._outbox.append(self._replies[key])
            return
        self._pass_over_waiting()
        self.news += 1
        self._waiting = ask, key, decoding, cpu
        if real_time:
            self._newest_tick = ask.id

    def _pass_over_waiting(self) -> None:
        if self._waiting:
            self._seat.observe(self._waiting[0].observation)
            self.timings.skipped += 1
            self._waiting = None
