"""Building a library from a range of deals."""

import math
from contextlib import closing

from yukon import _core
from yukon._analysis.grade import grade
from yukon._analysis.solve_many import solve_many, thread_count
from yukon._base.choices import variant_name
from yukon._base.errors import DealError
from yukon._base.paths import FilePath
from yukon._base.progress import show_progress
from yukon._base.ranges import check_range, size
from yukon._base.verdict import Verdict
from yukon._base.writing import Stored, check_destination
from yukon.library._file import Entry, Shelf, write

# Where the shipped library comes from. Numbers below 32000 use a weaker shuffle.
SHIPPED_RANGES = {
    "yukon": range(32_000, 45_000),
    "russian": range(32_000, 52_000),
    "scorpion": range(32_000, 44_000),
}
# Deals handed to the grading threads at a time, which bounds the memory of the waiting jobs.
_GRADING_BLOCK = 1024


def build(
    deals: range | None = None,
    *,
    out: FilePath,
    variant: str | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> None:
    """Write a library of the deals that `yukon.grade`'s player wins at least once.

    The solver must then win each under classic auto-home. As it chooses none of them, a range
    gives the same library however fast the solver or the machine is.

    Args:
        deals: The range to search. By default that of the library that comes with yukon.
        variant: By default Yukon for a given range, and all three otherwise.
        progress: Show the count, rate and time left on standard error.
    """
    ranges = _ranges(deals, variant)
    check_destination(out, kind=Stored.LIBRARY)
    threads = thread_count(threads)
    shelves = [
        Shelf(name, span, _won_by_the_player(name, span, threads, progress))
        for name, span in ranges.items()
    ]
    _check_by_solving([entry for shelf in shelves for entry in shelf.entries], threads, progress)
    write(shelves, out)


def _ranges(deals: range | None, variant: str | None) -> dict[str, range]:
    if deals is None and variant is None:
        return SHIPPED_RANGES
    name = "yukon" if variant is None else variant_name(variant)
    if deals is None:
        return {name: SHIPPED_RANGES.get(name, SHIPPED_RANGES["yukon"])}
    check_range(deals)
    return {name: deals}


def _won_by_the_player(variant: str, deals: range, threads: int, progress: bool) -> list[Entry]:
    from concurrent.futures import ThreadPoolExecutor

    def graded(number: int) -> Entry:
        found = grade(_core.deal(number, variant=variant))
        return Entry(
            deal=str(number), variant=variant, difficulty=found.difficulty, win_rate=found.win_rate
        )

    entries = []
    pool = ThreadPoolExecutor(threads)
    try:
        with show_progress(0, size(deals), progress, f"Grading {variant}") as advance:
            for start in range(0, size(deals), _GRADING_BLOCK):
                for entry in pool.map(graded, deals[start : start + _GRADING_BLOCK]):
                    if entry.win_rate > 0:
                        entries.append(entry)
                    advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    return entries


def _check_by_solving(entries: list[Entry], threads: int, progress: bool) -> None:
    positions = (entry.position for entry in entries)
    results = solve_many(positions, threads=threads, auto_home="classic", time_limit=math.inf)
    with closing(results), show_progress(0, len(entries), progress, "Solving") as advance:
        for entry, result in zip(entries, results, strict=True):
            if result.verdict is not Verdict.WINNABLE:
                raise DealError(
                    f"the grading player wins {entry.variant} deal {entry.deal}, but the solver "
                    f"calls it {result.verdict}: please report this"
                )
            advance(1)
