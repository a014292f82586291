"""Solving deals into rows. This machine and a cluster's workers run the same code."""

import math
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import chain, tee
from operator import itemgetter
from typing import NamedTuple

from yukon import _core
from yukon._errors import OptionError
from yukon._solve_many import solve_many

# The deal, verdict, nodes, seconds, length and stopped_by. Plain tuples are the quickest to send.
Row = tuple[str, str, int, float, int | None, str | None]
seconds_of: Callable[[Row], float] = itemgetter(3)

_DEFAULT_TIME_LIMIT = 10.0
_DEFAULT_MEMORY_LIMIT = 256_000_000
# SQLite holds no larger integer, and no search comes near it.
_ENDLESS = 2**63


class Budget(NamedTuple):
    """The limits of each search. `None` is no limit."""

    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None

    def covers(self, other: "Budget") -> bool:
        """Whether none of these limits is tighter than the other's."""
        return all(
            mine is None or (theirs is not None and mine >= theirs)
            for mine, theirs in zip(self, other, strict=True)
        )

    def __str__(self) -> str:
        limits = zip(self._fields, self, strict=True)
        named = [f"{name} {limit:.15g}" for name, limit in limits if limit is not None]
        return ", ".join(named) or "no limits"


class Settings(NamedTuple):
    variant: str
    auto_home: str
    budget: Budget


def checked_settings(
    variant: str,
    auto_home: str,
    time_limit: float | None,
    node_limit: int | None,
    memory_limit: int | None,
) -> Settings:
    """The options of a survey, with `solve`'s defaults filled in, in the form that is stored."""
    position = _core.deal(1, variant=variant)
    _core.Options(auto_home, time_limit, node_limit, memory_limit, False)
    if time_limit is None:
        time_limit = _DEFAULT_TIME_LIMIT if node_limit is None else math.inf
    if memory_limit is None:
        memory_limit = _DEFAULT_MEMORY_LIMIT
    budget = Budget(
        float(time_limit) if time_limit < _ENDLESS else None,
        int(node_limit) if node_limit is not None and node_limit < _ENDLESS else None,
        int(memory_limit) if memory_limit < _ENDLESS else None,
    )
    return Settings(position.variant, auto_home.strip().lower(), budget)


def solve_ranges(
    ranges: Iterable[range], settings: Settings, threads: int
) -> Generator[Row, None, None]:
    """Yield a row for each deal, in order."""
    numbers, numbers_ahead = tee(chain.from_iterable(ranges))
    variant, auto_home, budget = settings
    results = solve_many(
        (_core.deal(number, variant=variant) for number in numbers_ahead),
        threads=threads,
        auto_home=auto_home,
        time_limit=math.inf if budget.time_limit is None else budget.time_limit,
        node_limit=budget.node_limit,
        memory_limit=_ENDLESS if budget.memory_limit is None else budget.memory_limit,
    )
    with closing(results):
        for result, number in zip(results, numbers, strict=True):
            found = result._outcome  # its length, without building the line
            verdict = found.verdict
            length = found.length if verdict == "winnable" else None
            yield str(number), verdict, found.nodes, found.seconds, length, found.stopped_by


def solve_task(version: str, ranges: list[range], settings: Settings) -> list[Row]:
    """A cluster's task. It checks the version itself, since a worker can join at any time."""
    if version != _core.VERSION:
        raise OptionError(f"a worker has yukon {_core.VERSION}, and this survey needs {version}")
    return list(solve_ranges(ranges, settings, threads=1))
