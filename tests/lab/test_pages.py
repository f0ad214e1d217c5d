"""The evaluation's page, in a real browser."""

import pytest

import cogas
from cogas.lab.numbers import bounds
from support import write_policy

ERRING = """
    import cogas

    class Mine:
        def act(self, observation):
            if observation.seed == 2 and observation.tick < 10:
                cogas.note("rare")
            if observation.tick == 5:
                cogas.note("always")
                raise RuntimeError("<img src=x>")
            return 0
"""


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    options = {"seeds": "1-3", "settings": {"max_steps": 100, "team_count": 2}, "late": 0.1, "workers": 1}
    result = cogas.evaluate(
        "tribal-village", write_policy(folder, ERRING), "baseline", html=folder / "page.html", **options
    )
    return result, folder / "page.html"


def test_a_label_counts_as_zero_where_it_is_not_noted(evaluated):
    counter = evaluated[0].counters["note:rare"]
    assert (counter.candidate, counter.baseline, counter.wins, counter.ties) == (6 * 10 / 3, 0, 2, 4)


def test_errors_come_first_and_the_rest_fits_a_phone(browser, visit, evaluated):
    result, page = evaluated
    text = visit(page, screen=(360, 660))
    parts = ["RuntimeError: <img src=x>", "a fallback in place of", result.verdict, "--late 0.1 --set", "Worst games"]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    assert f"{result.worst[0].command} --replay seed{result.worst[0].seed}.replay; cogas audit" in text
    assert text.index("Lanterns planted") < text.index("Ticks spent waiting for a respawn")
    assert text.index("note:always") < text.index("Ticks spent waiting for a respawn")
    assert f"{bounds(result.ci95)}. From 3 seeds and 12 episodes" in text
    assert browser.execute_script("return [...document.querySelectorAll('table')].every(t => t.scrollWidth <= 360)")
    assert len(browser.find_elements("css selector", "polyline:not([clip-path])")) == 2 * len(result.curves) > 0
