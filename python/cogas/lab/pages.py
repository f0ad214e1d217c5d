"""Self-contained HTML pages. All that comes from a replay or a user is escaped by the templates."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2

from cogas.game import Film, Findings
from cogas.lab.numbers import bounds, number

if TYPE_CHECKING:
    from cogas.lab.evaluation import Evaluation
    from cogas.lab.replays.auditing import Audit

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"number": number, "bounds": bounds}
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@dataclass(frozen=True)
class Axis:
    """Round-numbered ticks that cover some values."""

    ticks: list[float]

    @classmethod
    def covering(cls, values: Sequence[float]) -> "Axis":
        low, high = min([0, *values]), max([0, *values])
        rough = (high - low or 1) / 5
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(low / step)
        return cls([step * index for index in range(first, max(math.ceil(high / step), first + 1) + 1)])

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    lines: Mapping[str, list[tuple[float, float]]]

    @classmethod
    def of(cls, title: str, steps: Sequence[float], series: Mapping[str, Sequence[float]]) -> "Chart":
        lines = {
            name: [(step, value) for step, value in zip(steps, values, strict=True) if abs(value) < 1e300]
            for name, values in series.items()
        }
        return cls(title, Axis.covering(steps), Axis.covering([y for line in lines.values() for _, y in line]), lines)


def audit_page(title: str, audit: "Audit", found: Findings) -> bytes:
    charts = [
        Chart.of(name, curve.steps, {f"side {side}": values for side, values in enumerate(curve.sides)})
        for name, curve in audit.curves.items()
    ]
    film = found.film and _reel(found.film)
    return _render(
        "audit.html", title=title, audit=audit, charts=charts, film=film, chat=found.chat, colours=found.colours
    )


def evaluation_page(evaluation: "Evaluation") -> bytes:
    charts = [
        Chart.of(name, curve.steps, {"candidate": curve.candidate, "baseline": curve.baseline})
        for name, curve in evaluation.curves.items()
    ]
    return _render("evaluation.html", evaluation=evaluation, charts=charts)


def _reel(film: Film) -> dict[str, Any]:
    """The film for film.js: a layer for each style, and in it `[first shot, end, kind, label, *points]` per shape."""
    layers: dict[str, list[list[object]]] = {style: [] for style in film.legend}
    for shape, first, end in film.stretches():
        layers[shape.style].append([first, end, shape.kind[0], shape.label, *(round(n, 2) for n in shape.points)])
    styles = [
        {"name": name, "colour": film.legend[name], "shapes": shapes} for name, shapes in layers.items() if shapes
    ]
    return {"width": film.width, "height": film.height, "steps": film.steps, "layers": styles}


def _render(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")  # Chat may hold half an emoji.
