"""The conditions that a policy is tested in, and the episodes that they call for on each seed."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cogas.game import Field, InputError, Lag
from cogas.lab.lags import rotated
from cogas.lab.pool import Roster
from cogas.lab.setup import Setup, checked_late
from cogas.registry import AnyGame, find_settings
from cogas.seats.names import table_of
from cogas.seats.recipe import PolicySpec, Recipe
from cogas.spelling import spelt

GAUNTLET = "gauntlet"

FieldSpecs = PolicySpec | Sequence[PolicySpec | Sequence[PolicySpec]]


class Table(NamedTuple):
    """One seating in a field."""

    field: int
    side: int  # The side under test.
    rivals: tuple[Recipe, ...]  # Of the other sides, in order.


@dataclass(frozen=True)
class Conditions:
    """A field, with its names looked up."""

    name: str
    variant: str
    settings: Any
    sides: list[list[int]]
    rivals: Sequence[Recipe]
    seats: int | None
    mates: Recipe | None
    lags: Sequence[Lag] = ()
    named: bool = False  # It is one of the game's own.
    held_out: bool = False


class Fields:
    """Takes the field options of `eval`. `usual` is the rival, and the mate, where none is named."""

    def __init__(
        self,
        game: AnyGame,
        roster: Roster,
        usual: PolicySpec,
        fields: FieldSpecs = (),
        *,
        seats: int | None = None,
        mates: PolicySpec | None = None,
        variant: str | None = None,
        settings: Mapping[str, object] | None = None,
        late: float = 0.0,
    ) -> None:
        if seats is None and mates is not None:
            raise InputError("mates need seats: say how many of a side's seats are tested")
        self.game, self.late, self.seats = game, checked_late(late), seats
        self.variant, self.settings = find_settings(game, variant, settings or {})
        self.mates = None if seats is None else roster(usual if mates is None else mates)
        self._roster, self._usual, self._changes, self._chosen_variant = (
            roster,
            usual,
            settings or {},
            variant is not None,
        )
        listed = [fields] if isinstance(fields, str) or not isinstance(fields, Sequence) else fields
        found = [each for spec in listed or [[usual]] for each in self._read(spec)]
        self.conditions = list({each.name: each for each in found}.values())
        self.tables = [table for index, each in enumerate(self.conditions) for table in _tables(index, each)]

    def setup(self, table: Table, tested: Recipe, seed: int) -> Setup:
        field, side = self.conditions[table.field], table.side
        by_side = [*table.rivals[:side], field.mates or tested, *table.rivals[side:]]
        players = {seat: recipe for recipe, seats in zip(by_side, field.sides, strict=True) for seat in seats}
        players |= dict.fromkeys(rotated(field.sides[side], side, seed, field.seats or 0), tested)
        lineup = [players[seat] for seat in sorted(players)]
        return Setup(self.game.name, seed, field.variant, field.settings, lineup, self.late, side, field.lags)

    def _read(self, spec: PolicySpec | Sequence[PolicySpec]) -> list[Conditions]:
        if spelt(spec, [GAUNTLET]):
            fields = {name: each for name, each in self.game.fields.items() if self._fits(each)}
            if not fields:
                raise InputError(f"{self.game.name} has no sparring fields in the variant {self.variant}")
            return [self._named(name, each) for name, each in fields.items()]
        if name := spelt(spec, self.game.fields):
            if not self._fits(field := self.game.fields[name]):
                raise InputError(f"the field {name} belongs to the variant {field.variant}, not to {self.variant}")
            return [self._named(name, field)]
        members = table_of(self.game, spec) if isinstance(spec, str) else spec if isinstance(spec, Sequence) else [spec]
        rivals = [self._roster(member) for member in members]
        name = "+".join(rival.name for rival in rivals)
        return [
            Conditions(
                name, self.variant, self.settings, self.game.sides(self.settings), rivals, self.seats, self.mates
            )
        ]

    def _fits(self, field: Field) -> bool:
        return not self._chosen_variant or field.variant in (None, self.variant)

    def _named(self, name: str, field: Field) -> Conditions:
        own = {key: value for key, value in field.settings.items() if not spelt(key, self._changes)}
        variant, settings = find_settings(self.game, field.variant or self.variant, {**own, **self._changes})
        rivals = list(map(self._roster, field.rivals)) or [self._roster(self._usual)]
        seats, mates = (
            (field.seats, self._roster(field.mates or self._usual)) if field.seats else (self.seats, self.mates)
        )
        sides = self.game.sides(settings)
        return Conditions(name, variant, settings, sides, rivals, seats, mates, field.lags, True, field.held_out)


def _tables(index: int, field: Conditions) -> Iterator[Table]:
    count, size = len(field.sides), len(field.sides[0])
    if field.seats is not None and not 1 <= field.seats <= size:
        raise InputError(f"seats must be from 1 to {size}, the size of a side, not {field.seats}")
    if not 1 <= len(field.rivals) <= max(1, count - 1):
        raise InputError(f"the field {field.name} has {len(field.rivals)} policies for {count - 1} other side(s)")
    recipes = {rival.name: rival for rival in field.rivals}
    names = [rival.name for rival in field.rivals]
    for order in dict.fromkeys(itertools.permutations((names + names[-1:] * count)[: count - 1])):
        for side in range(count):
            yield Table(index, side, tuple(recipes[name] for name in order))
