"""A survey's results, deal by deal."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from yukon._base.errors import OptionError
from yukon._base.paths import FilePath
from yukon._base.verdict import Verdict
from yukon._base.writing import check_destination
from yukon.formats._export import format_for, write_records
from yukon.survey._file import EVERY_DEAL, IN_RANGE, IS_CHECKED, bounds, reading

# Rows read at a time. The file is closed in between: a reader that waits would lock out a run.
_PAGE = 4096


@dataclass(frozen=True, kw_only=True)
class Record:
    """One deal's last search."""

    __module__ = "yukon.survey"

    deal: str
    variant: str
    auto_home: str
    verdict: Verdict
    nodes: int
    seconds: float
    length: int | None
    """The number of moves in the solution, automatic ones included."""
    stopped_by: str | None
    checked: bool = False
    """Whether it is a loss whose proof has been checked."""


def records(
    path: FilePath, *, deals: range | None = None, verdict: str | None = None
) -> Iterator[Record]:
    """Yield the records of a survey file in order of deal: all, or those of a range or verdict."""
    if verdict is not None and verdict not in list(Verdict):
        raise OptionError(f"verdict must be winnable, unwinnable or unknown, not {verdict!r}")
    left = EVERY_DEAL if deals is None else deals
    while True:
        with reading(path) as file:
            variant, auto_home = file.rules()
            query = (
                "SELECT deal, verdict, nodes, seconds, length, stopped_by, "
                f"{IS_CHECKED if file.has_checks() else 'FALSE'} FROM results WHERE {IN_RANGE} "
                f"AND verdict = coalesce(?, verdict) ORDER BY digits, deal LIMIT {_PAGE}"
            )
            rows = file.database.execute(query, (*bounds(left), verdict)).fetchall()
        for deal, found, nodes, seconds, length, stopped_by, checked in rows:
            yield Record(
                deal=deal,
                variant=variant,
                auto_home=auto_home,
                verdict=Verdict(found),
                nodes=nodes,
                seconds=seconds,
                length=length,
                stopped_by=stopped_by,
                checked=bool(checked),
            )
        if len(rows) < _PAGE or not (left := range(int(deal) + 1, left.stop)):
            return


def export(
    path: FilePath, *, out: FilePath, deals: range | None = None, format: str | None = None
) -> None:
    """Write a survey's records to `out`, or to standard output for `-`.

    Args:
        format: "csv" or "jsonl". By default the ending of `out`.
    """
    format = format_for(out, format)
    check_destination(out, source=path)
    names = [field.name for field in fields(Record)]
    write_records(map(vars, records(path, deals=deals)), names, out, format)
