"""Progress of a long job, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import monotonic

# A log gets a line this often, where a terminal gets a bar.
_SECONDS_BETWEEN_LINES = 30.0

Advance = Callable[[int], None]


def show_progress(
    done: int, total: int, wanted: bool, job: str = ""
) -> AbstractContextManager[Advance]:
    """Give a function that counts newly finished deals. `done` were finished by an earlier run."""
    if not wanted or done == total or sys.stderr is None:
        return nullcontext(lambda _count: None)
    meter = _Meter(done, total, job)
    if sys.stderr.isatty() or "ipykernel" in sys.modules:
        return _bar(meter)
    return nullcontext(meter.advance_and_log)


def duration(seconds: float) -> str:
    """A length of time, in the largest unit of which it has two or more."""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.1f} {unit}"
    return f"{seconds:.0f} s"


class _Meter:
    def __init__(self, done: int, total: int, job: str) -> None:
        self.heading = f"{job}: " if job else ""
        self.done_before = self.done = done
        self.total = total
        self.started = self.logged = monotonic()

    def __str__(self) -> str:
        count = f"{self.heading}{self.done:,} of {self.total:,} deals"
        seconds = monotonic() - self.started
        if self.done == self.done_before or seconds <= 0:
            return count
        rate = (self.done - self.done_before) / seconds
        left = duration((self.total - self.done) / rate)
        return f"{count}, {rate:,.{0 if rate >= 10 else 2}f}/s, {left} left"

    def advance_and_log(self, count: int) -> None:
        self.done += count
        if monotonic() - self.logged >= _SECONDS_BETWEEN_LINES:
            self.logged = monotonic()
            print(self, file=sys.stderr, flush=True)


@contextmanager
def _bar(meter: _Meter) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = BarColumn(bar_width=20), TaskProgressColumn(), TextColumn("{task.fields[meter]}")
    console = Console(stderr=True)
    with Progress(*columns, console=console, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task("", total=meter.total, completed=meter.done, meter=meter)

        def advance(count: int) -> None:
            meter.done += count
            bar.update(task, completed=meter.done)

        yield advance
