"""Reads `cogweb.replay.v1`, hosted or local, and counts what the envelope alone can tell."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from cogas.cogweb.frames import Json, Line, Payloads
from cogas.cogweb.reading import load
from cogas.game import Counter, InputError

FORMAT = "cogweb.replay.v1"
HEADER_KEY = "cogas"  # Beside `frames`, what a local game needs to be played again. Hosted replays have none.
WHISPERS_KEY = "cogas_talk"  # Likewise, by a decision's number, its lines if any of them was private.
TALK = "talk"  # The kind of a public line's event.
MAX_SEATS = 16
_OPENING_FRAMES = 8  # The lobby and the first snapshot are among these.

_Score = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Annotated[float, Meta(ge=-(2**53), le=2**53)]


class Snapshot(Struct):
    turn: int = 0
    generation: int = 0
    state: Json = None


class Attempt(Struct):
    """One reply: the view and the decision as JSON texts, which newer hosts leave empty, and its rejection."""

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
    executed_action: Json = None  # What was played, on a newer host.
    lines: Sequence[Line] = ()  # What the seat said with it, which `read_replay` gathers.

    def rejections(self) -> list[str]:
        """The reasons. A fallback adds a last entry that has no reply, only its cause."""
        ended = self.used_fallback and self.attempts and not self.attempts[-1].response
        replies = self.attempts[:-1] if ended else self.attempts
        return [attempt.error for attempt in replies if attempt.error is not None]

    def accepted(self) -> Json:
        """The decision that was played: None after a fallback or if it is not recorded, and its text if not JSON."""
        if self.used_fallback:
            return None
        if self.executed_action is not None or not (self.attempts and self.attempts[-1].response):
            return self.executed_action
        try:
            return load(self.attempts[-1].response)
        except ValueError:
            return self.attempts[-1].response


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
    turn: int = 0
    scores: dict[str, _Score] | None = None


class _Frame(Struct, rename="camel"):
    lobby: _Lobby | None = None
    snapshot: Snapshot | None = None
    status: _Status | None = None
    act_prompt: Prompt | None = None
    event: Event | None = None


class _File(Struct):
    frames: list[_Frame]
    whispers: list[tuple[int, list[Line]]] = field(default_factory=list, name=WHISPERS_KEY)


class Replay(Struct):
    """A finished episode. Every seat in `prompts` and `events` is one of `players`."""

    players: list[str]
    scores: list[float]
    snapshots: list[Snapshot]
    prompts: list[Prompt]
    events: list[Event]
    standings: set[tuple[int, tuple[float, ...]]]  # Each turn with the scores that a status gave in it.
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
            "rejections": self.tally("Replies rejected", ((p.seat, len(p.rejections())) for p in prompts)),
            "fallbacks": self.tally("Decisions replaced by the idle one", ((p.seat, p.used_fallback) for p in prompts)),
            "talk_lines": self.tally("Lines said in public", ((e.seat, e.kind == TALK) for e in self.events)),
        }

    def turns(self) -> list[int]:
        """The game's own numbers for those that were played."""
        return sorted({prompt.turn for prompt in self.prompts} or {event.turn for event in self.events})


def is_replay_of(payloads: Payloads[Any], replay: Mapping[str, Any]) -> bool:
    frames = replay.get("frames")
    if not str(replay.get("protocol")).startswith("cogweb.replay.") or not isinstance(frames, list):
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
    if replay.get("protocol") != FORMAT:
        raise InputError(f"its format is {replay.get('protocol')!r:.40}, and cogas reads only {FORMAT}")
    file = msgspec.convert(replay, _File)
    frames = file.frames
    scores = _final_scores(frames)
    names = {player.seat: player.name for frame in frames if frame.lobby for player in frame.lobby.seats}
    prompts = _prompts(file)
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
        standings={(s.turn, _by_seat(s.scores)) for frame in frames if (s := frame.status) and s.scores},
        header=replay.get(HEADER_KEY),
    )


def _prompts(file: _File) -> list[Prompt]:
    """Each with the lines that its seat said before it. The last of a turn also has any that came after it."""
    prompts: list[Prompt] = []
    said: dict[tuple[int, int | None], list[Line]] = {}
    for frame in file.frames:
        if (event := frame.event) and event.kind == TALK:
            said.setdefault((event.turn, event.seat), []).append(Line(event.text))
        if prompt := frame.act_prompt:
            prompt.lines = said.pop((prompt.turn, prompt.seat), [])
            prompts.append(prompt)
    whispers = dict(file.whispers)
    for number, prompt in reversed(list(enumerate(prompts))):
        prompt.lines = whispers.get(number, [*prompt.lines, *said.pop((prompt.turn, prompt.seat), ())])
    return prompts


def _by_seat(scores: Mapping[str, float]) -> tuple[float, ...]:
    return tuple(scores[seat] for seat in sorted(scores, key=lambda digits: (len(digits), digits)))


def _final_scores(frames: Sequence[_Frame]) -> list[float]:
    last = next((frame.status for frame in reversed(frames) if frame.status), None)
    if last is None or last.phase != "finished" or not last.scores:
        raise InputError("the replay is cut short: it has no final scores")
    seats = [str(seat) for seat in range(len(last.scores))]
    if len(seats) > MAX_SEATS or last.scores.keys() != set(seats):
        raise InputError(f"the replay's final scores are not those of seats 0, 1, ... (at most {MAX_SEATS})")
    return list(_by_seat(last.scores))
