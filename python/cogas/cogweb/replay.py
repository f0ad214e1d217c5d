"""Reads `cogweb.replay.v1`, hosted or local, and counts what the envelope alone can tell."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from cogas.cogweb.frames import Json, Payloads
from cogas.game import Counter, InputError

FORMAT = "cogweb.replay.v1"
HEADER_KEY = "cogas"  # Beside `frames`, what a local game needs to be played again. Hosted replays have none.
MAX_SEATS = 16
_OPENING_FRAMES = 8  # The lobby and the first snapshot are among these.

_Score = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Annotated[float, Meta(ge=-(2**53), le=2**53)]


class Snapshot(Struct):
    turn: int = 0
    generation: int = 0
    state: Json = None


class Attempt(Struct):
    """One reply: the view and the decision as JSON texts, and its rejection. With no texts, the cause of a fallback."""

    prompt: str = ""
    response: str = ""
    error: str | None = None


class Prompt(Struct, rename="camel"):
    """One decision of one seat."""

    turn: int
    seat: int
    phase: str | None = None
    attempts: list[Attempt] = field(default_factory=list)
    used_fallback: bool = False
    model: str | None = None

    @property
    def rejections(self) -> int:
        return sum(bool(attempt.response) and attempt.error is not None for attempt in self.attempts)

    @property
    def accepted(self) -> str | None:
        """The decision that was played, as JSON text. None after a fallback."""
        return self.attempts[-1].response if self.attempts and not self.used_fallback else None


class Event(Struct):
    kind: str
    turn: int = 0
    seat: int | None = None
    text: str = ""
    data: Json = None


class _Player(Struct):
    seat: int
    name: str = ""


class _Lobby(Struct):
    seats: list[_Player] = field(default_factory=list)


class _Status(Struct):
    phase: str = ""
    scores: dict[str, _Score] | None = None


class _Frame(Struct, rename="camel"):
    lobby: _Lobby | None = None
    snapshot: Snapshot | None = None
    status: _Status | None = None
    act_prompt: Prompt | None = None
    event: Event | None = None


class _File(Struct):
    frames: list[_Frame]


class Replay(Struct):
    """A finished episode. Every seat in `prompts` and `events` is one of `players`."""

    players: list[str]
    scores: list[float]
    snapshots: list[Snapshot]
    prompts: list[Prompt]
    events: list[Event]
    header: Json  # None in a hosted replay.

    @property
    def sides(self) -> list[list[int]]:
        return [[seat] for seat in range(len(self.players))]

    def counter(self, about: str, seats: Sequence[float | None]) -> Counter:
        return Counter.of_seats(about, seats, self.sides)

    def tally(self, about: str, amounts: Iterable[tuple[int | None, float]]) -> Counter:
        """A counter that adds up amounts by seat, leaving out those of no seat."""
        totals: list[float] = [0] * len(self.players)
        for seat, amount in amounts:
            if seat is not None:
                totals[seat] += amount
        return self.counter(about, totals)

    def counters(self) -> dict[str, Counter]:
        prompts = self.prompts
        return {
            "prompts": self.tally("Decisions asked for", ((p.seat, 1) for p in prompts)),
            "answered": self.tally("Decisions accepted", ((p.seat, not p.used_fallback) for p in prompts)),
            "rejections": self.tally("Replies rejected", ((p.seat, p.rejections) for p in prompts)),
            "fallbacks": self.tally("Decisions replaced by the idle one", ((p.seat, p.used_fallback) for p in prompts)),
            "talk_lines": self.tally("Lines said in public", ((seat, 1) for _, seat, _ in self.chat())),
        }

    def chat(self) -> list[tuple[int, int, str]]:
        """Turn, seat and text of each public line."""
        return [(e.turn, e.seat, e.text) for e in self.events if e.kind == "talk" and e.seat is not None]


def is_replay_of(payloads: Payloads[Any], replay: Mapping[str, Any]) -> bool:
    frames = replay.get("frames")
    if replay.get("protocol") != FORMAT or not isinstance(frames, list):
        return False
    for frame in frames[:_OPENING_FRAMES]:
        match frame:
            case {"lobby": {"gameId": str(named)}}:
                return named == payloads.game_id
            case {"snapshot": {"state": dict(state)}} if payloads.telling_key in state:
                return True
    return False


def read_replay(replay: Mapping[str, Any]) -> Replay:
    """Raises `InputError` or `msgspec.ValidationError` if it is damaged or cut short."""
    frames = msgspec.convert(replay, _File).frames
    scores = _final_scores(frames)
    names = {player.seat: player.name for frame in frames if frame.lobby for player in frame.lobby.seats}
    prompts = [frame.act_prompt for frame in frames if frame.act_prompt]
    events = [frame.event for frame in frames if frame.event]
    seats = {prompt.seat for prompt in prompts} | {event.seat for event in events if event.seat is not None}
    if strangers := seats.difference(range(len(scores))):
        raise InputError(f"the replay has {len(scores)} scores but speaks of seat {min(strangers)}")
    return Replay(
        players=[names.get(seat) or f"seat {seat}" for seat in range(len(scores))],
        scores=scores,
        snapshots=[frame.snapshot for frame in frames if frame.snapshot],
        prompts=prompts,
        events=events,
        header=replay.get(HEADER_KEY),
    )


def _final_scores(frames: Sequence[_Frame]) -> list[float]:
    last = next((frame.status for frame in reversed(frames) if frame.status), None)
    if last is None or last.phase != "finished" or not last.scores:
        raise InputError("the replay is cut short: it has no final scores")
    seats = [str(seat) for seat in range(len(last.scores))]
    if len(seats) > MAX_SEATS or last.scores.keys() != set(seats):
        raise InputError(f"the replay's final scores are not those of seats 0, 1, ... (at most {MAX_SEATS})")
    return [last.scores[seat] for seat in seats]
