"""Audit, show and the page, on each game's usual replay and on its longest; a folder of replays; and a note.

The page is timed in chromium, where that and chromedriver are on the path. Name games to time only those.
"""

import contextlib
import resource
import shutil
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cogas
from timing import cpu_seconds, duration, show

GAMES: list[tuple[str, dict[str, Any]]] = [
    ("tribal-village", {}),
    ("tribal-village", {"variant": "8-teams", "settings": {"max_steps": 10_000}}),
    ("cogs-vs-clips", {"variant": "polyworld-machina-daily"}),
    ("cogs-vs-clips", {"variant": "polyworld-four-score"}),
    ("lantern", {}),
    ("lantern", {"settings": {"prep_ticks": 7200, "hunt_ticks": 18_000}}),
    ("cogherence", {}),
    ("polis", {}),
    ("polis", {"settings": {"horizon_turns": 200}}),
]
SEED = 4242
FOLDER = 100
NOTES = 200_000

SEEKS = 20
# Until the canvas has been drawn and the page laid out.
SEEK = "change({ tick: arguments[0] * LAST_TICK }); map.pen.getImageData(0, 0, 1, 1); return document.body.offsetHeight"


def noting(game: str) -> type:
    """The baseline, with a new note at every decision: more than any champion writes."""

    class Noting:
        def __init__(self) -> None:
            self.baseline, self.count = cogas.policy(game, "baseline"), 0

        def act(self, observation: Any) -> Any:
            self.count += 1
            cogas.note("walk", goal=(self.count % 83, self.count % 71))
            return self.baseline.act(observation)

    return Noting


def note_seconds() -> float:
    """While nothing records it."""
    call = timeit.Timer("cogas.note('walk', role=role, goal=goal)", "import cogas; role, goal = 'miner', (3, 4)")
    return cpu_seconds(lambda: call.timeit(NOTES)) / NOTES


def command_seconds(*words: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "cogas", *map(str, words)], stdout=subprocess.DEVNULL, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


@contextlib.contextmanager
def chromium() -> Iterator[Any]:
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        yield None
        return
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    for switch in (
        "headless",
        "no-sandbox",
        "disable-gpu",
        "window-size=1280,800",
        "host-resolver-rules=MAP * ~NOTFOUND",
    ):
        options.add_argument(f"--{switch}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def in_browser(browser: Any, page: Path) -> list[str]:
    """The CPU time of the page's whole process as it opens, and of its main thread in the slowest jump."""
    if browser is None:
        return ["-", "-"]

    def spent(metric: str) -> float:
        metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        return next(each["value"] for each in metrics if each["name"] == metric)

    browser.switch_to.new_window()
    browser.get(page.as_uri())
    browser.execute_script("return ready")
    browser.execute_cdp_cmd("Performance.enable", {})
    opening, seeks = spent("ProcessTime"), []
    browser.execute_script(SEEK, 0)  # The first reading of its pixels changes how a canvas is kept.
    for jump in range(SEEKS):
        before = spent("ThreadTime")
        browser.execute_script(SEEK, (7 * jump % SEEKS + 1) / SEEKS)
        seeks.append(spent("ThreadTime") - before)
    return [duration(opening), duration(max(seeks))]


def row(browser: Any, folder: Path, game: str, options: dict[str, Any]) -> list[object]:
    replay, page = folder / "replay", folder / "page.html"
    result = cogas.run(game, noting(game), seed=SEED, replay=replay, **options)
    ticks = cogas.audit(replay).steps
    times = [
        command_seconds("audit", replay),
        command_seconds("show", replay, "--seat", 0, "--ticks", f"{ticks // 2}-{ticks // 2 + 9}"),
        command_seconds("show", replay, "--json"),
        command_seconds("audit", replay, "--html", page),
    ]
    size = f"{page.stat().st_size / 1e6:.2f} MB"
    return [game, f"{len(result.scores)} x {ticks:,}", *map(duration, times), size, *in_browser(browser, page)]


def main() -> None:
    chosen = [(game, options) for game, options in GAMES if game in sys.argv[1:] or len(sys.argv) == 1]
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        header = ["Game", "Seats x ticks", "`audit`", "`show`, 10 ticks", "`show --json`, all", "`--html`"]
        rows = [row(browser, Path(name), game, options) for game, options in chosen]
        show("One replay", [*header, "Page", "Opens in", "Slowest seek"], rows)
    if len(sys.argv) == 1:
        with tempfile.TemporaryDirectory() as name:
            for seed in range(1, FOLDER + 1):
                cogas.run("tribal-village", "baseline", seed=seed, replay=Path(name, f"{seed}.json"))
            print(f"A folder of {FOLDER} Tribal Village replays: {duration(command_seconds('audit', name))}")
        print(f"A note of two values that nothing records: {duration(note_seconds())}")


if __name__ == "__main__":
    main()
