"""Solving on Dask distributed. The workers only solve: this process writes the file."""

from __future__ import annotations

import logging
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import TYPE_CHECKING
from weakref import WeakSet

from yukon import _core
from yukon._base.errors import OptionError, YukonError
from yukon.survey._tasks import Tasks, solve_tasks
from yukon.survey._work import Row, Settings, Solved, solve_task

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 10
# Dask spends a few milliseconds on a task. A killed worker loses the tasks that it was running.
_TASK_SECONDS = 0.5
_SECONDS_BETWEEN_HEADCOUNTS = 2.0


@contextmanager
def connect(scheduler: str | Client) -> Iterator[Client]:
    """A client whose workers all have this version of yukon."""
    try:
        from distributed import Client
    except ImportError as error:
        raise OptionError("a scheduler needs Dask: install yukon's `cluster` extra") from error
    if isinstance(scheduler, Client):
        _check_versions(scheduler)
        yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise OptionError(f"scheduler must be an address or a Dask Client, not {scheduler!r}")
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, OverflowError) as error:
        raise OptionError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error
    try:
        _check_versions(client)
        yield client
    finally:
        client.close()


def _check_versions(client: Client) -> None:
    def version() -> str:
        # A nested function travels by value, so it runs even where yukon is missing.
        try:
            from yukon._core import VERSION
        except ImportError:
            return "no yukon"
        return f"yukon {VERSION}"

    ours = version()
    for worker, theirs in client.run(version, on_error="ignore").items():
        if theirs != ours:
            raise OptionError(f"worker {worker} has {theirs}, and this survey needs {ours}")


def solve_on_cluster(
    ranges: Iterator[range], count: int, settings: Settings, client: Client
) -> Generator[list[Row], None, None]:
    """Yield the rows of each task as it ends. `ranges` hold `count` deals."""
    from distributed import KilledWorker

    futures: WeakSet[Future[Solved]] = WeakSet()

    def submit(task: list[range]) -> Future[Solved]:
        future: Future[Solved] = client.submit(
            solve_task, _core.VERSION, task, settings, pure=False
        )
        futures.add(future)
        return future

    try:
        yield from solve_tasks(Tasks(ranges, count, _TASK_SECONDS), submit, _headcounts(client))
    except (CancelledError, KilledWorker, OSError, RuntimeError, ImportError) as error:
        raise YukonError(
            f"the cluster failed, and the same command will carry on from here: {error}"
        ) from error
    finally:
        for future in list(futures):
            future.release()


def _headcounts(client: Client) -> Iterator[int]:
    """Yield the number of worker threads for ever, asking the scheduler now and then."""
    threads = None
    while True:
        before, threads = threads, sum(client.nthreads().values())
        if threads == 0 and before != 0:
            logging.getLogger("yukon.survey").warning("Waiting for a worker to join the cluster.")
        due = time.monotonic() + _SECONDS_BETWEEN_HEADCOUNTS
        while time.monotonic() < due:
            yield threads
