"""Every game through Python, the command line and the socket, at its usual length and at ten times it."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cogas
from timing import cpu_seconds, duration, show

# Settings for a tenth of the longer game and for the whole of it. Cogherence always has 100 turns.
LENGTHS: dict[str, list[dict[str, int]]] = {
    "tribal-village": [{"max_steps": 1000}, {"max_steps": 10_000}],
    "cogs-vs-clips": [{"max_steps": 1000}, {"max_steps": 10_000}],
    "lantern": [{}, {"prep_ticks": 7200, "hunt_ticks": 18_000}],
    "cogherence": [{}],
    "polis": [{"horizon_turns": 20}, {"horizon_turns": 200}],
}
SEED = 4242


def command(*words: object) -> list[str]:
    return [sys.executable, "-m", "cogas", *map(str, words)]


def children_cpu_seconds(work: Callable[[], object]) -> float:
    """Of the processes that `work` starts and waits for."""
    before = os.times()
    work()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def as_json(*words: object) -> Any:
    return json.loads(subprocess.run(command(*words, "--json"), capture_output=True, check=True).stdout)


def over_socket(game: str, options: list[object], scores: list[float]) -> None:
    """Seat 0 is a `play` process, and the others play inside the server."""
    words = command("serve", game, *options, "--seat", "0=remote", "--lockstep", "--port", 0, "--json")
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        url = next(line for line in server.stderr if line.startswith("seat 0")).split()[-1]
        subprocess.run(command("play", game, "-p", "baseline", "--url", url), capture_output=True, check=True)
        assert json.loads(server.communicate()[0])["scores"] == scores


def episode_row(game: str, settings: dict[str, int], replay: Path) -> list[object]:
    options = ["-p", "baseline", "--seed", SEED, *(f"--set={key}={value}" for key, value in settings.items())]
    result = cogas.run(game, "baseline", seed=SEED, settings=settings, replay=replay)
    times = [
        cpu_seconds(lambda: cogas.run(game, "baseline", seed=SEED, settings=settings), repeats=1),
        children_cpu_seconds(lambda: as_json("run", game, *options)),
        children_cpu_seconds(lambda: over_socket(game, options, result.scores)),
        cpu_seconds(lambda: cogas.audit(replay), repeats=1),
    ]
    return [game, result.steps, *map(duration, times)]


def seat_row(game: str) -> list[object]:
    seat = cogas.profile(game, seed=SEED)
    times = [seat.cpu_us.p50 / 1e6, seat.cpu_us.p99 / 1e6, seat.cpu_us.max / 1e6, seat.first_action_ms / 1e3]
    return [game, *map(duration, times), f"{seat.peak_rss_mb:.0f} MiB", duration(seat.deadline_us / 1e6)]


def main() -> None:
    episodes, seats = [], []
    with tempfile.TemporaryDirectory() as folder:
        for game, lengths in LENGTHS.items():
            with contextlib.suppress(cogas.InputError):  # Cogs vs Clips, without its extra.
                episodes += [episode_row(game, settings, Path(folder) / "replay") for settings in lengths]
                seats.append(seat_row(game))
    show(
        "One episode of baselines",
        ["Game", "Steps", "`cogas.run`", "`cogas run`", "`serve` and `play`", "Audit"],
        episodes,
    )
    show("One champion's seat", ["Game", "p50", "p99", "Worst", "To first action", "Memory", "Deadline"], seats)


if __name__ == "__main__":
    main()
