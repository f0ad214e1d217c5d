"""One local episode."""

import contextlib
import gzip
import operator
import random
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from cogas import files
from cogas.game import InputError, Missed
from cogas.registry import AnyGame, PolicySpec, find_game, find_policy, find_settings
from cogas.seats.recipe import Recipe
from cogas.seats.seat import Seat, to_stderr

REMOTE = "remote"  # In place of a policy: the seat is left to a socket.

_PACKERS: dict[str, Callable[[bytes], bytes]] = {".gz": lambda data: gzip.compress(data, mtime=0), ".z": zlib.compress}


@dataclass(frozen=True)
class Setup:
    """All that decides how an episode goes."""

    game: str
    seed: int
    variant: str
    settings: Any
    lineup: Sequence[Recipe | None]  # Per seat; None leaves it to a socket.
    late: float = 0.0  # The chance that an action of `late_side` misses its deadline.
    late_side: int = 0

    @property
    def players(self) -> list[str]:
        return [recipe.name if recipe else REMOTE for recipe in self.lineup]


class Result(msgspec.Struct, kw_only=True):
    game: str
    variant: str
    settings: dict[str, Any]
    seed: int
    late: float
    late_side: int
    steps: int
    sides: list[list[int]]  # The seats of each side.
    policies: list[str]  # Per side. A mixed side has its names joined by `+`.
    side_scores: list[float]
    seat_policies: list[str]
    scores: list[float]  # Per seat.
    fallbacks: list[int]  # Per seat: actions that the game replaced.
    caveat: str


class Episode:
    """An engine, and the policies of its local seats."""

    def __init__(self, setup: Setup, *, record: bool = False, report: Callable[[str], None] = to_stderr) -> None:
        self.setup, self.game = setup, find_game(setup.game)
        self.sides = self.game.sides(setup.settings)
        policies = {seat: recipe.build() for seat, recipe in enumerate(setup.lineup) if recipe}
        self.engine = engine = self.game.engine(setup.seed, setup.settings, record)
        reported = set[str]()

        # It holds no `self`: in a cycle, finished worlds would pile up until the next full collection.
        def report_first(seat: int, mistake: str) -> None:
            if (name := setup.players[seat]) not in reported:
                reported.add(name)
                report(f"Policy {name} failed in seat {seat} at step {engine.steps}; play goes on.\n{mistake}")

        self.seats = {
            seat: Seat(each, self.game.checked, partial(report_first, seat)) for seat, each in policies.items()
        }
        # A text seed is hashed with SHA-512, alike on every platform. Each seat has a stream of its own.
        late_seats = self.sides[setup.late_side] if setup.late else []
        self._lateness = {seat: random.Random(f"late {setup.seed} {seat}").random for seat in late_seats}

    def play(self, on_step: Callable[[], None] | None = None) -> Result:
        """Plays to the end. Every seat must be local."""
        engine, act = self.engine, {seat: each.act for seat, each in self.seats.items()}
        self.notify()
        while not engine.done:
            self.step({seat: act[seat](observation) for seat, observation in engine.awaited().items()})
            self.notify()
            if on_step:
                on_step()
        return self.finish()

    def notify(self, remote: Callable[[int, Any], None] | None = None) -> None:
        """Hands out the observations that get no reply."""
        for seat, observation in self.engine.notices():
            if seat in self.seats:
                self.seats[seat].observe(observation)
            elif remote:
                remote(seat, observation)

    def step(self, actions: dict[int, Any]) -> None:
        for seat, draw in self._lateness.items():
            if seat in actions and draw() < self.setup.late:
                actions[seat] = Missed.LATE
        self.engine.step(actions)

    def finish(self) -> Result:
        for seat in self.seats.values():
            seat.finish()
        setup, scores = self.setup, self.engine.scores()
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
            caveat=self.game.caveat,
        )

    def save_replay(self, path: files.StrPath) -> None:
        """Packs it as the games' viewers expect of its name: gzip for `.gz`, zlib for `.z`."""
        pack = _PACKERS.get(Path(path).suffix, bytes)
        files.write_whole(path, pack(self.engine.replay(self.setup.players)))


@contextlib.contextmanager
def seeded_globals(setup: Setup) -> Iterator[None]:
    """Seeds `random` and `numpy.random` for the length of an episode, so that a user's policy that draws repeats."""
    if not any(recipe and recipe.is_users for recipe in setup.lineup):
        yield
        return
    import numpy as np

    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(f"episode {setup.seed}")
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def checked_seed(game: AnyGame, seed: int) -> int:
    seed = operator.index(seed)
    if game.seeds is not None and seed not in game.seeds:
        raise InputError(f"seed {seed} is out of range: {game.name} takes {game.seeds[0]} to {game.seeds[-1]}")
    return seed


def checked_late(late: float) -> float:
    if not 0 <= late <= 1:
        raise InputError(f"late is a probability from 0 to 1, not {late}")
    return float(late)


def prepare(
    game: str,
    policies: PolicySpec | Sequence[PolicySpec] = (),
    *,
    seats: Mapping[int, PolicySpec] | None = None,
    seed: int = 1,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    late: float = 0.0,
    late_side: int = 0,
    served: bool = False,
) -> Setup:
    """Checks the arguments of `run`. With `served`, the policy `remote` is allowed, and is the default."""
    found = find_game(game)
    variant, values = find_settings(found, variant, settings or {})
    sides = found.sides(values)
    specs = [policies] if isinstance(policies, str) or not isinstance(policies, Sequence) else list(policies)
    if not specs:
        specs += [REMOTE] if served else [found.default_policy, "baseline"][: len(sides)]
    if len(specs) > len(sides):
        raise InputError(f"{len(specs)} policies were given, but this game of {game} has {len(sides)} side(s)")
    chosen = {seat: specs[min(index, len(specs) - 1)] for index, side in enumerate(sides) for seat in side}
    for seat, spec in (seats or {}).items():
        if seat not in chosen:
            raise InputError(f"there is no seat {seat!r}: this game of {game} has seats 0 to {len(chosen) - 1}")
        chosen[seat] = spec
    recipes = {
        id(spec): None if served and spec == REMOTE else find_policy(found, spec)
        for spec in [*specs, *(seats or {}).values()]
    }
    lineup = [recipes[id(chosen[seat])] for seat in sorted(chosen)]
    if late_side not in range(len(sides)):
        raise InputError(f"there is no side {late_side}: this game of {game} has sides 0 to {len(sides) - 1}")
    return Setup(game, checked_seed(found, seed), variant, values, lineup, checked_late(late), late_side)


def run(
    game: str,
    policies: PolicySpec | Sequence[PolicySpec] = (),
    *,
    seats: Mapping[int, PolicySpec] | None = None,
    seed: int = 1,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    late: float = 0.0,
    late_side: int = 0,
    replay: files.StrPath | None = None,
) -> Result:
    """Plays one local episode.

    `policies` has a name or a class for each side, the last filling the rest; `seats` overrides single seats. With
    none, the champion plays side 0 and the baseline the others. `late` is the chance that an action of `late_side`
    misses its deadline. `replay` is a file to write.
    """
    setup = prepare(
        game, policies, seats=seats, seed=seed, variant=variant, settings=settings, late=late, late_side=late_side
    )
    return play_out(setup, replay, Episode.play)


def play_out(setup: Setup, replay: files.StrPath | None, play: Callable[[Episode], Result]) -> Result:
    """Builds the episode, has `play` play it, and writes its replay if one is asked for."""
    path = None if replay is None else files.check_writable(replay)
    with seeded_globals(setup):
        episode = Episode(setup, record=path is not None)
        result = play(episode)
    if path:
        episode.save_replay(path)
    return result
