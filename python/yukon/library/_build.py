"""Building a library from a range of deals."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial

from yukon import _core
from yukon._export import FilePath, check_destination
from yukon._grade import grade
from yukon._progress import show_progress
from yukon._ranges import check_range, size
from yukon._result import SolveResult
from yukon._solve_many import solve_many, thread_count
from yukon._verdict import Verdict
from yukon.library._choose import variant_name
from yukon.library._file import Entry, Shelf, write

# Where the shipped library comes from. Numbers below 32000 use a weaker shuffle.
SHIPPED_RANGES = {
    "yukon": range(32_000, 44_000),
    "russian": range(32_000, 52_000),
    "scorpion": range(32_000, 42_000),
}
# Deals handed to the grading threads at a time, which bounds the memory of the waiting jobs.
_GRADING_BLOCK = 1024
_MOST_NAMED = 20


def build(
    deals: range | None = None,
    *,
    out: FilePath,
    variant: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> None:
    """Write a library of every deal in a range that can be won under classic auto-home.

    Args:
        deals: The range to search. By default that of the library that comes with yukon.
        variant: By default Yukon for a given range, and all three otherwise.
        progress: Show the count, rate and time left on standard error.

    The limits are those of `yukon.solve`. A deal that they leave undecided stays out of the
    library, and is named in a warning and in the file.
    """
    ranges = _ranges(deals, variant)
    check_destination(out)
    threads = thread_count(threads)
    shelves = []
    for name, span in ranges.items():
        results = solve_many(
            map(partial(_core.deal, variant=name), span),
            threads=threads,
            auto_home="classic",
            time_limit=time_limit,
            node_limit=node_limit,
            memory_limit=memory_limit,
        )
        with closing(results):
            won, undecided = _sift(name, span, results, progress)
        shelves.append(Shelf(name, span, _graded(name, won, threads, progress), undecided))
        if undecided:
            _warn_of(name, undecided)
    write(shelves, out)


def _ranges(deals: range | None, variant: str | None) -> dict[str, range]:
    if deals is None and variant is None:
        return SHIPPED_RANGES
    name = "yukon" if variant is None else variant_name(variant)
    if deals is None:
        return {name: SHIPPED_RANGES[name]}
    check_range(deals)
    return {name: deals}


def _sift(
    variant: str, deals: range, results: Iterable[SolveResult], progress: bool
) -> tuple[list[str], list[str]]:
    """The winnable deals, and the undecided ones."""
    won, undecided = [], []
    with show_progress(0, size(deals), progress, f"Solving {variant}") as advance:
        for number, result in zip(deals, results, strict=True):
            if result.verdict is Verdict.WINNABLE:
                won.append(str(number))
            elif result.verdict is Verdict.UNKNOWN:
                undecided.append(str(number))
            advance(1)
    return won, undecided


def _graded(variant: str, deals: Sequence[str], threads: int, progress: bool) -> list[Entry]:
    from concurrent.futures import ThreadPoolExecutor

    def entry(deal: str) -> Entry:
        found = grade(_core.deal(deal, variant=variant))
        return Entry(
            deal=deal, variant=variant, difficulty=found.difficulty, win_rate=found.win_rate
        )

    entries = []
    pool = ThreadPoolExecutor(threads)
    try:
        with show_progress(0, len(deals), progress, f"Grading {variant}") as advance:
            for start in range(0, len(deals), _GRADING_BLOCK):
                for each in pool.map(entry, deals[start : start + _GRADING_BLOCK]):
                    entries.append(each)
                    advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    return entries


def _warn_of(variant: str, undecided: Sequence[str]) -> None:
    named = ", ".join(undecided[:_MOST_NAMED])
    if len(undecided) > _MOST_NAMED:
        named += f" and {len(undecided) - _MOST_NAMED:,} more"
    logging.getLogger("yukon.library").warning(
        "Left out of the %s library, as undecided within the limits: %s", variant, named
    )
