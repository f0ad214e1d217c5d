"""Mean Hearts of the Polis champion and its two rivals over the grid of model settings, in every seat of each field."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

import click

import cogas
from cogas.polis import GAME
from cogas.polis.grid import GRID
from timing import show

FIELDS = ("baseline", "marfa", "idle")
RIVALS = ("baseline", "marfa")


def mean_hearts(policy: str, field: str, settings: Mapping[str, Any], seeds: range) -> float:
    return fmean(
        cogas.run("polis", [field], seats={seat: policy}, seed=seed, settings=settings).scores[seat]
        for seed in seeds
        for seat in range(3)
    )


@click.command(help=__doc__)
@click.option("--policy", default="champion", show_default=True, help="The policy to measure.")
@click.option("--first-seed", default=5001, show_default=True)
@click.option("--seeds", default=8, show_default=True, type=click.IntRange(min=1), help="Seeds for each setting.")
def main(policy: str, first_seed: int, seeds: int) -> None:
    means = {}
    for number, (name, settings) in enumerate(GRID.items()):
        own_seeds = range(first_seed + number * seeds, first_seed + (number + 1) * seeds)
        means[name] = [
            [mean_hearts(each, field, settings, own_seeds) for each in (policy, *RIVALS)] for field in FIELDS
        ]
    overall = [[fmean(column) for column in zip(*field, strict=True)] for field in zip(*means.values(), strict=True)]

    rows = [
        [name, *(" / ".join(f"{mean:.1f}" for mean in cell) for cell in cells)]
        for name, cells in (means | {"mean": overall}).items()
    ]
    rows.append(
        [
            f"multiple of {' / '.join(RIVALS)}",
            *(" / ".join(f"{ours / mean:.2f}x" for mean in theirs) for ours, *theirs in overall),
        ]
    )
    show(
        f"Hearts of {' / '.join((policy, *RIVALS))}. {GAME.caveat}",
        ["Setting", *(f"Beside two {field}" for field in FIELDS)],
        rows,
    )


if __name__ == "__main__":
    try:
        main()
    except cogas.InputError as error:
        raise SystemExit(f"Error: {error}") from None
