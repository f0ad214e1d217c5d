"""How much of a champion's score `cogas tune` wins back after four of its settings were set badly, and at what cost."""

import sys
import time

import cogas
from timing import show

# By game, its field and the bad settings.
CASES = {
    "polis": ("baseline", "goal_weight=0.2,patience=0.5,lookahead=1,cred_worth=2.5"),
    "cogherence": ("pacer", "bid_scale=0.3,least_gain=38,patience=10,cushion=55"),
}
SEEDS = "9001-9015"


def row(game: str, field: str, settings: str) -> list[object]:
    bad, start = f"champion@{settings}", time.process_time()
    tuned = cogas.tune(game, bad, [pair.partition("=")[0] for pair in settings.split(",")], fields=field, workers=1)
    own_cpu = time.process_time() - start
    runs = [
        cogas.evaluate(game, name, fields=field, seeds=SEEDS, workers=1) for name in (bad, tuned.policy, "champion")
    ]
    low, found, high = (run.candidate.mean for run in runs)
    episodes_cpu = tuned.episodes * runs[1].episodes_cpu_s / runs[1].played
    recovered = f"{(found - low) / (high - low):.0%}"
    return [
        game,
        field,
        *(f"{mean:.1f}" for mean in (low, found, high)),
        recovered,
        tuned.episodes,
        f"{own_cpu / episodes_cpu:.1%}",
        tuned.policy,
    ]


def main() -> None:
    header = ["Game", "Field", "Set badly", "Tuned", "Default", "Recovered", "Episodes", "Search adds", "Found"]
    show("Tuning", header, [row(game, *CASES[game]) for game in sys.argv[1:] or CASES])


if __name__ == "__main__":
    main()
