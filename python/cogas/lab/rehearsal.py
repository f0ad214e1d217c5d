"""An episode in which some seats are real player processes, as in a league: `cogas play`, or a user's program."""

import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter_ns

from cogas.game import EpisodeFailedError
from cogas.lab.episode import Episode, Service
from cogas.lab.programs import LAST_BREATH, Programs
from cogas.lab.results import Result
from cogas.lab.seating import LOADING_FACTOR, Conduct, timeout_of
from cogas.lab.setup import Setup, prepare
from cogas.net import artifact, environment
from cogas.net.server import Server, Waits
from cogas.net.timings import Decision, Timings
from cogas.registry import AnyGame, find_game, find_settings, usual_rival
from cogas.seats import system
from cogas.seats.recipe import Command
from cogas.seats.seat import Kind
from cogas.seats.templates import Templates, kept_server


@dataclass(frozen=True)
class Performance:
    """How one of those processes did."""

    seat: int
    exit_code: int | None  # None if it had to be stopped.
    missed: int  # Asks that the server got no reply to in time.
    timings: Timings | None  # None if it left no record.
    last_line: str  # Of its log.


@dataclass(frozen=True)
class Rehearsal:
    result: Result | None  # None if the episode was abandoned, because one of them left it or broke its rules.
    fault: EpisodeFailedError | None
    seats: list[Performance]
    paused: float  # The seconds that the hosted game takes whatever its players do.


def side_against_baseline(
    game: AnyGame, policy: str | None, seed: int, variant: str | None, settings: Mapping[str, object] | None
) -> Setup:
    sides = game.sides(find_settings(game, variant, settings or {})[1])
    policies = [game.default_policy if policy is None else policy, usual_rival(game)][: len(sides)]
    return prepare(game.name, policies, seed=seed, variant=variant, settings=settings)


def rehearse(
    setup: Setup, seats: Sequence[int], *, lockstep: bool, version: str | None, timeout: float | None
) -> Rehearsal:
    """`seats` all play one policy. Raises `InputError`, before any of them starts, if that cannot be loaded."""
    game, recipe = find_game(setup.game), setup.lineup[seats[0]]
    assert recipe
    timeout = timeout_of(game, setup.settings, timeout)
    is_program = isinstance(recipe.code, Command)
    if not is_program:
        with Templates(kept_server(game.name), LOADING_FACTOR * timeout) as templates:
            templates.settings(recipe, build=True)
        recipe = replace(
            recipe, code=Command((sys.executable, "-P", "-m", "cogas", "play", game.name, "-p", recipe.name))
        )
    lineup = [recipe if seat in seats else each for seat, each in enumerate(setup.lineup)]
    waits = Waits(lockstep, patience=timeout, connect=LOADING_FACTOR * timeout if lockstep else None)
    result = fault = None
    with tempfile.TemporaryDirectory(prefix="cogas-") as folder:
        steward = partial(_Examiner, seats=seats, folder=None if is_program else Path(folder))
        service = Service(waits, version=version, steward=steward)
        episode = Episode(replace(setup, lineup=lineup), Conduct(timeout=timeout), service=service)
        examiner, server = episode.programs, episode.server
        assert isinstance(examiner, _Examiner)
        assert server
        try:
            result = episode.play()
        except EpisodeFailedError as error:
            fault = error
        except _AbandonedError:
            pass
        return Rehearsal(result, fault, [examiner.performance(seat) for seat in seats], server.paused)


class _AbandonedError(Exception):
    pass


class _Examiner(Programs):
    """Forgives the seats under test nothing. `cogas play` leaves its record in `folder`; a program is timed here."""

    exit_seconds = environment.EXIT_SECONDS

    def __init__(
        self,
        server: Server,
        tell: Callable[[int, Kind, str], None],
        deadline: float,
        *,
        seats: Sequence[int],
        folder: Path | None,
    ) -> None:
        super().__init__(server, tell, deadline)
        self._folder = folder
        self._timings = {seat: Timings() for seat in seats}
        self._asked_at: dict[int, tuple[int, float]] = {}
        self._asks = dict.fromkeys(seats, -1)
        self._ended: set[int] = set()  # By themselves.

    def variables(self, seat: int) -> Mapping[str, str | None]:
        return {environment.ARTIFACT_URL: (self._folder / f"{seat}.zip").as_uri() if self._folder else None}

    def asked(self, seat: int) -> None:
        if seat in self._timings and not self._folder:
            self._asks[seat] += 1
            cpu = self._cpu(seat) if self._timings[seat].decisions else 0.0
            self._asked_at[seat] = perf_counter_ns(), cpu

    def answered(self, seat: int) -> None:
        if seat in self._asked_at:
            now, (start, before), timings = perf_counter_ns(), self._asked_at.pop(seat), self._timings[seat]
            timings.cpu_s = max(before, self._cpu(seat))
            timings.first_action_ms = timings.first_action_ms or 1e3 * timings.cpu_s
            timings.decisions.append(
                Decision(self._asks[seat], 0, now - start, 0, round(1e9 * (timings.cpu_s - before)))
            )
            if len(timings.decisions) % 100 == 1:
                self._weigh(seat)

    def missed(self, seat: int) -> None:
        if seat not in self._timings:
            super().missed(seat)
        elif self.running[seat].has_ended() or self._server.waits.lockstep:
            raise _AbandonedError

    def fault(self, error: EpisodeFailedError) -> None:
        if error.seat not in self._timings:
            super().fault(error)
        elif not self._server.sockets[error.seat] and self.running[error.seat].has_ended(LAST_BREATH):
            raise _AbandonedError
        else:
            raise error

    def before_the_end(self) -> None:
        for seat in self._timings:
            self._weigh(seat)

    def close(self, seat: int) -> None:
        if self.running[seat].has_ended():
            self._ended.add(seat)
        super().close(seat)

    def performance(self, seat: int) -> Performance:
        program, timings = self.running[seat], self._timings[seat] if self._timings[seat].decisions else None
        if self._folder and (record := self._folder / f"{seat}.zip").exists():
            timings = artifact.Artifact(record).summary.timings
        code = program.close() if seat in self._ended else None
        return Performance(seat, code, self._server.missed[seat], timings, "".join(program.log.splitlines()[-1:]))

    def _cpu(self, seat: int) -> float:
        return sum(map(system.cpu_seconds, system.tree(self.running[seat].pid)))

    def _weigh(self, seat: int) -> None:
        peak = sum(system.memory("VmHWM", pid) for pid in system.tree(self.running[seat].pid)) / 2**20
        self._timings[seat].peak_rss_mb = max(self._timings[seat].peak_rss_mb, peak)
