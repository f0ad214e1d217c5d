"""The process in which a pool's episodes are played, one after another. `crew.py` is the other end."""

import collections
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from cogas.contract.errors import InputError, PolicyError
from cogas.lab.episode import Episode
from cogas.lab.outcomes import Outcome, add_findings, key_of
from cogas.lab.replays.auditing import audit_bytes
from cogas.lab.results import Resumed
from cogas.lab.seating import Conduct
from cogas.lab.setup import Setup
from cogas.registry import changed_settings
from cogas.seats.channel import Channel
from cogas.seats.tracking import Opened

BEAT_SECONDS = 0.5


class Orders(NamedTuple):
    """What holds for all of a pool's episodes."""

    game: str
    audited: bool = False  # Whether each episode's replay is audited, for its counters and curves.
    timeout: float | None = None
    strict: bool = False
    verbose: bool = False
    forgiving: bool = False  # See `Conduct`.


class Played(NamedTuple):
    outcome: Outcome
    opened: dict[str, list[Opened]]  # By the policy's name.
    imported: list[str]  # The files of the modules that the worker has imported since its last answer.


def be_worker(channel: Channel, orders: Orders) -> None:
    """Answers each job with `Played`, or with an error that ends the pool. None says that it is still playing."""
    beat_at, imported = 0.0, set[str]()

    def beat(*_: object) -> None:
        nonlocal beat_at
        if (now := time.monotonic()) > beat_at:
            beat_at = now + BEAT_SECONDS
            channel.send(None)

    while True:
        setup, conduct = channel.receive()
        try:
            outcome, opened = _play(setup, conduct, orders, beat)
        except (InputError, PolicyError, OSError) as error:
            channel.send(error)
        else:
            new = sys.modules.keys() - imported if len(sys.modules) != len(imported) else set()
            imported |= new
            channel.send(Played(outcome, opened, [str(getattr(sys.modules[name], "__file__", "")) for name in new]))


def _play(
    setup: Setup, conduct: Conduct, orders: Orders, beat: Callable[..., None]
) -> tuple[Outcome, dict[str, list[Opened]]]:
    start, opened = time.process_time(), collections.defaultdict[str, list[Opened]](list)
    conduct = replace(
        conduct,
        timeout=orders.timeout,
        strict=orders.strict,
        verbose=orders.verbose,
        noting=orders.audited,
        on_opened=lambda recipe, file: opened[recipe.name].append(file),
    )
    episode = Episode(setup, conduct, record=orders.audited, report=beat)
    result = episode.play(beat)
    outcome = Outcome(
        key=key_of(setup),
        game=setup.game,
        variant=setup.variant,
        settings=msgspec.to_builtins(changed_settings(setup.game, setup.variant, result.settings)),
        seed=setup.seed,
        players=result.seat_policies,
        sides=result.sides,
        scores=result.scores,
        side_scores=result.side_scores,
        fallbacks=result.fallbacks,
        incidents=[*result.failures, *result.errors, *result.slow],
    )
    if isinstance(result, Resumed):
        outcome.start = result.replay, result.at
        outcome.repeats = round((result.newly_failed or 0) * result.recorded_actions), result.recorded_actions
    if orders.audited:
        found = audit_bytes(episode.game, episode.engine.replay(outcome.players))
        noted = collections.Counter((seat, label) for _, seat, label, _ in episode.notes)
        add_findings(outcome, found.counters, found.curves, noted)
    outcome.cpu_s = time.process_time() - start + episode.seats_cpu_s
    return outcome, dict(opened)
