"""Run the four surveys of docs/winnability.md, and write their figures and plot into that page.

Stop it at any time: the same command carries on, and --no-solve writes the page from what there is.
"""

import argparse
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yukon import survey
from yukon._base.interval import wilson_interval
from yukon._base.ranges import write_range
from yukon.survey._report import title

from benches.tables import table, write_block

ROOT = Path(__file__).resolve().parents[1]
FIRST_DEAL = 32_000  # smaller numbers use a weaker shuffle
RETRY_MEMORY = 2_000_000_000
BILLION = 10**9
PLOT = "images/winnability.svg"


class Study(NamedTuple):
    variant: str
    auto_home: str
    deals: range
    file: Path

    def run(self, time_limit: float, *, retry: bool) -> None:
        print(f"{self.file.name}, {time_limit:g} s a deal", file=sys.stderr)
        report = survey.run(
            self.deals,
            out=self.file,
            variant=self.variant,
            auto_home=self.auto_home,
            time_limit=time_limit,
            memory_limit=RETRY_MEMORY if retry else None,
            retry=retry,
        )
        print(report, end="\n\n", file=sys.stderr)

    def report(self) -> survey.Report:
        return survey.report(self.file, deals=self.deals)


def shares_table(studies: Sequence[Study]) -> str:
    rows = []
    for study in studies:
        report = study.report()
        if report.total != len(study.deals):
            sys.exit(f"{study.file} has {report.total:,} of its {len(study.deals):,} deals.")
        low, high = report.interval
        counts = (f"{n:,}" for n in (report.winnable, report.unwinnable, report.unknown))
        shares = f"{report.share:.2%}", f"{low:.2%} to {high:.2%}"
        rows.append([title(report), write_range(study.deals), *counts, *shares])
    header = ["Game", "Deals", "Winnable", "Unwinnable", "Undecided", "Share", "95% interval"]
    return table(header, rows)


def undecided_table(studies: Sequence[Study]) -> str:
    rows = []
    for study in studies:
        report = study.report()
        longest = max(record.seconds for record in survey.records(study.file, deals=study.deals))
        listed = ", ".join(report.unknown_deals) or "none"
        if unlisted := report.unknown - len(report.unknown_deals):
            listed += f" and {unlisted:,} more"
        rows.append([title(report), f"{longest:.2f} s", listed])
    return table(["Game", "Longest search", "Undecided deals"], rows)


def cost_of_classic(bare: Study, classic: Study) -> str:
    deals = classic.deals[: len(bare.deals)]
    won, lost, undecided = 0, [], 0
    pairs = (survey.records(study.file, deals=deals) for study in (bare, classic))
    for freely, classically in zip(*pairs, strict=True):
        verdicts = freely.verdict, classically.verdict
        assert verdicts != ("unwinnable", "winnable"), f"deal {freely.deal} has a wrong verdict"
        won += freely.verdict == "winnable"
        undecided += verdicts == ("winnable", "unknown")
        if verdicts == ("winnable", "unwinnable"):
            lost.append(freely.deal)
    low, high = wilson_interval(len(lost), won)[0], wilson_interval(len(lost) + undecided, won)[1]
    return textwrap.fill(
        f"Of the same {len(deals):,} deals, the bare rules win {won:,}. `classic` makes "
        f"{len(lost):,} of those unwinnable and leaves {undecided:,} undecided: it costs "
        f"{len(lost) / won:.2%} of winnable deals (95% interval {low:.2%} to {high:.2%}). "
        + (f"The first are {', '.join(lost[:5])}." if lost else ""),
        width=100,
    )


def billion_table(studies: Sequence[Study], time_limit: float) -> str:
    rows = []
    for study in studies:
        seconds, left = 0.0, 0
        for record in survey.records(study.file, deals=study.deals):
            seconds += min(record.seconds, time_limit)
            left += record.seconds > time_limit or record.verdict == "unknown"
        scale = BILLION / len(study.deals)
        file_bytes = BILLION * study.file.stat().st_size / survey.report(study.file).total
        mean = f"{1e6 * seconds / len(study.deals):,.0f} µs"
        time, size = duration(scale * seconds), f"{file_bytes / 1e9:.0f} GB"
        rows.append([title(study.report()), mean, time, size, f"{scale * left:,.0f}"])
    game = f"Game, at {time_limit:g} s a deal"
    return table([game, "Mean search", "On one core", "File", "Left to retry"], rows)


def write_page(page: Path, studies: Sequence[Study], time_limit: float) -> None:
    """Fill each block of the page, and draw the plot into the images beside it."""
    sections = {
        "shares": f"{shares_table(studies)}\n\n![The shares, and the time to decide]({PLOT})",
        "classic": cost_of_classic(*studies[:2]),
        "undecided": undecided_table(studies),
        "billion": billion_table(studies, time_limit),
    }
    for name, figures in sections.items():
        write_block(name, figures, [page])
        print(figures, end="\n\n")
    survey.plot(*(study.file for study in studies), out=page.parent / PLOT)


def duration(seconds: float) -> str:
    """A length of time, in the largest unit of which it has two or more."""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.1f} {unit}"
    return f"{seconds:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yukon", type=int, default=1_000_000, help="deals of the first survey")
    parser.add_argument("--others", type=int, default=200_000, help="deals of each other one")
    parser.add_argument("--time-limit", type=float, default=1, help="seconds a deal at first")
    parser.add_argument(
        "--retries",
        type=float,
        nargs="*",
        default=[10, 60, 600],
        help="seconds a deal in each retry of the undecided deals",
    )
    parser.add_argument("--no-solve", action="store_true")
    parser.add_argument("--folder", type=Path, default=ROOT / "target" / "surveys")
    parser.add_argument("--page", type=Path, default=ROOT / "docs" / "winnability.md")
    arguments = parser.parse_args()

    def study(variant: str, auto_home: str, count: int) -> Study:
        file = arguments.folder / f"{variant}-{auto_home}.db"
        return Study(variant, auto_home, range(FIRST_DEAL, FIRST_DEAL + count), file)

    studies = [
        study("yukon", "off", arguments.yukon),
        study("yukon", "classic", arguments.others),
        study("russian", "off", arguments.others),
        study("scorpion", "off", arguments.others),
    ]
    if not arguments.no_solve:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for each in studies:
            each.run(arguments.time_limit, retry=False)
        for time_limit in arguments.retries:
            for each in studies:
                if each.report().unknown:
                    each.run(time_limit, retry=True)
    write_page(arguments.page, studies, arguments.time_limit)


if __name__ == "__main__":
    main()
