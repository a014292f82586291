"""What a whole process costs: start-up, cores and memory."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter

import yukon

from benches import samples
from benches.measure.runs import Plan
from benches.tables import duration, figure, table

STATUS = Path("/proc/self/status")
MB = 1_000_000
MANY_SOLVES = 100_000


def start_up(plan: Plan) -> str:
    def import_time() -> float:
        code = "import time; t = time.perf_counter(); import yukon; print(time.perf_counter() - t)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    def command_time() -> float:
        started = perf_counter()
        output = subprocess.check_output([str(script), "solve", "13"])
        assert b": winnable" in output
        return perf_counter() - started

    script = shutil.which("yukon", path=sysconfig.get_path("scripts"))
    rows = [
        [name, duration(median(measure() for _ in range(plan.size(21)))), target]
        for name, measure, target in (
            ("`import yukon`", import_time, "30 ms"),
            ("`yukon solve 13`, the whole process", command_time, "150 ms"),
        )
    ]
    return table(["", "Median", "Target"], rows)


def scaling(plan: Plan) -> str:
    positions = [yukon.deal(deal) for deal in samples.numbered(plan.size(10_000))]
    verdicts = set()

    def seconds(threads: int) -> float:
        started = perf_counter()
        # A node limit gives every run the same work.
        results = yukon.solve_many(positions, threads=threads, node_limit=1_000_000)
        verdicts.add(tuple(result.verdict for result in results))
        return perf_counter() - started

    one, two = map(min, zip(*((seconds(1), seconds(2)) for _ in range(3)), strict=True))
    assert len(verdicts) == 1
    rates = (figure(len(positions) / time) for time in (one, two))
    header = ["`solve_many`, deals a second", "One thread", "Two threads", "Ratio", "Target"]
    return table(header, [[f"Deals 1-{len(positions):,}", *rates, f"{one / two:.2f}", "1.8"]])


def memory(plan: Plan) -> str:
    if not STATUS.exists():
        return "Memory is measured on Linux only."
    solves = plan.size(MANY_SOLVES)
    growth = _in_new_process(_growth_over, solves)
    rows = [[f"The last nine tenths of {solves:,} solves", "", "", f"{growth / MB:.1f} MB"]]
    searches = {"`shortest` on deal 13": ((13,), "yukon", "off", True)}
    for file in samples.HARD_FILES:
        deals, variant, auto_home = samples.hard(file)
        searches[f"`{file.name}`"] = (deals[: plan.size(5)], variant, auto_home, False)
    for name, search in searches.items():
        for limit in (4 * MB, 64 * MB):
            peak, stopped = _in_new_process(_peak_of, *search, limit)
            share = f"{peak / MB:.1f} MB ({peak / limit:.0%})"
            rows.append([name, f"{limit // MB} MB", f"{stopped} of {len(search[0])}", share])
    return table(["Work", "Limit", "Stopped by it", "Growth of the process"], rows)


def _in_new_process(function: Callable[..., object], *arguments: object):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _bytes(field: str) -> int:
    """VmRSS is the resident size now, and VmHWM its peak."""
    return 1024 * int(re.findall(rf"{field}:\s*(\d+) kB", STATUS.read_text())[0])


def _growth_over(solves: int) -> int:
    for number in range(solves):
        if number == solves // 10:
            before = _bytes("VmRSS")
        yukon.solve(yukon.deal(number + 1), node_limit=20_000)
    return _bytes("VmRSS") - before


def _peak_of(
    deals: tuple[int | str, ...], variant: str, auto_home: str, shortest: bool, limit: int
) -> tuple[int, int]:
    """How far the process grew, and how many of the searches the limit stopped."""
    options = {"auto_home": auto_home, "shortest": shortest}
    positions = [yukon.deal(deal, variant=variant) for deal in deals]
    yukon.solve(positions[0], node_limit=1000, **options)  # brings the solver's code into memory
    before = _bytes("VmRSS")
    results = [yukon.solve(p, time_limit=5, memory_limit=limit, **options) for p in positions]
    return _bytes("VmHWM") - before, sum(r.stopped_by == "memory_limit" for r in results)
