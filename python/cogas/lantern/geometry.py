"""Sight, light, cover and routes by the game's own rules, for many points at once.

Points are pixels `(x, y)`, in arrays whose last axis holds the two; other axes broadcast as in numpy. A map has one
value for each 8 px sight cell, and is indexed `[y // 8, x // 8]`.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogas._core import lantern as native
from cogas.lantern.observation import BROKEN, LOOSE, HiderView
from cogas.lantern.vault import CRATE_BODY, CRATE_STARTS, HEIGHT, WIDTH, Point

Bools = NDArray[np.bool_]
Integers = NDArray[np.int64]

CELL = 8
MAP_SHAPE = (-(-HEIGHT // CELL), -(-WIDTH // CELL))

# The pixel in the middle of each cell, as [rows, cols, 2].
CELL_CENTRES: Integers = np.minimum(
    np.indices(MAP_SHAPE)[::-1].transpose(1, 2, 0) * CELL + CELL // 2, (WIDTH - 1, HEIGHT - 1)
)
CELL_CENTRES.flags.writeable = False


class Scene:
    """The Vault with its ten crates, each as `(x, y)` or as `(x, y, state)` with 0 loose, 1 locked and 2 broken.

    A point off the floor, or an array of the wrong shape, raises `ValueError`; one that is not of integers `TypeError`.
    """

    def __init__(self, crates: ArrayLike = CRATE_STARTS, *, door_shut: bool = False, rules_version: int = 2) -> None:
        if rules_version not in CRATE_BODY:
            raise ValueError(f"rules_version must be 1 or 2, not {rules_version!r}")
        rows = _integers(crates, "crates")
        if rows.shape == (len(CRATE_STARTS), 2):
            rows = np.insert(rows, 2, LOOSE, axis=1)
        self._native = native.Scene(rows, door_shut)
        self._body = CRATE_BODY[rules_version]

    @classmethod
    def of(cls, view: HiderView) -> Self:
        """The crates that a hider sees, with the door open as it is in a hunt."""
        if not isinstance(view, HiderView):
            raise TypeError(f"only a HiderView shows the crates, not a {type(view).__name__}")
        return cls([crate.row for crate in view.crates])

    @classmethod
    def bare(cls) -> Self:
        """The walls alone."""
        return cls([(*centre, BROKEN) for centre in CRATE_STARTS])

    def sight(self, starts: ArrayLike, ends: ArrayLike) -> Bools:
        """Whether each start sees its end. The reverse may differ."""
        shape, (starts, ends) = _broadcast(_points(starts, "starts"), _points(ends, "ends"))
        return self._native.sight(starts, ends).reshape(shape)

    def light(self, seekers: ArrayLike, aims: ArrayLike, points: ArrayLike) -> Bools:
        """Whether each seeker, aiming so, lights its point."""
        shape, (seekers, aims, points) = _broadcast(
            _points(seekers, "seekers"), _integers(aims, "aims")[..., None], _points(points, "points")
        )
        return self._native.light(np.hstack([seekers, aims]), points).reshape(shape)

    def visible(self, point: Point) -> Bools:
        """A map of the cells that `point` sees, at any distance."""
        return self._native.scan(point, False)

    def watchers(self, point: Point) -> Bools:
        """A map of the cells that see `point`, at any distance."""
        return self._native.scan(point, True)

    def lit(self, seekers: ArrayLike, aims: ArrayLike) -> NDArray[np.int32]:
        """A map of how many of these lanterns light each cell's centre."""
        _, lanterns = _broadcast(_points(seekers, "seekers"), _integers(aims, "aims")[..., None])
        return self._native.lit(np.hstack(lanterns))

    def opaque(self) -> Bools:
        """A map of the cells that block sight."""
        return self._native.opaque()

    def clear(self) -> Bools:
        """A map of the cells at whose centre a cog touches no wall and no crate."""
        return self._native.clear(self._body)

    def exposure(self, points: ArrayLike = CELL_CENTRES, traffic: ArrayLike | None = None) -> Integers:
        """From how many clear cells a lantern could light each point; by default, a map of that for the whole floor.

        With `traffic`, a map of whole numbers, each cell that could light the point counts as its traffic instead.
        """
        shape, (points,) = _broadcast(_points(points, "points"))
        weights = _integers(self.clear() if traffic is None else traffic, "traffic")
        return self._native.exposures(points, weights).reshape(shape)

    def hiding_places(self, count: int = 10, *, apart: int = 48, traffic: ArrayLike | None = None) -> Integers:
        """Up to `count` clear points as `[n, 2]`, the least exposed first, at least `apart` px from each other."""
        points = CELL_CENTRES[self.clear()]
        points = points[np.argsort(self.exposure(points, traffic), kind="stable")]
        places: list[Integers] = []
        while len(points) and len(places) < count:
            places.append(points[0])
            points = points[1:][((points[1:] - points[0]) ** 2).sum(axis=1) >= apart**2]
        return np.array(places, np.int64).reshape(-1, 2)

    def route(self, start: Point, goal: Point) -> Integers | None:
        """The corners of a short way round walls and crates as `[n, 2]`, with both ends; None if there is none.

        Its legs are straight and clear. An end that itself touches something is joined to a clear cell beside it.
        """
        corners = self._native.route(start, goal, self._body)
        return np.array([start, *corners], np.int64) if corners else None


def coverage(nooks: ArrayLike, crates: ArrayLike) -> Integers:
    """The percentage of each nook's opening that a crate with this centre screens. Nooks are 0, 1 and 2."""
    shape, rows = _broadcast(_integers(nooks, "nooks")[..., None], _points(crates, "crates"))
    return native.coverages(np.hstack(rows)).reshape(shape)


def cells_of(points: ArrayLike) -> tuple[Integers, Integers]:
    """The rows and columns of these pixels, to index a map with."""
    cells = _points(points, "points") // CELL
    return cells[..., 1], cells[..., 0]


def _integers(values: ArrayLike, name: str) -> Integers:
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "biu":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    return array.astype(np.int64, copy=False)


def _points(values: ArrayLike, name: str) -> Integers:
    array = _integers(values, name)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must have x and y on the last axis, not the shape {list(array.shape)}")
    return array


def _broadcast(*arrays: Integers) -> tuple[tuple[int, ...], Sequence[Integers]]:
    """The common shape of all but the arrays' last axes, and each array as one row for each element of it."""
    shapes = {array.shape[:-1] for array in arrays}
    if len(shapes) > 1:
        shape = np.broadcast_shapes(*shapes)
        arrays = tuple(np.broadcast_to(array, (*shape, array.shape[-1])) for array in arrays)
    return arrays[0].shape[:-1], [array.reshape(-1, array.shape[-1]) for array in arrays]
