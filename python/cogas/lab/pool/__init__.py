"""Turns setups into outcomes, on this machine's cores or on a cluster. What a store holds is not played again."""

import collections
import contextlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import replace
from pathlib import Path
from typing import Self

from cogas import files
from cogas.contract.errors import InputError, PolicyError
from cogas.lab.outcomes import Outcome, key_of
from cogas.lab.pool.classes import pickled
from cogas.lab.pool.crew import Crew, Delivery
from cogas.lab.pool.executors import Cluster, Cores
from cogas.lab.pool.ledger import Ledger
from cogas.lab.pool.progress import Progress
from cogas.lab.pool.worker import Orders
from cogas.lab.setup import Setup, check_positive
from cogas.lab.store import Store
from cogas.registry import AnyGame
from cogas.seats.names import find_policy
from cogas.seats.recipe import Given, PolicySpec, Recipe

__all__ = ["Orders", "Pool", "Roster"]

MOST_WORKERS = 1024
_AHEAD = 5000  # How far play may run ahead of an episode that is slow to end.


class Roster:
    """Reads each policy once, makes it fit to travel, and gives it a name of its own."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._read: list[tuple[PolicySpec, Recipe]] = []

    def __call__(self, spec: PolicySpec) -> Recipe:
        for earlier, recipe in self._read:
            if earlier == spec:
                return recipe
        recipe = find_policy(self._game, spec)
        if isinstance(recipe.code, Given):
            try:
                code = pickled(recipe.code.factory, recipe.name, self._game.name)
            except Exception as error:
                raise InputError(
                    f"{recipe.name} cannot be sent to a worker ({error}); name it as FILE.py:Name"
                ) from None
            taken = {*self._game.policies, *(each.name for _, each in self._read)}
            name = f"{recipe.name}#{len(self._read) + 1}" if recipe.name in taken else recipe.name
            recipe = replace(recipe, name=name, stem=name, code=code)
        self._read.append((spec, recipe))
        return recipe


class Pool:
    """A context manager. `depends` are more files and folders that all results are tied to."""

    def __init__(
        self,
        store: Store,
        orders: Orders,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        depends: files.StrPath | Iterable[files.StrPath] = (),
        progress: bool = False,
    ) -> None:
        check_positive(workers=workers, timeout=orders.timeout)
        if workers and workers > MOST_WORKERS and scheduler is None:
            raise InputError(f"one machine takes at most {MOST_WORKERS} workers, not {workers}")
        self.depends = list(
            map(Path, depends if isinstance(depends, Iterable) and not isinstance(depends, str) else [depends])
        )
        self.audited = orders.audited
        self.played = 0  # The episodes that were not in the store.
        self.ledger, self.crew = Ledger(store, orders.game, self.depends), Crew(orders)
        self.progress = Progress(shown=progress)
        self._store, self._orders = store, orders
        self._executor = (
            Cores(self.crew, workers)
            if scheduler is None
            else Cluster(self.crew, workers, scheduler, orders, self.depends)
        )
        self._running: dict[Future[list[Delivery]], list[str]] = {}
        self._awaited: set[str] = set()
        self._batch_size = 1

    def __enter__(self) -> Self:
        self.progress.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.closing(self._executor):
            self.progress.__exit__()

    def play(self, setups: Iterable[Setup]) -> Iterator[Outcome]:
        """Outcomes in the order of the setups, which are taken only as there is room for them.

        Each is stored as it ends, whatever the order in which they do.
        """
        keys, waiting = collections.deque[str](), iter(setups)
        while self._fill(keys, waiting) or keys:
            if keys[0] in self._awaited:
                self._gather()
            while keys and keys[0] not in self._awaited:
                outcome = self._store.outcome(keys.popleft())
                assert outcome
                if self._orders.strict and (errors := [each for each in outcome.incidents if each.kind != "slow"]):
                    raise errors[0].as_error(outcome.seed)
                self.progress.advance()
                yield outcome

    def forget_running(self) -> None:
        """After an error in `play` that the caller has dealt with."""
        self._running.clear()
        self._awaited.clear()

    def _fill(self, keys: collections.deque[str], waiting: Iterator[Setup]) -> bool:
        """Keeps the executor busy. Returns whether it took any setup."""
        before, room = len(keys), 2 * self._executor.slots()
        batch: dict[str, Setup] = {}
        while len(self._running) < room and len(keys) < _AHEAD and (setup := next(waiting, None)):
            for recipe in setup.lineup:
                assert recipe
                self.ledger.admit(recipe)
            keys.append(key := key_of(setup))
            if key not in self._awaited and not self._store.has(key, self.audited):
                self._awaited.add(key)
                batch[key] = setup
                if len(batch) >= self._batch_size:
                    self._submit(batch)
        self._submit(batch)
        return len(keys) > before

    def _submit(self, batch: dict[str, Setup]) -> None:
        if batch:
            self._running[self._executor.submit(list(batch.values()))] = list(batch)
            batch.clear()

    def _gather(self) -> None:
        for future in wait(self._running, timeout=1.0, return_when=FIRST_COMPLETED).done:
            deliveries = _deliveries(future)
            for key, (outcome, used) in zip(self._running.pop(future), deliveries, strict=True):
                self.ledger.enter(used, outcome)
                self._store.save(outcome, self.audited)
                self._awaited.remove(key)
                self.played += 1
                self.progress.announce(outcome)
            if seconds := sum(delivery.outcome.cpu_s for delivery in deliveries):
                self._batch_size = 1 + int(self._executor.batch_seconds * len(deliveries) / seconds)


def _deliveries(future: Future[list[Delivery]]) -> Sequence[Delivery]:
    try:
        return future.result()
    except (InputError, PolicyError):
        raise
    except Exception as error:
        cause = "the scheduler is gone" if isinstance(error, CancelledError) else str(error) or repr(error)
        raise OSError(f"the workers could not play: {cause}. With --out, the same command resumes") from error
