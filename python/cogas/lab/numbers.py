"""Numbers rounded for people. JSON is never rounded."""

from collections.abc import Sequence


def number(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 10 else f"{value:.3f}"
    return str(value)


def bounds(interval: Sequence[float] | None) -> str:
    return " to ".join(map(number, interval)) if interval else "-"
