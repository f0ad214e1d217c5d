"""A match as the hosted game runs it: two attempts for each order, then Warden's."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from cogas.game import Engine, Missed
from cogas.lantern.actions import Order, StockName
from cogas.lantern.frames import DEADLINES
from cogas.lantern.match import Answer, Cause, Match, Source
from cogas.lantern.observation import View
from cogas.lantern.registration import Entrant
from cogas.lantern.replay import write_replay
from cogas.lantern.safeguard import Safeguard, is_wrong_guess
from cogas.lantern.settings import Settings
from cogas.lantern.vault import SEATS


class Failure(Struct, frozen=True):
    """An attempt that gave no order. A seat that `gives_up` gets Warden's at once."""

    cause: Cause
    gives_up: bool = False


Action = Order | StockName | Failure | Answer  # An `Answer` comes from a replay, and is taken as it is.

_FAILURES = {Missed.LATE: Failure("timeout"), Missed.FAILED: Failure("transport_error", gives_up=True)}


class LanternEngine(Engine[View, Action]):
    """A program in a local seat is played as through our client, so that it scores as it would on a server."""

    def __init__(self, seed: int, settings: Settings, record: bool) -> None:  # A match always keeps its orders.
        self.match = Match(seed, **structs.asdict(settings))
        self.steps = 0
        self.fallbacks = [0] * SEATS
        self.strict = True  # A `pry` of a crate that is not locked is rejected, rather than turned to another.
        self.sources: dict[int, Source] = {}  # Of the orders of the last turn.
        self._programs: dict[int, Safeguard] = {}
        self._notices: list[View] = []
        self._waiting: list[int]  # The seats that have yet to give an order in this turn.
        self._begin_turn()

    def introduce(self, seat: int, introduction: Entrant) -> None:
        if introduction.kind == "program":
            self._programs[seat] = Safeguard()

    @property
    def done(self) -> bool:
        return self.match.done

    def awaited(self) -> Mapping[int, View]:
        return {slot: self._views[slot] for slot in self._waiting}

    def notices(self) -> Sequence[tuple[int, View]]:
        notices, self._notices = self._notices, []
        return list(enumerate(notices))

    def step(self, actions: Mapping[int, Action | Missed]) -> None:
        self._waiting = [slot for slot in self._waiting if not self._settles(slot, actions[slot])]
        if self._waiting:
            self.attempt += 1
        else:
            self._play_turn()

    def scores(self) -> list[float]:
        return self.match.scores

    def replay(self, players: Sequence[str]) -> bytes:
        return write_replay(self.match, players)

    def _begin_turn(self) -> None:
        self.attempt = 1
        self._views = self.match.observations()
        self._waiting = self.match.asked
        self._answers = {slot: Answer(None) for slot in self._waiting}

    def _settles(self, slot: int, action: Action | Missed) -> bool:
        if isinstance(action, Answer):
            self._answers[slot] = action
            return True
        failures = self._answers[slot].failures
        outcome = _FAILURES[action] if isinstance(action, Missed) else action
        if isinstance(outcome, Failure):
            answer = Answer(None, (*failures, outcome.cause), fell_back=True)
            settled = outcome.gives_up or self.attempt == len(DEADLINES)
        else:
            answer, settled = Answer(outcome, failures), True
        self._answers[slot] = self._through_client(slot, answer) if settled and slot in self._programs else answer
        return settled

    def _through_client(self, slot: int, answer: Answer) -> Answer:
        safeguard, view, failures = self._programs[slot], self._views[slot], answer.failures
        order = safeguard.first_attempt(view, answer.choice or Missed.FAILED)
        if self.attempt > 1:
            order = safeguard.second_attempt(view, order)
        elif self.strict and is_wrong_guess(order, self.match.world):
            order, failures = safeguard.second_attempt(view, order), (*failures, "parse_error")
        return Answer(order, failures, answer.fell_back)

    def _play_turn(self) -> None:
        self.match.play(self._answers)
        self.steps += 1
        self.sources, self._notices = {}, self._views
        for each in self.match.history[-1]:
            self.sources[each.slot] = each.source
            self.fallbacks[each.slot] += each.source == "fallback"
            self._notices[each.slot] = structs.replace(self._notices[each.slot], your_last_order=each.order)
        self._begin_turn()
