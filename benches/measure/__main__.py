"""Measure the figures of docs/performance.md and docs/internals/measurements.md.

The first page takes about five minutes, and both about ten.
"""

import argparse
import sys
from time import perf_counter

from benches import gate
from benches.measure import cores, delays, learning, machine, memory, peers, proofs, solver, survey
from benches.measure.runs import Plan
from benches.tables import write_block

DOCS = gate.HERE.parent / "docs"


def engine(plan: Plan) -> str:
    return gate.comparison(gate.run("-k", "native or reference"))


SECTIONS = {
    "machine": machine.description,
    "solver": solver.times,
    "peers": peers.comparison,
    "shortest": solver.shortest,
    "games": solver.games,
    "hard": solver.hard_deals,
    "engine": engine,
    "start-up": delays.start_up,
    "stopping": delays.stopping,
    "scaling": cores.scaling,
    "survey": survey.throughput,
    "learning": learning.speeds,
    "memory": memory.growth,
    "proofs": proofs.checking,
}
FIRST_PAGE = ("machine", "peers", "solver", "shortest", "start-up", "survey")


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py measure", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--first-page", action="store_true", help="only performance.md's sections")
    parser.add_argument("--sample", type=int, metavar="N", help="use at most N deals of each set")
    parser.add_argument("--write", action="store_true", help="put the figures into the pages")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {min(unknown)}: choose from {', '.join(SECTIONS)}")
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be 1 or more")
    folder = DOCS / "images" if arguments.write else gate.REPORT.parent
    folder.mkdir(exist_ok=True)
    plan = Plan(arguments.sample or sys.maxsize, folder / "decided.svg")
    for name in arguments.sections or (FIRST_PAGE if arguments.first_page else SECTIONS):
        print(f"## {name}\n", flush=True)
        started = perf_counter()
        text = SECTIONS[name](plan)
        print(text, end="\n\n", flush=True)
        print(f"Section {name} took {perf_counter() - started:.0f} s", file=sys.stderr)
        if arguments.write:
            write_block(name, text, DOCS.rglob("*.md"))


if __name__ == "__main__":
    main()
