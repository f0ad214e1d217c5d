"""The HTML pages, in a real browser."""

import json
import os
import shutil

import pytest

import cogas
from cogas.game import Film, Findings, Shape
from cogas.lab import pages

webdriver = pytest.importorskip("selenium.webdriver")

HOSTILE = "</script><img src=x onerror=\"document.title='owned'\"> {{ 7 * 7 }} &amp;"


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs chromium and chromedriver on the path")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for switch in ("gpu", "quic", "background-networking", "component-update", "sync"):
        options.add_argument(f"--disable-{switch}")
    for switch in ("--headless", "--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(switch)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def visit(browser, page):
    """The page's text. It must load with no error, and fetch nothing."""
    browser.get(page.as_uri())
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert not browser.find_elements("tag name", "img")
    return browser.find_element("tag name", "body").text


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "replay.json"
    cogas.run("tribal-village", "baseline", settings={"max_steps": 200}, replay=path)
    document = json.loads(path.read_bytes())
    document["initial"]["players"][0] = HOSTILE
    path.write_text(json.dumps(document))
    return path


def test_the_slider_moves_the_map_and_names_stay_text(browser, replay, tmp_path):
    audit = cogas.audit(replay, html=tmp_path / "page.html")
    text = visit(browser, tmp_path / "page.html")
    assert HOSTILE in text
    assert all(name in text for name in [*audit.counters, *audit.curves])

    start = browser.execute_script("return canvas.toDataURL()")
    browser.find_element("id", "time").send_keys(webdriver.Keys.END)
    assert browser.find_element("id", "step").text == "step 200"
    assert browser.execute_script("return canvas.toDataURL()") != start


def test_chat_and_labels_stay_text(browser, replay, tmp_path):
    film = Film(10, 10, {"cog": "red"})
    film.shoot(0, [Shape("circle", "cog", (5, 5, 2), HOSTILE)])
    page = tmp_path / "page.html"
    chat = [(1, 0, f"said {HOSTILE} \ud83d")]
    found = Findings(verified=True, seed=1, steps=1, sides=[], players=[], scores=[], counters={}, chat=chat, film=film)
    page.write_bytes(pages.audit_page("Game", cogas.audit(replay), found))
    assert f"said {HOSTILE}" in visit(browser, page)


def test_an_evaluation_overlays_both_policies(browser, tmp_path):
    page = tmp_path / "page.html"
    result = cogas.evaluate("tribal-village", "baseline", "idle", seeds="1-2", settings={"max_steps": 200}, html=page)
    assert result.verdict in visit(browser, page)
    for policy in ("candidate", "baseline"):
        assert len(browser.find_elements("css selector", f"polyline.{policy}")) == len(result.curves) > 0
