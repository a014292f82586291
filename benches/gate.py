"""Run the short benchmarks, print the comparison, and fail on a loss against the baseline."""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benches.tables import duration, figure, table

HERE = Path(__file__).parent
BASELINE = HERE / "baseline.json"
REPORT = HERE.parent / "target" / "benchmarks.json"

# Ratios differ between machines and Python versions. Step counts differ only with the code.
LEAST_SHARE_OF_RATIO = 0.5
MOST_SHARE_OF_STEPS = 1.25
# A slow spell of the machine can hit one engine and miss the other.
MOST_RETIMINGS = 3


class Figures(NamedTuple):
    seconds: dict[str, dict[str, float]]
    """The best time of each benchmark, for each program that ran it."""
    steps: dict[str, int]

    @property
    def ratios(self) -> dict[str, float]:
        """How many times faster than the reference the native engine is."""
        return {
            name: times["reference"] / times["native"]
            for name, times in self.seconds.items()
            if "reference" in times
        }


def run(*selection: str, report: Path = REPORT) -> Figures:
    report.parent.mkdir(exist_ok=True)
    options = ["-q", "--benchmark-quiet", "--benchmark-min-rounds=3", "--benchmark-max-time=0.5"]
    # Processor time, so that a busy machine does not move the ratios.
    options += ["--benchmark-timer=time.process_time"]
    options += [f"--benchmark-json={report}", *selection]
    if subprocess.call([sys.executable, "-m", "pytest", HERE, *options], stdout=sys.stderr):
        sys.exit("A benchmark failed.")
    figures = Figures(defaultdict(dict), {})
    for benchmark in json.loads(report.read_text())["benchmarks"]:
        info = benchmark["extra_info"]
        if "steps" in info:
            figures.steps[info["deals"]] = info["steps"]
        if "engine" in info:
            figures.seconds[benchmark["group"]][info["engine"]] = benchmark["stats"]["min"]
        if "kpat" in info:
            figures.seconds[benchmark["group"]]["kpat"] = info["kpat"]
    return figures


def retime(figures: Figures) -> None:
    """Time both engines again, and keep the better times."""
    again = run("-k", "native or reference", report=REPORT.with_stem("benchmarks-retimed"))
    for name, times in again.seconds.items():
        for engine, seconds in times.items():
            figures.seconds[name][engine] = min(figures.seconds[name][engine], seconds)


def comparison(figures: Figures) -> str:
    def row(name: str, times: dict[str, float]) -> list[str]:
        cells = [duration(times[who]) if who in times else "" for who in ("reference", "kpat")]
        ratio = times.get("reference", times.get("kpat", 0)) / times["native"]
        return [f"`{name}`", duration(times["native"]), *cells, figure(ratio)]

    header = ["Benchmark", "Native", "Reference", "KPat", "Times faster"]
    return table(header, (row(*item) for item in figures.seconds.items()))


def losses(figures: Figures, baseline: dict[str, dict[str, float]]) -> list[str]:
    found = []
    for kind, measured in (("ratios", figures.ratios), ("steps", figures.steps)):
        for name in sorted(measured.keys() ^ baseline[kind].keys()):
            found.append(f"{name}: in only one of this run and the baseline")
    for name, old in baseline["ratios"].items():
        if (new := figures.ratios.get(name, old)) < old * LEAST_SHARE_OF_RATIO:
            found.append(f"{name}: {figure(new)} times the reference, down from {figure(old)}")
    for name, old in baseline["steps"].items():
        if (new := figures.steps.get(name, old)) > old * MOST_SHARE_OF_STEPS:
            found.append(f"{name}: {figure(new)} steps, up from {figure(old)}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py bench", description=__doc__)
    parser.add_argument("--rewrite", action="store_true", help="make this run the baseline")
    rewrite = parser.parse_args().rewrite
    figures, baseline = run(), json.loads(BASELINE.read_text())
    for _ in range(MOST_RETIMINGS):
        if rewrite or losses(figures, baseline):
            retime(figures)
    print(comparison(figures), end="\n\n")
    print(table(["Deals", "Steps"], ([name, f"{n:,}"] for name, n in figures.steps.items())))
    if rewrite:
        ratios = {name: round(ratio, 1) for name, ratio in figures.ratios.items()}
        baseline = {"version": 1, "ratios": ratios, "steps": figures.steps}
        BASELINE.write_text(json.dumps(baseline, indent=2) + "\n")
    elif found := losses(figures, baseline):
        sys.exit("\n".join([*found, "If this is meant, run: python3 dev.py bench --rewrite"]))


if __name__ == "__main__":
    main()
