"""Plays several candidates in the same episodes, and scores each against the starting policy."""

import collections
import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogas.lab.evaluation.records import Header
from cogas.lab.fields import Fields, Table
from cogas.lab.mishaps import Mishaps
from cogas.lab.outcomes import Outcome, run_command
from cogas.lab.pool import Pool
from cogas.seats.recipe import Recipe

_SEEDS = range(1_000_000, 2**31)  # Far from those that people type.


class Draw(NamedTuple):
    """One episode's conditions."""

    seed: int
    table: Table


class Dealer:
    """Deals fresh seeds, and the fields and their seatings in turn. No seed is dealt twice while the game has others.

    The search takes the seeds of one parity and the confirmation those of the other.
    """

    def __init__(self, plan: Fields, fields: Sequence[int], salt: str, parity: int) -> None:
        own = plan.game.seeds or _SEEDS
        usable = (range(max(own.start, _SEEDS.start), min(own.stop, _SEEDS.stop)) or own)[parity::2] or own
        first = int.from_bytes(hashlib.sha256(salt.encode(errors="replace")).digest()[:4])
        self.fields = fields
        self._seeds = (usable[index % len(usable)] for index in itertools.count(first))
        tables = [itertools.cycle([table for table in plan.tables if table.field == field]) for field in fields]
        self._tables: Iterator[Table] = map(next, itertools.cycle(tables))

    def deal(self, seeds: int, tables_each: int = 1) -> list[Draw]:
        return [
            Draw(seed, next(self._tables)) for seed in itertools.islice(self._seeds, seeds) for _ in range(tables_each)
        ]


class Trials:
    def __init__(self, plan: Fields, pool: Pool, start: Recipe) -> None:
        self.episodes = 0
        self.mishaps = Mishaps()
        self._plan, self._pool, self._header = plan, pool, Header.of(plan, [start])

    def scores(self, recipes: Sequence[Recipe], draws: Sequence[Draw]) -> NDArray[np.float64]:
        """A row for each recipe, and a column for each draw. Recipes that are alike play once."""
        distinct = {recipe.name: recipe for recipe in recipes}
        jobs = list(itertools.product(draws, distinct.values()))
        outcomes = self._pool.play(self._plan.setup(draw.table, recipe, draw.seed) for draw, recipe in jobs)
        rows = collections.defaultdict[str, list[float]](list)
        for (draw, recipe), outcome in zip(jobs, outcomes, strict=True):
            rows[recipe.name].append(outcome.side_scores[draw.table.side])
            if outcome.incidents:
                self.mishaps.add(outcome.incidents, draw.seed, draw.table.side, self._command(draw.table, outcome))
        self.episodes += len(jobs)
        return np.array([rows[recipe.name] for recipe in recipes])

    def _command(self, table: Table, outcome: Outcome) -> Callable[[], str]:
        episode = run_command(
            outcome.game, outcome.variant, outcome.settings, outcome.seed, outcome.sides, outcome.players
        )
        return partial(self._header.command, table.field, table.side, episode)


def merit(gains: NDArray[np.float64], draws: Sequence[Draw]) -> float:
    """The mean gain over the fields. A loss on the worst of them counts again in full, so that no gain hides it."""
    fields = np.array([draw.table.field for draw in draws])
    means = [float(gains[fields == field].mean()) for field in np.unique(fields)]
    return fmean(means) + (min(0.0, *means) if len(means) > 1 else 0.0)
