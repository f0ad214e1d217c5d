"""What `cogas eval` costs on top of its episodes, and how it scales with workers and seeds. Needs two idle cores."""

import contextlib
import json
import subprocess
import time
from dataclasses import dataclass

import psutil

from processes import command, tree_cpu_seconds
from timing import duration, show

EPISODES_PER_SEED = 6


@dataclass
class Cost:
    episodes: int = 0
    own_cpu: float = 0.0  # Of the episodes themselves.
    cpu: float = 0.0  # Of all processes, start-up included.
    wall: float = 0.0
    peak_mb: float = 0.0  # Of the largest process.


def measure(episodes: int, workers: int, ticks: int) -> Cost:
    cost = Cost()
    seeds = f"1001-{1001 + episodes // EPISODES_PER_SEED}"
    words = command(
        "eval",
        "tribal-village",
        "stalling",
        "baseline",
        "--field",
        "idle",
        "--seeds",
        seeds,
        "--workers",
        workers,
        "--json",
    )
    words += ["--set", f"max_steps={ticks}"]

    def evaluate() -> None:
        start = time.perf_counter()
        with psutil.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with contextlib.suppress(psutil.NoSuchProcess):
                    sizes = [each.memory_info().rss for each in (process, *process.children(recursive=True))]
                    cost.peak_mb = max(cost.peak_mb, max(sizes) / 2**20)
                time.sleep(0.1)
            cost.wall = time.perf_counter() - start
            result = json.load(process.stdout)
        cost.episodes, cost.own_cpu = result["episodes"], result["episodes_cpu_s"]

    cost.cpu = tree_cpu_seconds(evaluate)
    return cost


def main() -> None:
    rows = []
    for episodes, workers, ticks in [(1000, 1, 2000), (1000, 2, 2000), (1000, 2, 200), (10_000, 2, 200)]:
        cost = measure(episodes, workers, ticks)
        overhead = f"{cost.cpu / cost.own_cpu - 1:.1%}"
        rate = f"{cost.episodes / cost.wall:.1f}"
        rows.append(
            [
                cost.episodes,
                ticks,
                workers,
                rate,
                duration(cost.cpu / cost.episodes),
                overhead,
                f"{cost.peak_mb:.0f} MiB",
            ]
        )
    header = ["Episodes", "Ticks", "Workers", "Episodes a second", "CPU an episode", "The lab adds", "Largest process"]
    show("Tribal Village, `stalling` and `baseline` against `idle`", header, rows)


if __name__ == "__main__":
    main()
