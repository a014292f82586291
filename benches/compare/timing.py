"""What each side runs. It must work with every release."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time
from timeit import repeat
from typing import NamedTuple

import yukon
from yukon import _core

from benches import samples

HARD_STEPS = 8_000


class Solved(NamedTuple):
    verdict: str
    seconds: float
    steps: int
    length: int


class Surveyed(NamedTuple):
    counts: tuple[int, int, int]
    processor_seconds: float
    wall_seconds: float


class Played(NamedTuple):
    won: bool
    chances: list[float]
    seconds: list[float]
    """The processor time of each hint."""


def run_on(cores: set[int]) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, cores)


def solve(deals: Sequence[str], variant: str, auto_home: str, read: str) -> list[Solved]:
    """Time solving each deal and reading one attribute of its result."""
    solved = []
    for position in [yukon.deal(deal, variant=variant) for deal in deals]:
        # Each clock gives an upper bound: the processor's counts its own slow call, and the
        # wall's counts other programs' turns.
        processor, wall = thread_time(), perf_counter()
        result = yukon.solve(position, auto_home=auto_home)
        getattr(result, read)
        seconds = min(perf_counter() - wall, thread_time() - processor)
        length = 0
        if read == "moves":
            samples.check_line(result)
            length = len(result.moves)
        solved.append(Solved(str(result.verdict), seconds, result.nodes, length))
    return solved


def engine(deals: Sequence[str]) -> dict[str, float]:
    """The processor time, for each deal, of dealing and of making moves."""
    positions = [yukon.deal(deal) for deal in deals]
    firsts = [(position, move) for position in positions for move in position.legal_moves()[:1]]
    work: dict[str, Callable[[], object]] = {
        "`deal`": lambda: list(map(yukon.deal, deals)),
        "`legal_moves`": lambda: [position.legal_moves() for position in positions],
        "`play`": lambda: [position.play(move) for position, move in firsts],
        "`perft` to depth 4": lambda: [_core.perft(position, 4) for position in positions],
    }
    return {
        name: min(repeat(job, timer=thread_time, repeat=3, number=1)) / len(deals)
        for name, job in work.items()
    }


def follow_hints(deal: int | str, variant: str, auto_home: str) -> Played:
    """Play a deal by every hint, with no undo."""
    game = yukon.Game(deal, variant=variant, auto_home=auto_home)
    chances: list[float] = []
    seconds: list[float] = []
    while True:
        view = game.position.view()
        started = process_time()
        advice = yukon.hint(view, auto_home=auto_home)
        if advice is None:
            return Played(game.position.is_won, chances, seconds)
        seconds.append(process_time() - started)
        chances.append(advice.win_chance)
        for move in advice.moves:
            game.play(move)


def hard_among(deals: Sequence[str]) -> list[str]:
    return [
        deal
        for deal in deals
        if yukon.solve(yukon.deal(deal), node_limit=HARD_STEPS).verdict == "unknown"
    ]


def in_bulk(deals: range) -> tuple[list[bool], float]:
    """Which deals are winnable, by the quickest means that the commit has, dealing included."""
    arrays = find_spec("yukon.arrays") and import_module("yukon.arrays")
    started = process_time()
    if arrays:
        found = arrays.verdicts(deals, threads=1, progress=False) == 1
    else:
        results = yukon.solve_many(map(yukon.deal, deals), threads=1)
        found = [result.verdict == "winnable" for result in results]
    seconds = process_time() - started
    return list(map(bool, found)), seconds


def survey(deals: range) -> Surveyed:
    with TemporaryDirectory() as folder:
        run = yukon.survey.run  # loaded before the clocks start
        processor, wall = process_time(), perf_counter()
        report = run(deals, out=Path(folder, "survey.db"), threads=2, progress=False)
        counts = report.winnable, report.unwinnable, report.unknown
        return Surveyed(counts, process_time() - processor, perf_counter() - wall)
