"""What happened in a replay: what the team held, and where each cog's time went."""

from collections.abc import Callable, Mapping
from math import dist, isclose
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cogas.cogs_vs_clips import rules
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine, missing_engine
from cogas.cogs_vs_clips.mettagrid.replay import Recording, Track
from cogas.cogs_vs_clips.rules import COGS, Cell, Owner, Rig
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import Counter, Curve, Findings

SIDES = [list(range(COGS))]
WINDOW = 200  # The ticks that a cog must go without progress to be counted as stalled: one wave.
YARD = 8  # It has also stayed within a square of this side.
SHOTS = 400


def audit(raw: Mapping[str, Any]) -> Findings:
    recording = Recording(raw)
    scores, score = recording.replay.infos.episode_rewards, _score(recording)
    exact = recording.held.sum() / rules.TICKS
    if all(each == score or isclose(each, exact, rel_tol=1e-6) for each in scores):
        scores, (verified, notes) = [score] * COGS, _verify(recording)
    else:
        verified, notes = False, ["The recorded scores are not those of the recorded junctions."]
    ticks = _some_ticks(recording)
    clips = (recording.owners == Owner.CLIPS).sum(axis=1)
    return Findings(
        verified=verified,
        seed=recording.replay.infos.attributes.seed,
        steps=recording.replay.max_steps,
        sides=SIDES,
        players=[track.player for track in recording.tracks],
        scores=scores,
        counters=_team_counters(recording) | _cog_counters(recording),
        curves={
            name: Curve([tick + 1 for tick in ticks], [counts[ticks].tolist()])
            for name, counts in [("junctions held", recording.held), ("junctions of the Clips alone", clips)]
        },
        notes=notes,
    )


def capturable(junctions: list[Cell]) -> int:
    """How many of them a chain of alignments from the hub can reach."""
    reached = [cell for cell in junctions if dist(cell, (48, 48)) <= rules.HUB_RANGE]
    for link in reached:
        reached += [cell for cell in junctions if dist(cell, link) <= rules.JUNCTION_RANGE and cell not in reached]
    return len(reached)


def _score(recording: Recording) -> float:
    """As the game's results give it, added up in float32. A replay has the same sum with less rounding."""
    weight = np.float32(1 / rules.TICKS)
    return float(np.cumsum((recording.held + 1).astype(np.float32) * weight - weight)[-1])


def _verify(recording: Recording) -> tuple[bool | None, list[str]]:
    """Plays the actions again on our own mission: the replay's configuration names classes to load, so is not run."""
    replay = recording.replay
    if reason := missing_engine():
        return None, [f"The episode was not played again: {reason}"]
    if replay.infos.attributes.seed is None:
        return None, ["The episode was not played again: the replay has no seed."]
    # An episode in which no junction was ever shared goes the same way under the rule that forbids it.
    settings = Settings(shared_junctions=bool((recording.owners == Owner.SHARED).any()))
    engine = MettaGridEngine(replay.infos.attributes.seed, settings)
    score = 0.0
    for tick, actions in enumerate(np.stack([track.actions for track in recording.tracks], axis=1).tolist()):
        engine.step(dict(enumerate(actions)))
        before, score = score, engine.scores()[0]
        if (held := round((score - before) * rules.TICKS)) != recording.held[tick]:
            return False, [f"Played again, tick {tick + 1} has {held} junctions held, not {recording.held[tick]}."]
    ends = {cog["agent_id"]: [cog["r"], cog["c"]] for cog in engine.objects("agent")}
    if ends != {slot: track.cells[-1].tolist() for slot, track in enumerate(recording.tracks)}:
        return False, ["Played again, the cogs end on other cells than recorded."]
    return True, []


def _team_counters(recording: Recording) -> dict[str, Counter]:
    held, ceiling = recording.held, capturable(recording.junctions)
    scoring = recording.owners & Owner.COGS
    full = np.flatnonzero(held >= ceiling)
    counts: dict[str, tuple[str, float | None]] = {
        "junction_hold_ticks": ("Junctions held, summed over the ticks", int(held.sum())),
        "capturable": ("Junctions that a chain of alignments can reach", ceiling),
        "share_held": ("Mean junctions held, as a share of those", float(held.mean() / ceiling) if ceiling else None),
        "most_held": ("The most junctions held at once", int(held.max())),
        "all_held_at": ("The first tick with every capturable junction held", int(full[0]) + 1 if len(full) else None),
        "junctions_lost": ("Times that a junction stopped scoring", int((np.diff(scoring, axis=0) < 0).sum())),
    }
    return {name: Counter(about, [count]) for name, (about, count) in counts.items()}


def _cog_counters(recording: Recording) -> dict[str, Counter]:
    counts: dict[str, tuple[str, Callable[[Track], Any]]] = {
        "aligned": ("Junctions aligned", lambda track: _hearts_spent(track, Rig.ALIGNER)),
        "scrambled": ("Junctions scrambled", lambda track: _hearts_spent(track, Rig.SCRAMBLER)),
        "deposits": ("Loads deposited", lambda track: np.count_nonzero(_deposited(track))),
        "deposited": ("Units deposited", lambda track: _deposited(track).sum()),
        "rig_losses": ("Rigs lost at 0 HP", lambda track: _lost_rig(track).sum()),
        "full_cargo_ticks": ("Ticks with no room for more cargo", _full_cargo_ticks),
        "stationary_ticks": (
            "Ticks without a step, bumps included",
            lambda track: _same(track.cells).all(axis=1).sum(),
        ),
        "stalls": (f"Stretches of {WINDOW} ticks or more with no progress", lambda track: _stretches(_stalled(track))),
        "stalled_ticks": ("Ticks in those stretches", lambda track: _stalled(track).sum()),
    }
    return {
        name: Counter.of_seats(about, [int(count(track)) for track in recording.tracks], SIDES)
        for name, (about, count) in counts.items()
    }


def _same(series: NDArray[Any]) -> NDArray[np.bool]:
    """For each tick after the first, whether it left the value as it was."""
    return np.asarray(series[1:] == series[:-1])


def _lost_rig(track: Track) -> NDArray[np.bool]:
    return np.asarray((track.rig[:-1] != Rig.NONE) & (track.rig[1:] == Rig.NONE))


def _hearts_spent(track: Track, rig: Rig) -> int:
    return int(((np.diff(track.hearts) == -1) & (track.rig[1:] == rig)).sum())


def _deposited(track: Track) -> NDArray[Any]:
    """Cargo that goes with a change of rig is destroyed."""
    return np.where((track.load[1:] == 0) & _same(track.rig), track.load[:-1], 0)


def _full_cargo_ticks(track: Track) -> int:
    return int((track.load >= np.where(track.rig == Rig.MINER, 40, rules.HAND_LOAD)).sum())


def _stalled(track: Track) -> NDArray[np.bool]:
    """The ticks of every window in which cargo, hearts and rig stayed the same and the cog got nowhere."""
    if len(track.cells) < WINDOW:
        return np.zeros(len(track.cells), bool)
    windows = sliding_window_view(np.column_stack([track.cells, track.load, track.hearts, track.rig]), WINDOW, axis=0)
    spans = np.ptp(windows, axis=2)
    starts = (spans[:, :2] < YARD).all(axis=1) & (spans[:, 2:] == 0).all(axis=1)
    return np.convolve(starts, np.ones(WINDOW)) > 0


def _stretches(flags: NDArray[np.bool]) -> int:
    return int((np.diff(flags.astype(int), prepend=0) == 1).sum())


def _some_ticks(recording: Recording) -> list[int]:
    ticks = recording.replay.max_steps
    return sorted({*range(0, ticks, -(-ticks // SHOTS)), ticks - 1})
