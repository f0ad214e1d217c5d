import os
import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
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


@pytest.fixture
def visit(browser):
    """Opens a page on a screen of some size and gives its text. It must raise no error, and fetch nothing."""

    def visit(page, link="", screen=(1280, 800), dark=False):
        metrics = {"width": screen[0], "height": screen[1], "deviceScaleFactor": 1, "mobile": screen[0] < 500}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        browser.get("about:blank")
        browser.get(page.as_uri() + link)
        browser.execute_script("return typeof ready === 'object' && ready")
        assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
        assert browser.execute_script("return document.documentElement.scrollWidth") <= screen[0]
        assert not browser.find_elements("tag name", "img")
        return browser.execute_script("return document.body.innerText")

    yield visit
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
