"""One pool's processes on one machine: a worker for each of an executor's threads, and a template for each policy.

A process pool cannot do this: one dying worker breaks all of it, and a dask worker may not start one.
"""

import contextlib
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cogas.contract.errors import InputError
from cogas.contract.tunable import Setting
from cogas.lab.outcomes import Outcome
from cogas.lab.pool import digests
from cogas.lab.pool.digests import Digests
from cogas.lab.pool.parcels import Parcel
from cogas.lab.pool.worker import Orders, Played, be_worker
from cogas.lab.seating import LOADING_FACTOR, Conduct, timeout_of
from cogas.lab.setup import Setup
from cogas.registry import find_game
from cogas.seats import processes, system
from cogas.seats.recipe import Command, Recipe
from cogas.seats.templates import CleanServer, Origin, Templates
from cogas.seats.tracebacks import is_library_file
from cogas.seats.tracking import Opened, is_variable, stamp_of


class Delivery(NamedTuple):
    outcome: Outcome
    used: dict[str, dict[str, str]]  # For each owner, the digest of each of its files.


class Crew:
    """A `remote` one is on a cluster, where libraries may be other builds: only the user's own files are compared."""

    def __init__(self, orders: Orders, *, remote: bool = False) -> None:
        self._orders, self._remote, self._game = orders, remote, find_game(orders.game)
        self._digests, self._lock = Digests(), threading.RLock()
        self._stack = contextlib.ExitStack()
        self._server: CleanServer | None = None
        self._templates: Templates
        self._loaded: dict[str, tuple[Origin, dict[str, str]]] = {}
        self._arrived: dict[str, Path | None] = {}  # Where each policy's parcel is unpacked, if it had to be.
        self._own = {str(path): key for key, path in digests.own_files(orders.game).items() if key.endswith(".py")}
        self._imported: dict[str, str] = {}
        self._idle: list[processes.Process] = []
        self._busy: set[processes.Process] = set()
        self._playing, self._stopped = 0, False

    def play(self, setup: Setup, parcels: Mapping[str, Parcel]) -> Delivery:
        """If a worker dies or hangs, the episode is played again with every seat apart, to find the culprit."""
        with self._at_work():
            setup = replace(setup, lineup=[recipe and self._here(recipe, parcels) for recipe in setup.lineup])
            recipes = {recipe.name: recipe for recipe in setup.lineup if recipe}
            loaded = {name: self.load(recipe) for name, recipe in recipes.items()}
            origins = {name: origin._replace(opened=()) for name, (origin, _) in loaded.items()}
            named = {
                name: [Opened(path, stamp_of(recipe.folder / path)) for path in recipe.named_files()]
                for name, recipe in recipes.items()
            }
            conduct = Conduct(origins=origins, forgiving=self._orders.forgiving)
            try:
                played = self._try(setup, conduct)
            except InputError:
                for recipe in recipes.values():  # Raises for one that can never be built.
                    self.settings(recipe)
                played = self._try(setup, conduct := replace(conduct, forgiving=True))
            if isinstance(played, str):
                played = self._try(setup, replace(conduct, isolate_all=True))
            if isinstance(played, str):
                raise OSError(f"the worker that played seed {setup.seed} {played}")
            used = {digests.OWN: self._own_digests(played.imported)}
            for name, recipe in recipes.items():
                files = self._used(recipe, named[name], played.opened.get(name, []), loaded[name][0])
                used[recipe.stem] = {**used.get(recipe.stem, {}), **loaded[name][1], **files}
                if changed := [key for key in files if loaded[name][1].get(key, files[key]) != files[key]]:
                    raise digests.ChangedError(digests.path_of(recipe, changed[0]))
            return Delivery(played.outcome, used)

    def settings(self, recipe: Recipe) -> dict[str, Setting]:
        with self._at_work(), self._lock:
            self._start()
            return self._templates.settings(recipe, build=True)

    def load(self, recipe: Recipe) -> tuple[Origin, dict[str, str]]:
        """Where its seats come from, and the digests of what was read in loading it."""
        with self._at_work(), self._lock:
            address = self._start()
            if recipe.is_built_in:
                return Origin(address), {}
            if recipe.stem not in self._loaded:
                origin = self._templates.origin(recipe)
                files = self._digests.of_opened(recipe, self._compared(recipe, origin.opened))
                self._loaded[recipe.stem] = origin, files | digests.of_loading(recipe, files)
            return self._loaded[recipe.stem]

    def stop(self) -> None:
        """Ends all its processes now. Threads that are playing raise `OSError`, and the last of them clears up."""
        self._stopped = True
        for process in [*self._busy, *(self._templates.processes if hasattr(self, "_templates") else [])]:
            system.kill_tree(process.pid)
        with contextlib.suppress(OSError), self._at_work():
            pass

    def _start(self) -> bytes | None:
        """Returns the clean server's address."""
        if not self._server:
            self._server = CleanServer(self._game.name)
            self._stack.callback(self._server.close)
            seconds = LOADING_FACTOR * timeout_of(self._game, self._game.settings(), self._orders.timeout)
            self._templates = Templates(self._server.address, seconds, tracked=True, verbose=self._orders.verbose)
            self._stack.enter_context(self._templates)
        return self._server.address

    @contextlib.contextmanager
    def _at_work(self) -> Iterator[None]:
        with self._lock:
            self._playing += 1
        try:
            if self._stopped:
                raise OSError("the pool was stopped")
            yield
        finally:
            with self._lock:
                self._playing -= 1
                if self._stopped and not self._playing:
                    while self._idle:
                        self._idle.pop().close()
                    self._stack.close()

    def _try(self, setup: Setup, conduct: Conduct) -> Played | str:
        """What was played, or what became of the worker."""
        with self._at_work(), self._lock:
            if not self._idle:
                self._idle.append(processes.start(self._start()))
                self._idle[-1].run(be_worker, self._orders)
            self._busy.add(worker := self._idle.pop())
        seconds = 2 * LOADING_FACTOR * timeout_of(self._game, setup.settings, self._orders.timeout)
        try:
            worker.channel.send((setup, conduct))
            while (answer := worker.channel.receive(seconds)) is None and not self._stopped:
                pass
        except (EOFError, TimeoutError) as error:
            return worker.post_mortem(hung=isinstance(error, TimeoutError))
        else:
            self._idle.append(worker)
        finally:
            self._busy.remove(worker)
        if isinstance(answer, Played) and not self._stopped:  # A seat that `stop` has killed is no policy's failure.
            return answer
        raise answer if isinstance(answer, Exception) else OSError("the pool was stopped")

    def _here(self, recipe: Recipe, parcels: Mapping[str, Parcel]) -> Recipe:
        if not (parcel := parcels.get(recipe.stem)):
            return recipe
        with self._lock:
            if recipe.stem not in self._arrived:
                self._arrived[recipe.stem] = None
                if not (recipe.folder.is_dir() and parcel.is_in_place()):
                    folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="cogas-")))
                    self._arrived[recipe.stem] = folder
                    parcel.unpack(folder)
        return parcel.moved(recipe, place) if (place := self._arrived[recipe.stem]) else recipe

    def _used(self, recipe: Recipe, named: list[Opened], opened: list[Opened], origin: Origin) -> dict[str, str]:
        """A file that a setting names is an input, unless the policy writes it."""
        if named:
            written = {(recipe.folder / path).resolve() for path, stamp in (*origin.opened, *opened) if stamp is None}
            named = [each for each in named if (recipe.folder / each.path).resolve() not in written]
        if isinstance(recipe.code, Command):  # It reads them when it likes, so they must have lasted.
            named += [Opened(path, stamp_of(recipe.folder / path)) for path, _ in named]
        return self._digests.of_opened(recipe, self._compared(recipe, [*named, *opened]))

    def _compared(self, recipe: Recipe, opened: Sequence[Opened]) -> Sequence[Opened]:
        if not self._remote:
            return opened
        files = (each for each in opened if not is_variable(each.path))
        return [each for each in files if not is_library_file(each.path) and each.path != recipe.installed_program]

    def _own_digests(self, imported: Sequence[str]) -> dict[str, str]:
        with self._lock:
            if new := [path for path in imported if path in self._own]:
                self._imported = self._imported | {self._own[path]: self._digests.of(Path(path)) for path in new}
            return self._imported


_crews: dict[str, Crew] = {}  # On a cluster's worker, by the pool's key.
_crews_lock = threading.Lock()


def play_batch(crew: Crew, setups: Sequence[Setup], parcels: Mapping[str, Parcel]) -> list[Delivery]:
    return [crew.play(setup, parcels) for setup in setups]


def play_remotely(pool: str, orders: Orders, setups: Sequence[Setup], parcels: Mapping[str, Parcel]) -> list[Delivery]:
    return play_batch(remote_crew(pool, orders), setups, parcels)


def remote_crew(pool: str, orders: Orders) -> Crew:
    with _crews_lock:
        if pool not in _crews:
            _crews[pool] = Crew(orders, remote=True)
        return _crews[pool]


def stop_remotely(pool: str, orders: Orders) -> None:
    remote_crew(pool, orders).stop()
