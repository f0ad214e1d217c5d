"""Times the Tribal Village mirror, local episodes, the audit and the training interface.

With --upstream, it times the game's own engine in the same run and checks that both give the same scores.
"""

import argparse
import ctypes
import json
import math
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import cogas
from cogas.tribal_village import GAME, Batch, Mirror
from timing import cpu_seconds, duration, show

UPSTREAM_SLOTS = 48
UPSTREAM_OBSERVATION = (26, 11, 11)
BATCH_GAMES = 32


class Upstream:
    """The C interface of the game's own library, with none of its Python wrappers' overhead."""

    def __init__(self, path: Path) -> None:
        self._library = ctypes.CDLL(str(path.resolve()))
        self._library.tribal_village_create.restype = ctypes.c_void_p
        self._handle = ctypes.c_void_p(self._library.tribal_village_create())
        self._actions = np.zeros(UPSTREAM_SLOTS, np.uint8)
        self._rewards = np.zeros(UPSTREAM_SLOTS, np.float32)
        self._flags = np.zeros((2, UPSTREAM_SLOTS), np.uint8)
        self._observations = np.zeros((UPSTREAM_SLOTS, *UPSTREAM_OBSERVATION), np.uint8)

    def _call(self, name: str, *arrays: np.ndarray) -> Callable[[], int]:
        pointers = [ctypes.c_void_p(array.ctypes.data) for array in arrays]
        return partial(getattr(self._library, f"tribal_village_{name}"), self._handle, *pointers)

    def play(self, like: Mirror, *, stock: bool, observed: bool = False) -> np.ndarray:
        """Plays the game of a finished mirror, with its tape or with stock villagers, and returns the scores."""
        config = np.full(17, math.nan, np.float32)  # NaN keeps a reward's built-in value.
        config.view(np.int32)[:3] = like.max_ticks, like.seed, like.teams
        self._call("set_config", config)()
        outputs = [*([self._observations] if observed else []), self._rewards, *self._flags]
        self._call("reset_and_get_obs" if observed else "reset_for_coworld", *outputs)()
        self._call("reset_builtin_ai")(like.seed)
        decide = self._call("builtin_ai_actions", self._actions)
        step = self._call("step_with_pointers" if observed else "step_for_coworld", self._actions, *outputs)
        scores, actions = np.zeros(UPSTREAM_SLOTS), self._actions[: like.agents]
        for row in like.tape:
            if stock:
                decide()
            else:
                actions[:] = row
            step()
            scores += self._rewards
        return scores[: like.agents]


def stock_game(seed: int, teams: int, ticks: int) -> Mirror:
    world = Mirror(seed, teams, ticks)
    world.run_stock()
    return world


def replayed(like: Mirror, tape: np.ndarray) -> Mirror:
    world = Mirror(like.seed, like.teams, like.max_ticks)
    world.run(tape)
    return world


def looped(like: Mirror) -> Mirror:
    world = Mirror(like.seed, like.teams, like.max_ticks)
    for _ in range(like.tick):
        world.step(world.stock_actions())
    return world


def mean_seconds(work: Callable[[Mirror], object], games: Sequence[Mirror], repeats: int = 7) -> float:
    """Each repeat goes through all the games, so that the processor cannot learn the branches of one."""
    return cpu_seconds(lambda: [work(game) for game in games], repeats) / len(games)


def upstream_seconds(upstream: Upstream | None, games: Sequence[Mirror], **how: bool) -> float | None:
    def play(game: Mirror) -> None:
        if not np.array_equal(upstream.play(game, **how), game.scores):
            raise SystemExit(f"upstream scores differently in {game}")

    return mean_seconds(play, games, repeats=1) if upstream else None


def versus(ours: float, theirs: float | None) -> list[str]:
    return [duration(ours), duration(theirs), f"{theirs / ours:.0f}x"] if theirs else [duration(ours), "", ""]


def clone_seconds(games: Sequence[Mirror], clones: int = 200) -> float:
    def make_and_drop(world: Mirror) -> None:
        for _ in range(clones):
            world.clone()

    return mean_seconds(make_and_drop, [replayed(game, game.tape[: game.tick // 2]) for game in games]) / clones


def episode(game: Mirror, **options: object) -> None:
    settings = {"team_count": game.teams, "max_steps": game.max_ticks}
    result = cogas.run("tribal-village", "baseline", seed=game.seed, settings=settings, **options)
    assert result.scores == game.scores.tolist()


def audit_seconds(game: Mirror) -> float:
    with tempfile.TemporaryDirectory() as folder:
        episode(game, replay=Path(folder, "replay"))
        document = json.loads(Path(folder, "replay").read_bytes())
    return cpu_seconds(lambda: GAME.audit(document), repeats=2)


def game_rows(games: Sequence[Mirror], upstream: Upstream | None) -> Iterator[list[str]]:
    tapes = {game: game.tape for game in games}
    stock = upstream_seconds(upstream, games, stock=True)
    yield ["`run_stock`", *versus(mean_seconds(lambda g: stock_game(g.seed, g.teams, g.max_ticks), games), stock)]
    yield ["Loop of `stock_actions` and `step`", *versus(mean_seconds(looped, games), stock)]
    yield ["`cogas.run`, all `baseline`", *versus(mean_seconds(episode, games, repeats=2), stock)]
    tape = upstream_seconds(upstream, games, stock=False)
    yield ["`run` of the recorded actions", *versus(mean_seconds(lambda g: replayed(g, tapes[g]), games), tape)]
    tick = tape and tape * len(games) / sum(game.tick for game in games)
    yield ["Mid-game `clone`, against one upstream tick", *versus(clone_seconds(games), tick)]
    yield ["Audit", *versus(audit_seconds(games[0]), None)]


def step_batch(batch: Batch, tape: np.ndarray) -> None:
    for actions in tape:
        batch.step(actions)


def thread_gain(work: Callable[[], None]) -> float:
    """How many times as much two threads get done as one, by the wall clock. It needs two idle cores."""

    def wall_seconds(threads: int) -> float:
        with ThreadPoolExecutor(threads) as pool:
            start = time.perf_counter()
            for job in [pool.submit(work) for _ in range(threads)]:
                job.result()
            return time.perf_counter() - start

    one, two = np.min([(wall_seconds(1), wall_seconds(2)) for _ in range(3)], axis=0)
    return 2 * one / two


def training_row(games: Sequence[Mirror], upstream: Upstream | None) -> list[object]:
    """Whole games with observations. Both engines are given the stock villagers' actions."""
    first = games[0]
    tape = np.stack([stock_game(first.seed + i, first.teams, first.max_ticks).tape for i in range(BATCH_GAMES)], axis=1)

    def work() -> None:
        step_batch(Batch(BATCH_GAMES, first.seed, first.teams, first.max_ticks), tape)

    theirs = upstream_seconds(upstream, games, stock=False, observed=True)
    ours = cpu_seconds(work, repeats=2) / tape.size
    return [first.teams, *versus(ours, theirs and theirs / first.tape.size), f"{thread_gain(work):.2f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upstream", type=Path, help="an already built libtribal_village")
    parser.add_argument("--seeds", type=int, default=4, help="2,000-tick games for each row; half as many long ones")
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--only", choices=["games", "training"])
    options = parser.parse_args()
    if options.seeds < 1 or (options.upstream and not options.upstream.is_file()):
        parser.error("--seeds must be positive, and --upstream a file")
    upstream = Upstream(options.upstream) if options.upstream else None
    seeds = range(options.first_seed, options.first_seed + options.seeds)

    games = {teams: [stock_game(seed, teams, 2000) for seed in seeds] for teams in (3, 8)}
    if options.only != "training":
        rows = []
        for teams, usual in games.items():
            longest = [stock_game(seed, teams, 10_000) for seed in seeds[::2]]  # The game allows no more ticks.
            for each in (usual, longest):
                rows += [[teams, f"{each[0].max_ticks:,}", *row] for row in game_rows(each, upstream)]
        show("Tribal Village, a game", ["Teams", "Ticks", "Work", "cogas", "Upstream", "Ratio"], rows)
    if options.only != "games":
        rows = [training_row(usual, upstream) for usual in games.values()]
        show("Training, an agent step", ["Teams", "`Batch.step`", "Upstream", "Ratio", "Two threads"], rows)


if __name__ == "__main__":
    main()
