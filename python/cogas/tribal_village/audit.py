"""Plays a replay again on the mirror, checks its scores and counts what happened."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogas._core.tribal_village import Mirror, trace
from cogas.game import Counter, Curve, Findings
from cogas.tribal_village.actions import WAIT, Verb
from cogas.tribal_village.replay import Replay, Results, read_replay
from cogas.tribal_village.rules import HEIGHT, LOOM_COOLDOWN, TEAM_SIZE, WIDTH, Thing
from cogas.tribal_village.settings import Settings
from cogas.tribal_village.spells import WINDOW, loops, stalls

SAMPLES = 200  # Points on a curve.
STOCK_STRIDE = 400  # Ticks of the all-stock game between two looks at whether any seat still follows it.
GLOW = 2  # A lantern tints the cells this near, diagonals included: its village's territory.
TOLERANCE = 1e-6  # Far below the smallest reward, and enough for a tool that has printed the scores again.


class _Playthrough:
    """A replay played to its end, with what the counters and curves need from the ticks on the way."""

    def __init__(self, replay: Replay) -> None:
        self.world = world = Mirror(replay.seed, replay.teams, replay.max_ticks)
        found = trace(world, replay.tape, -(-len(replay.tape) // SAMPLES) or 1, GLOW)
        # `cells` and `dead` have a row for each state, the first included, and the others one for each tick.
        self.cells, self.dead = found["cells"], found["dead"] > 0
        self.failed, self.on_frost = found["failed"][1:] > 0, found["on_frost"][1:] > 0
        scores = found["scores"].reshape(-1, world.teams, TEAM_SIZE).sum(axis=2)
        series = {"score": scores, "lanterns": found["lanterns"], "territory": found["territory"]}
        self.curves = {name: Curve(found["sampled"], values.T.tolist()) for name, values in series.items()}


def audit(document: Mapping[str, Any]) -> Findings:
    replay = read_replay(document)
    played = _Playthrough(replay)
    ours = Results.of(played.world)
    if replay.results:
        notes = _differences(replay, replay.results, played.world)
    else:
        notes = ["The replay has no results to check, so the scores are those of playing it again."]
    sides = Settings(team_count=replay.teams).sides()
    return Findings(
        verified=not notes if replay.results else None,
        seed=replay.seed,
        steps=played.world.tick,
        sides=sides,
        players=replay.players,
        scores=(replay.results or ours).scores,
        counters=_counters(played, sides),
        curves=played.curves,
        notes=notes,
    )


def _differences(replay: Replay, recorded: Results, world: Mirror) -> list[str]:
    ours, rows = Results.of(world), len(replay.tape)
    notes = []
    if not world.done:
        notes.append(f"The actions stop at tick {rows}, before the game is over.")
    elif rows != world.tick or recorded.ticks not in (None, world.tick):
        claimed = rows if rows != world.tick else recorded.ticks
        notes.append(f"Played again, the game ends at tick {world.tick}, not {claimed}.")
    elif recorded.truncation_reason not in (None, ours.truncation_reason):
        notes.append(f"Played again, the game ends by {ours.truncation_reason}, not as recorded.")
    if seats := np.flatnonzero(~np.isclose(recorded.scores, ours.scores, rtol=0, atol=TOLERANCE)).tolist():
        notes.append(
            f"Played again, {len(seats)} of {world.agents} seats score differently: seat {seats[0]} gets "
            f"{ours.scores[seats[0]]:.4f}, not {recorded.scores[seats[0]]:.4f}. "
            "The replay has been changed, or the game's engine is no longer version 0.1.30."
        )
    elif recorded.team_scores is not None and not _agree(recorded.team_scores, ours.team_scores or []):
        notes.append("The recorded team scores are not the sums of their seats' scores.")
    return notes


def _agree(recorded: list[float], ours: list[float]) -> bool:
    return len(recorded) == len(ours) and np.allclose(recorded, ours, rtol=0, atol=TOLERANCE)


def _counters(played: _Playthrough, sides: list[list[int]]) -> dict[str, Counter]:
    def of_seats(about: str, counts: NDArray[Any]) -> Counter:
        return Counter.of_seats(about, counts.tolist(), sides)

    def of_ticks(about: str, happened: NDArray[np.bool_]) -> Counter:
        return of_seats(about, happened.sum(axis=0))

    def of_spells(about: str, spells: NDArray[np.intp]) -> Counter:
        seats, _, lengths = spells.T
        windows = np.bincount(seats, lengths // WINDOW, played.world.agents)
        return of_seats(f"Spells of {WINDOW} ticks {about}", windows.astype(np.intp))

    world, cells = played.world, played.cells
    verbs = np.where(played.dead[:-1], Verb.WAIT, world.tape // 8)
    alive = ~played.dead[1:]
    loom_time = world.loom_uses / -(-max(world.tick, 1) // LOOM_COOLDOWN)
    return {
        "lanterns": of_seats("Lanterns planted", np.bincount(world.planted[:, 2], minlength=world.agents)),
        "plants": of_ticks("Attempts to plant a lantern", verbs == Verb.PLANT),
        "attacks": of_ticks("Attacks, whether they hit or not", verbs == Verb.ATTACK),
        "deaths": of_seats("Deaths", world.deaths),
        "dead_ticks": of_ticks("Ticks spent waiting for a respawn", ~alive),
        "failed_actions": of_ticks("Actions that failed, and attacks that hit nothing", played.failed),
        "frozen_ticks": of_ticks("Ticks spent alive on frozen ground", played.on_frost & alive),
        "stuck_windows": of_spells("alive on one cell", stalls(cells, played.dead)),
        "loop_windows": of_spells("stepping between two cells", loops(cells)),
        "loom_uses": of_seats("Lanterns woven, at any loom", world.weaves),
        "loom_busy": Counter("Share of its capacity at which anyone worked the village's loom", loom_time.tolist()),
        "tumors_near_lanterns": _tumors_near_lanterns(world),
        "left_stock_tape": Counter.of_seats(
            "The first tick whose action is not that of the all-stock game", _departures(world), sides, min
        ),
    }


def _departures(world: Mirror) -> list[int | None]:
    stock, tape = Mirror(world.seed, world.teams, world.max_ticks), world.tape
    first = np.full(world.agents, -1)
    for start in range(0, world.tick, STOCK_STRIDE):
        stock.run_stock(STOCK_STRIDE)
        ours = tape[start : start + STOCK_STRIDE]
        theirs = stock.tape[start : start + len(ours)]
        differs = ours != WAIT  # Once the all-stock game is over, its seats wait.
        differs[: len(theirs)] = ours[: len(theirs)] != theirs
        first = np.where((first < 0) & differs.any(axis=0), start + differs.argmax(axis=0), first)
        if (first >= 0).all():
            break
    return [None if tick < 0 else tick for tick in first.tolist()]


def _glow(world: Mirror, group_size: int) -> NDArray[np.bool_]:
    """For each run of `group_size` seats, the cells near a lantern that one of them planted: [groups, y * x]."""
    x, y, planter = world.planted.astype(np.intp).T
    reach = np.arange(-GLOW, GLOW + 1)
    lit = np.zeros((world.agents // group_size, HEIGHT * WIDTH), bool)
    lit[planter[:, None] // group_size, (y * WIDTH + x)[:, None] + (reach[:, None] * WIDTH + reach).ravel()] = True
    return lit


def _tumors_near_lanterns(world: Mirror) -> Counter:
    tumors = world.things.ravel() == Thing.TUMOR
    sides, seats = (_glow(world, size)[:, tumors].sum(axis=1).tolist() for size in (TEAM_SIZE, 1))
    return Counter(f"Tumors within {GLOW} cells of its lanterns at the end", sides, seats)
