"""How long it takes to start, and to stop."""

import compileall
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import cycle
from statistics import median
from threading import Timer
from time import perf_counter

import yukon

from benches.measure.runs import LongWork, Plan, long_work
from benches.tables import duration, table

# Seconds into a search. The later moments find it with large tables to grow and to free.
MOMENTS = (0.02, 0.1, 0.5, 2)


def start_up(plan: Plan) -> str:
    def import_time() -> float:
        code = "import time; t = time.perf_counter(); import yukon; print(time.perf_counter() - t)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    def command_time() -> float:
        started = perf_counter()
        output = subprocess.check_output([str(script), "solve", "13"])
        assert b": winnable" in output
        return perf_counter() - started

    compileall.compile_dir(yukon.__path__[0], quiet=1)  # as pip does when it installs
    script = shutil.which("yukon", path=sysconfig.get_path("scripts"))
    starts = {"`import yukon`": import_time, "`yukon solve 13`, the whole process": command_time}
    rows = [
        [name, duration(median(measure() for _ in range(plan.size(21))))]
        for name, measure in starts.items()
    ]
    return table(["", "Median"], rows)


def stopping(plan: Plan) -> str:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts deaf to it
    moments = MOMENTS[: plan.most_deals]
    rows = []
    for name, work in long_work(plan).items():
        interrupts = [
            max(_answer_to_ctrl_c(partial(endless, work), moment) for moment in moments)
            for endless in (_solve_for_ever, _solve_many_for_ever)
        ]
        overrun = max(_overrun(work, p, limit) for p in work.positions for limit in moments)
        rows.append([name, *map(duration, [*interrupts, overrun])])
    header = ["Longest delay", "Ctrl-C in `solve`", "In `solve_many`", "Past the time limit"]
    return table(header, rows)


def _solve_for_ever(work: LongWork) -> None:
    for position in cycle(work.positions):
        work.solve(position)


def _solve_many_for_ever(work: LongWork) -> None:
    positions = cycle(work.positions)
    results = yukon.solve_many(positions, auto_home=work.auto_home, shortest=work.shortest)
    with closing(results):
        for _ in results:
            pass


def _answer_to_ctrl_c(endless: Callable[[], None], moment: float) -> float:
    """Counted from when the signal is due, so that any wait for the GIL is included."""
    due = perf_counter() + moment
    with suppress(KeyboardInterrupt):
        Timer(moment, signal.raise_signal, [signal.SIGINT]).start()
        endless()
    return perf_counter() - due


def _overrun(work: LongWork, position: yukon.Position, limit: float) -> float:
    started = perf_counter()
    work.solve(position, time_limit=limit)
    return max(0, perf_counter() - started - limit)
