"""What both halves of the protocol share."""

import json
from typing import Any

import msgspec

# The known servers. No frame tells the two that speak v3 apart.
VERSIONS = ("v3-strict", "v3", "v2", "v1")
PROTOCOL_PREFIX = "lantern.player."
DEADLINES = (8.5, 3.5)  # Seconds for a decision's first and second attempt.
WALL_CLOCK = 660.0  # Seconds for a whole match, shared by all seats.
PROMPT_LENGTH = 4000

Frame = dict[str, Any]


def parse(frame: str | bytes) -> Frame:
    """Raises `ValueError` unless it is a JSON object."""
    try:
        message = json.loads(frame)  # Unlike msgspec, it admits text that was cut inside an emoji.
    except RecursionError:
        raise ValueError("the frame is nested too deeply") from None
    if not isinstance(message, dict):
        raise ValueError("the frame is not a JSON object")
    return message


def text(**fields: object) -> str:
    return json.dumps(fields, separators=(",", ":"), default=msgspec.to_builtins)
