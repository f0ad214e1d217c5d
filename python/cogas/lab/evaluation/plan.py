"""Which episodes an evaluation plays."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from cogas.game import InputError
from cogas.lab.episode import Setup, checked_late, checked_seed
from cogas.lab.evaluation import digests
from cogas.lab.evaluation.records import Header, Job, Outcome
from cogas.registry import AnyGame, PolicySpec, changed_settings, find_game, find_policy, find_settings
from cogas.seats.recipe import Recipe

MAX_SEEDS = 1_000_000
LEAST_TIMEOUT = 10.0

_SEEDS = re.compile(r"\s*(-?\d{1,30})\s*(?:-\s*(-?\d{1,30})\s*)?", re.ASCII)


class Seating(NamedTuple):
    field: int
    side: int  # The side under test.
    rivals: tuple[str, ...]  # The policies of the other sides, in order.


@dataclass(frozen=True)
class Plan:
    game: str
    variant: str
    settings: Any
    late: float
    sides: list[list[int]]
    recipes: Mapping[str, Recipe]  # By name. The fields below hold such names.
    candidate: str
    baseline: str
    fields: list[list[str]]
    seatings: list[Seating]
    seats: int | None
    mates: str | None
    audited: bool  # Whether each episode's replay is audited, for its counters and curves.
    timeout: float  # Seconds without a step after which an episode counts as hung.
    game_digest: str

    @property
    def episodes_per_seed(self) -> int:
        return 2 * len(self.seatings)

    def jobs(self, seed: int, skip: Collection[int] = ()) -> Iterator[Job]:
        return (Job(seed, number) for number in range(self.episodes_per_seed) if number not in skip)

    def setup(self, outcome: Outcome) -> Setup:
        lineup = [self.recipes[name] for name in outcome.players]
        return Setup(self.game, outcome.job.seed, self.variant, self.settings, lineup, self.late, outcome.side)

    def outcome(self, job: Job) -> Outcome:
        """Says who plays where; the results are still to be filled in."""
        field, side, rivals = self.seatings[job.number // 2]
        tested = self.baseline if job.number % 2 else self.candidate
        by_side = [*rivals[:side], self.mates or tested, *rivals[side:]]
        players = {seat: name for name, seats in zip(by_side, self.sides, strict=True) for seat in seats}
        own = self.sides[side]
        players |= {own[(job.seed + side + turn) % len(own)]: tested for turn in range(self.seats or 0)}
        return Outcome(job=job, field=field, side=side, players=[players[seat] for seat in sorted(players)])

    def header(self) -> Header:
        game = find_game(self.game)
        settings = msgspec.to_builtins(msgspec.structs.asdict(self.settings))
        code = {name: digest for name, recipe in self.recipes.items() if (digest := digests.of_policy(recipe))}
        return Header(
            game=self.game,
            variant=self.variant,
            settings=settings,
            changed_settings=changed_settings(self.game, self.variant, settings),
            late=self.late,
            candidate=self.candidate,
            baseline=self.baseline,
            fields=["+".join(field) for field in self.fields],
            seats=self.seats,
            mates=self.mates,
            sides=self.sides,
            caveat=game.caveat,
            code=code | {"cogas": self.game_digest + digests.of_native_core()},
        )

    def unpacked(self, folder: Path) -> "Plan":
        """The plan for a worker, with the users' files written to `folder` unless it has them already."""
        recipes = {
            name: replace(recipe, sources=recipe.sources.unpacked(folder)) if recipe.sources else recipe
            for name, recipe in self.recipes.items()
        }
        return replace(self, recipes=recipes)


def make_plan(
    game: str,
    candidate: PolicySpec,
    baseline: PolicySpec,
    fields: PolicySpec | Sequence[PolicySpec | Sequence[PolicySpec]],
    seats: int | None,
    mates: PolicySpec | None,
    variant: str | None,
    settings: Mapping[str, object],
    late: float,
    audited: bool,
    timeout: float | None,
) -> Plan:
    found = find_game(game)
    variant, values = find_settings(found, variant, settings)
    sides = found.sides(values)
    if seats is not None and not 1 <= seats <= len(sides[0]):
        raise InputError(f"seats must be from 1 to {len(sides[0])}, the size of a side in {game}, not {seats}")
    if seats is None and mates is not None:
        raise InputError("mates need seats: say how many of a side's seats are tested")
    names = _Names(found)
    tested = names.of(candidate), names.of(baseline)
    listed = [fields] if isinstance(fields, str) or not isinstance(fields, Sequence) else fields
    tables = [[names.of(spec) for spec in _members(found, field)] for field in listed or [[baseline]]]
    return Plan(
        game=game,
        variant=variant,
        settings=values,
        late=checked_late(late),
        sides=sides,
        candidate=tested[0],
        baseline=tested[1],
        fields=tables,
        seatings=[each for index, table in enumerate(tables) for each in _seatings(index, table, len(sides))],
        seats=seats,
        mates=None if seats is None else names.of(baseline if mates is None else mates),
        recipes=names.recipes,
        audited=audited,
        timeout=timeout or max(LEAST_TIMEOUT, found.deadline(values)),
        game_digest=digests.of_game(game),
    )


def parse_seeds(plan: Plan, seeds: str | Iterable[int]) -> list[int]:
    """Takes integers, or a text such as `1-100,250`. A seed that is named twice is played once."""
    if isinstance(seeds, int):
        raise InputError(f"seeds are a list or a text: give [{seeds}] for that one, or '1-{seeds}' for so many")
    if isinstance(seeds, str):
        seeds = itertools.chain.from_iterable([_seed_range(part) for part in seeds.split(",")])
    listed = list(itertools.islice(seeds, MAX_SEEDS + 1))
    if not 1 <= len(listed) <= MAX_SEEDS:
        raise InputError(f"give from 1 to {MAX_SEEDS:,} seeds")
    game = find_game(plan.game)
    return list(dict.fromkeys(checked_seed(game, seed) for seed in listed))


def _seed_range(text: str) -> range:
    if not (match := _SEEDS.fullmatch(text)):
        raise InputError(f"seeds are numbers and ranges, such as 1-100,250; {text!r} is neither")
    first, last = int(match[1]), int(match[2] or match[1])
    if last < first:
        raise InputError(f"the seeds {text.strip()} run backwards")
    return range(first, last + 1)


class _Names:
    """Reads each policy once, and gives it a name of its own."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._specs: list[PolicySpec] = []
        self.recipes: dict[str, Recipe] = {}

    def of(self, spec: PolicySpec) -> str:
        if spec not in self._specs:
            recipe = find_policy(self._game, spec)
            if recipe.name in self.recipes:  # Two classes or functions of one name.
                recipe = replace(recipe, name=f"{recipe.name}#{len(self.recipes) + 1}")
            self._specs.append(spec)
            self.recipes[recipe.name] = recipe
        return list(self.recipes)[self._specs.index(spec)]


def _members(game: AnyGame, field: PolicySpec | Sequence[PolicySpec]) -> Sequence[PolicySpec]:
    if not isinstance(field, str):
        return field if isinstance(field, Sequence) else [field]
    members: list[str] = []
    for piece in field.split("+"):
        # A plus may also stand in a number, as in `1e+3`, or in a path, as in `c++/mine.py:Mine`.
        in_number = bool(members) and "@" in members[-1] and piece[:1].isdigit()
        in_path = bool(members) and ":" not in members[-1] and members[-1].partition("@")[0] not in game.policies
        if in_number or (in_path and ".py:" in field):
            members[-1] += f"+{piece}"
        else:
            members.append(piece)
    return members


def _seatings(index: int, field: list[str], sides: int) -> Iterator[Seating]:
    if not 1 <= len(field) <= max(1, sides - 1):
        raise InputError(f"the field {'+'.join(field)} has {len(field)} policies for {sides - 1} other side(s)")
    rivals = (field + field[-1:] * sides)[: sides - 1]
    for order in dict.fromkeys(itertools.permutations(rivals)):
        for side in range(sides):
            yield Seating(index, side, order)
