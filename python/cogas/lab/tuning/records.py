"""The result of a tuning. Its attributes are the keys of `cogas tune --json`.

It is stored too, and later releases must read it as it is: only add fields, each with a default.
"""

from typing import Any

from msgspec import Struct

from cogas.lab.evaluation.report import Comparison
from cogas.lab.mishaps import Mishap


class Change(Struct):
    """A setting that was searched. `effect` is what undoing its change costs, on seeds of the search."""

    name: str
    start: bool | int | float
    value: bool | int | float
    effect: float | None
    ci95: tuple[float, float] | None
    mattered: bool


class Tuning(Struct, kw_only=True):
    game: str
    variant: str
    changed_settings: dict[str, Any]
    start: str
    policy: str  # The name to use: `found` if its gain was confirmed, and otherwise `start`.
    found: str  # The best that the search found.
    confirmed: bool = False
    difference: float | None = None  # `found` minus `start`, on seeds that the search never saw.
    ci95: tuple[float, float] | None = None
    seeds: int = 0  # Of the confirmation.
    fields: list[Comparison] = []
    settings: list[Change] = []  # Those that mattered first.
    generations: list[float] = []  # The mean score of each generation's candidates.
    budget: int
    episodes: int = 0
    played: int = 0  # Those that this call had to play.
    failures: list[Mishap] = []
    errors: list[Mishap] = []
    slow: list[Mishap] = []
    verdict: str = "The search has not finished."
    caveat: str
