"""The commands that look into one seat: profile and check."""

from typing import TYPE_CHECKING, Any

import click

from cogas.cli import options, streams
from cogas.game import InputError
from cogas.net import environment

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.checking import Check
    from cogas.lab.profiling import Profile

BAR_WIDTH = 40


@click.command()
@click.argument("game", required=False)
@options.policy
@options.seed
@options.rules
@options.version
@options.timeout
@click.option("--frames", metavar="ARTIFACT", help="Feed the frames that `cogas play` stored to the policy again.")
@options.as_json
def profile(game: str | None, policy: str | None, frames: str | None, as_json: bool, **arguments: Any) -> None:
    """Time one seat from frame in to frame out, in a process of its own."""
    from cogas.lab import profiling

    out = streams.claim_stdout()
    if frames is not None:
        if arguments != {"seed": 1, "variant": None, "settings": {}, "version": None, "timeout": None}:
            raise InputError("stored frames already fix the seed, the variant, the settings and the protocol")
        result = profiling.profile_frames(frames, game, policy)
    elif game is not None:
        result = profiling.profile(game, policy, **arguments)
    else:
        raise InputError("name a GAME, or give --frames ARTIFACT")
    streams.show(out, result, as_json, _print_profile)


@click.command()
@options.game
@options.policy
@options.seed
@options.rules
@options.version
@options.timeout
@options.as_json
def check(as_json: bool, **arguments: Any) -> None:
    """Test a policy before submitting it: real `play` processes against `serve`, with the hosted timing.

    It plays every known revision of the server, and exits 1 on whatever a league would punish.
    """
    from cogas.lab import checking

    out = streams.claim_stdout()
    result = checking.check(**arguments)
    streams.show(out, result, as_json, _print_check, failed=not result.passed)


def _print_profile(printer: "Printer", result: "Profile") -> None:
    printer.line(f"{result.game}, {result.policy}: {result.decisions} decisions, {result.fallbacks} fallbacks", "bold")
    times = {"By the clock": result.latency_us, "CPU time": result.cpu_us, "On a quarter core": result.quarter_core_us}
    printer.table(
        ["Microseconds", "p50", "p90", "p99", "max", "max, of the deadline"],
        [
            (name, *map(round, (t.p50, t.p90, t.p99, t.max)), f"{t.max / result.deadline_us:.1%}")
            for name, t in times.items()
        ],
    )
    most = max((each.decisions for each in result.histogram), default=1)
    printer.table(
        ["Below us", "Decisions", ""],
        [(each.below_us, each.decisions, "#" * -(-BAR_WIDTH * each.decisions // most)) for each in result.histogram],
    )
    printer.table(
        ["Slowest tick", "us", "CPU us"],
        [(slow.tick, round(slow.latency_us), round(slow.cpu_us)) for slow in result.slowest],
    )
    printer.line("Shares: " + ", ".join(f"{part} {share:.0%}" for part, share in result.shares.items()))
    start = result.first_action_ms
    printer.line(
        f"Start to first action: {start:.0f} ms of CPU, or {start / environment.CORES:.0f} ms on a quarter core"
    )
    printer.line(
        f"The first decision, which counts as start-up and is not in the tables: {result.first_decision_us:.0f} us"
    )
    printer.line(f"CPU in all: {result.cpu_s:.2f} s")
    printer.line(f"Peak memory: {result.peak_rss_mb:.0f} MiB of {environment.MEMORY_MB}")
    late = (
        f"{result.over_deadline} decision(s) after the first would miss the deadline of {result.deadline_us / 1e3:g} ms"
    )
    printer.line(f"On a quarter core, {late}.", "bold")
    if result.episode_s is not None:
        minutes = f"{result.episode_s / 60:.1f} minutes of the {result.episode_limit_s / 60:g} allowed"
        printer.line(f"A whole episode would take {minutes}.", "bold")
    if result.recorded:
        printer.line(f"As recorded: {result.recorded}")
        if change := result.first_difference:
            printer.line(f"The first action that differs is at tick {change.tick}:", "bold")
            printer.line(f"  recorded  {change.recorded}\n  now       {change.now}")
        elif result.decisions:
            printer.line("Every action is as recorded.", "bold")


def _print_check(printer: "Printer", result: "Check") -> None:
    printer.line(f"{result.game}, {result.policy}", "bold")
    rows = []
    for seat in [seat for seats in result.versions.values() for seat in seats]:
        timed = seat.profile
        figures = (timed.fallbacks, round(timed.latency_us.max), round(timed.peak_rss_mb)) if timed else (None,) * 3
        rows.append((seat.version or "-", seat.seat, seat.exit_code, seat.missed_deadlines, *figures))
    printer.table(["Protocol", "Seat", "Exit", "Missed deadlines", "Fallbacks", "Slowest us", "Peak MiB"], rows)
    for problem in result.problems:
        printer.line(problem)
    printer.line("Passed." if result.passed else "FAILED.", "bold")
