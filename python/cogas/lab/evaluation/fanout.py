"""Hands an evaluation's jobs to an executor: this machine's cores, or a dask.distributed cluster."""

import contextlib
import itertools
import os
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor, wait

import cloudpickle
import msgspec

from cogas.game import InputError
from cogas.lab.evaluation import sandbox
from cogas.lab.evaluation.plan import Plan
from cogas.lab.evaluation.records import Job, Outcome
from cogas.seats.seat import to_stderr

CLUSTER_BATCH_SECONDS = 0.5  # A cluster spends about 10 ms on each task, so short episodes travel together.
CONNECT_SECONDS = 10


class Fanout:
    """`slots` says how many tasks the executor can run at once, which may change as it runs."""

    def __init__(self, plan: Plan, executor: Executor, slots: Callable[[], int], batch_seconds: float = 0.0) -> None:
        self.key = uuid.uuid4().hex
        self._plan, self._executor, self._slots, self._batch_seconds = plan, executor, slots, batch_seconds
        self._batch_size = 1
        try:
            self._pickled = cloudpickle.dumps(plan)
        except Exception as error:
            raise InputError(f"a policy cannot be sent to a worker ({error}); name it as path/file.py:Name") from None

    def play(self, jobs: Iterator[Job]) -> Iterator[Outcome]:
        """Outcomes as they come. Only a few tasks are out at a time, so memory does not grow with the jobs."""
        running: set[Future[list[tuple[Job, Outcome | str]]]] = set()
        while True:
            for _ in range(2 * self._slots() - len(running)):
                if batch := list(itertools.islice(jobs, self._batch_size)):
                    running.add(self._executor.submit(sandbox.play_batch, self.key, self._pickled, batch))
            if not running:
                return
            done, running = wait(running, timeout=1.0, return_when=FIRST_COMPLETED)
            for future in done:
                yield from self._outcomes(future)

    def _outcomes(self, future: Future[list[tuple[Job, Outcome | str]]]) -> list[Outcome]:
        try:
            answers = future.result()
        except InputError:
            raise
        except Exception as error:
            cause = "the scheduler is gone" if isinstance(error, CancelledError) else repr(error)
            raise OSError(f"the workers could not play: {cause}. With --out, the same command resumes") from error
        outcomes = [
            answer if isinstance(answer, Outcome) else msgspec.structs.replace(self._plan.outcome(job), error=answer)
            for job, answer in answers
        ]
        if seconds := sum(outcome.cpu_s for outcome in outcomes):
            self._batch_size = 1 + int(self._batch_seconds * len(outcomes) / seconds)
        return outcomes


@contextlib.contextmanager
def cores(plan: Plan, workers: int | None) -> Iterator[Fanout]:
    count = workers or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    with ThreadPoolExecutor(count) as executor:
        fanout = Fanout(plan, executor, lambda: count)
        try:
            yield fanout
        finally:
            sandbox.stop(fanout.key)


@contextlib.contextmanager
def cluster(plan: Plan, address: str, workers: int | None) -> Iterator[Fanout]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the extra `cluster`: in the checkout, pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except OSError as error:
        raise OSError(f"could not reach a dask scheduler at {address}: {error}") from None

    def slots() -> int:
        return workers or sum(client.nthreads().values()) or 1

    with client:
        if not client.nthreads():
            to_stderr(f"The cluster has no workers yet; start one with `dask worker {address}`.")
        fanout = Fanout(plan, client.get_executor(pure=False), slots, CLUSTER_BATCH_SECONDS)
        try:
            yield fanout
        finally:
            with contextlib.suppress(Exception):  # The cluster may be gone, and its sandboxes with it.
                client.run(sandbox.stop, fanout.key, on_error="ignore", callback_timeout=CONNECT_SECONDS)
