"""The test before submitting: real player processes, against the hosted timing."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from cogas.lab.episode import Result
from cogas.lab.profiling import Profile, summarise
from cogas.lab.rehearsal import Performance, rehearse, side_against_baseline
from cogas.net import environment
from cogas.net.server import Waits
from cogas.registry import find_game


class CheckedSeat(Struct):
    seat: int
    exit_code: int | None  # None if it had to be stopped.
    missed_deadlines: int
    profile: Profile | None


class Check(Struct):
    game: str
    policy: str
    passed: bool
    problems: list[str]
    seats: list[CheckedSeat]
    result: Result | None  # None if a player failed before the end.


def check(
    game: str,
    policy: str | None = None,
    *,
    seed: int = 1,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    version: str | None = None,
) -> Check:
    """Plays every seat of side 0 in a `cogas play` process, against the baseline."""
    found = find_game(game)
    setup = side_against_baseline(found, policy, seed, variant, settings)
    name = setup.players[0]
    result, seats = rehearse(setup, found.sides(setup.settings)[0], Waits(), version)
    problems = [f"Seat {seat.seat} {problem}." for seat in seats for problem in _problems(seat, result)]
    checked = [
        CheckedSeat(
            seat.seat, seat.exit_code, seat.missed, summarise(found, name, seat.timings) if seat.timings else None
        )
        for seat in seats
    ]
    return Check(game, name, not problems, problems, checked, result)


def _problems(seat: Performance, result: Result | None) -> Iterator[str]:
    if seat.exit_code:
        yield f"exited with code {seat.exit_code}"
    elif seat.exit_code == 0 and not (result and seat.timings):
        yield "left before the end of the game"
    if not result:
        return
    if seat.exit_code is None:
        yield "did not exit after the game"
    if seat.missed:
        yield f"missed {seat.missed} deadline(s)"
    if fallbacks := max(result.fallbacks[seat.seat] - seat.missed, seat.timings.fallbacks if seat.timings else 0):
        yield f"had {fallbacks} fallback(s): its policy raised, or the game refused its action"
    if seat.timings and seat.timings.peak_rss_mb > environment.MEMORY_MB:
        yield f"used {seat.timings.peak_rss_mb:.0f} MiB of memory, and a league gives {environment.MEMORY_MB}"
