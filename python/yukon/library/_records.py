"""Library deals with their cards and solutions, for other programs."""

import math
import re
from collections.abc import Iterable, Mapping
from datetime import date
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
    entries: Iterable[Entry] | Mapping[date, Entry],
    *,
    out: FilePath,
    format: str | None = None,
    solutions: bool = False,
    auto_home: str = "classic",
    threads: int | None = None,
) -> None:
    """Write deals with their cards to `out`, or to standard output for `-`.

    Args:
        entries: From `deals`, or a `calendar`, whose records also have a date.
        format: "csv" or "jsonl". By default the ending of `out`.
        solutions: Add a solution for each deal.
        auto_home: The setting that the solutions are for.
    """
    if not isinstance(entries, Iterable):
        raise DealError(f"expected a list of entries, not one {type(entries).__name__}")
    format = format_for(out, format)
    if out != "-":
        check_destination(out)
    deals = map(_checked, entries.values() if isinstance(entries, Mapping) else entries)
    fields: tuple[str, ...] = _CSV_FIELDS
    records: Iterable[Fields]
    if solutions:
        behind, ahead = tee(deals)
        positions = (entry.position for entry in ahead)
        results = solve_many(positions, threads=threads, auto_home=auto_home, time_limit=math.inf)
        records = starmap(_solved_record, zip(results, behind, strict=True))
        fields += _CSV_SOLUTION_FIELDS
    else:
        records = map(_record, deals)
    if isinstance(entries, Mapping):
        records = ({"date": str(day)} | each for day, each in zip(entries, records, strict=True))
        fields = ("date", *fields)
    write_records(records, fields, out, format)


def _checked(entry: object) -> Entry:
    if not isinstance(entry, Entry):
        raise DealError(f"expected entries from yukon.library.deals, not {type(entry).__name__}")
    return entry


def _record(entry: Entry) -> Fields:
    position = entry.position
    return {
        "deal": entry.deal,
        "variant": entry.variant,
        "difficulty": entry.difficulty,
        "win_rate": entry.win_rate,
        # A spreadsheet would take a board that begins with "-" for a formula.
        "position": re.sub("^-", "empty", _core.one_line(position)),
        "columns": [list(map(str, column)) for column in position.columns],
        "face_down": position.face_down,
        "stock": list(map(str, position.stock)),
    }


def _solved_record(result: SolveResult, entry: Entry) -> Fields:
    if result.verdict is not Verdict.WINNABLE:
        raise DealError(
            f"{entry.variant} deal {entry.deal} has no solution: it is {result.verdict}"
        )
    return _record(entry) | {
        "auto_home": result.auto_home,
        "moves": list(map(str, result.moves)),
        "player_moves": list(map(str, result.player_moves)),
    }
