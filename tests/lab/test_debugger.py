"""A replay's page, in a real browser."""

import base64
import gzip
import json

import pytest

import cogas
from cogas.lab.replays import notes
from cogas.registry import find_game
from support import EVERY_GAME, SHORT

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys

HOSTILE = "</script><img src=x onerror=\"document.title='owned'\"> {{ 7 * 7 }} &amp;"

# For each game: what the page's inspector must say of a seat, read from the engine.
FACTS = {
    "tribal-village": lambda world, seat: {"position": world.positions[seat].tolist(), "hp": world.hp[seat]},
    "lantern": lambda world, seat: {"position": world.pixel(seat), "aim": world.cog(seat).aim},
    "cogherence": lambda world, seat: {"energy": world.energy[seat], "tiles": len(world.land[seat])},
    "polis": lambda world, seat: {"score": world.hearts()[seat]},
    "cogs-vs-clips": lambda world, seat: {"position": world.cogs[seat].item()[:2], "hp": world.cogs["hp"][seat]},
}

FACTS_SHOWN = """
    const terms = document.querySelectorAll("#inspector :not(#happened) > dt");
    return Object.fromEntries(Array.from(terms, (term) => [term.textContent, term.nextSibling.textContent]));
"""
# The offset of a place from the middle of the canvas, and the colour there.
SPOT = """
    const [x, y] = map.pixelOf(map.pointOf(arguments[0])), { width, height } = map.canvas;
    return [x - width / 2, y - height / 2, `rgb(${map.pen.getImageData(x, y, 1, 1).data.slice(0, 3).join(", ")})`];
"""


def in_words(value):
    return f"({value[0]}, {value[1]})" if isinstance(value, list | tuple) else f"{value:.6g}"


def press(browser, *keys):
    webdriver.ActionChains(browser, duration=0).send_keys(*keys).perform()


def click(browser, element, x=0, y=0):
    target = browser.find_element("css selector", element)
    webdriver.ActionChains(browser, duration=0).move_to_element_with_offset(
        target, round(x), round(y)
    ).click().perform()


def type_tick(browser, tick):
    box = browser.find_element("id", "tick")
    box.send_keys(Keys.CONTROL, "a", Keys.NULL, str(tick), Keys.ENTER)


def tick_shown(browser):
    return int(browser.find_element("id", "tick").get_property("value"))


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_page_agrees_with_the_engine_at_named_ticks(game, browser, visit, tmp_path):
    record, page = find_game(game), tmp_path / "page.html"
    cogas.run(game, "baseline", seed=3, settings=SHORT[game], replay=tmp_path / "replay")
    found = cogas.audit(tmp_path / "replay", html=page)
    text = visit(page, "#seat=2")
    assert all(name in text for name in [*found.counters, *found.curves])

    script = cogas.load_replay(tmp_path / "replay").script
    engine = record.engine(script.seed, script.settings, False)
    for steps in (1, 5, found.steps // record.step_ticks):
        while engine.steps < steps:
            engine.step({seat: script.action(engine, seat) for seat in engine.awaited()})
        type_tick(browser, steps * record.step_ticks)
        facts = FACTS[game](getattr(engine, "match", engine).world, 2)
        shown = browser.execute_script(FACTS_SHOWN)
        assert {name: shown[name] for name in facts} == {name: in_words(value) for name, value in facts.items()}
        if "position" in facts:
            side = next(side for side, seats in enumerate(found.sides) if 2 in seats)
            browser.execute_script("change({ zoom: 8, follow: true })")
            colour = browser.execute_script(SPOT, list(facts["position"]))[2]
            assert colour == browser.execute_script(f"return SIDE_COLOURS[{side}]")


@pytest.fixture(scope="module")
def village(tmp_path_factory):
    """A page, and its replay. The sides all play alike, so their curves begin equal."""
    path = tmp_path_factory.mktemp("debugger") / "replay.json"
    cogas.run("tribal-village", "baseline", seed=6, settings={"max_steps": 200}, replay=path)
    document = json.loads(path.read_bytes())
    document["initial"]["players"][0] = HOSTILE + "\ud83d"
    noted = [(50, 0, HOSTILE, {"goal": [100, 8], "route": [[90, 8], [90, 20]]})]
    notes.write_replay(path, json.dumps(document).encode(), noted)
    cogas.audit(path, html=path.with_name("page.html"))
    return path.with_name("page.html"), cogas.load_replay(path)


def test_keys_buttons_curves_and_events_move_the_tick_and_the_link_keeps_it(browser, visit, village):
    page, replay = village
    visit(page)
    press(browser, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
    click(browser, "#forward")
    assert tick_shown(browser) == 3

    click(browser, "#curve svg")
    middle = tick_shown(browser)
    assert 90 < middle < 105
    value = replay.audit.curves["score"].sides[1][middle]
    assert f"side 1: {value:.6g}" in browser.find_element("css selector", "#curve .legend").text

    browser.find_element("id", "kind").send_keys("lantern")
    browser.find_element("css selector", ".event").click()
    event = next(event for event in replay.events if event.kind == "lantern")
    assert (tick_shown(browser), browser.execute_script("return view.seat")) == (event.tick, event.seats[0])

    browser.refresh()
    browser.execute_script("return ready")
    assert browser.execute_script(FACTS_SHOWN)["action"].startswith("plant")
    for earlier in (middle, 3):
        browser.back()
        assert tick_shown(browser) == earlier


def test_a_click_says_what_is_there_and_notes_are_drawn_as_text_and_lines(browser, visit, village):
    page, replay = village
    assert HOSTILE in visit(page, "#tick=50")
    state = next(replay.ticks(50, seats=[0])).seats[0].state
    click(browser, "#map", *browser.execute_script(SPOT, state["position"])[:2])
    shown = browser.execute_script(FACTS_SHOWN)
    assert shown["position"] == in_words(state["position"])
    assert shown["note"].startswith(f"{HOSTILE} goal: (100, 8)")
    assert browser.execute_script(SPOT, [90, 14])[2] == "rgb(255, 255, 255)"

    press(browser, "F", Keys.RIGHT)
    moved = next(replay.ticks(51, seats=[0])).seats[0].state["position"]
    assert browser.execute_script(SPOT, moved)[:2] == pytest.approx([0, 0], abs=0.1)

    press(browser, "0")
    spawner = next(piece for piece, _, _ in replay.timeline.draw().stretches(1) if piece.style == "spawner")
    click(browser, "#map", *browser.execute_script(SPOT, list(spawner.place))[:2])
    assert "spawner" in browser.execute_script(FACTS_SHOWN)


@pytest.mark.parametrize(("screen", "dark"), [((1280, 660), False), ((360, 660), True)])
def test_map_controls_and_a_curve_share_one_screen(browser, visit, village, screen, dark):
    assert "Side 0 wins with" in visit(village[0], screen=screen, dark=dark)
    for part in ("map", "play", "time", "curve"):
        box = browser.find_element("id", part).rect
        assert box["y"] + box["height"] <= screen[1]
    assert browser.find_element("id", "map").rect["height"] > 240
    paper = browser.execute_script("return getComputedStyle(document.body).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") != dark


def test_the_list_of_seats_keeps_up_with_the_tick(browser, visit, village):
    page, replay = village
    visit(page, "#tick=49")
    press(browser, Keys.RIGHT)
    for chosen in (17, 3):
        rows = browser.execute_script("return [...byId('seats').children].map((row) => row.lastChild.textContent)")
        actions = [seat.action + " (failed)" * seat.failed for seat in next(replay.ticks(50)).seats]
        assert rows == [f"{HOSTILE} {actions[0]}", *(f" {action}" for action in actions[1:])]
        browser.find_element("css selector", f"[data-seat='{chosen}']").click()
        assert browser.execute_script("return view.seat") == chosen
        press(browser, Keys.ESCAPE)


def test_the_numbers_of_neighbours_do_not_run_together(browser, visit, village):
    visit(village[0])
    written = """
        const [texts, x] = [[], arguments[0]];
        map.pen.fillText = (text) => texts.push(text);
        map.labels = [["8", 100, 100], ["6", 100 + x, 100]];
        map.drawLabels();
        return texts;
    """
    assert [browser.execute_script(written, gap) for gap in (9, 20)] == [["8"], ["8", "6"]]


def test_damaged_notes_leave_the_rest_of_the_page(browser, visit, tmp_path):
    cogas.run("tribal-village", "idle", settings={"max_steps": 9}, replay=(path := tmp_path / "replay"))
    damaged = {notes.KEY: base64.b64encode(gzip.compress(b"0 5 0 {oops\n")).decode()}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damaged))
    cogas.audit(path, html=tmp_path / "page.html")
    visit(tmp_path / "page.html", "#tick=1&seat=0")
    shown = browser.execute_script(FACTS_SHOWN)
    assert (shown["note"], shown["hp"]) == ("These notes are damaged.", "5")


def test_a_hosted_polis_game_has_a_curve_and_its_actions_in_words(browser, visit, tmp_path):
    result = cogas.run("polis", "marfa", settings={"horizon_turns": 6}, replay=(path := tmp_path / "replay"))
    path.write_text(json.dumps({key: value for key, value in json.loads(path.read_bytes()).items() if key != "cogas"}))
    cogas.audit(path, html=tmp_path / "page.html")
    visit(tmp_path / "page.html", "#tick=6")
    assert f"side 0: {result.side_scores[0]:g}" in browser.find_element("css selector", "#curve .legend").text
    sales = [event.text for event in cogas.load_replay(path).events if ": sell " in event.text]
    assert sales
    assert "{" not in "".join(sales)

    plan = {"kind": "work", "actions": [{"type": "mine"}, {"type": "mine"}]}
    action = [["plan", plan], ["vote", {"bid": 3, "votes": [{"id": 0}]}]]
    words = browser.execute_script("return actionInWords(Object.fromEntries(arguments[0]), '; ')", action)
    assert words == "2 \u00d7 mine; bid: 3; votes: id: 0"
