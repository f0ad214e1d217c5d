"""The test before submitting: real player processes, against the hosted timing of every known server."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from types import SimpleNamespace

from msgspec import Struct

from cogas.lab.episode import Episode, checked_version
from cogas.lab.profiling import Profile, on_league_cpu, summarise
from cogas.lab.rehearsal import Performance, Rehearsal, rehearse, side_against_baseline
from cogas.lab.results import Result
from cogas.lab.setup import Setup, check_positive, prepare
from cogas.net import environment
from cogas.net.timings import Timings
from cogas.registry import AnyGame, find_game, find_settings
from cogas.seats import names

_MOST_DECISIONS = 20_000  # No game asks a seat more often.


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
    if (seconds := _wall_clock(game, setup, played, seat.seat, timings)) > game.episode_seconds:
        yield (
            f"would make a whole episode last {seconds / 60:.0f} minutes on a quarter of a core, "
            f"and its wall clock allows {game.episode_seconds / 60:.0f}"
        )


def _wall_clock(game: AnyGame, setup: Setup, played: Rehearsal, seat: int, timings: Timings) -> float:
    """The seconds that a whole hosted episode would take, if no other seat took any."""
    if not (decisions := timings.in_play()):
        return 0.0
    each = fmean(map(on_league_cpu, decisions)) / 1e9 + played.paused / len(timings.decisions)
    count, changed = len(timings.decisions), setup.settings != find_settings(game, setup.variant, {})[1]
    if changed and each * _MOST_DECISIONS > game.episode_seconds and "idle" in game.policies:
        count = max(count, _decisions_in_a_whole_game(setup, seat))
    return timings.first_action_ms / 1e3 / environment.CORES + each * (count - 1)


def _decisions_in_a_whole_game(setup: Setup, seat: int) -> int:
    count = 0

    def counted(observation: object) -> object:
        nonlocal count
        count += 1
        return idle.act(observation)

    idle = names.policy(setup.game, "idle")
    whole = prepare(setup.game, "idle", seats={seat: lambda: SimpleNamespace(act=counted)}, variant=setup.variant)
    Episode(whole).play()
    return count
