"""Where the time of Cogs vs Clips goes, in a game of 1,000 ticks and in a full one."""

import json
import time
from typing import Any

import numpy as np

import cogas
from cogas.cogs_vs_clips import GAME, Settings
from cogas.cogs_vs_clips.mettagrid.engine import MettaGridEngine, missing_engine
from cogas.cogs_vs_clips.mettagrid.host import MettaGridHost
from cogas.net.player import Player
from timing import cpu_seconds, duration, show

SEED = 1


def play(name: str, ticks: int) -> tuple[float, float, list[str]]:
    """The seconds that the engine and the eight policies take, and the frames of seat 0."""
    engine = MettaGridEngine(SEED, Settings(max_steps=ticks))
    team = [cogas.policy(GAME.name, name) for _ in range(8)]
    seen, thinking, start = [], 0.0, time.process_time()
    while not engine.done:
        observations, asked = engine.awaited(), time.process_time()
        actions = {seat: team[seat].act(observation) for seat, observation in observations.items()}
        thinking += time.process_time() - asked
        engine.step(actions)
        seen.append(observations[0])
    stepping, host = time.process_time() - start - thinking, MettaGridHost(engine)
    return stepping, thinking, host.greet(0) + [host.tell(0, observation) for observation in seen]


def decisions(name: str, frames: list[str]) -> list[float]:
    """The CPU time of each, from frame in to frame out."""
    player, times = Player(GAME, cogas.policy(GAME.name, name)), []
    for frame in frames:
        start = time.thread_time()
        player.receive(frame)
        player.respond()
        times.append(time.thread_time() - start)
    return times[1:]


def replay_of(ticks: int) -> dict[str, Any]:
    engine = MettaGridEngine(SEED, Settings(max_steps=ticks), record=True)
    team = [cogas.policy(GAME.name) for _ in range(8)]
    while not engine.done:
        engine.step({seat: team[seat].act(observation) for seat, observation in engine.awaited().items()})
    return json.loads(engine.replay(["champion"] * 8))


def main() -> None:
    if reason := missing_engine():
        print(f"Skipped: {reason}")
        return
    rows = []
    for name in ("champion", "baseline"):
        for ticks in (1000, 10_000):
            stepping, thinking, frames = play(name, ticks)
            latencies = np.percentile(decisions(name, frames), [50, 99, 100])
            rows.append([name, f"{ticks:,}", *map(duration, [stepping, thinking, *latencies])])
    show("Cogs vs Clips", ["Policy", "Ticks", "Engine", "Eight policies", "Decision p50", "p99", "Slowest"], rows)
    replays = []
    times = [
        cpu_seconds(lambda: MettaGridEngine(SEED, Settings()), 3),
        cpu_seconds(lambda: replays.append(replay_of(1000)), 1),
        cpu_seconds(lambda: GAME.audit(replays[0]), 1),
    ]
    show(
        "Around a game", ["Making a map", "Playing and recording 1,000 ticks", "Auditing them"], [map(duration, times)]
    )


if __name__ == "__main__":
    main()
