"""The test before submitting: real player processes, against the hosted timing of every known server."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from cogas.lab.episode import checked_version
from cogas.lab.profiling import Profile, summarise
from cogas.lab.projection import episode_seconds
from cogas.lab.rehearsal import Performance, Rehearsal, rehearse, side_against_baseline
from cogas.lab.results import Result
from cogas.lab.setup import Setup, check_positive
from cogas.net import environment
from cogas.net.timings import Timings
from cogas.registry import AnyGame, find_game


class CheckedSeat(Struct):
    seat: int
    exit_code: int | None  # None if it had to be stopped.
    missed_deadlines: int
    profile: Profile | None
    version: str  # Of the server.


class Check(Struct):
    game: str
    policy: str
    passed: bool
    problems: list[str]
    seats: list[CheckedSeat]  # On the first of `versions`,
    result: Result | None  # where this is None if a player failed before the end.
    versions: dict[str, list[CheckedSeat]]


def check(
    game: str,
    policy: str | None = None,
    *,
    seed: int = 1,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    version: str | None = None,
    timeout: float | None = None,
) -> Check:
    """Plays every seat of side 0 in a process of its own, against the baseline, on each revision of the server."""
    check_positive(timeout=timeout)
    found = find_game(game)
    setup = side_against_baseline(found, policy, seed, variant, settings)
    versions = found.versions or [""] if version is None else [checked_version(found, version)]
    name, side, deadline = setup.players[0], found.sides(setup.settings)[0], found.deadline(setup.settings)
    problems, results, seats = list[str](), list[Result | None](), dict[str, list[CheckedSeat]]()
    for each in versions:
        played = rehearse(setup, side, lockstep=False, version=each or None, timeout=timeout)
        place = f", on protocol {each}," if len(versions) > 1 else ""
        problems += [
            f"Seat {seat.seat}{place} {problem.removesuffix('.')}."
            for seat in played.seats
            for problem in _problems(found, setup, played, seat)
        ]
        results.append(played.result)
        seats[each] = [
            CheckedSeat(
                seat.seat,
                seat.exit_code,
                seat.missed,
                summarise(found, name, seat.timings, deadline) if seat.timings else None,
                each,
            )
            for seat in played.seats
        ]
        if any(seat.timings and seat.timings.failure for seat in played.seats):
            break  # It would only hang again, for as long.
    return Check(found.name, name, not problems, problems, seats[versions[0]], results[0], seats)


def _problems(game: AnyGame, setup: Setup, played: Rehearsal, seat: Performance) -> Iterator[str]:
    if played.fault and played.fault.seat == seat.seat:
        yield f"{played.fault.cause}, which fails the episode for everyone"
    elif seat.exit_code:
        yield f"exited with code {seat.exit_code}{': ' if seat.last_line else ''}{seat.last_line:.300}"
    elif seat.exit_code == 0 and not (played.result or played.fault):
        yield "left before the end of the game"
    if not played.result:
        return
    if seat.exit_code is None:
        yield "did not exit after the game"
    timings = seat.timings or Timings()
    if timings.failure:
        yield f"had its policy's process end: it {timings.failure}"
    if missed := max(seat.missed, timings.late + timings.skipped):
        yield f"missed {missed} deadline(s)"
    if fallbacks := max(played.result.fallbacks[seat.seat] - seat.missed, timings.fallbacks):
        yield f"had {fallbacks} fallback(s): its policy raised or was too slow, or its action was illegal"
    if timings.unreadable:
        yield f"could not read {timings.unreadable} frame(s)"
    yield from (f"met a game that its policy does not model: {sentence}" for sentence in timings.mismatches)
    if timings.peak_rss_mb > environment.MEMORY_MB:
        yield f"used {timings.peak_rss_mb:.0f} MiB of memory, and a league gives {environment.MEMORY_MB}"
    if (seconds := episode_seconds(game, setup, played, seat.seat, timings)) > game.episode_seconds:
        yield (
            f"would make a whole episode last {seconds / 60:.0f} minutes on a quarter of a core, "
            f"and its wall clock allows {game.episode_seconds / 60:.0f}"
        )
