"""Self-contained HTML pages. All that comes from a replay or a user is escaped by the templates."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2

from cogas.lab.numbers import bounds, number, share
from cogas.registry import describe_rules

if TYPE_CHECKING:
    from cogas.lab.evaluation import Evaluation
    from cogas.lab.evaluation.report import Comparison
    from cogas.lab.ladder import Ladder
    from cogas.lab.tuning import Tuning

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"number": number, "bounds": bounds, "share": share}
_TEMPLATES.filters["counted"] = lambda count, noun: f"{count} {noun}{'s' * (count != 1)}"
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@dataclass(frozen=True)
class Chart:
    """Named series over the same steps, which charts.html draws. The nth has the colour of the class `sN`."""

    title: str
    steps: Sequence[float]
    series: Mapping[str, Sequence[float]]
    unit: str = "tick"  # Of a step.

    def data(self) -> dict[str, Any]:
        """JSON has no word for what is not finite, so such a value becomes null."""
        series = [[value if abs(value) < 1e300 else None for value in values] for values in self.series.values()]
        return {"title": self.title, "unit": self.unit, "steps": self.steps, "names": [*self.series], "series": series}


def evaluation_page(evaluation: "Evaluation") -> bytes:
    charts = [
        Chart(
            name, curve.steps, {"candidate": curve.candidate} | ({"baseline": curve.baseline} if curve.baseline else {})
        )
        for name, curve in evaluation.curves.items()
    ]
    options = {
        "variant": evaluation.variant,
        "late": evaluation.late,
        "seats": evaluation.seats,
        "mates": evaluation.mates,
    }
    words = [word for name, value in options.items() if value for word in (f"--{name}", str(value))]
    words += [word for name, value in evaluation.changed_settings.items() for word in ("--set", f"{name}={value}")]
    counters = sorted(evaluation.counters.values(), key=_evidence, reverse=True)
    return render(
        "evaluation.html", evaluation=evaluation, charts=charts, conditions=shlex.join(words), counters=counters
    )


def _evidence(counter: "Comparison") -> tuple[bool, float]:
    """The difference, in units of its interval's reach towards zero. One that every seed repeats has no interval."""
    if not counter.difference:
        return False, 0.0
    reach = abs(counter.difference - counter.ci95[counter.difference < 0]) if counter.ci95 else 0.0
    return counter.flagged, abs(counter.difference) / (reach or 1e-300)


def ladder_page(ladder: "Ladder") -> bytes:
    charts = []
    for policy in dict.fromkeys(each.policy for each in ladder.entrants):
        versions = sorted((each for each in ladder.entrants if each.policy == policy), key=lambda each: each.version)
        if len(versions) > 1:
            for title, series in (("Rating", [v.rating for v in versions]), ("Mean score", [v.mean for v in versions])):
                charts.append(Chart(title, [each.version for each in versions], {policy: series}, "version"))
    rules = describe_rules(ladder.game, ladder.variant, ladder.changed_settings)
    return render("ladder.html", ladder=ladder, rules=rules, charts=charts)


def tuning_page(tuning: "Tuning") -> bytes:
    steps = list(range(1, len(tuning.generations) + 1))
    charts = [Chart("Mean score", steps, {"candidates": tuning.generations}, "generation")] if len(steps) > 1 else []
    rules = describe_rules(tuning.game, tuning.variant, tuning.changed_settings)
    return render("tuning.html", tuning=tuning, rules=rules, charts=charts)


def page_of(result: "Evaluation | Ladder | Tuning") -> bytes:
    pages: dict[str, Callable[[Any], bytes]] = {
        "Evaluation": evaluation_page,
        "Ladder": ladder_page,
        "Tuning": tuning_page,
    }
    return pages[type(result).__name__](result)


def render(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")  # A name may hold half an emoji.
