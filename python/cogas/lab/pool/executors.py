"""Where a pool's batches run: on this machine's cores, or on a dask.distributed cluster."""

import contextlib
import uuid
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cogas.game import InputError
from cogas.lab.pool import crew
from cogas.lab.pool.parcels import Parcel
from cogas.lab.pool.worker import Orders
from cogas.lab.setup import Setup
from cogas.seats import system
from cogas.seats.recipe import Recipe
from cogas.seats.seat import to_stderr

CONNECT_SECONDS = 10


class Cores:
    batch_seconds = 0.0

    def __init__(self, local: crew.Crew, workers: int | None) -> None:
        self._crew, self._count = local, workers or system.cores()
        self._executor = ThreadPoolExecutor(self._count)

    def slots(self) -> int:
        return self._count

    def submit(self, setups: Sequence[Setup]) -> Future[list[crew.Delivery]]:
        return self._executor.submit(crew.play_batch, self._crew, setups, {})

    def close(self) -> None:
        self._crew.stop()
        self._executor.shutdown(cancel_futures=True)


class Cluster:
    """The `local` crew loads each policy once, to learn which files must travel."""

    batch_seconds = 0.5  # A cluster spends about 10 ms on each task, so short episodes travel together.

    def __init__(
        self, local: crew.Crew, workers: int | None, address: str, orders: Orders, depends: Sequence[Path]
    ) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                '--scheduler needs the extra `cluster`: in the checkout, pip install ".[cluster]"'
            ) from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise InputError(f"{address} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
        except OSError as error:
            raise OSError(f"could not reach a dask scheduler at {address}: {error}") from None
        if not self._client.nthreads():
            to_stderr(f"The cluster has no workers yet; start one with `dask worker {address}`.")
        self._crew, self._workers, self._orders, self._depends = local, workers, orders, depends
        self._executor, self._key = self._client.get_executor(pure=False), uuid.uuid4().hex
        self._parcels: dict[str, Any] = {}  # Futures, so that each travels once.

    def slots(self) -> int:
        """It may change as the cluster runs."""
        return self._workers or sum(self._client.nthreads().values()) or 1

    def submit(self, setups: Sequence[Setup]) -> Future[list[crew.Delivery]]:
        parcels = {recipe.stem: self._parcel(recipe) for setup in setups for recipe in setup.lineup if recipe}
        future: Future[list[crew.Delivery]] = self._executor.submit(
            crew.play_remotely, self._key, self._orders, setups, parcels
        )
        return future

    def close(self) -> None:
        self._crew.stop()
        with self._client, contextlib.suppress(Exception):  # The cluster may be gone, and its processes with it.
            self._client.run(
                crew.stop_remotely, self._key, self._orders, on_error="ignore", callback_timeout=CONNECT_SECONDS
            )

    def _parcel(self, recipe: Recipe) -> Any:
        if recipe.stem not in self._parcels:
            parcel = Parcel.of(recipe, self._crew.load(recipe)[1], self._depends)
            self._parcels[recipe.stem] = self._client.submit(_same, parcel, pure=False)
        return self._parcels[recipe.stem]


def _same(value: object) -> object:
    return value
