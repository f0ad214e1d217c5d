"""What the servers of both engines write alike, in `coworld.player.v1`."""

import msgspec

PROTOCOL = "coworld.player.v1"
CONTRACT = "polyworld-machina-74/v1"  # Polyworld's name for its tokens. MettaGrid sends none.
TOKENS = 500
PADDING = ",[255,255,255]"


def server_frame(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, "protocol": PROTOCOL, **fields}).decode()


def triples(tokens: bytes) -> msgspec.Raw:
    """Tokens as a JSON list. Nine in ten are padding, which is written without looking at each."""
    used = max(1, -(-len(tokens.rstrip(b"\xff")) // 3))
    values = iter(tokens[: 3 * used])
    text = msgspec.json.encode(list(zip(values, values, values, strict=True)))
    return msgspec.Raw(text[:-1] + PADDING.encode() * (len(tokens) // 3 - used) + b"]")


def without_padding(frame: str) -> tuple[str, int]:
    """Cuts off the padding that ends a frame's list of tokens, and counts it."""
    start, end = frame.find(PADDING), frame.rfind(PADDING + "]") + len(PADDING)
    count = (end - start) // len(PADDING)
    if 0 < start < end and frame[start:end] == PADDING * count:
        return frame[:start] + frame[end:], count
    return frame, 0
