"""One seat's latency, frame in to frame out, set against what a league allows."""

import collections
import contextlib
import gc
import heapq
from collections.abc import Mapping

from msgspec import Struct

from cogas import files
from cogas.game import InputError
from cogas.lab.projection import episode_seconds, on_league_cpu
from cogas.lab.rehearsal import rehearse, side_against_baseline
from cogas.lab.setup import check_positive
from cogas.net.artifact import Artifact
from cogas.net.player import Player
from cogas.net.timings import Percentiles, Timings
from cogas.registry import AnyGame, find_game
from cogas.seats.loading import build
from cogas.seats.names import find_policy
from cogas.seats.resident import seed_globals

SLOWEST = 5


class Slow(Struct):
    tick: int | str  # Or the frame's id, in a turn-based game.
    latency_us: float
    cpu_us: float


class Bin(Struct):
    below_us: int  # It holds the latencies from half of this up to it.
    decisions: int


class Difference(Struct):
    tick: int | str
    recorded: str
    now: str


class Profile(Struct, kw_only=True):
    game: str
    policy: str
    decisions: int
    fallbacks: int
    latency_us: Percentiles  # By the clock.
    cpu_us: Percentiles
    quarter_core_us: Percentiles  # The latency if its CPU time took four times as long.
    deadline_us: float
    over_deadline: int  # Decisions that would miss the deadline on a quarter of a core.
    histogram: list[Bin]
    slowest: list[Slow]
    shares: dict[str, float]
    first_decision_us: float  # It counts as start-up, and is in none of the latencies above.
    first_action_ms: float  # CPU time from the start of the process.
    cpu_s: float
    peak_rss_mb: float
    episode_s: float | None = None  # What a whole hosted episode would take on a quarter of a core,
    episode_limit_s: float  # and what the platform allows.
    recorded: str | None = None  # For stored frames: the summary of the game in which they were recorded,
    first_difference: Difference | None = None  # and the first reply that is not the same now.


def profile(
    game: str,
    policy: str | None = None,
    *,
    seed: int = 1,
    variant: str | None = None,
    settings: Mapping[str, object] | None = None,
    version: str | None = None,
    timeout: float | None = None,
) -> Profile:
    """Times the first seat, in a process of its own. Its side plays the same policy, and the others the baseline."""
    check_positive(timeout=timeout)
    found = find_game(game)
    setup = side_against_baseline(found, policy, seed, variant, settings)
    played = rehearse(setup, [0], lockstep=True, version=version, timeout=timeout)
    [seat] = played.seats
    if played.fault:
        raise played.fault
    if not (seat.timings and played.result):
        raise OSError(f"the seat {'hung' if seat.exit_code is None else f'exited with code {seat.exit_code}'}")
    if seat.timings.failure:
        raise OSError(f"policy {setup.players[0]} {seat.timings.failure}")
    if played.result.failures:
        raise OSError(played.result.failures[0].headline)
    result = summarise(found, setup.players[0], seat.timings, found.deadline(setup.settings))
    result.episode_s = episode_seconds(found, setup, played, seat.seat, seat.timings)
    return result


def profile_frames(path: files.StrPath, game: str | None = None, policy: str | None = None) -> Profile:
    """Feeds the frames that `cogas play` stored to a policy again, with the same backlogs, in this process."""
    artifact = Artifact(path)
    stored = artifact.summary
    if game not in {None, stored.game}:
        raise InputError(f"{path} holds a game of {stored.game}, not of {game}")
    found = find_game(stored.game)
    if policy is None and stored.policy.partition("@")[0] not in found.policies:  # A file never decides what code runs.
        raise InputError(f"{path} was played by {stored.policy}; name the policy to run with -p")
    recipe = find_policy(found, stored.policy if policy is None else policy)
    seed_globals(stored.seed)
    player, difference = Player(found, build(recipe), seed=stored.seed), None
    seed_globals(stored.seed + 1)
    decisions = player.timings.decisions
    gc.freeze()  # As `cogas play` does.
    for entry in artifact.entries():
        if entry.received is not None:
            with contextlib.suppress(Exception):  # The client skipped it too.
                player.receive(entry.received)
        elif entry.sent is not None:
            decided, sent = len(decisions), player.respond()
            if not difference and len(decisions) > decided and sent[-1:] != entry.sent[-1:]:
                difference = Difference(decisions[-1].ask, "".join(entry.sent[-1:]), sent[-1])
    player.finish()
    result = summarise(found, recipe.name, player.timings, player.deadline or found.deadline(found.settings()))
    result.recorded, result.first_difference = stored.timings.summary(), difference
    return result


def summarise(game: AnyGame, policy: str, timings: Timings, deadline: float) -> Profile:
    decisions = timings.in_play()
    throttled = [on_league_cpu(decision) for decision in decisions]
    bins = collections.Counter((decision.total // 1000).bit_length() for decision in decisions)
    slowest = heapq.nlargest(SLOWEST, decisions, key=lambda decision: decision.total)
    return Profile(
        game=game.name,
        policy=policy,
        decisions=len(timings.decisions),
        fallbacks=timings.fallbacks,
        latency_us=timings.latency_us(),
        cpu_us=Percentiles.of_nanoseconds([decision.cpu for decision in decisions]),
        quarter_core_us=Percentiles.of_nanoseconds(throttled),
        deadline_us=deadline * 1e6,
        over_deadline=sum(time > deadline * 1e9 for time in throttled),
        histogram=[Bin(1 << bits, bins[bits]) for bits in range(min(bins, default=1), max(bins, default=0) + 1)],
        slowest=[Slow(decision.ask, decision.total / 1e3, decision.cpu / 1e3) for decision in slowest],
        shares=timings.shares(),
        first_decision_us=timings.first_decision_us(),
        first_action_ms=timings.first_action_ms,
        cpu_s=timings.cpu_s,
        peak_rss_mb=timings.peak_rss_mb,
        episode_limit_s=game.episode_seconds,
    )
