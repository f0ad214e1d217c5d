"""How long a seat's decisions, and its whole episode, would take on a league's share of a core."""

from statistics import fmean
from types import SimpleNamespace

from cogas.lab.episode import Episode
from cogas.lab.rehearsal import Rehearsal
from cogas.lab.setup import Setup, prepare
from cogas.net import environment
from cogas.net.timings import Decision, Timings
from cogas.registry import AnyGame, find_settings
from cogas.seats import names

_MOST_DECISIONS = 20_000  # No game asks a seat more often.


def on_league_cpu(decision: Decision) -> int:
    return decision.total + round(decision.cpu * (1 / environment.CORES - 1))


def episode_seconds(game: AnyGame, setup: Setup, played: Rehearsal, seat: int, timings: Timings) -> float:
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
