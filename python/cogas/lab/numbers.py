"""Numbers rounded for people. JSON is never rounded."""

from collections.abc import Sequence


def number(value: object) -> str:
    if value is None:
        return "-"
    if not isinstance(value, float):
        return str(value)
    decimals = 0 if value.is_integer() else 2 if abs(value) >= 10 else 3
    return f"{value:z.{decimals}f}"


def bounds(interval: Sequence[float] | None) -> str:
    return " to ".join(map(number, interval)) if interval else "-"


def share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"
