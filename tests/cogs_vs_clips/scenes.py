"""Observations made to order, with other ids than the mission's."""

from cogas.cogs_vs_clips.observation import Observation
from cogas.cogs_vs_clips.rules import ELEMENTS, METTAGRID, Ground, Rig
from cogas.cogs_vs_clips.tables import Feature, Tables

HUB = METTAGRID.hubs[0]
AMOUNTS = [f"inv:{name}" for name in ("hp", "heart", *ELEMENTS)] + [f"team:{name}" for name in ELEMENTS]
RIGS = [rig.name.lower() for rig in Rig if rig]
FEATURES = [
    *(f"lp:{way}" for way in ("north", "south", "west", "east")),
    *(f"territory:{way}" for way in ("here", "north", "south", "west", "east")),
    *(f"inv:{rig}" for rig in RIGS),
    *AMOUNTS,
    *(f"{name}:p1" for name in AMOUNTS),
    "tag",
    "agent_id",
    "last_action",
]
TYPES = ["agent", "wall", "hub", "junction", "ship", *RIGS, *(f"{name}_extractor" for name in ELEMENTS)]
TAGS = (*(f"type:{name}" for name in TYPES), "team:cogs", "team:clips", *(f"clips:ship:{n}" for n in range(4)))
TABLES = Tables(13, 13, tuple(Feature(100 + number, name) for number, name in enumerate(FEATURES)), TAGS, 253, 252)
SPAWN = (45, 48)  # Of slot 0.

WALL = (["type:wall"], {})
COMPOUND = {HUB: (["type:hub"], {})} | {(52, 45 + 2 * n): ([f"type:{rig}"], {}) for n, rig in enumerate(RIGS)}


def cog(slot, rig=None, **inventory):
    amounts = {f"inv:{name}": amount for name, amount in {"hp": 100, **inventory}.items()}
    return ["type:agent"], {"agent_id": slot, **amounts, **({f"inv:{rig}": 1} if rig else {})}


def junction(*tags):
    return ["type:junction", *tags], {}


def extractor(element, amount=200):
    return [f"type:{element}_extractor"], {f"inv:{element}": amount}


def scene(cell, me=None, things=(), *, step=10, ground=Ground.FRIENDLY, stock=(24, 24, 24, 24), succeeded=True):
    """What slot 0 sees from a cell. `things` maps cells to what `cog`, `junction` and `extractor` return."""
    down, right = cell[0] - SPAWN[0], cell[1] - SPAWN[1]
    features = {
        "lp:south" if down > 0 else "lp:north": abs(down),
        "lp:east" if right > 0 else "lp:west": abs(right),
        "territory:here": ground,
        "last_action": succeeded,
        **{f"team:{name}": amount for name, amount in zip(ELEMENTS, stock, strict=True)},
    }
    tokens = _tokens(TABLES.global_location, [], features)
    for (row, col), thing in {**COMPOUND, **dict(things), cell: me or cog(0)}.items():
        if (row - cell[0]) ** 2 + (col - cell[1]) ** 2 <= 37:
            tokens += _tokens(16 * (row - cell[0] + 6) + col - cell[1] + 6, *thing)
    return Observation(0, step, 0.0, bytes(tokens + [TABLES.empty_location] * 6), TABLES)


def _tokens(location, tags, features):
    pairs = [("tag", TAGS.index(tag)) for tag in tags]
    for name, value in features.items():
        pairs += [(name, value % 256)] + [(f"{name}:p1", value // 256)] * (value > 255)
    return [byte for name, value in pairs for byte in (location, 100 + FEATURES.index(name), value)]
