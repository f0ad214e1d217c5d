"""What isolation adds in CPU time, all processes summed, and what an exchange with a program costs our side."""

import shlex
import shutil
import tempfile
import time
from pathlib import Path

import psutil

import cogas
from cogas.lab.episode import Episode
from cogas.lab.seating import Conduct
from cogas.lab.setup import prepare
from cogas.seats import system
from cogas.seats.templates import Templates, kept_server
from timing import cpu_seconds, duration, show

LONG = {
    "tribal-village": {"max_steps": 4000},
    "cogs-vs-clips": {"max_steps": 3000},
    "lantern": {"prep_ticks": 7200, "hunt_ticks": 18_000},
    "cogherence": {},
    "polis": {"horizon_turns": 200},
}
REPEATS = 7
DRIFTER = shlex.quote(str(Path(__file__).parents[1] / "policies" / "drifter.js"))
SOURCE = """
import cogas

def Idle(game=""):
    return cogas.policy(game, "idle")
"""


def isolation(game: str, mine: str) -> list[object]:
    """Side 0 idles, in processes and then in this one. A seat's episode is its start and its end, with no play."""
    rivals = ["baseline" if game == "cogherence" else "idle"] * (game != "cogs-vs-clips")
    setup = prepare(game, [mine, *rivals], settings=LONG[game])
    recipe, decisions = setup.lineup[0], 0
    with Templates(kept_server(game), 30) as templates:
        conduct = Conduct(origins={recipe.name: templates.origin(recipe)})
        template = psutil.Process(templates.processes[0].pid)

        def total() -> float:
            return time.process_time() + sum(template.cpu_times()[:4])

        def per_decision(conduct: Conduct) -> float:
            nonlocal decisions
            with Episode(setup, conduct) as episode:
                pids, engine, decisions = (
                    [each.process.pid for each in episode.seating.apart.values()],
                    episode.engine,
                    0,
                )
                start = time.process_time() + sum(map(system.cpu_seconds, pids))
                while not engine.done:
                    asks = engine.awaited()
                    decisions += len(asks.keys() & episode.sides[0])
                    engine.step(episode.seating.decide(asks))
                return (time.process_time() + sum(map(system.cpu_seconds, pids)) - start) / decisions

        apart, here = (min(per_decision(each) for _ in range(REPEATS)) for each in (conduct, Conduct(in_process=True)))
        start, seats = total(), 0
        while seats < 60:
            with Episode(setup, conduct) as episode:
                episode.seating.finish()
                seats += len(episode.seating.apart)
        return [game, decisions, duration(apart - here), duration((total() - start) / seats)]


def exchange() -> list[object]:
    """This process's time for each reply of the Node example, beyond that of an idle policy in its place."""
    ticks = 5000

    def seconds(policy: str, seats: int) -> float:
        held, settings = dict.fromkeys(range(seats), policy), {"max_steps": ticks}
        return cpu_seconds(lambda: cogas.run("tribal-village", "idle", seats=held, settings=settings), repeats=3)

    node = f"cmd:node --experimental-websocket {DRIFTER}"
    return [duration((seconds(node, seats) - seconds("idle", seats)) / seats / ticks) for seats in (1, 6)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder) / "mine.py").write_text(SOURCE)
        rows = [isolation(game, f"{source}:Idle@game={game}") for game in LONG]
    show("An isolated seat", ["Game", "Decisions", "Added to a decision", "Added to a seat's episode"], rows)
    if shutil.which("node"):
        show("An exchange with a Node program, in Tribal Village", ["One seat", "Six seats"], [exchange()])


if __name__ == "__main__":
    main()
