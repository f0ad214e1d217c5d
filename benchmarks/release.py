"""Whole episodes beside release 0.1.0, in CPU time. Each is played by both in turn, so that load is alike for both.

The release is built once from the repository's history, into build/release. `--python` names one that is installed.
"""

import argparse
import io
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from processes import over_socket, tree_cpu_seconds
from timing import duration, show

ROOT = Path(__file__).parents[1]
RELEASE = "d4f993a"
SEEDS = range(7001, 7007)

# Each defines `work(seed)`, or `prepare(seed)` too, with only what both versions have.
WORK = {
    "Tribal Village, `champion` against `stalling`": """
work = lambda seed: cogas.run("tribal-village", ["champion", "stalling"], seed=seed)""",
    "Lantern, `champion` against `baseline`": """
work = lambda seed: cogas.run("lantern", ["champion", "baseline"], seed=seed)""",
    "A Lantern match from Warden's orders": """
from cogas.lantern import Match
KEYS, REPEATS = ("intent", "target", "crate", "aim", "crawl"), 50
def prepare(seed):
    match, seats, turns = Match(seed), [cogas.policy("lantern", "baseline") for _ in range(6)], []
    while not match.done:
        orders = {slot: seats[slot].act(match.observations()[slot]) for slot in match.asked}
        turns.append([{key: getattr(orders[s], key) for key in KEYS} if s in orders else None for s in range(6)])
        match.step(turns[-1])
    return seed, turns
def work(prepared):
    match = Match(prepared[0])
    for orders in prepared[1]:
        match.step(orders)""",
    "Cogs vs Clips, eight champions, each on its default variant": """
work = lambda seed: cogas.run("cogs-vs-clips", "champion", seed=seed)""",
    "Cogherence, `champion` against three `pacer`": """
work = lambda seed: cogas.run("cogherence", ["champion", "pacer"], seed=seed)""",
    "Polis, `champion` against `marfa`": """
work = lambda seed: cogas.run("polis", ["champion", "marfa"], seed=seed)""",
}
TIMER = """
import sys, time, cogas
prepare, REPEATS = int, 1
{}
for seed in sys.stdin:
    prepared, start = prepare(int(seed)), time.process_time()
    for _ in range(REPEATS):
        work(prepared)
    print((time.process_time() - start) / REPEATS, flush=True)
"""


def export(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def released_python() -> Path:
    folder = ROOT / "build" / "release"
    python = folder / "venv" / "bin" / "python"
    if not python.with_name("cogas").exists():
        export(RELEASE, folder / "source")
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", f"{folder / 'source'}[cogs-vs-clips]"], check=True)
    return python


def episodes(pythons: list[Path], source: str) -> list[float]:
    """The mean over the seeds. An episode before them pays for the imports."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    timers = [subprocess.Popen([python, "-c", TIMER.format(source)], **pipes) for python in pythons]

    def seconds(timer: subprocess.Popen[str], seed: int) -> float:
        assert timer.stdin
        assert timer.stdout
        print(seed, file=timer.stdin, flush=True)
        return float(timer.stdout.readline())

    _, *rounds = [[seconds(timer, seed) for timer in timers] for seed in (SEEDS[0] - 1, *SEEDS)]
    for timer in timers:
        timer.communicate()
    return [sum(times) / len(times) for times in zip(*rounds, strict=True)]


def served(pythons: list[Path]) -> list[float]:
    def seconds(python: Path) -> float:
        options = ["-p", "baseline", "--seed", SEEDS[0], "--set", "max_steps=10000"]
        return tree_cpu_seconds(lambda: over_socket("tribal-village", options, python))

    return [min(times) for times in zip(*([seconds(python) for python in pythons] for _ in range(3)), strict=True)]


def first_command(commit: str) -> tuple[float, float]:
    """The CPU time and the time by the clock, in a fresh copy."""
    with tempfile.TemporaryDirectory() as folder:
        export(commit, Path(folder))
        line = (Path(folder) / "README.md").read_text().split("```sh\n")[1].splitlines()[0]
        start = time.perf_counter()
        cpu = tree_cpu_seconds(lambda: subprocess.run(line, shell=True, cwd=folder, capture_output=True, check=True))
        return cpu, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, help="the interpreter of an environment that has 0.1.0")
    parser.add_argument("only", nargs="?", default="", help="time only the rows that hold this text")
    arguments = parser.parse_args()
    pythons, only = [arguments.python or released_python(), Path(sys.executable)], arguments.only
    rows = {name: episodes(pythons, source) for name, source in WORK.items() if only in name}
    if only in (name := "`serve --lockstep` with one `play` seat, 10,000 ticks of Tribal Village"):
        rows[name] = served(pythons)
    if only in (name := "The README's first command"):
        rows[name], rows[f"{name}, by the clock"] = map(list, zip(*map(first_command, (RELEASE, "HEAD")), strict=True))
    table = [[name, duration(then), duration(now), f"{then / now:.1f}x"] for name, (then, now) in rows.items()]
    show("Beside the release", ["Work", "0.1.0", "Now", "As fast"], table)


if __name__ == "__main__":
    main()
