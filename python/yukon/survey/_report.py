"""What a survey found."""

from dataclasses import asdict, dataclass
from typing import Any

from yukon._base.interval import wilson_interval
from yukon._base.paths import FilePath
from yukon._base.words import title_of
from yukon.survey._file import IN_RANGE, SurveyFile, bounds, reading

_MOST_LISTED = 100


@dataclass(frozen=True, kw_only=True)
class Report:
    """The counts of a survey. `str()` gives them in words."""

    __module__ = "yukon.survey"

    variant: str
    auto_home: str
    winnable: int
    unwinnable: int
    unknown: int
    unknown_deals: tuple[str, ...]
    """The first 100 undecided deals. `records` gives them all."""
    seconds: float
    """The time of each deal's last search, added up."""
    checked: int = 0
    """The losses whose proofs have been checked."""

    @property
    def total(self) -> int:
        return self.winnable + self.unwinnable + self.unknown

    @property
    def share(self) -> float | None:
        """The share of deals proved winnable, or `None` where there are no deals."""
        return self.winnable / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the winnable share of all deals.

        Its low end counts every undecided deal as lost, and its high end as won.
        """
        low = wilson_interval(self.winnable, self.total)[0]
        return low, wilson_interval(self.winnable + self.unknown, self.total)[1]

    def to_dict(self) -> dict[str, Any]:
        """What `yukon survey --json` prints."""
        return asdict(self) | {
            "unknown_deals": list(self.unknown_deals),
            "total": self.total,
            "share": self.share,
            "interval": list(self.interval),
        }

    def __str__(self) -> str:
        counts = {"Winnable": self.winnable, "Unwinnable": self.unwinnable, "Unknown": self.unknown}
        lines = [f"{title(self)}: {self.total:,} deal{'' if self.total == 1 else 's'}"]
        if not self.total:
            return lines[0]
        width = len(f"{self.total:,}")
        for name, count in counts.items():
            lines.append(f"{name:<10}  {count:>{width},}  {count / self.total:8.3%}")
        if self.checked:
            lines.append(f"Losses checked by their proofs: {self.checked:,} of {self.unwinnable:,}")
        low, high = self.interval
        lines.append(f"Winnable share, 95% interval: {low:.2%} to {high:.2%}")
        if self.unknown:
            lines[-1] += ", counting undecided deals both ways"
            listed = self.unknown_deals[:20]
            more = f" and {self.unknown - len(listed):,} more" * (self.unknown > len(listed))
            lines.append(f"Undecided: {', '.join(listed)}{more}")
        return "\n".join(lines)


def title(report: Report) -> str:
    return f"{title_of(report.variant)}, auto-home {report.auto_home}"


def report(path: FilePath, *, deals: range | None = None) -> Report:
    """Report on a survey file, or on a range within it. The survey may still be running."""
    with reading(path) as file:
        return report_of(file, deals)


def report_of(file: SurveyFile, deals: range | None) -> Report:
    variant, auto_home = file.rules()
    winnable, unwinnable, unknown, seconds = file.database.execute(
        "SELECT sum(verdict = 'winnable'), sum(verdict = 'unwinnable'), sum(verdict = 'unknown'), "
        f"total(seconds) FROM results WHERE {IN_RANGE}",
        bounds(deals),
    ).fetchone()
    undecided = file.database.execute(
        f"SELECT deal FROM results WHERE verdict = 'unknown' AND {IN_RANGE} "
        f"ORDER BY digits, deal LIMIT {_MOST_LISTED}",
        bounds(deals),
    )
    checks = f"SELECT count(*) FROM checks WHERE {IN_RANGE}"
    return Report(
        checked=file.value(checks, *bounds(deals)) if file.has_checks() else 0,
        variant=variant,
        auto_home=auto_home,
        winnable=winnable or 0,
        unwinnable=unwinnable or 0,
        unknown=unknown or 0,
        unknown_deals=tuple(deal for (deal,) in undecided),
        seconds=seconds,
    )
