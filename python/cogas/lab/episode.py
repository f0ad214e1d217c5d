"""One local episode."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import msgspec

from cogas import files
from cogas.game import Engine, EpisodeFailedError, Hosting, InputError, Missed
from cogas.lab.lags import Lags
from cogas.lab.results import FAILURES, Incident, Result, of_kind
from cogas.lab.seating import LOADING_FACTOR, Conduct, Seating, seat_seed
from cogas.lab.setup import Setup, check_positive, prepare
from cogas.registry import AnyGame, find_game
from cogas.seats.recipe import PolicySpec
from cogas.seats.seat import Kind, logs_shown, to_stderr
from cogas.spelling import spelt

if TYPE_CHECKING:
    from cogas.lab.programs import Programs
    from cogas.net.server import Server, Waits


@dataclass(frozen=True)
class Service:
    """How the seats that have a socket are served. By default, in lockstep on a free port."""

    waits: "Waits | None" = None
    port: int = 0
    token: str | None = None
    version: str | None = None
    steward: "Callable[..., Programs] | None" = None


class Episode:
    """An engine, and whoever holds its seats. It ends their processes after `play`, or as a context manager."""

    def __init__(
        self,
        setup: Setup,
        conduct: Conduct = Conduct(),  # noqa: B008
        *,
        record: bool = False,
        report: Callable[[str], None] = to_stderr,
        service: Service | None = None,
    ) -> None:
        self.setup, self.game = setup, find_game(setup.game)
        self.sides = self.game.sides(setup.settings)
        self.engine = self.game.engine(setup.seed, setup.settings, record or setup.start is not None)
        self._resumption = setup.start and setup.start.resume(setup, self.engine)
        self.notes: list[tuple[int, int, str, dict[str, Any]]] = []  # Step, seat, label and values.
        self.server: Server | None = None
        self.programs: Programs | None = None
        self._shares_core = False  # With the seats that have a socket, while they answer quickly.
        self._conduct, self._lags = conduct, Lags(setup, self.sides)
        self._log = _Log(setup, self.engine, conduct, report)
        with contextlib.ExitStack() as stack:
            if conduct.verbose:
                stack.enter_context(logs_shown(users_too=True))
            self.engine.on_illegal = self._log.tell_illegal
            stack.callback(setattr, self.engine, "on_illegal", None)  # The log holds the engine.
            self.seating = Seating(self.game, setup, conduct, self._log.tell, stack)
            for seat, introduction in self.seating.introductions.items():
                self.engine.introduce(seat, introduction)
            if service or len(self.seating.numbers) < len(setup.lineup):
                self._serve(service or Service(version=self.game.strictest), stack)
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def seats_cpu_s(self) -> float:
        """Of the processes other than this one, once it has been played."""
        programs = self.programs.cpu_s if self.programs else 0.0
        return programs + sum(seat.usage.cpu_s for seat in self.seating.apart.values())

    def play(self, on_step: Callable[[], None] | None = None) -> Result:
        """Raises `EpisodeFailedError` where a seat that was left to a socket would fail the hosted episode."""
        engine, server = self.engine, self.server
        decide: Callable[[Mapping[int, Any]], dict[int, Any]] = (
            self._decide if server or self._lags else self.seating.decide
        )
        if self._resumption:
            decide = self._resumption.around(decide)
        with self:
            try:
                if server:
                    server.start()
                self._notify()
                while not engine.done:
                    actions = decide(engine.awaited())
                    if self._conduct.noting:
                        self._gather_notes()
                    engine.step(actions)
                    self._notify()
                    if on_step:
                        on_step()
                self._finish()
            except EpisodeFailedError as error:
                if server:
                    server.fail(error)
                raise
        return self._resumption.result(self._result()) if self._resumption else self._result()

    def save_replay(self, path: files.StrPath) -> None:
        from cogas.lab.replays.notes import write_replay

        write_replay(path, self.engine.replay(self.setup.players), self.notes, self.game.step_ticks)

    def _serve(self, service: Service, stack: contextlib.ExitStack) -> None:
        from cogas.lab.programs import Programs
        from cogas.net.server import Server, Waits

        setup, timeout = self.setup, self.seating.timeout
        waits = service.waits or Waits(lockstep=True, limit=timeout, patience=timeout, connect=LOADING_FACTOR * timeout)
        hosting = Hosting(setup.players, waits.lockstep, checked_version(self.game, service.version))
        seeds = {
            seat: seat_seed(setup.seed, seat) for seat in range(len(setup.lineup)) if seat not in self.seating.numbers
        }
        self.server = Server(self.game.host(self.engine, hosting), seeds, waits, port=service.port, token=service.token)
        stack.callback(self.server.close)
        self.programs = (service.steward or Programs)(self.server, self._log.tell, self.game.deadline(setup.settings))
        for seat in seeds:
            if recipe := setup.lineup[seat]:
                self.programs.start(seat, recipe, self.seating.origin(recipe).server, stack)
                self.seating.affinity.add(self.programs.running[seat].pid)
        # A rehearsal measures its players, and several that are not ours would be on several cores.
        self._shares_core = waits.lockstep and not service.steward and bool(self.programs.running or len(seeds) == 1)

    def _decide(self, asks: Mapping[int, Any]) -> dict[int, Any]:
        local, actions, server = dict(asks), dict.fromkeys(asks), self.server
        remote = {seat: local.pop(seat) for seat in server.sockets if seat in local} if server else {}
        if lagging := self._lags and self._lags.draw(self.engine.steps, asks):
            self.seating.observe([(seat, asks[seat]) for seat, kind in lagging.items() if kind == "stalled"])
            local = {seat: seen for seat, seen in local.items() if lagging.get(seat, "late") == "late"}
        # The local seats go first, so that their thinking is not taken from the others' time.
        actions |= self.seating.decide(local)
        if server:
            actions |= server.collect(remote)
            if self._shares_core:
                self.seating.affinity.count(len(remote), server.players_core())
        if lagging:
            actions |= dict.fromkeys(lagging, Missed.LATE)
        return actions

    def _notify(self) -> None:
        """Hands out the observations that get no reply."""
        if notices := self.engine.notices():
            self.seating.observe(notices)
            for seat, observation in notices if self.server else ():
                if self.server and seat not in self.seating.numbers:
                    self.server.tell(seat, observation)
            if self._conduct.noting:
                self._gather_notes()

    def _gather_notes(self) -> None:
        for seats in (self.seating.here, self.seating.apart):
            for seat, each in seats.items():
                if each.notes:
                    self.notes += [(self.engine.steps, seat, *note) for note in each.notes]
                    each.notes.clear()

    def _finish(self) -> None:
        if self.server and self.programs:
            self.programs.before_the_end()
            self.server.finish()
            self.programs.wait_for_exits()
        self.seating.finish()

    def _result(self) -> Result:
        setup, scores = self.setup, self.engine.scores()
        incidents = sorted(self._log.incidents, key=lambda each: (each.step, each.seat))
        players = setup.players
        return Result(
            game=setup.game,
            variant=setup.variant,
            settings=msgspec.structs.asdict(setup.settings),
            seed=setup.seed,
            late=setup.late,
            late_side=setup.late_side,
            steps=self.engine.steps,
            sides=self.sides,
            policies=["+".join(dict.fromkeys(players[seat] for seat in side)) for side in self.sides],
            side_scores=[self.game.side_score([scores[seat] for seat in side]) for side in self.sides],
            seat_policies=players,
            scores=scores,
            fallbacks=list(self.engine.fallbacks),
            failures=of_kind(incidents, *FAILURES),
            errors=of_kind(incidents, "raised"),
            slow=of_kind(incidents, "slow"),
            caveat=self.game.caveat,
        )


class _Log:
    """It holds no episode: in a cycle, finished worlds would pile up until the next full collection."""

    def __init__(self, setup: Setup, engine: Engine[Any, Any], conduct: Conduct, report: Callable[[str], None]) -> None:
        self.incidents: list[Incident] = []
        self._setup, self._engine, self._conduct, self._report = setup, engine, conduct, report

    def tell_illegal(self, seat: int, reason: str) -> None:
        self.tell(seat, "raised", f"The policy's decision is illegal: {reason}")

    def tell(self, seat: int, kind: Kind, text: str) -> None:
        if kind == "hung" and (seconds := self._conduct.timeout):  # A stored hang outlasts the option.
            headline, *rest = text.split("\n")
            text = "\n".join([f"{headline} (--timeout {seconds:g})", *rest])
        incident = Incident(kind, seat, self._setup.players[seat], self._engine.steps, text)
        if self._conduct.strict and kind != "slow":
            raise incident.as_error(self._setup.seed)
        earlier = of_kind(self.incidents, kind)
        if kind != "slow" and not any(each.policy == incident.policy for each in earlier):
            self._report(str(incident))
        if not any(each.seat == seat for each in earlier):
            self.incidents.append(incident)


def checked_version(game: AnyGame, version: str | None) -> str:
    if version is None:
        return next(iter(game.versions), "")
    if not (found := spelt(version, game.versions)):
        known = f"its versions are {', '.join(game.versions)}" if game.versions else "it has only one"
        raise InputError(f"unknown protocol version {version!r} of {game.name}; {known}")
    return found


def run(
    game: str,
    policies: PolicySpec | Sequence[PolicySpec] = (),
    *,
    seats: Mapping[int, PolicySpec] | None = None,
    seed: int | None = None,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    late: float = 0.0,
    late_side: int = 0,
    lags: str | None = None,
    from_replay: files.StrPath | None = None,
    at: int = 0,
    replay: files.StrPath | None = None,
    in_process: bool = False,
    timeout: float | None = None,
    strict: bool = False,
    verbose: bool = False,
) -> Result:
    """Plays one local episode. The arguments are the options of `cogas run`.

    `policies` has a name or a class for each side, the last filling the rest; `seats` overrides single seats. With
    none, the champion plays side 0 and the baseline the others. With `strict`, a policy's first error raises
    `PolicyError`. The seed is 1 by default. `from_replay` is `--from`: the sides that get no policy repeat that replay.
    """
    check_positive(timeout=timeout)
    conditions: dict[str, Any] = {
        "late": late,
        "late_side": late_side,
        "lags": lags,
        "from_replay": from_replay,
        "at": at,
    }
    setup = prepare(game, policies, seats=seats, seed=seed, variant=variant, settings=settings, **conditions)
    if setup.start and not setup.start.replay.audit.verified:
        to_stderr(f"{from_replay} does not verify or has no results, so its actions may not give its recorded scores.")
    return play_out(setup, Conduct(in_process=in_process, timeout=timeout, strict=strict, verbose=verbose), replay)


def play_out(
    setup: Setup,
    conduct: Conduct,
    replay: files.StrPath | None,
    service: Service | None = None,
    on_ready: Callable[[Episode], None] | None = None,
) -> Result:
    """Builds the episode, plays it, and writes its replay if one is asked for."""
    path = (
        None if replay is None else files.check_writable(replay, apart_from=setup.start.path if setup.start else None)
    )
    conduct = replace(conduct, noting=path is not None)
    with Episode(setup, conduct, record=path is not None, service=service) as episode:
        if on_ready:
            on_ready(episode)
        result = episode.play()
    if path:
        episode.save_replay(path)
    return result
