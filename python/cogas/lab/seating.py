"""Puts each of an episode's policies in its seat: in this process, or in one of its own."""

import contextlib
import hashlib
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cogas.game import Missed
from cogas.lab.setup import Setup
from cogas.registry import AnyGame
from cogas.seats import loading, processes
from cogas.seats.affinity import Affinity
from cogas.seats.guests import visiting
from cogas.seats.isolated import IsolatedSeat
from cogas.seats.recipe import Command, Given, Recipe, Source
from cogas.seats.resident import Terms, seed_globals
from cogas.seats.seat import Kind, Seat
from cogas.seats.templates import Origin, Templates, kept_server
from cogas.seats.tracking import Opened

LEAST_TIMEOUT = 10.0
LOADING_FACTOR = 3  # Loading a policy, and starting a program, get this many timeouts.
_GLANCE = 0.1  # What a seat still gets once another, asked at the same time, has used up the timeout.


@dataclass(frozen=True, kw_only=True)
class Conduct:
    """How an episode is run. With sound policies, none of it changes the result."""

    in_process: bool = False  # Every Python policy stays in this process.
    isolate_all: bool = False  # Built-in ones leave it too.
    forgiving: bool = False  # An error in building an isolated policy costs its seat, not the episode.
    timeout: float | None = None  # Seconds after which a decision is a hang.
    strict: bool = False
    verbose: bool = False
    noting: bool = False
    origins: Mapping[str, Origin] | None = None  # By the policy's name, where they are loaded already.
    on_opened: Callable[[Recipe, Opened], None] | None = None

    def isolates(self, recipe: Recipe) -> bool:
        if isinstance(recipe.code, Command):
            return True
        return not (self.in_process or isinstance(recipe.code, Given) or (recipe.is_built_in and not self.isolate_all))


def timeout_of(game: AnyGame, settings: Any, given: float | None) -> float:
    return given or max(LEAST_TIMEOUT, game.deadline(settings))


def seat_seed(seed: int, seat: int) -> int:
    return int.from_bytes(hashlib.sha256(f"seat {seed} {seat}".encode()).digest()[:4])


class Seating:
    """The seats that Python policies hold. Whatever must be ended afterwards goes on `stack`."""

    def __init__(
        self,
        game: AnyGame,
        setup: Setup,
        conduct: Conduct,
        tell: Callable[[int, Kind, str], None],
        stack: contextlib.ExitStack,
    ) -> None:
        self.here: dict[int, Seat[Any, Any]] = {}
        self.apart: dict[int, IsolatedSeat] = {}
        self.introductions: dict[int, Any] = {}
        self.timeout = timeout_of(game, setup.settings, conduct.timeout)
        self._game, self._setup, self._conduct, self._stack = game, setup, conduct, stack
        self._templates: Templates | None = None
        self._lost: set[int] = set()  # Before they had a process.
        recipes = {seat: each for seat, each in enumerate(setup.lineup) if each and not isinstance(each.code, Command)}
        if any(not (recipe.is_built_in or conduct.isolates(recipe)) for recipe in recipes.values()):
            stack.enter_context(_seeded_globals(setup.seed))
        for seat, recipe in recipes.items():
            (self._isolate if conduct.isolates(recipe) else self._build)(seat, recipe, partial(tell, seat))
        roots = {each.root for seat, each in recipes.items() if seat in self.here and isinstance(each.code, Source)}
        if len(roots) == 1:  # With several, one could find another's modules.
            stack.enter_context(visiting(roots.pop()))
        self._wait(list(self.apart), IsolatedSeat.wait_until_built, LOADING_FACTOR * self.timeout)
        self.introductions |= {seat: each.introduction for seat, each in self.apart.items() if each.alive}
        self.numbers = frozenset(recipes)
        self._acts = {seat: each.act for seat, each in self.here.items()} | dict.fromkeys(self._lost, _fail)
        self.affinity = stack.enter_context(Affinity(each.process.pid for each in self.apart.values()))

    def origin(self, recipe: Recipe) -> Origin:
        if self._conduct.origins:
            return self._conduct.origins[recipe.name]
        if not self._templates:
            templates = Templates(
                kept_server(self._game.name), LOADING_FACTOR * self.timeout, verbose=self._conduct.verbose
            )
            self._templates = self._stack.enter_context(templates)
        return self._templates.origin(recipe)

    def decide(self, asks: Mapping[int, Any]) -> dict[int, Any]:
        """The isolated seats think at the same time."""
        acts, apart = self._acts, self.apart
        if not apart:
            return {seat: acts[seat](observation) for seat, observation in asks.items()}
        actions: dict[int, Any] = {}
        asked = []
        for seat, observation in asks.items():
            if seat in apart:
                actions[seat] = None
                asked.append(seat)
                apart[seat].show(observation)
            else:
                actions[seat] = acts[seat](observation)
        if asked:  # By the time that the last has answered, the others mostly have.
            actions |= self._wait(asked[::-1], IsolatedSeat.answer, self.timeout)
            self.affinity.count(len(asked))
        return actions

    def observe(self, notices: Sequence[tuple[int, Any]]) -> None:
        shown: list[int] = []
        for seat, observation in notices:
            if seat in self.here:
                self.here[seat].observe(observation)
            elif seat in self.apart and self.apart[seat].observes:
                if seat in shown:
                    self.apart[seat].answer(self.timeout)
                    shown.remove(seat)
                self.apart[seat].show(observation, acts=False)
                shown.append(seat)
        self._wait(shown, IsolatedSeat.answer, self.timeout)

    def finish(self) -> None:
        for each in self.here.values():
            each.finish()
        self._wait(list(self.apart), IsolatedSeat.finish, self.timeout)

    def _wait(self, seats: list[int], wait: Callable[[IsolatedSeat, float], Any], seconds: float) -> dict[int, Any]:
        answers = {}
        for seat in seats:
            each = self.apart[seat]
            had_hung = each.hung
            answers[seat] = wait(each, seconds)
            if each.hung and not had_hung and wait is not IsolatedSeat.finish:
                seconds = _GLANCE
        return answers

    def _terms(self, seat: int, recipe: Recipe) -> Terms:
        conduct, timed = self._conduct, recipe.settings or not recipe.is_built_in
        deadline = self._game.deadline(self._setup.settings) if timed else None
        seed, tracked = seat_seed(self._setup.seed, seat), bool(conduct.on_opened)
        return Terms(seed, deadline, conduct.noting, conduct.verbose, tracked, forgiving=conduct.forgiving)

    def _build(self, seat: int, recipe: Recipe, tell: Callable[[Kind, str], None]) -> None:
        seed, deadline, noting, *_ = self._terms(seat, recipe)
        build = partial(loading.build, recipe)
        self.here[seat] = Seat(build, self._game.checked, tell, seed=seed, deadline=deadline, noting=noting)
        self.introductions[seat] = self._game.introduce(self.here[seat].policy)

    def _isolate(self, seat: int, recipe: Recipe, tell: Callable[[Kind, str], None]) -> None:
        origin = self.origin(recipe)
        if origin.failure:
            self._lost.add(seat)
            tell(*origin.failure)
            return
        process = processes.start(origin.server)
        self._stack.callback(process.close)
        on_opened = partial(self._conduct.on_opened, recipe) if self._conduct.on_opened else None
        terms = self._terms(seat, recipe)
        self.apart[seat] = IsolatedSeat(process, self._game, recipe, terms, tell, self.timeout, on_opened)


def _fail(observation: object) -> Missed:
    return Missed.FAILED


@contextlib.contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    """For users' policies in this process, which share its generators."""
    import numpy as np

    python_state, numpy_state = random.getstate(), np.random.get_state()
    seed_globals(f"episode {seed}")
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
