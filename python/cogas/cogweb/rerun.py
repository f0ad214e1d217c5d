"""Plays a replay again at a table, and compares all that the table would record with what was recorded."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, zip_longest
from typing import Any

from cogas.cogweb.frames import Json
from cogas.cogweb.reading import load
from cogas.cogweb.recorder import Recorder
from cogas.cogweb.replay import TALK, Event, Replay
from cogas.cogweb.script import Key, TableScript
from cogas.cogweb.table import Table
from cogas.game import dump_json


class Rerun(Recorder):
    """`difference` is the first thing in which the rules and the recording part, if they do.

    `essence` is the part of a state or view that must come out again: players' names, for one, need not.
    """

    def __init__(
        self,
        table: Table[Any, Any],
        replay: Replay,
        script: TableScript,
        essence: Callable[[Json], Json] = lambda state: state,
    ) -> None:
        super().__init__(table.payloads.game_id, table.seats, None)
        self.difference: str | None = None
        self.replaced: set[Key] = set()  # The decisions that fell back.
        self._table, self._replay, self._script, self._essence = table, replay, script, essence
        self._unplayed = set(script.decided)
        self._played_events: list[Event] = []
        self._played_scores: set[tuple[int, tuple[float, ...]]] = set()
        self._last_state: Json = None
        # A host repeats a snapshot after every decision.
        self._states = (each for each, _ in groupby((shot.turn, shot.state) for shot in replay.snapshots))
        self._recorded_events: dict[int, list[Event]] = {}
        for event in replay.events:
            if event.kind != TALK:
                self._recorded_events.setdefault(event.turn, []).append(event)
        table.report_to(self)

    def turns(self) -> Iterator[list[Event]]:
        """Plays each turn at the table, and yields its events other than talk."""
        table = self._table
        while not table.done:
            turn, self._played_events = table.turn, []
            while table.turn == turn:
                seat = table.asking[0]
                table.step({seat: self._script.action(table, seat)})
            self._compare_events(turn)
            yield self._played_events
        self._compare_the_rest()

    def state(self, turn: int, state: Json, scores: Sequence[float], *, done: bool) -> None:
        self._played_scores.add((turn, tuple(scores)))
        if state != self._last_state:
            self._last_state = state
            recorded_turn, recorded = next(self._states, (None, None))
            if recorded_turn != turn or not self._agree(recorded, state):
                self._differ(f"The recorded state of turn {turn} is not the one that the rules give.")

    def waiting(self, decided: int) -> None:
        pass

    def thinking(self, seat: int) -> None:
        pass

    def decision(
        self, seat: int, view: Json, replies: Sequence[tuple[Json, str | None]], fallback_cause: str | None
    ) -> None:
        key = self._script.key(self._table, seat)
        where, decided = f"seat {seat} on turn {key[0]}", self._script.decided.get(key)
        self._unplayed.discard(key)
        if fallback_cause:
            self.replaced.add(key)
        if decided is None:
            self._differ(f"The replay lacks a decision of {where}.")
        elif fallback_cause and not decided.fell_back:
            self._differ(f"The recorded decision of {where} is illegal: {replies[-1][1]}.")
        elif decided.view and not self._shows(decided.view, view):
            self._differ(f"The recorded view of {where} is not the one that the rules give.")

    def event(self, turn: int, seat: int | None, kind: str, text: str, data: Json) -> None:
        if kind != TALK:
            self._played_events.append(Event(kind, turn, seat, text, data))

    def _shows(self, recorded: str, view: Json) -> bool:
        with suppress(ValueError):
            return recorded == dump_json(view) or self._agree(load(recorded), view)
        return False

    def _agree(self, recorded: Json, played: Json) -> bool:
        if recorded == played:
            return True
        return bool(self._essence(recorded) == self._essence(load(dump_json(played))))

    def _compare_events(self, turn: int) -> None:
        for recorded, played in zip_longest(self._recorded_events.pop(turn, ()), self._played_events):
            if recorded and played and recorded.text == recorded.kind:  # As newer hosts leave it.
                played.text = played.kind
            if recorded != played and load(dump_json(recorded)) != load(dump_json(played)):
                kind = (played or recorded).kind
                self._differ(f"The recorded events of turn {turn} are not those that its decisions give: see {kind!r}.")

    def _compare_the_rest(self) -> None:
        if (scores := self._table.scores()) != self._replay.scores:
            self._differ(f"The decisions give the scores {scores}, not the recorded {self._replay.scores}.")
        if strays := self._replay.standings - self._played_scores:
            self._differ(f"The recorded scores of turn {min(strays)[0]} are not those that the rules give.")
        if self._unplayed:
            turn, _, seat = min(self._unplayed)
            self._differ(f"The game did not ask for a recorded decision of seat {seat} on turn {turn}.")
        if self._recorded_events or any(self._states):
            self._differ("The replay has events or states of a turn that was not played.")

    def _differ(self, sentence: str) -> None:
        self.difference = self.difference or sentence
