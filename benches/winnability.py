"""Run the surveys of docs/winnability.md, and write their figures and plot into that page.

Stop it at any time: the same command carries on, and --no-solve writes the page from what there is.
"""

import argparse
import sys
import tempfile
import textwrap
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yukon import survey, variants
from yukon._base.interval import wilson_interval
from yukon._base.plots import plotting
from yukon._base.words import title_of

from benches.tables import table, write_block

ROOT = Path(__file__).resolve().parents[1]
FIRST_DEAL = 32_000  # smaller numbers use a weaker shuffle
SECONDS = 10  # a deal, as by default
RETRY_MEMORY = 2_000_000_000
TIMED = 100_000  # deals
BILLION = 10**9
HOUSE_RULES = [
    f"{game}+{rule}" for game in ("yukon", "russian") for rule in ("any-card", "take-back")
] + ["yukon+face-up", "scorpion+runs-stay", "wasp+runs-stay"]
PLOT = "images/winnability.svg"


class Study(NamedTuple):
    variant: str
    auto_home: str
    deals: range
    file: Path

    def run(self, seconds: float, threads: int | None, *, retry: bool) -> None:
        print(f"{self.file.name}, {seconds:g} s a deal", file=sys.stderr)
        report = survey.run(
            self.deals,
            out=self.file,
            variant=self.variant,
            auto_home=self.auto_home,
            time_limit=seconds,
            memory_limit=RETRY_MEMORY if retry else None,
            retry=retry,
            threads=threads,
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
        counts = (f"{n:,}" for n in (report.total, report.winnable, report.unknown))
        low, high = map(percent, report.interval)
        share = percent(report.winnable / report.total)
        setting = "" if report.auto_home == "off" else f" under `{report.auto_home}`"
        rows.append([f"`{report.variant}`{setting}", *counts, share, f"{low}-{high}"])
    return table(["Game", "Deals", "Winnable", "Undecided", "Share", "95% interval"], rows)


def percent(share: float) -> str:
    """With one more digit near the ends, where two would hide all that there is to see."""
    return f"{share:.3%}" if min(share, 1 - share) < 0.001 else f"{share:.2%}"


def plot_shares(studies: Sequence[Study], out: Path) -> None:
    reports = sorted((study.report() for study in studies), key=lambda it: it.winnable / it.total)
    with plotting(out, inches=(8, 1 + 0.26 * len(reports))) as figure:
        axes = figure.subplots()
        for row, report in enumerate(reports):
            share, (low, high) = report.winnable / report.total, report.interval
            colour = "tab:orange" if report.variant in HOUSE_RULES else "tab:blue"
            axes.barh(row, 1, color="0.93")
            axes.barh(row, share, xerr=[[share - low], [high - share]], color=colour)
            axes.text(1.01, row, percent(share), va="center")
        axes.set_yticks(range(len(reports)), [title_of(report.variant) for report in reports])
        axes.set(title="Deals that can be won, with 95% intervals (house rules in orange)")
        axes.set(xlim=(0, 1), ylim=(-0.6, len(reports) - 0.4))
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.tick_params(left=False)
        axes.spines[["left", "top", "right"]].set_visible(False)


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
        f"Of the first {len(deals):,} Yukon deals above, the bare rules win {won:,}. `classic` "
        f"makes {len(lost):,} of those unwinnable and leaves {undecided:,} undecided. So it costs "
        f"{len(lost) / won:.2%} of winnable deals (95% interval {low:.2%} to {high:.2%}). "
        + (f"The first are {', '.join(lost[:5])}." if lost else ""),
        width=100,
    )


def billion_table(studies: Sequence[Study]) -> str:
    """From fresh surveys in processor time, which other work on the machine does not lengthen."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for study in studies:
            sample = study._replace(deals=study.deals[:TIMED], file=Path(folder, study.variant))
            started = time.process_time()
            sample.run(SECONDS, threads=1, retry=False)
            seconds = (time.process_time() - started) / len(sample.deals)
            size = BILLION * sample.file.stat().st_size / len(sample.deals)
            costs = f"{1e6 * seconds:,.0f} µs", duration(BILLION * seconds), f"{size / 1e9:.0f} GB"
            rows.append([title_of(study.variant), *costs])
    return table(["Game", "A deal", "A billion, on one core", "File"], rows)


def write_page(page: Path, studies: Sequence[Study], classic: Study, kpat: Study) -> None:
    """Fill each block of the page, and draw the plot into the images beside it."""
    sections = {
        "shares": f"{shares_table([*studies, kpat])}\n\n![The shares, as bars]({PLOT})",
        "classic": cost_of_classic(studies[0], classic),
        "billion": billion_table(studies[:3]),
    }
    for name, figures in sections.items():
        write_block(name, figures, [page])
        print(figures, end="\n\n")
    plot_shares(studies, page.parent / PLOT)


def duration(seconds: float) -> str:
    """A length of time, in the largest unit of which it has two or more."""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.1f} {unit}"
    return f"{seconds:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yukon", type=int, default=1_000_000, help="deals of the first survey")
    parser.add_argument("--others", type=int, default=100_000, help="deals of each other one")
    parser.add_argument(
        "--retries",
        type=float,
        nargs="*",
        default=[],
        help="seconds a deal in each retry of the undecided deals",
    )
    parser.add_argument("--threads", type=int)
    parser.add_argument("--no-solve", action="store_true")
    parser.add_argument("--folder", type=Path, default=ROOT / "target" / "surveys")
    parser.add_argument("--page", type=Path, default=ROOT / "docs" / "winnability.md")
    arguments = parser.parse_args()

    def study(variant: str, auto_home: str, count: int) -> Study:
        file = arguments.folder / f"{variant}-{auto_home}.db"
        return Study(variant, auto_home, range(FIRST_DEAL, FIRST_DEAL + count), file)

    others = [study(name, "off", arguments.others) for name in (*variants()[1:], *HOUSE_RULES)]
    studies = [study("yukon", "off", arguments.yukon), *others]
    classic, kpat = (study("yukon", setting, arguments.others) for setting in ("classic", "kpat"))
    if not arguments.no_solve:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for each in (*studies, classic, kpat):
            each.run(SECONDS, arguments.threads, retry=False)
        for seconds in arguments.retries:
            for each in (*studies, classic, kpat):
                if each.report().unknown:
                    each.run(seconds, arguments.threads, retry=True)
    write_page(arguments.page, studies, classic, kpat)


if __name__ == "__main__":
    main()
