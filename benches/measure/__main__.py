"""Measure the figures of docs/performance.md. In full this takes about a quarter of an hour."""

import argparse
import re
import sys
from time import perf_counter

from benches import gate
from benches.measure import cores, delays, machine, memory, peers, solver, survey
from benches.measure.runs import Plan

PAGE = gate.HERE.parent / "docs" / "performance.md"


def engine(plan: Plan) -> str:
    return gate.comparison(gate.run("-k", "not test_steps and not kpat"))


SECTIONS = {
    "machine": machine.description,
    "solver": solver.targets,
    "peers": peers.comparison,
    "shortest": solver.shortest,
    "hard": solver.hard_deals,
    "engine": engine,
    "start-up": delays.start_up,
    "stopping": delays.stopping,
    "scaling": cores.scaling,
    "survey": survey.throughput,
    "memory": memory.growth,
}


def write_block(name: str, text: str) -> None:
    block = re.compile(rf"(<!-- measured: {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    page, count = block.subn(lambda old: f"{old[1]}\n{text}\n\n{old[2]}", PAGE.read_text("utf-8"))
    assert count == 1, f"{PAGE.name} needs one block for {name}"
    PAGE.write_text(page, "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py measure", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--sample", type=int, metavar="N", help="use at most N deals of each set")
    parser.add_argument("--write", action="store_true", help="put the figures into the page")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {min(unknown)}: choose from {', '.join(SECTIONS)}")
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be 1 or more")
    folder = PAGE.parent / "images" if arguments.write else gate.REPORT.parent
    folder.mkdir(exist_ok=True)
    plan = Plan(arguments.sample or sys.maxsize, folder / "decided.svg")
    for name in arguments.sections or SECTIONS:
        print(f"## {name}\n", flush=True)
        started = perf_counter()
        text = SECTIONS[name](plan)
        print(text, end="\n\n", flush=True)
        print(f"Section {name} took {perf_counter() - started:.0f} s", file=sys.stderr)
        if arguments.write:
            write_block(name, text)


if __name__ == "__main__":
    main()
