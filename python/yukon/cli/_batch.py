"""`yukon solve --batch`: a position on each line in, a record on each line out, in order."""

import json
import re
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

import click

import yukon
from yukon import _core
from yukon._analysis.solve_many import thread_count
from yukon._base.words import counted
from yukon.cli._lines import read_lines
from yukon.cli._records import Fields, grade_record, result_record

# `#13` and `#ms1` are deal numbers as PySolFC shows them, and `##` is an unknown card.
_COMMENT = re.compile(r"#(?!#|(ms)?\d)", re.IGNORECASE)
# Bad lines wait in memory for the results before them, so a run must end some time.
_LINES_A_RUN = 100_000
_LONGEST_ECHO = 300

_Answer = tuple[Fields, yukon.SolveResult | None]


class _Entry(NamedTuple):
    heading: Fields
    deal: str | None = None
    position: yukon.Position | None = None


def solve_batch(
    path: str, variant: str | None, grade: bool, threads: int | None, **options: Any
) -> None:
    yukon.solve_many((), threads=threads, **options).close()  # refuses bad options at once
    bad_lines = 0
    lines = read_lines(path)
    # A run ends where the input pauses, so that a program can write a line and await its answer.
    for first in filter(None, lines):
        run = islice(chain([first], takewhile(bool, lines)), _LINES_A_RUN)
        entries = filter(None, (_read_entry(*line, variant) for line in run if line))
        answers = _answers(entries, threads, options)
        with closing(answers):
            for record in _graded(answers, threads) if grade else (r for r, _ in answers):
                bad_lines += "error" in record
                click.echo(json.dumps(record))
    if bad_lines:
        count = counted(bad_lines, "line")
        raise yukon.FileError(f'{count} could not be read: look for "error" in the output')


def _read_entry(number: int, line: str, variant: str | None) -> _Entry | None:
    """None for a blank line or a comment."""
    text = line.strip()
    if not text or _COMMENT.match(text):
        return None
    heading: Fields = {"line": number, "input": text[:_LONGEST_ECHO]}
    try:
        if "/" in text:
            return _Entry(heading, position=yukon.Position.parse(text, variant=variant))
        deal = _core.deal_name(re.split(r"\s#", text)[0])
        return _Entry(heading, deal, yukon.deal(deal, variant=variant or "yukon"))
    except yukon.YukonError as error:
        return _Entry(heading | {"error": str(error)})


def _answers(
    entries: Iterator[_Entry], threads: int | None, options: dict[str, Any]
) -> Generator[_Answer, None, None]:
    waiting: deque[_Entry] = deque()

    def positions() -> Iterator[yukon.Position]:
        for entry in entries:
            waiting.append(entry)
            if entry.position is not None:
                yield entry.position

    with closing(yukon.solve_many(positions(), threads=threads, **options)) as results:
        for result in results:
            while (entry := waiting.popleft()).position is None:
                yield entry.heading, None
            yield entry.heading | result_record(result, entry.deal), result
    for entry in waiting:
        yield entry.heading, None


def _graded(answers: Iterator[_Answer], threads: int | None) -> Iterator[Fields]:
    """Grades several positions at a time, and keeps their order."""

    def with_grade(record: Fields, result: yukon.SolveResult | None) -> Fields:
        return record | grade_record(result) if result is not None else record

    workers = thread_count(threads)
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Fields]] = deque()
    try:
        for answer in answers:
            pending.append(pool.submit(with_grade, *answer))
            while pending and (pending[0].done() or len(pending) > 4 * workers):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
