"""How far the process grows: over many solves, and in searches that reach their limit."""

import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import yukon

from benches.measure.runs import LongWork, Plan, long_work
from benches.tables import table

T = TypeVar("T")

STATUS = Path("/proc/self/status")
MB = 1_000_000
MANY_SOLVES = 100_000


def growth(plan: Plan) -> str:
    if not STATUS.exists():
        return "Memory is measured on Linux only."
    solves = plan.size(MANY_SOLVES)
    grown = in_new_process(_growth_over, solves)
    rows = [[f"The last nine tenths of {solves:,} solves", "", "", f"{grown / MB:.1f} MB"]]
    for name, work in long_work(plan).items():
        for limit in (4 * MB, 16 * MB):
            peak, stopped = in_new_process(_peak_of, work, limit)
            share = f"{peak / MB:.1f} MB ({peak / limit:.0%})"
            rows.append([name, f"{limit // MB} MB", f"{stopped} of {len(work.positions)}", share])
    return table(["Work", "Limit", "Stopped by it", "Growth of the process"], rows)


def in_new_process(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def resident_bytes(field: str) -> int:
    """VmRSS is the resident size now, and VmHWM its peak."""
    return 1024 * int(re.findall(rf"{field}:\s*(\d+) kB", STATUS.read_text())[0])


def _growth_over(solves: int) -> int:
    for number in range(solves):
        if number == solves // 10:
            before = resident_bytes("VmRSS")
        yukon.solve(yukon.deal(number + 1), node_limit=20_000)
    return resident_bytes("VmRSS") - before


def _peak_of(work: LongWork, limit: int) -> tuple[int, int]:
    """How far the process grew, and how many of the searches the limit stopped."""
    work.solve(work.positions[0], node_limit=1000)  # brings the solver's code into memory
    before = resident_bytes("VmRSS")
    results = [work.solve(p, time_limit=3, memory_limit=limit) for p in work.positions]
    return resident_bytes("VmHWM") - before, sum(r.stopped_by == "memory_limit" for r in results)
