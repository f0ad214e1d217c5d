"""CPU time of Polis: whole episodes, single decisions and audits, at the usual size and at ten times it."""

import json
import time
from statistics import median

import cogas
from cogas.net.player import Player
from cogas.polis import GAME, Settings
from cogas.polis.engine import PolisEngine
from cogas.polis.protocol import PAYLOADS
from timing import cpu_seconds, duration, show

SEED = 5001
SIZES = {
    "usual": {},
    "10x turns": {"horizon_turns": 200, "mine_refill": 6},
    "10x board": {"projects": 30, "start_datacenters": 40, "commons_fuel": 1000, "mine_stock": 400},
}


def episode(policy: str, settings: dict[str, int]) -> float:
    return cpu_seconds(lambda: cogas.run("polis", [policy], seed=SEED, settings=settings), repeats=3)


def watched_episode(settings: dict[str, int]) -> tuple[list[float], bytes]:
    """The time from frame to frame of each plan of a champion beside two `marfa`, and the episode's replay."""
    engine, times = PolisEngine(SEED, Settings(**settings), record=True), []
    players = [Player(GAME, cogas.policy("polis", name)) for name in ("champion", "marfa", "marfa")]
    while not engine.done:
        ((seat, seen),) = engine.awaited().items()
        asked = {"type": "observation", "id": engine.asking[1], "seat": seat, "turn": seen.turn}
        frame = json.dumps(asked | {"view": PAYLOADS.write_view(seen.view)})
        start = time.process_time()
        players[seat].receive(frame)
        (reply,) = players[seat].respond()
        if (seat, seen.view.phase) == (0, "plan"):
            times.append(time.process_time() - start)
        engine.step({seat: GAME.checked(json.loads(reply)["decision"])})
    return times, engine.replay("abc")


def column(settings: dict[str, int]) -> dict[str, float]:
    runs = [watched_episode(settings) for _ in range(3)]
    plans = [min(times) for times in zip(*(times for times, _ in runs), strict=True)]
    replay = runs[0][1]
    return {
        **{f"Episode of three {name}": episode(name, settings) for name in ("idle", "baseline", "marfa", "champion")},
        "Champion's plan, frame to frame: median": median(plans),
        "Champion's plan, frame to frame: slowest": max(plans),
        "Audit of a replay": cpu_seconds(lambda: GAME.audit(json.loads(replay)), repeats=3),
    }


if __name__ == "__main__":
    columns = [column(settings) for settings in SIZES.values()]
    show("Polis", ["", *SIZES], ([row, *(duration(times[row]) for times in columns)] for row in columns[0]))
