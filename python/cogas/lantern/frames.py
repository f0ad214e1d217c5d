"""What both halves of the protocol share."""

from typing import Any

from cogas.game import dump_json, parse_json

# The known servers. No frame tells the two that speak v3 apart.
VERSIONS = ("v3-strict", "v3", "v2", "v1")
PROTOCOL_PREFIX = "lantern.player."
DEADLINES = (8.5, 3.5)  # Seconds for a decision's first and second attempt.
WALL_CLOCK = 660.0  # Seconds for a whole match, shared by all seats.
PROMPT_LENGTH = 4000

Frame = dict[str, Any]


def parse(frame: str | bytes) -> Frame:
    """Raises `ValueError` unless it is a JSON object."""
    if not isinstance(message := parse_json(frame), dict):
        raise ValueError("it is not a JSON object")
    return message


def text(**fields: object) -> str:
    return dump_json(fields)
