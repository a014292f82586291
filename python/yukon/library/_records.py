"""Library deals with their cards and solutions, for other programs."""

import math
from collections.abc import Iterable
from dataclasses import asdict
from itertools import starmap, tee

from yukon import _core
from yukon._analysis.result import SolveResult
from yukon._analysis.solve_many import solve_many
from yukon._base.errors import DealError
from yukon._base.paths import FilePath
from yukon._base.verdict import Verdict
from yukon._base.writing import check_destination
from yukon.formats._export import format_for, write_records
from yukon.library._file import Entry

_CSV_FIELDS = ("deal", "variant", "difficulty", "win_rate", "position")
_CSV_SOLUTION_FIELDS = ("auto_home", "moves", "player_moves")

Fields = dict[str, object]


def export(
    entries: Iterable[Entry],
    *,
    out: FilePath,
    format: str | None = None,
    solutions: bool = False,
    auto_home: str = "classic",
    threads: int | None = None,
) -> None:
    """Write deals with their cards to `out`, or to standard output for `-`.

    Args:
        format: "csv" or "jsonl". By default the ending of `out`.
        solutions: Add a winning line for each deal.
        auto_home: The setting that the lines are for.
    """
    format = format_for(out, format)
    if out != "-":
        check_destination(out)
    entries = map(_checked, entries)
    if solutions:
        entries, entries_ahead = tee(entries)
        positions = (entry.position for entry in entries_ahead)
        results = solve_many(positions, threads=threads, auto_home=auto_home, time_limit=math.inf)
        records = starmap(_solved_record, zip(results, entries, strict=True))
        write_records(records, _CSV_FIELDS + _CSV_SOLUTION_FIELDS, out, format)
    else:
        write_records(map(_record, entries), _CSV_FIELDS, out, format)


def _checked(entry: object) -> Entry:
    if not isinstance(entry, Entry):
        raise DealError(f"expected entries from yukon.library.deals, not {type(entry).__name__}")
    return entry


def _record(entry: Entry) -> Fields:
    position = entry.position
    return asdict(entry) | {
        "position": _core.one_line(position),
        "columns": [list(map(str, column)) for column in position.columns],
        "face_down": position.face_down,
        "stock": list(map(str, position.stock)),
    }


def _solved_record(result: SolveResult, entry: Entry) -> Fields:
    if result.verdict is not Verdict.WINNABLE:
        raise DealError(f"{entry.variant} deal {entry.deal} has no line: it is {result.verdict}")
    return _record(entry) | {
        "auto_home": result.auto_home,
        "moves": list(map(str, result.moves)),
        "player_moves": list(map(str, result.player_moves)),
    }
