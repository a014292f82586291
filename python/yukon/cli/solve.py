"""`yukon solve`."""

import json
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any

import click

import yukon
from yukon._analysis.solve_many import thread_count
from yukon._base.words import counted, describe_step, title_of
from yukon.cli import _options
from yukon.cli._records import Fields, check_fields, only
from yukon.cli._source import read_source
from yukon.formats._source import Source

_NO_GRADE: Fields = {"difficulty": None, "win_rate": 0.0}
_OF_THE_LINE = {"moves", "player_moves", "steps"}


@click.command("solve", short_help="Say whether a deal can be won, and how.")
@click.argument("deal", required=False)
@_options.batch
@_options.variant
@_options.auto_home
@click.option("--shortest", is_flag=True, help="Keep shortening the line until a limit.")
@click.option("--grade", is_flag=True, help="Add the difficulty for a player who cannot peek.")
@_options.time_limit
@_options.node_limit
@_options.memory_limit
@_options.threads
@_options.as_json
@_options.fields
def command(
    deal: str | None,
    batch: str | None,
    variant: str | None,
    auto_home: str | None,
    grade: bool,
    threads: int | None,
    as_json: bool,
    fields: list[str] | None,
    **limits: Any,
) -> None:
    """Say whether DEAL can be won, looking at every card, and print a winning line.

    DEAL is a deal number (13, ms40000, kpat:172), a file with a board or a saved game, or - for
    standard input. The verdict is winnable, unwinnable (a proof) or unknown (a limit was reached).

    \b
    Examples:
      yukon solve 13
      yukon solve 1292 --auto-home classic
      yukon solve 13 | yukon verify 13 -
      yukon solve --batch deals.csv --fields deal,verdict
    """
    threads = thread_count(threads)  # one search uses one thread, but a bad value is still refused
    if fields:
        sample = yukon.solve(1, node_limit=0).to_dict() | (_NO_GRADE if grade else {})
        check_fields(fields, sample, is_batch=deal is None)
    if batch is not None and deal is None:
        _solve_batch(batch, variant, fields, grade, threads, auto_home=auto_home, **limits)
        return
    if deal is None or batch is not None:
        raise click.UsageError("Give either DEAL or --batch FILE.")
    source = read_source(deal, variant)
    result = yukon.solve(source.position, auto_home=auto_home or source.auto_home, **limits)
    graded = _grade(result) if grade else {}
    if as_json or fields:
        click.echo(json.dumps(only(fields, result.to_dict() | {"deal": source.deal} | graded)))
        return
    if not limits["shortest"]:
        result = result._for_showing()
    notes = list(_notes(result, source.deal))
    if graded.get("difficulty"):
        notes.append(f"Difficulty: {graded['difficulty']} (win rate {graded['win_rate']:.0%})")
    # Everything but the moves is a comment, so that `verify` reads the output as it is.
    click.echo("\n".join([*(f"# {note}" for note in notes), *_line(result)]))


def _grade(result: yukon.SolveResult) -> Fields:
    """A position that cannot be won has no difficulty."""
    is_lost = result.verdict is yukon.Verdict.UNWINNABLE
    return _NO_GRADE if is_lost else yukon.grade(result.position).to_dict()


def _solve_batch(
    path: str,
    variant: str | None,
    fields: list[str] | None,
    grade: bool,
    threads: int,
    **options: Any,
) -> None:
    from yukon.cli._batch import answer_batch, in_parallel

    def subject_of(found: Source | yukon.View, setting: str | None) -> Source:
        if isinstance(found, yukon.View):
            found = Source(yukon.Position.parse(str(found)))  # which names the unknown cards
        return found._replace(auto_home=setting or "off")

    def record(result: yukon.SolveResult) -> Fields:
        found = (
            result._findings() if fields and _OF_THE_LINE.isdisjoint(fields) else result.to_dict()
        )
        return found | _grade(result) if grade else found

    def answers(sources: Iterator[Any]) -> Generator[Fields, None, None]:
        # A source has a position, a setting and a deal, as a game has.
        first = list(islice(sources, 2))
        if len(first) == 1:  # a program is waiting, and threads take longer to start than to solve
            yield record(yukon.solve(first[0], **options))
            return
        sources = chain(first, sources)
        with closing(yukon.solve_many(sources, threads=threads, **options)) as results:
            yield from in_parallel(record, results, threads) if grade else map(record, results)

    yukon.solve_many((), **options).close()  # refuses bad options at once
    answer_batch(path, variant, fields, subject_of, answers)


def _notes(result: yukon.SolveResult, deal: str | None) -> Iterator[str]:
    variant = result.position.variant
    is_opening = deal is not None and result.position == yukon.deal(deal, variant=variant)
    subject = f"deal {deal}" if is_opening else "position"
    heading = f"{title_of(variant)} {subject}, auto-home {result.auto_home}: {result.verdict}"
    limit = "--" + (result.stopped_by or "").replace("_", "-")
    if result.verdict is yukon.Verdict.WINNABLE:
        yield f"{heading} in {counted(len(result.moves), 'move')}"
    else:
        yield heading
    if result.verdict is yukon.Verdict.UNKNOWN:
        yield f"The search reached its limit: a larger {limit} may decide it."
    elif result.optimal:
        yield "No win is shorter."
    elif result.lower_bound is not None:
        yield f"A shorter win may exist, but none of under {result.lower_bound} moves."


def _line(result: yukon.SolveResult) -> Iterator[str]:
    position = result.position
    for step in result.steps:
        yield f"{step.move!s:4}  # {describe_step(step, position)}"
        position = position.play(step.move)
