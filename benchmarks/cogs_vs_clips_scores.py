"""The share of each map's capturable junctions that teams of Cogs vs Clips hold on MettaGrid."""

import random
from statistics import fmean

import click

from cogas.cogs_vs_clips.audit import capturable
from cogas.cogs_vs_clips.rules import METTAGRID
from cogas.lab.episode import Episode
from cogas.lab.setup import prepare
from timing import show

TEAMS = {  # The champions, their teammates, and the other arguments of `cogas.run`.
    "eight": (8, "idle", {}),
    "neutral-only": (8, "idle", {"variant": "neutral-only"}),
    "late": (8, "idle", {"late": 0.02}),
    "four-baseline": (4, "baseline", {}),
    "four-idle": (4, "idle", {}),
    "one-baseline": (1, "baseline", {}),
    "baseline": (0, "baseline", {}),
}


def play(team: str, seed: int) -> tuple[float, float]:
    """The score, and its share. The champions' slots are drawn from the seed."""
    champions, mates, arguments = TEAMS[team]
    seats = dict.fromkeys(random.Random(seed).sample(range(8), champions), "champion")
    episode = Episode(
        prepare("cogs-vs-clips", mates, seats=seats, seed=seed, **{"variant": "machina-1-daily", **arguments})
    )
    score = episode.play().side_scores[0]
    junctions = [(junction["r"], junction["c"]) for junction in episode.engine.objects("junction")]
    share = score / capturable(METTAGRID.hubs[0], junctions)
    click.echo(f"{team}, seed {seed}: {score:.2f} ({share:.2%})", err=True)
    return score, share


@click.command(help=__doc__)
@click.argument("teams", nargs=-1, type=click.Choice(list(TEAMS)))
@click.option("--first-seed", default=5001, show_default=True)
@click.option("--games", default=20, show_default=True, type=click.IntRange(1))
def main(teams: tuple[str, ...], first_seed: int, games: int) -> None:
    rows = []
    for team in teams or TEAMS:
        scores, shares = zip(*(play(team, first_seed + game) for game in range(games)), strict=True)
        rows.append([team, f"{fmean(scores):.1f}", f"{fmean(shares):.1%}", f"{min(shares):.1%}"])
    show("Cogs vs Clips", ["Team", "Score", "Share", "Worst game"], rows)


if __name__ == "__main__":
    main()
