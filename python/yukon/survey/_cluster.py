"""Solving on Dask distributed. The workers only solve: this process writes the file."""

from __future__ import annotations

import logging
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import TYPE_CHECKING

from yukon import _core
from yukon._errors import OptionError, YukonError
from yukon.survey._work import Row, Settings, seconds_of, solve_task

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 10
# Dask spends a few milliseconds on a task. A killed worker loses the tasks that it was running.
_TASK_SECONDS = 0.5
_MOST_DEALS_IN_A_TASK = 20_000
# One running, and two to go on with while its results travel.
_TASKS_A_THREAD = 3
_POLL_SECONDS = 0.02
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


class _Tasks:
    """Cuts ranges into tasks of about `_TASK_SECONDS`, learning what a deal costs as it goes."""

    def __init__(self, ranges: Iterator[range], count: int) -> None:
        self.ranges = ranges
        self.rest = range(0)
        self.deals_left = count
        self.deals_timed = 0
        self.seconds = 0.0

    def learn(self, rows: list[Row]) -> None:
        self.deals_timed += len(rows)
        self.seconds += sum(map(seconds_of, rows))

    def cut(self, threads: int) -> list[range]:
        # Tasks start small, as one deal may take minutes, and end small, so all finish together.
        limits = [_MOST_DEALS_IN_A_TASK, self.deals_timed, self.deals_left // (2 * threads)]
        if self.seconds > 0:
            limits.append(int(_TASK_SECONDS * self.deals_timed / self.seconds))
        wanted = max(1, min(limits))
        self.deals_left -= wanted
        task = []
        while wanted:
            self.rest = self.rest or next(self.ranges)
            task.append(self.rest[:wanted])
            self.rest = self.rest[wanted:]
            wanted -= len(task[-1])
        return task


def solve_on_cluster(
    ranges: Iterator[range], count: int, settings: Settings, client: Client
) -> Generator[list[Row], None, None]:
    """Yield the rows of each task as it ends. `ranges` hold `count` deals."""
    from distributed import KilledWorker

    tasks = _Tasks(ranges, count)
    flying: set[Future[list[Row]]] = set()
    headcounts = _headcounts(client)
    try:
        while flying or tasks.deals_left:
            threads = next(headcounts)
            while tasks.deals_left and len(flying) < _TASKS_A_THREAD * threads:
                task = tasks.cut(threads)
                flying.add(client.submit(solve_task, _core.VERSION, task, settings, pure=False))
            landed = [future for future in flying if future.done()]
            if not landed:
                time.sleep(_POLL_SECONDS)
                continue
            flying.difference_update(landed)
            for rows in client.gather(landed):
                tasks.learn(rows)
                yield rows
    except (CancelledError, KilledWorker, OSError, RuntimeError, ImportError) as error:
        raise YukonError(
            f"the cluster failed, and the same command will carry on from here: {error}"
        ) from error
    finally:
        for future in flying:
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
