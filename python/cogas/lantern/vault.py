"""The Vault, Lantern's only map, and the game's clock and seats. The figures are those of Metta-AI/cogame-lantern."""

from functools import partial
from math import isqrt
from typing import Any, Literal, get_args

from cogas._core import lantern as native

Point = tuple[int, int]  # Pixels: x runs right and y down.
Rect = tuple[int, int, int, int]  # x, y, width and height.
Alias = Literal["Moth-1", "Owl-1", "Moth-2", "Owl-2", "Moth-3", "Owl-3"]

ALIASES: tuple[Alias, ...] = get_args(Alias)  # By slot. A slot's team is `slot % 2`, and its team index `slot // 2`.
TEAMS = ("Moth", "Owl")  # Moth hides first.
SEATS = 6
SIDES = ((0, 2, 4), (1, 3, 5))

TICKS_PER_SECOND = 24
TURN_TICKS = 120
LOCKS_PER_HIDER = 3
CRATE_BODY = {1: 6, 2: 10}  # By rules version: a cog meets crates this far from its pixel.
CRATE_HALF = 24
BEAM_RANGE = 420
BEAM_HALF_ANGLE = 18  # Brads: 256 to a turn, 0 east, 64 up the screen.
BUBBLE = 60  # A lantern lights this far in every direction.

_SHAPES: dict[str, Any] = native.shapes()
WIDTH: int = _SHAPES["width"]
HEIGHT: int = _SHAPES["height"]
OBSTACLES: tuple[Rect, ...] = tuple(map(tuple, _SHAPES["obstacles"]))
WALLS: tuple[Rect, ...] = (*OBSTACLES, *map(tuple, _SHAPES["pen_sides"]))
PEN: Rect = tuple(_SHAPES["pen"])
HIDER_SPAWNS: tuple[Point, ...] = tuple(_SHAPES["hider_spawns"])
SEEKER_SPAWNS: tuple[Point, ...] = tuple(_SHAPES["seeker_spawns"])
CRATE_STARTS: tuple[Point, ...] = tuple(_SHAPES["crates"])
NOOK_ANCHORS: tuple[Point, ...] = tuple(anchor for anchor, _, _ in _SHAPES["nooks"])
NOOK_MOUTHS: tuple[Point, ...] = tuple(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for _, a, b in _SHAPES["nooks"])
CENTRE = (617, 329)
FAR_CORNER = (1085, 90)
SWEEP_LANES: tuple[tuple[Point, ...], ...] = (
    ((617, 500), (205, 470), (205, 100), (340, 100), (340, 440)),
    ((617, 500), (617, 240), (880, 300), (400, 300), (617, 380)),
    ((617, 500), (1030, 470), (1030, 100), (890, 100), (890, 440)),
)


def dist2(a: Point, b: Point) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def dist(a: Point, b: Point) -> int:
    """The game's distance, which is rounded down."""
    return isqrt(dist2(a, b))


# By team index, the crates that start nearest to that hider.
OWN_CRATES = tuple(
    tuple(crate for crate, at in enumerate(CRATE_STARTS) if min(HIDER_SPAWNS, key=partial(dist2, at)) == spawn)
    for spawn in HIDER_SPAWNS
)


def _nooks() -> list[dict[str, Any]]:
    return [{"anchor": list(anchor), "opening": [list(a), list(b)]} for anchor, a, b in _SHAPES["nooks"]]


def view_map() -> dict[str, Any]:
    """The `map` of a view on the wire."""
    return {"w": WIDTH, "h": HEIGHT, "walls": [list(wall) for wall in OBSTACLES], "nooks": _nooks(), "pen": list(PEN)}


def replay_map() -> dict[str, Any]:
    """The `map` of a replay."""

    def sized(rect: Rect) -> dict[str, int]:
        return dict(zip("xywh", rect, strict=True))

    return {
        "name": "vault",
        "width": WIDTH,
        "height": HEIGHT,
        "obstacles": [{"kind": "rect", **sized(wall)} for wall in OBSTACLES],
        "pen": {**sized(PEN), "door": sized(_SHAPES["door"])},
        "hider_spawns": [list(point) for point in HIDER_SPAWNS],
        "seeker_spawns": [list(point) for point in SEEKER_SPAWNS],
        "caught_pen": list(_SHAPES["caught_pen"]),
        "crates": [list(point) for point in CRATE_STARTS],
        "nooks": _nooks(),
        "sweep_lanes": [[list(point) for point in lane] for lane in SWEEP_LANES],
        "far_corner": list(FAR_CORNER),
    }


def map_difference(shown: dict[str, Any], modelled: dict[str, Any]) -> str | None:
    """The first key of a server's map whose value is not the modelled one."""
    return next((key for key, value in modelled.items() if not _holds(shown.get(key, value), value)), None)


def _holds(shown: object, modelled: object) -> bool:
    """Whether the two are equal, but for fields that we do not know."""
    if shown == modelled:
        return True
    if isinstance(shown, dict) and isinstance(modelled, dict):
        return all(_holds(shown.get(key), value) for key, value in modelled.items())
    if isinstance(shown, list) and isinstance(modelled, list):
        return len(shown) == len(modelled) and all(map(_holds, shown, modelled))
    return False
