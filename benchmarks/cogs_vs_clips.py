"""Where the time of Cogs vs Clips goes: the mirror against upstream's, whole episodes, and a seat's decisions."""

import argparse
import socket
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from websockets.frames import Frame, Opcode
from websockets.sync.server import ServerConnection, serve

import cogas
from cogas.cogs_vs_clips import GAME, Batch, Mirror, Settings
from cogas.cogs_vs_clips.engine import start
from cogas.cogs_vs_clips.mettagrid.engine import missing_engine
from cogas.cogs_vs_clips.replay import Replay
from cogas.game import Hosting
from cogas.net.player import Player
from timing import cpu_seconds, duration, show

SEED = 1
GAMES = 8  # Of a batch.
TAPES = Path(__file__).parents[1] / "tests" / "cogs_vs_clips" / "tapes.npz"

# Upstream's seconds with its release flags, in Cooperative and FourScore, beside which `yardstick` took 57 ms.
YARDSTICK = 57e-3
UPSTREAM = {
    "`step` and `observations`": (994e-6, 6630e-6),
    "`run`, a tick": (2.7e-6, 11.4e-6),
    "`step` and `state_hash`": (22e-6, 51e-6),
    "`Batch.step`, a game": (994e-6, 6630e-6),
    "`clone`": (0.79e-6, 1.9e-6),
    "A new game": (140e-6, 92e-6),
}


def yardstick() -> None:
    x = 0
    for i in range(1_000_000):
        x = (x * 33 + i) & 0xFFFFFFFF


def mirror_times(first: Mirror, tape: Any) -> list[float]:
    """In the order of UPSTREAM."""
    rows, batched = list(tape), np.repeat(tape[:2000, np.newaxis], GAMES, axis=1)

    def observed() -> None:
        world = first.clone()
        for actions in rows:
            world.step(actions)
            world.observations()

    def hashed() -> None:
        world = first.clone()
        for actions in rows:
            world.step(actions)
            world.state_hash  # noqa: B018

    def in_a_batch() -> None:
        batch = Batch(GAMES, first.seed, first.four_score)
        for actions in batched:
            batch.step(actions)

    return [
        *(cpu_seconds(work) / len(tape) for work in (observed, lambda: first.clone().run(tape), hashed)),
        cpu_seconds(in_a_batch, 3) / len(batched) / GAMES,
        cpu_seconds(lambda: all(first.clone() for _ in range(1000))) / 1000,
        cpu_seconds(lambda: all(Mirror(seed, four_score=first.four_score) for seed in range(100))) / 100,
    ]


def show_mirror(replays: list[Path]) -> None:
    if replays:
        games = [(each.start(), each.actions) for each in (Replay.from_bytes(document(path)) for path in replays)]
    else:
        games = [
            (Mirror(3, four_score=tape.shape[1] > 8), np.array(tape, order="C")) for tape in np.load(TAPES).values()
        ]
    scale, columns = cpu_seconds(yardstick) / YARDSTICK, []
    for first, tape in games:
        pairs = zip(mirror_times(first, tape), UPSTREAM.values(), strict=True)
        columns.append([f"{duration(ours)} ({scale * theirs[first.four_score] / ours:.3g}x)" for ours, theirs in pairs])
    names = ["FourScore" if first.four_score else "Cooperative" for first, _ in games]
    show(f"Mirror; upstream's times are scaled by {scale:.2f}", ["", *names], zip(UPSTREAM, *columns, strict=True))


def document(path: Path) -> Any:
    return cogas.load_replay(path).source.document


def episode(world: str, ticks: int) -> list[str]:
    """Times the parts of a game of champions."""
    engine = start(SEED, Settings(world=world, max_steps=ticks))
    team = [cogas.policy(GAME.name) for _ in engine.fallbacks]
    seen, thinking, began = [], 0.0, time.process_time()
    while not engine.done:
        observations, asked = engine.awaited(), time.process_time()
        actions = {seat: team[seat].act(observation) for seat, observation in observations.items()}
        thinking += time.process_time() - asked
        engine.step(actions)
        seen.append(observations[0])
    stepping, host = time.process_time() - began - thinking, GAME.host(engine, Hosting([]))
    latencies = decisions([*host.greet(0), *(host.tell(0, observation) for observation in seen)])
    auditing = "-"
    if world != "mettagrid":
        auditing = duration(cpu_seconds(partial(GAME.audit, engine.replay([""] * len(team))), 2))
    return [
        world,
        f"{ticks:,}",
        *map(duration, [stepping, thinking, *np.percentile(latencies, [50, 99, 100])]),
        auditing,
    ]


def decisions(frames: list[str]) -> list[float]:
    """The CPU time of each, from frame in to frame out."""
    player, times = Player(GAME, cogas.policy(GAME.name)), []
    for frame in frames:
        began = time.thread_time()
        player.receive(frame)
        player.respond()
        times.append(time.thread_time() - began)
    return times[1:]


def hosted_tick(ticks: int = 1000) -> float:
    """The wall clock's seconds for a tick of one `play` seat, where the server writes each frame in two parts."""
    engine, times = start(SEED, Settings(world="cooperative", max_steps=ticks)), []
    host = GAME.host(engine, Hosting([]))

    def attend(link: ServerConnection) -> None:
        link.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 0)
        link.send(host.greet(0)[0])
        while not engine.done:
            began, text = time.perf_counter(), host.ask(0, engine.awaited()[0]).frame
            frame = Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
            link.socket.sendall(frame[:4])
            link.socket.sendall(frame[4:])
            engine.step(dict.fromkeys(range(8), 0) | {0: host.read(0, link.recv()).action})
            times.append(time.perf_counter() - began)
        link.send(host.final(0))

    with serve(attend, "127.0.0.1", 0, compression=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/player?slot=0&token=none"
        subprocess.run(
            [sys.executable, "-m", "cogas", "play", GAME.name, "--url", url], check=True, capture_output=True
        )
    return float(np.mean(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", nargs="*", type=Path, help="Polyworld replays, in place of the tests' tapes")
    show_mirror(parser.parse_args().replays)
    print(f"A tick over a socket, with each frame in two parts: {duration(hosted_tick())}")
    worlds = ["cooperative", "four-score", *([] if missing_engine() else ["mettagrid"])]
    header = ["World", "Ticks", "Engine", "All champions", "Decision: median", "99th percentile", "Slowest", "Audit"]
    show("Episodes", header, [episode(world, ticks) for world in worlds for ticks in (1000, 10_000)])


if __name__ == "__main__":
    main()
