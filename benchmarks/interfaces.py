"""Every game through Python, each command, an isolated seat and a socket, at the usual size and at ten times it."""

import contextlib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cogas
from processes import as_json, over_socket, tree_cpu_seconds
from timing import cpu_seconds, duration, show

# The settings of a game and of one ten times as long. Cogherence always has 100 turns.
LENGTHS: dict[str, list[dict[str, int]]] = {
    "tribal-village": [{"max_steps": 1000}, {"max_steps": 10_000}],
    "cogs-vs-clips": [{"max_steps": 1000}, {"max_steps": 10_000}],
    "lantern": [{}, {"prep_ticks": 7200, "hunt_ticks": 18_000}],
    "cogherence": [{}],
    "polis": [{"horizon_turns": 20}, {"horizon_turns": 200}],
}
SEED = 4242
WRAPPER = """
import cogas

def Baseline(game=""):
    return cogas.policy(game, "baseline")
"""


def timed(*words: object, may_fail: bool = False) -> str:
    return duration(tree_cpu_seconds(lambda: as_json(*words, may_fail=may_fail)))


def as_options(settings: dict[str, int]) -> list[str]:
    return [f"--set={key}={value}" for key, value in settings.items()]


def episode_row(game: str, settings: dict[str, int]) -> list[object]:
    options = ["-p", "baseline", "--seed", SEED, *as_options(settings)]
    isolated = ["--seat", f"0=wrapper.py:Baseline@game={game}"]
    result = cogas.run(game, "baseline", seed=SEED, settings=settings, replay="replay")

    def served() -> None:
        assert over_socket(game, options) == result.scores

    return [
        game,
        result.steps,
        duration(cpu_seconds(lambda: cogas.run(game, "baseline", seed=SEED, settings=settings), repeats=1)),
        timed("run", game, *options),
        timed("run", game, *options, *isolated),
        duration(tree_cpu_seconds(served)),
        timed("profile", game, *options),
        timed("run", game, "--from", "replay"),
        timed("audit", "replay"),
        timed("show", "replay", "--ticks", 10),
    ]


def lab_rows(game: str) -> Iterator[list[object]]:
    """On the shorter game. Each command's time, and the episodes that it played."""
    options = as_options(LENGTHS[game][0])
    fork = timed("fork", game, game.replace("-", "_"))
    for seeds in (2, 20):
        out = f"{game}-{seeds}"
        commands = [
            ["eval", game, "starter", "baseline", "--seeds", f"1-{seeds}", "--out", out],
            ["ladder", game, "starter", "baseline", "idle", "--seeds", f"1-{seeds}"],
            ["tune", game, "starter", "--budget", 50 * seeds],
        ]
        yield [game, seeds, *(with_episodes(*words, *options) for words in commands), timed("report", out), fork]


def with_episodes(*words: object) -> str:
    results = []
    seconds = tree_cpu_seconds(lambda: results.append(as_json(*words)))
    return f"{duration(seconds)} ({results[0]['played']})"


def seat_row(game: str) -> list[object]:
    seat = cogas.profile(game, seed=SEED)
    times = [seat.cpu_us.p50 / 1e6, seat.cpu_us.p99 / 1e6, seat.cpu_us.max / 1e6, seat.first_action_ms / 1e3]
    short = ["--set=max_steps=100"] * ("max_steps" in LENGTHS[game][0])
    check = timed("check", game, "-p", "baseline", *short, may_fail=True)  # A busy machine may miss a deadline.
    return [game, *map(duration, times), f"{seat.peak_rss_mb:.0f} MiB", duration(seat.deadline_us / 1e6), check]


def main() -> None:
    games = sys.argv[1:] or list(LENGTHS)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("wrapper.py").write_text(WRAPPER)
        header = ["`cogas.run`", "`run`", "One seat isolated", "`serve` and `play`", "`profile`", "`--from`", "`audit`"]
        rows = [episode_row(game, settings) for game in games for settings in LENGTHS[game]]
        show("One episode of baselines", ["Game", "Steps", *header, "`show`"], rows)
        header = ["Game", "Seeds", "`eval`", "`ladder`", "`tune`", "`report`", "`fork`"]
        show("The lab", header, [row for game in games for row in lab_rows(game)])
    header = ["Game", "Median", "p99", "Worst", "To the first action", "Memory", "Deadline", "`check`"]
    show("One champion's seat", header, map(seat_row, games))


if __name__ == "__main__":
    main()
