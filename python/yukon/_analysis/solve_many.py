"""Solving a stream of positions on all cores."""

from __future__ import annotations

from time import monotonic

from yukon import _core
from yukon._analysis.result import SolveResult
from yukon._analysis.solve import check_cancel, position_and_setting
from yukon._base.errors import BoardError, OptionError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator
    from threading import Event

    from yukon._game import Game

_MOST_THREADS = 4096
# Positions a thread: a few milliseconds of easy deals, so that the caller seldom has to wake.
_USUAL_READ_AHEAD = 128
# Positions a thread while one slow search holds up the results behind it: about 25 MB.
_MOST_READ_AHEAD = 16_384
# How long a slow iterable may keep a ready result or `cancel` waiting, beyond one item.
_READING_SECONDS = 0.01


def thread_count(threads: int | None) -> int:
    """The `threads` option, checked: one a core by default."""
    if threads is None:
        return _core.core_count()
    is_whole = hasattr(threads, "__index__") and not isinstance(threads, bool)
    if not is_whole or not 1 <= threads <= _MOST_THREADS:
        raise OptionError(
            f"threads must be a whole number from 1 to {_MOST_THREADS}, not {threads!r}"
        )
    return int(threads)


def solve_many(
    positions: Iterable[_core.Position | Game],
    *,
    threads: int | None = None,
    auto_home: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    shortest: bool = False,
    cancel: Event | None = None,
) -> Generator[SolveResult, None, None]:
    """Solve positions or games on several threads, and yield the results in order.

    `positions` may be endless. It is read about 128 items a thread ahead of the results, and
    up to 16,384 while one slow search holds up the rest. If it raises an exception, that comes
    after the results of the earlier items. `close()`, or dropping the generator, stops the work.

    Args:
        threads: Searches at a time. By default one a core.
        cancel: Setting this event ends the reading. Each position already read still gets its
            result, which is unknown if its search had not finished.

    The other options are those of `solve`, and their limits apply to each position.
    """

    def options_for(setting: str) -> _core.Options:
        return _core.Options(setting, time_limit, node_limit, memory_limit, shortest)

    def searches(subjects: Iterator[object]) -> Iterator[tuple[_core.Position, _core.Options]]:
        options: dict[str, _core.Options] = {}
        for subject in subjects:
            position, setting = position_and_setting(subject, auto_home)
            if setting not in options:
                options[setting] = options_for(setting)
            yield position, options[setting]

    options_for("off" if auto_home is None else auto_home)  # bad options raise here, not later
    check_cancel(cancel)
    try:
        subjects = iter(positions)
    except TypeError as error:
        found = type(positions).__name__
        raise BoardError(f"expected an iterable of positions or games, not {found}") from error
    return _Stream(searches(subjects), thread_count(threads)).results(cancel)


class _Stream:
    """Keeps the workers supplied with searches, and hands on their results."""

    def __init__(
        self, searches: Iterator[tuple[_core.Position, _core.Options]], threads: int
    ) -> None:
        self.searches = searches
        self.workers = _core.Workers(threads)
        self.usual = _USUAL_READ_AHEAD * threads
        self.most = _MOST_READ_AHEAD * threads
        self.ahead = 0  # searches read, whose results have not been handed on
        self.reading = True
        self.error: Exception | None = None

    def results(self, cancel: Event | None) -> Generator[SolveResult, None, None]:
        workers, batch = self.workers, self.usual // 2
        handed_on = 0
        try:
            while self.reading or self.ahead:
                if cancel is not None and cancel.is_set():
                    self.reading = False
                    workers.cancel()
                outcome = workers.take()
                if outcome is not None:
                    self.ahead -= 1
                    handed_on += 1
                    yield SolveResult(outcome)
                    if handed_on % batch == 0 and workers.waiting() < batch:
                        # Behind a backlog, reading half of what goes out lets the backlog shrink.
                        self.read(max(self.usual - self.ahead, batch // 2))
                elif not self.reading or self.ahead >= self.most:
                    workers.wait(None)
                elif workers.waiting() < batch:
                    self.read(min(max(self.usual - self.ahead, batch), self.most - self.ahead))
                else:
                    workers.wait(batch)
        finally:
            workers.close()
        if self.error is not None:
            raise self.error

    def read(self, count: int) -> None:
        """Queue up to `count` more searches."""
        deadline = monotonic() + _READING_SECONDS
        full = self.ahead + count
        while self.reading and self.ahead < full and monotonic() < deadline:
            try:
                position, options = next(self.searches)
            except StopIteration:
                self.reading = False
            except Exception as error:
                self.reading, self.error = False, error
            else:
                self.workers.add(position, options)
                self.ahead += 1
