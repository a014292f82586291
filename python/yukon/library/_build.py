"""Building a library from a range of deals, or from a user's own shuffles."""

import math
import os
import warnings
from contextlib import closing
from dataclasses import asdict

from yukon import _core
from yukon._analysis.grade import grade
from yukon._analysis.solve_many import solve_many
from yukon._base.choices import thread_count, variant_name
from yukon._base.errors import DealError
from yukon._base.parallel import in_parallel
from yukon._base.paths import FilePath
from yukon._base.progress import show_progress
from yukon._base.ranges import check_range, size
from yukon._base.verdict import Verdict
from yukon._base.writing import Stored, check_destination
from yukon._core import Position
from yukon.library._file import Entry, OwnEntry, Shelf, write
from yukon.library._shuffles import Shuffles, read_shuffles

# Where the shipped library comes from. Numbers below 32000 use a weaker shuffle.
SHIPPED_RANGES = {
    "yukon": range(32_000, 45_000),
    "russian": range(32_000, 52_000),
    "scorpion": range(32_000, 44_000),
}


def build(
    deals: range | Shuffles | None = None,
    *,
    out: FilePath,
    variant: str | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> None:
    """Write a library of graded deals that can be won under every auto-home setting.

    Of a range, it has the deals that `yukon.grade`'s player wins at least once. As the solver
    chooses none of them, a range gives the same library however fast the solver or the machine is.
    Of your own shuffles, it has all that the solver wins.

    Args:
        deals: A range to search, a list of positions, or a file of packs or boards.
            By default the range of the library that comes with yukon.
        variant: By default Yukon for given deals, and otherwise the three that come with yukon.
        progress: Show the count, rate and time left on standard error.
    """
    source = deals if isinstance(deals, str | os.PathLike) and deals != "-" else None
    check_destination(out, source=source, kind=Stored.LIBRARY)
    threads = thread_count(threads)
    if deals is None or isinstance(deals, range):
        shelves = [
            Shelf(name, span, _won_by_the_player(name, span, threads, progress))
            for name, span in _ranges(deals, variant).items()
        ]
        _check_by_solving([each for shelf in shelves for each in shelf.entries], threads, progress)
    else:
        shelves = _own_shelves(read_shuffles(deals, variant), threads, progress)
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
    entries = []
    grades = in_parallel(grade, (_core.deal(number, variant=variant) for number in deals), threads)
    with closing(grades), show_progress(0, size(deals), progress, f"Grading {variant}") as advance:
        for number, found in zip(deals, grades, strict=True):
            if found.win_rate > 0:
                entries.append(Entry(deal=str(number), variant=variant, **asdict(found)))
            advance(1)
    return entries


def _own_shelves(names: dict[Position, str], threads: int, progress: bool) -> list[Shelf]:
    by_verdict: dict[Verdict, list[Position]] = {verdict: [] for verdict in Verdict}
    results = solve_many(names, threads=threads, auto_home="classic")
    with closing(results), show_progress(0, len(names), progress, "Solving") as advance:
        for result in results:
            by_verdict[result.verdict].append(result.position)
            advance(1)
    if undecided := [names[position] for position in by_verdict[Verdict.UNKNOWN]]:
        warnings.warn(f"left out as undecided: {', '.join(undecided)}", stacklevel=3)

    shelves = {position.variant: Shelf(position.variant, None, []) for position in names}
    won = by_verdict[Verdict.WINNABLE]
    grades = in_parallel(grade, won, threads)
    with closing(grades), show_progress(0, len(won), progress, "Grading") as advance:
        for cards, found in zip(won, grades, strict=True):
            entry = OwnEntry(
                deal=names[cards], variant=cards.variant, _cards=cards, **asdict(found)
            )
            shelves[cards.variant].entries.append(entry)
            advance(1)
    return list(shelves.values())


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
