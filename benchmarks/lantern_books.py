"""Lantern's champion against each pairing of a hiding and a seeking order book.

The books are fixed lists of orders for the default variant, kept with the recordings beside the checkout.
`Book` is also a policy: `cogas run lantern -p champion -p benchmarks/lantern_books.py:Book@hide=pen,seek=sweep`.
"""

import argparse
import itertools
import json
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import cogas
from cogas.lantern import View

BOOKS = Path(__file__).parents[2] / "shared" / "games" / "lantern" / "order-books.json"
BUILD_TURNS, HALF_TURNS = 6, 21


class Book:
    def __init__(self, hide: str = "spots", seek: str = "sweep") -> None:
        self._books = json.loads(BOOKS.read_text())["books"]
        self._names = {"hider": f"hide-{hide}", "seeker": f"seek-{seek}"}

    def act(self, view: View) -> dict[str, Any]:
        book = self._books[f"{self._names[view.role]}-half{view.half}"]
        step = view.turn % HALF_TURNS - (BUILD_TURNS if view.role == "seeker" else 0)
        return book[step][view.you.slot // 2] if step < len(book) else {"intent": "wait", "crawl": True}


def main() -> None:
    from timing import show

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", nargs="?", default="champion")
    parser.add_argument("--seeds", type=int, nargs="+", default=[2001])
    arguments = parser.parse_args()
    if not BOOKS.exists():
        print(f"The order books are not at {BOOKS}.")
        return
    rows = []
    for hide, seek in itertools.product(("spots", "pen", "crates"), ("warden", "sweep")):
        lineups = [arguments.policy, partial(Book, hide, seek)], [partial(Book, hide, seek), arguments.policy]
        sides = [
            fmean(cogas.run("lantern", lineup, seed=seed).side_scores[side] for seed in arguments.seeds)
            for side, lineup in enumerate(lineups)
        ]
        rows.append((f"`hide-{hide}`", f"`seek-{seek}`", *(f"{score:.3f}" for score in (*sides, fmean(sides)))))
    show(f"{arguments.policy} against the order books", ("Hiding", "Seeking", "As Moth", "As Owl", "Mean"), rows)


if __name__ == "__main__":
    main()
