"""The processes that belong to one policy: a template that has loaded it, and the seats. `isolated.py` drives them."""

import atexit
import contextlib
import gc
import io
import os
import pkgutil
import random
import sys
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from cogas.contract.tunable import settings_of
from cogas.game import InputError, Missed, Packer
from cogas.registry import find_game
from cogas.seats import loading, processes, system
from cogas.seats.channel import Channel
from cogas.seats.meter import Meter
from cogas.seats.recipe import Factory, Recipe
from cogas.seats.seat import Kind, Seat, logs_shown
from cogas.seats.tracking import Tracker

_BUILDS = 8


class Terms(NamedTuple):
    """How a seat is run."""

    seed: int = 0
    deadline: float | None = None  # If given, a decision that would miss it in a league is reported.
    noting: bool = False
    verbose: bool = False
    tracked: bool = False  # Whether the files that it opens are reported.
    metered: bool = False  # As in a league: each answer says how much CPU time has been used.
    forgiving: bool = False  # The policy is known to load, so an error in building it is this seat's death.


class Ready(NamedTuple):
    introduction: Any
    observes: bool


class Trouble(NamedTuple):
    kind: Kind
    text: str


class Usage(NamedTuple):
    cpu_s: float
    own_bytes: int  # Its peak memory, less what it was born sharing.


class _Loaded:
    """What a template hands down to its seats."""

    factory: Factory | None = None
    tracker: Tracker | None = None
    files: tuple[io.IOBase, ...] = ()  # Those that are open.
    for_good = contextlib.ExitStack()


def be_server(channel: Channel, game: str) -> None:
    """A fork server with nothing of any user's in it."""
    from cogas.seats.forkserver import ForkServer

    system.adopt_orphans()
    seed_globals(0)
    find_game(game).packer()
    for target in find_game(game).policies.values():  # Users' policies often wrap these.
        with contextlib.suppress(Exception):
            pkgutil.resolve_name(target)
    server = ForkServer()
    channel.send(server.address)
    server.serve(channel)


def be_template(channel: Channel, recipe: Recipe, tracked: bool, verbose: bool) -> None:
    """Loads a policy and answers with a fork server's address, or with None if copies of it would not be apart."""
    from cogas.seats.forkserver import ForkServer

    descriptors = _readable_descriptors()
    try:
        _load(channel, recipe, Terms(tracked=tracked, verbose=verbose))
    except InputError as error:
        channel.send(InputError(str(error)))
        return
    if _Loaded.tracker:
        _Loaded.tracker.report = lambda opened: None
    # Threads and children do not survive a fork, and copies would share their place in an open file.
    alone = processes.can_fork() and len(list(Path("/proc/self/task").iterdir())) == 1
    if not alone or system.children(os.getpid()) or not _readable_descriptors() <= descriptors:
        channel.send(None)
        return
    _Loaded.files = _flush_files()
    for finalizer in list(weakref.finalize._registry):  # type: ignore[attr-defined]
        finalizer.atexit = False  # The first seat to end must not remove a temporary folder that all of them use.
    server = ForkServer()
    channel.send(server.address)
    server.serve(channel)


def tell_settings(channel: Channel, recipe: Recipe, build: bool) -> None:
    try:
        factory = _load(channel, recipe, Terms())
        if build:
            _build_once(recipe, factory)
        channel.send(settings_of(factory))
    except InputError as error:
        channel.send(InputError(str(error)))


def be_seat(channel: Channel, game_name: str, recipe: Recipe, terms: Terms) -> None:
    """Takes a packed observation to act on, or one in a list to observe; a number as its seed; and None as the end.

    It answers an observation with `(action, notes, CPU time)`, or where only the action matters with just that, packed
    unless it is a number.
    """
    game, meter = find_game(game_name), Meter() if terms.metered else None
    if meter and processes.can_fork():
        _keep_from_forks(channel)
    try:
        factory = _load(channel, recipe, terms)
        seed_globals(terms.seed, needed=not recipe.is_built_in)
        seat = Seat(
            lambda: loading.construct(recipe, factory),
            game.checked,
            lambda kind, text: channel.send(Trouble(kind, text)),
            seed=terms.seed,
            deadline=terms.deadline,
            noting=terms.noting,
            interruptible=False,
        )
        with loading.blamed_on(recipe.name):
            channel.send(Ready(game.introduce(seat.policy), hasattr(seat.policy, "observe")))
    except InputError as error:
        channel.send(Trouble("died", f"could not be built: {error}") if terms.forgiving else InputError(str(error)))
        return
    seed_globals(terms.seed + 1, needed=not recipe.is_built_in)
    if terms.metered:
        gc.freeze()  # A full collection would otherwise walk every imported module in the middle of a tick.
    _answer(channel, seat, game.packer(), meter, recipe)
    peak = meter.peak_bytes() if meter else 0
    seat.finish()
    atexit._run_exitfuncs()
    _flush_files()
    processes.flush_output()
    channel.send(Usage(meter.cpu_ns() / 1e9, max(peak, meter.peak_bytes())) if meter else Usage(time.process_time(), 0))


def seed_globals(seed: int | str, *, needed: bool = True) -> None:
    """Seeds `random` and `numpy.random`, so that a policy that draws from them repeats."""
    if needed:
        import numpy as np

        random.seed(seed)
        np.random.seed(random.getrandbits(32))


def _answer(channel: Channel, seat: Seat[Any, Any], packer: Packer[Any], meter: Meter | None, recipe: Recipe) -> None:
    receive, send, act, notes = channel.receive, channel.send, seat.act, seat.notes
    observe: Callable[[Any], Any] = seat.observe
    pid, unpack = os.getpid(), packer.unpack
    while (message := receive()) is not None:
        if type(message) is int:
            seat.reseed(message)
            seed_globals(message + 1, needed=not recipe.is_built_in)
            continue
        asked_at = time.perf_counter() if meter else 0.0
        action = act(unpack(message)) if type(message) is bytes else observe(unpack(*message))
        if os.getpid() != pid:  # The policy has forked, and its child has returned too.
            os._exit(0)
        if notes or meter or type(action) is Missed or action is None:
            send((action, notes, meter.cpu_ns(asked_at) if meter else 0))
            notes.clear()
            if meter:
                meter.weigh(asked_at)
        else:
            send(action if type(action) is int else packer.pack_action(action))


def _build_once(recipe: Recipe, factory: Factory) -> None:
    """A constructor that draws random numbers may fail only now and then."""
    for _ in range(_BUILDS - 1):
        with contextlib.suppress(InputError):
            loading.construct(recipe, factory)
            return
    loading.construct(recipe, factory)


def _keep_from_forks(channel: Channel) -> None:
    """A child that held the channel open would hide this process's end."""
    closing = contextlib.ExitStack()
    closing.callback(channel.close)
    os.register_at_fork(after_in_child=closing.close)


def _load(channel: Channel, recipe: Recipe, terms: Terms) -> Factory:
    if _Loaded.tracker:
        _Loaded.tracker.report = channel.send
    if _Loaded.factory is None:
        os.chdir(recipe.folder)
        if terms.verbose or terms.metered:
            _Loaded.for_good.enter_context(logs_shown(users_too=terms.verbose))
        seed_globals(0, needed=not (recipe.is_built_in or terms.metered))
        if terms.tracked:
            _Loaded.tracker = Tracker(channel.send)
        _Loaded.factory = loading.load(recipe)
    return _Loaded.factory


def _readable_descriptors() -> set[int]:
    if sys.platform != "linux":
        return set()
    import fcntl

    found = set()
    for name in os.listdir("/proc/self/fd"):  # noqa: PTH208
        with contextlib.suppress(OSError):
            if fcntl.fcntl(int(name), fcntl.F_GETFL) & os.O_ACCMODE != os.O_WRONLY:
                found.add(int(name))
    return found


def _flush_files() -> tuple[io.IOBase, ...]:
    """As Python would when it exits."""
    kinds = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
    files = (*_Loaded.files, *(each for each in gc.get_objects() if type(each) in kinds))
    for file in files:
        with contextlib.suppress(OSError, ValueError):
            file.flush()
    return files
