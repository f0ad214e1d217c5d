"""The evaluation's page, in a real browser."""

import cogas


def test_an_evaluation_overlays_both_policies(browser, visit, tmp_path):
    page = tmp_path / "page.html"
    result = cogas.evaluate("tribal-village", "baseline", "idle", seeds="1-2", settings={"max_steps": 200}, html=page)
    assert result.verdict in visit(page)
    lines = browser.find_elements("css selector", "polyline:not([clip-path])")
    assert len(lines) == 2 * len(result.curves) > 0
