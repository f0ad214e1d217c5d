"""What an evaluation says of itself in its store, and its view of an episode."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct

from cogas.lab.fields import Fields
from cogas.lab.outcomes import Outcome, run_command
from cogas.lab.replays.folders import Unreadable
from cogas.lab.results import Incident
from cogas.lab.store import Store
from cogas.registry import changed_settings
from cogas.seats.recipe import Recipe


class RecordedGame(Struct):
    """A replay that is played on. Its tables are the sides in which the candidate takes seats."""

    path: str
    label: str  # Of its episodes in the store.
    seed: int
    sides: list[int]

    def trials(self, header: "Header", outcomes: Iterable[tuple[int, Outcome]], *, audited: bool) -> list["Trial"]:
        header = msgspec.structs.replace(header, tables=[(0, side) for side in self.sides])
        return [Trial.of(header, number, outcome, audited=audited) for number, outcome in outcomes]


class Header(Struct, kw_only=True):
    """What was evaluated. Later releases must read it as it is: only add fields, each with a default."""

    game: str
    variant: str
    settings: dict[str, Any]
    changed_settings: dict[str, Any]  # Those that differ from the variant's.
    late: float
    candidate: str
    baseline: str | None
    fields: list[str]
    seats: int | None
    mates: str | None
    caveat: str
    # The field and the side under test of each of a seed's tables. At each, the candidate plays and then the baseline.
    tables: list[tuple[int, int]] = []
    named: list[str] = []  # The fields that are the game's own. If there are any, every field weighs the same.
    lagged: list[str] = []  # Those of them that have lags.
    held_out: list[str] = []
    recorded: list[RecordedGame] = []  # The replays that stand in for seeds, and whose scores are the baseline's.
    skipped: list[Unreadable] = []

    @classmethod
    def of(cls, fields: Fields, arms: Sequence[Recipe]) -> Self:
        game, settings = fields.game, msgspec.to_builtins(msgspec.structs.asdict(fields.settings))
        return cls(
            game=game.name,
            variant=fields.variant,
            settings=settings,
            changed_settings=changed_settings(game.name, fields.variant, settings),
            late=fields.late,
            candidate=arms[0].name,
            baseline=arms[1].name if len(arms) > 1 else None,
            fields=[each.name for each in fields.conditions],
            seats=fields.seats,
            mates=fields.mates.name if fields.mates else None,
            caveat=game.caveat,
            tables=[(table.field, table.side) for table in fields.tables],
            named=[each.name for each in fields.conditions if each.named],
            lagged=[each.name for each in fields.conditions if each.lags],
            held_out=[each.name for each in fields.conditions if each.held_out],
        )

    @property
    def arms(self) -> int:
        return 1 if self.baseline is None else 2

    def claim(self, store: Store) -> None:
        """Raises `InputError` if the store holds the results of another."""
        names = ("game", "candidate", "baseline", "fields", "seats", "mates", "late", "variant")
        stored = store.get("header", Header) or self
        old, new = ({name: getattr(each, name) for name in names} | each.settings for each in (stored, self))
        if changed := [name for name in old if new.get(name, old[name]) != old[name]]:
            raise store.refusal(f"{name} was {old[name]}, not {new[name]}" for name in changed)
        store.put("header", self)

    def command(self, field: int, side: int, episode: str) -> str:
        """Adds the side under test to the command that plays an episode."""
        late = f" --late {self.late}" * bool(self.late) + f" --lags {self.fields[field]}" * (
            self.fields[field] in self.lagged
        )
        return f"{episode}{late} --late-side {side}" if late else episode


class Trial(Struct, kw_only=True):
    """An episode, as the side under test saw it."""

    number: int  # Among those of its seed.
    key: str  # One episode may serve several trials, as when the baseline plays in every side.
    field: int
    side: int
    score: float | None  # None only in format 1, which kept no score of an episode in which a process died.
    first: float | None = None  # Its share of the first place.
    fallbacks: int
    incidents: Sequence[Incident]
    cpu_s: float
    counters: dict[str, float | None]
    curves: dict[str, tuple[list[float], list[float]]]
    episode: tuple[Any, ...]  # The arguments of `run_command`.
    abouts: dict[str, str] = {}
    repeats: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, header: Header, number: int, outcome: Outcome, *, audited: bool) -> Self:
        field, side = header.tables[number // header.arms]
        return cls(
            number=number,
            key=outcome.key,
            field=field,
            side=side,
            score=outcome.side_scores[side],
            first=outcome.first_share(side),
            fallbacks=sum(outcome.fallbacks[seat] for seat in outcome.sides[side]),
            incidents=outcome.incidents,
            cpu_s=outcome.cpu_s,
            counters={name: sides[side] for name, sides in outcome.counters.items() if audited},
            curves={name: (steps, sides[side]) for name, (steps, sides) in outcome.curves.items() if audited},
            episode=(
                outcome.game,
                outcome.variant,
                outcome.settings,
                outcome.seed,
                outcome.sides,
                outcome.players,
                outcome.start,
            ),
            abouts=outcome.abouts,
            repeats=outcome.repeats,
        )

    def command(self, header: Header) -> str:
        return header.command(self.field, self.side, run_command(*self.episode))
