"""Cogherence: whole games, single decisions, frames with more and more talk, and replays."""

import json
import time
from collections.abc import Iterator
from functools import partial

import cogas
from cogas.cogherence import GAME
from cogas.cogherence.engine import CogherenceEngine
from cogas.cogherence.settings import Settings
from cogas.game import Hosting
from cogas.lab.episode import Episode, prepare
from timing import cpu_seconds, duration, show

SEED = 901
TABLES = (
    ["baseline"],
    ["pacer"],
    ["champion", "baseline"],
    ["champion", "pacer"],
    ["champion", "tri8"],
    ["champion", "striker"],
    ["champion"],
)


def slowest_decision(policies: list[str]) -> float:
    """Of seat 0. Each decision counts with the better of two plays of the game."""
    plays = []
    for _ in range(2):
        episode, times = Episode(prepare("cogherence", policies, seed=SEED)), []
        while not episode.engine.done:
            ((seat, observation),) = episode.engine.awaited().items()
            start = time.process_time()
            action = episode.seating.here[seat].act(observation)
            times += [time.process_time() - start] if seat == 0 else []
            episode.engine.step({seat: action})
        plays.append(times)
    return max(map(min, *plays))


def games() -> Iterator[tuple[str, str, str]]:
    for policies in TABLES:
        game = cpu_seconds(partial(cogas.run, "cogherence", policies, seed=SEED), 3)
        yield f"{policies[0]} and three {policies[-1]}", duration(game), duration(slowest_decision(policies))


def frames() -> Iterator[tuple[str, str, str]]:
    engine, policy = CogherenceEngine(SEED, Settings()), cogas.policy("cogherence", "baseline")
    plain = json.loads(GAME.host(engine, Hosting(["remote"] * 4)).ask(0, engine.awaited()[0]).frame)
    protocol = GAME.protocol(policy)

    def reply(frame: str) -> str:
        ask = protocol.decode(frame)
        return protocol.encode(ask, GAME.checked(policy.act(ask.observation)))

    for lines in (0, 400, 4_000, 40_000):
        talk = [{"from": 1, "to": "public", "text": "Let us all bid less. " * 4, "turn": 1}] * lines
        frame = json.dumps(plain | {"messages": talk})
        yield f"{lines:,}", f"{len(frame) / 1000:,.0f} kB", duration(cpu_seconds(partial(reply, frame), 10))


def replays() -> Iterator[tuple[str, str]]:
    def record() -> bytes:
        episode = Episode(prepare("cogherence", ["pacer"], seed=SEED), record=True)
        episode.play()
        return episode.engine.replay(["pacer"] * 4)

    replay = json.loads(record())
    yield "Play and record", duration(cpu_seconds(record, 3))
    yield "Audit, once parsed", duration(cpu_seconds(partial(GAME.audit, replay), 3))


if __name__ == "__main__":
    show("Games", ["Table", "Whole game", "Slowest decision of seat 0"], games())
    show("Frames", ["Lines of talk", "Frame", "Frame in to reply out, baseline"], frames())
    show("Replays", ["Four pacer", "Time"], replays())
