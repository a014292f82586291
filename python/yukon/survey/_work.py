"""Solving deals into rows. This machine and a cluster's workers run the same code."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from threading import Event
from typing import NamedTuple

from yukon import _core
from yukon._base.choices import variant_name
from yukon._base.errors import OptionError

# The digits, deal, verdict, nodes, seconds, length and stopped_by, as the file stores them.
Row = tuple[int, str, str, int, float, int | None, str | None]
seconds_of: Callable[[Row], float] = itemgetter(4)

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
    variant = variant_name(variant)
    options = _core.Options(auto_home, time_limit, node_limit, memory_limit, False)
    # The engine counts whole nanoseconds, so a time that was given is stored as it was given.
    seconds = options.time_limit if time_limit is None else time_limit
    budget = Budget(
        float(seconds) if seconds is not None and seconds < _ENDLESS else None,
        int(node_limit) if node_limit is not None and node_limit < _ENDLESS else None,
        options.memory_limit if options.memory_limit < _ENDLESS else None,
    )
    return Settings(variant, options.auto_home, budget)


@dataclass
class Solved:
    """A task's rows. Dask would inspect each row of a bare list, at more cost than an easy deal."""

    rows: list[Row]


def solve_task(
    version: str, ranges: list[range], settings: Settings, cancel: Event | None = None
) -> Solved:
    """Solve on the calling thread. It checks the version, since a worker can join at any time."""
    if version != _core.VERSION:
        raise OptionError(f"a worker has yukon {_core.VERSION}, and this survey needs {version}")
    variant, auto_home, budget = settings
    time_limit, node_limit, memory_limit = budget
    time_limit = math.inf if time_limit is None else time_limit
    memory_limit = _ENDLESS if memory_limit is None else memory_limit
    options = _core.Options(auto_home, time_limit, node_limit, memory_limit, False)
    rows = []
    for deals in ranges:
        rows += _core.solve_range(deals.start, deals.stop, variant, options, cancel)
    return Solved(rows)
