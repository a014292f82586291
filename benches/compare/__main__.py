"""Time the working tree beside a commit, in turns. A ratio above 1 is a gain."""

import argparse
import random
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benches.compare import use_package_in
from benches.compare.rows import ROWS, Match
from benches.tables import table

ROOT = Path(__file__).resolve().parents[2]
BUILDS = ROOT / "target" / "compare"


def built(commit: str) -> Path:
    """The folder in which that commit is installed, with its dependencies."""
    git = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{commit}^{{commit}}"]
    name = subprocess.run(git, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    if not name:
        sys.exit(f"This clone has no commit {commit}.")
    if not (BUILDS / name).exists():
        print(f"Building {name}", file=sys.stderr)
        BUILDS.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=BUILDS) as scratch:
            folder = Path(scratch, name)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder)]
            if subprocess.call([*pip, f"git+{ROOT.as_uri()}@{name}"]):
                sys.exit(f"{commit} could not be built.")
            folder.rename(BUILDS / name)
    return BUILDS / name


def process(folder: Path) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), use_package_in, (folder,))


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py compare", description=__doc__)
    parser.add_argument("commit", metavar="COMMIT")
    sizes = ", ".join(f"{name} ({count:,} deals)" for name, (_, count) in ROWS.items())
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{sizes}. Default: all.")
    parser.add_argument("--sample", type=int, metavar="N", help="deals for each row")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: fresh")
    parser.add_argument(
        "--deals",
        type=argparse.FileType(encoding="utf-8"),
        metavar="FILE",
        help="use the numbers that begin its lines, except for bulk and survey",
    )
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no row {min(unknown)}: choose from {', '.join(ROWS)}")
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be 1 or more")
    listed = arguments.deals and re.findall(r"^\d+", arguments.deals.read(), re.MULTILINE)
    if listed == []:
        parser.error(f"no line of {arguments.deals.name} begins with a deal number")
    with process(built(arguments.commit)) as theirs, process(ROOT / "python") as ours:
        match = Match((theirs, ours), arguments.seed, listed)
        print(f"Seed {match.seed}", file=sys.stderr)
        rows = [
            row
            for measure, count in (ROWS[name] for name in arguments.rows or ROWS)
            for row in measure(match, arguments.sample or count)
        ]
    print(table(["", "Deals", arguments.commit, "Working tree", "Ratio"], rows))


if __name__ == "__main__":
    main()
