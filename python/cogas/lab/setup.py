"""All that decides how an episode goes, and the checks of what a user gives for it."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from cogas import files
from cogas.game import InputError, Lag
from cogas.registry import AnyGame, find_game, find_settings, usual_rival
from cogas.seats.names import find_policy
from cogas.seats.recipe import PolicySpec, Recipe
from cogas.spelling import spelt

if TYPE_CHECKING:
    from cogas.lab.replays.resuming import Start

RECORDED = "recorded"  # In place of a policy: the seat repeats its actions in a replay.
REMOTE = "remote"  # In place of a policy: the seat is left to a socket.


@dataclass(frozen=True)
class Setup:
    game: str
    seed: int
    variant: str
    settings: Any
    lineup: Sequence[Recipe | None]  # Per seat; None leaves it to a socket.
    late: float = 0.0  # The chance that an action of `late_side` misses its deadline.
    late_side: int = 0  # The side under test, for `lags` too.
    lags: Sequence[Lag] = ()
    start: "Start | None" = None  # The recording that it plays on from.

    @property
    def players(self) -> list[str]:
        return [recipe.name if recipe else REMOTE for recipe in self.lineup]


def checked_seed(game: AnyGame, seed: int) -> int:
    seed = operator.index(seed)
    if game.seeds is not None and seed not in game.seeds:
        raise InputError(f"seed {seed} is out of range: {game.name} takes {game.seeds[0]} to {game.seeds[-1]}")
    return seed


def checked_late(late: float) -> float:
    if not 0 <= late <= 1:
        raise InputError(f"late is a probability from 0 to 1, not {late}")
    return float(late)


def check_positive(**values: float | None) -> None:
    for name, value in values.items():
        if value is not None and not 0 < value < 1e6:
            raise InputError(f"{name} must be above 0 and below a million, not {value}")


def prepare(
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
    served: bool = False,
) -> Setup:
    """Checks the arguments of `run`. With `served`, the policy `remote` is allowed, and is the default."""
    found = find_game(game)
    specs = [policies] if isinstance(policies, str) or not isinstance(policies, Sequence) else list(policies)
    stand_ins: dict[str, Recipe | None] = {REMOTE: None} if served else {}
    if from_replay is None:
        if at or any(spelt(spec, [RECORDED]) for spec in [*specs, *(seats or {}).values()]):
            raise InputError(f"--at and the policy {RECORDED} need a replay: give --from REPLAY")
        setup = Setup(
            found.name,
            checked_seed(found, 1 if seed is None else seed),
            *find_settings(found, variant, settings or {}),
            [],
        )
    else:
        from cogas.lab.replays.resuming import RECORDED_RECIPE, Start

        if seed is not None or variant is not None or settings:
            raise InputError("a replay already fixes the seed, the variant and the settings")
        setup, stand_ins[RECORDED] = Start(found, from_replay, at).setup([]), RECORDED_RECIPE
    sides = found.sides(setup.settings)
    if setup.start:
        specs += [RECORDED] * (len(sides) - len(specs))
    if not specs:
        specs += [REMOTE] if served else [found.default_policy, usual_rival(found)][: len(sides)]
    if len(specs) > len(sides):
        raise InputError(f"{len(specs)} policies were given, but this game of {found.name} has {len(sides)} side(s)")
    chosen = {seat: specs[min(index, len(specs) - 1)] for index, side in enumerate(sides) for seat in side}
    for seat, spec in (seats or {}).items():
        if seat not in chosen:
            raise InputError(f"there is no seat {seat!r}: this game of {found.name} has seats 0 to {len(chosen) - 1}")
        chosen[seat] = spec
    recipes = {
        id(spec): stand_ins[name] if (name := spelt(spec, stand_ins)) else find_policy(found, spec)
        for spec in [*specs, *(seats or {}).values()]
    }
    lineup = [recipes[id(chosen[seat])] for seat in sorted(chosen)]
    if late_side not in range(len(sides)):
        raise InputError(f"there is no side {late_side}: this game of {found.name} has sides 0 to {len(sides) - 1}")
    return replace(setup, lineup=lineup, late=checked_late(late), late_side=late_side, lags=_lags_of(found, lags))


def _lags_of(game: AnyGame, field: str | None) -> Sequence[Lag]:
    if field is None:
        return ()
    if not (name := spelt(field, game.fields)):
        raise InputError(f"unknown field {field!r}; those of {game.name} are {', '.join(game.fields) or 'none'}")
    return game.fields[name].lags
