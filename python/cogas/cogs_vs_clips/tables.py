"""The meaning of tokens."""

from typing import Annotated

from msgspec import Meta, Struct

Byte = Annotated[int, Meta(ge=0, le=255)]
Side = Annotated[int, Meta(ge=1, le=16)]


class Feature(Struct, frozen=True):
    id: Byte
    name: str
    normalization: float = 1.0


class Tables(Struct, frozen=True):
    """As the server's config frame gives them."""

    width: Side
    height: Side
    features: tuple[Feature, ...]
    tags: tuple[str, ...]
    global_location: Byte = 254
    empty_location: Byte = 255


def _features() -> tuple[Feature, ...]:
    elements = ["oxygen", "carbon", "germanium", "silicon"]
    items = [*elements, "hp", "heart", "energy", "aligner", "scrambler", "miner", "scout", "solar"]
    scales = {
        "agent:group": 10,
        "episode_completion_pct": 255,
        "last_action": 10,
        "last_reward": 100,
        "goal": 100,
        "vibe": 255,
        "tag": 10,
        **{f"lp:{way}": 255 for way in ("east", "west", "north", "south")},
        "agent_id": 255,
        **{f"inv:{item}{byte}": 256 for item in items for byte in ("", ":p1")},
        **{f"protocol_{end}:{item}": 100 for end in ("input", "output") for item in items},
        **{f"team:{element}{byte}": 256 for element in elements for byte in ("", ":p1")},
        "last_action_move": 1,
        "territory:here": 3,
        **{f"territory:{way}": 9 for way in ("north", "south", "east", "west")},
    }
    return tuple(Feature(number, name, float(scale)) for number, (name, scale) in enumerate(scales.items()))


def _tags() -> tuple[str, ...]:
    kinds = ["agent", "hub", "junction", "ship", "wall", "aligner", "scrambler", "miner", "scout"]
    kinds += [f"{element}_extractor" for element in ("carbon", "oxygen", "germanium", "silicon")]
    owners = [f"{prefix}:{team}" for prefix in ("net", "team") for team in ("clips", "cogs")]
    return tuple(sorted([*(f"clips:ship:{ship}" for ship in range(4)), *owners, *(f"type:{kind}" for kind in kinds)]))


TABLES = Tables(13, 13, _features(), _tags())  # Those of every known server.
