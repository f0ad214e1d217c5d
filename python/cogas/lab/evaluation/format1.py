"""Reads the evaluations that release 0.1.0 stored."""

from collections.abc import Iterator

from msgspec import Struct

from cogas.lab.evaluation.records import Header, Trial
from cogas.lab.results import Incident
from cogas.lab.store import Store


class _Header(Header, kw_only=True):
    sides: list[list[int]]


class _Job(Struct):
    seed: int
    number: int


class _Outcome(Struct):
    job: _Job
    field: int
    side: int
    players: list[str]
    score: float | None = None
    fallbacks: int = 0
    error: str = ""  # Why it did not finish, or else the first mistake of a policy in it.
    cpu_s: float = 0.0
    counters: dict[str, float | None] = {}
    curves: dict[str, tuple[list[float], list[float]]] = {}


def read(store: Store) -> tuple[Header, Iterator[tuple[int, list[Trial]]]]:
    """The header, and each seed with its trials."""
    database = store.database
    header = store.parse(database.execute("SELECT header FROM evaluation").fetchone()[0], _Header)

    def trials(seed: int) -> list[Trial]:
        rows = database.execute("SELECT outcome FROM episodes WHERE seed = ? ORDER BY number", [str(seed)])
        return [_trial(header, store.parse(text, _Outcome)) for (text,) in rows]

    seeds = sorted(int(seed) for (seed,) in database.execute("SELECT DISTINCT seed FROM episodes"))
    return header, ((seed, trials(seed)) for seed in seeds)


def _trial(header: _Header, outcome: _Outcome) -> Trial:
    kind = "died" if outcome.score is None else "raised"
    return Trial(
        number=outcome.job.number,
        key=str(outcome.job.number),
        field=outcome.field,
        side=outcome.side,
        score=outcome.score,
        fallbacks=outcome.fallbacks,
        incidents=[_Told(kind, -1, "", -1, outcome.error)] if outcome.error else [],  # type: ignore[arg-type]
        cpu_s=outcome.cpu_s,
        counters=outcome.counters,
        curves=outcome.curves,
        episode=(header.game, header.variant, header.changed_settings, outcome.job.seed, header.sides, outcome.players),
    )


class _Told(Incident, frozen=True):
    """Its text has all that is known of it."""

    @property
    def headline(self) -> str:
        lines = self.text.splitlines()
        return " ".join(dict.fromkeys([lines[0], lines[-1]]))
