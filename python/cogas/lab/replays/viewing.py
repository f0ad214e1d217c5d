"""One replay as the terminal, the page and Python read it: states, actions, events and notes by tick."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from cogas import files
from cogas.game import Event, InputError, Missed, Script, Timeline
from cogas.lab.replays.auditing import Audit, audit_source
from cogas.lab.replays.notes import Note, Notebook, read_notes
from cogas.lab.replays.opening import Source, open_replay


class SeatTick(Struct, gc=False):
    seat: int
    state: dict[str, Any]  # At the start of the tick.
    action: Any  # The one in force. None if there is none, as after the last tick.
    failed: bool
    notes: list[Note]


class Tick(Struct):
    tick: int
    events: list[Event]
    seats: list[SeatTick]


class Decision(Struct):
    """What a seat's policy was given, and what it returned: None where the game put its own substitute."""

    tick: int
    seat: int
    observation: Any
    action: Any


class Replay:
    """A replay of any game, ours or a hosted one. `audit` has its players, scores and counters."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def __repr__(self) -> str:
        return f"<Replay of {self.audit.game}, seed {self.audit.seed}: {self.audit.steps} ticks>"

    @cached_property
    def audit(self) -> Audit:
        return audit_source(self.source)

    @cached_property
    def timeline(self) -> Timeline:
        with self.source.blamed("show"):
            if self.source.game.timeline is None:
                raise InputError("the game gives no timeline of its replays")
            return self.source.game.timeline(self.source.document)

    @cached_property
    def script(self) -> Script[Any]:
        with self.source.blamed("play"):
            if self.source.game.script is None:
                raise InputError("the game cannot play its replays again")
            return self.source.game.script(self.source.document)

    @cached_property
    def notebook(self) -> Notebook:
        return read_notes(self.source.path, self.source.document)

    @cached_property
    def events(self) -> list[Event]:
        """In order of time."""
        return sorted(self.timeline.events, key=lambda event: event.tick)

    def ticks(self, first: int = 0, last: int | None = None, *, seats: Iterable[int] | None = None) -> Iterator[Tick]:
        """From the first to the last, by default the last that was played. The one after that has the final state.

        With `seats`, only those, and only the events that concern one of them or no seat at all.
        """
        chosen, end = self._checked(seats), self.timeline.ticks
        if not 0 <= first <= end or (last is not None and last < first):
            asked = f"tick {first}" if last in (None, first) else f"ticks {first} to {last}"
            raise InputError(f"cannot show {asked}: this replay has ticks 0 to {end}")
        events = defaultdict(list)
        for event in self.events:
            if not event.seats or not set(chosen).isdisjoint(event.seats):
                events[event.tick].append(event)
        ticks = range(first, max(end, first + 1) if last is None else min(last, end) + 1)
        return (Tick(tick, events[tick], self._seats(tick, chosen)) for tick in ticks)

    def decisions(self, seats: Iterable[int] | None = None) -> Iterator[Decision]:
        """Plays the replay again, and gives each decision of these seats in the types that a policy deals in."""
        chosen, script, game = set(self._checked(seats)), self.script, self.source.game
        engine = game.engine(script.seed, script.settings, False)
        while not engine.done and (tick := engine.steps * game.step_ticks) < self.audit.steps:
            engine.notices()
            awaited = engine.awaited()
            actions = {seat: script.action(engine, seat) for seat in awaited}
            for seat in sorted(chosen.intersection(awaited)):
                returned = None if isinstance(actions[seat], Missed) else script.returned(awaited[seat], actions[seat])
                yield Decision(tick, seat, awaited[seat], returned)
            engine.step(actions)

    def observations(self, seat: int) -> list[Any]:
        return [decision.observation for decision in self.decisions([seat])]

    def actions(self, seat: int) -> list[Any]:
        """One for each of the seat's `observations`."""
        return [decision.action for decision in self.decisions([seat])]

    def _checked(self, seats: Iterable[int] | None) -> Sequence[int]:
        every = range(len(self.audit.players))
        chosen = every if seats is None else sorted(set(seats))
        if strangers := [seat for seat in chosen if seat not in every]:
            raise InputError(f"there is no seat {strangers[0]}: this replay has seats 0 to {len(every) - 1}")
        return chosen

    def _seats(self, tick: int, seats: Sequence[int]) -> list[SeatTick]:
        timeline, count = self.timeline, len(self.audit.players)
        states = {name: column.at(tick) for name, column in timeline.states.items()}
        played = tick < timeline.ticks
        actions = timeline.actions.at(tick) if played else [None] * count
        failed = timeline.failed[tick].tolist() if played else [False] * count
        return [
            SeatTick(
                seat,
                {name: values[seat] for name, values in states.items()},
                actions[seat],
                failed[seat],
                self.notebook.at(tick, seat),
            )
            for seat in seats
        ]


def load_replay(path: files.StrPath) -> Replay:
    """Opens and audits a replay of any game."""
    replay = Replay(open_replay(path))
    replay.audit = audit_source(replay.source)  # Now, so that a damaged one is refused here.
    return replay


def audit(replay: files.StrPath, *, html: files.StrPath | None = None) -> Audit:
    """Recognises the game, plays the replay again, checks all that it records and counts what happened."""
    if html is None:
        return load_replay(replay).audit
    from cogas.lab.replays.page import replay_page

    files.check_writable(html, apart_from=replay)
    loaded = load_replay(replay)
    files.write_whole(html, replay_page(loaded))
    return loaded.audit
