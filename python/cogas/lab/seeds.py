"""Lists of seeds, as users give them."""

import itertools
import re
from collections.abc import Iterable

from cogas.game import InputError
from cogas.lab.setup import checked_seed
from cogas.registry import AnyGame

MAX_SEEDS = 1_000_000

_SEEDS = re.compile(r"\s*(-?\d{1,30})\s*(?:-\s*(-?\d{1,30})\s*)?", re.ASCII)
_THOUSANDS = re.compile(r"\d,0\d\d\b")


def parse_seeds(game: AnyGame, seeds: str | Iterable[int]) -> list[int]:
    """Takes integers, or a text such as `1-100,250`. A seed that is named twice is played once."""
    if isinstance(seeds, int):
        raise InputError(f"seeds are a list or a text: give [{seeds}] for that one, or '1-{seeds}' for so many")
    if isinstance(seeds, str):
        if _THOUSANDS.search(seeds):
            raise InputError(f"in the seeds {seeds}, a comma divides the list: write a thousand as 1000")
        seeds = itertools.chain.from_iterable([_seed_range(part) for part in seeds.split(",")])
    listed = list(itertools.islice(seeds, MAX_SEEDS + 1))
    if not 1 <= len(listed) <= MAX_SEEDS:
        raise InputError(f"give from 1 to {MAX_SEEDS:,} seeds")
    return list(dict.fromkeys(checked_seed(game, seed) for seed in listed))


def _seed_range(text: str) -> range:
    if not (match := _SEEDS.fullmatch(text)):
        raise InputError(f"seeds are numbers and ranges, such as 1-100,250; {text!r} is neither")
    first, last = int(match[1]), int(match[2] or match[1])
    if last < first:
        raise InputError(f"the seeds {text.strip()} run backwards")
    return range(first, last + 1)
