"""`yukon library`."""

from typing import Any

import click
from click.core import ParameterSource

from yukon._base.choices import AUTO_HOMES, DIFFICULTIES
from yukon.cli import _options

_FOR_LISTING = (
    "difficulty",
    "limit",
    "file",
    "export",
    "format",
    "solutions",
    "auto_home",
    "as_json",
)
_FOR_BUILDING = ("deals", "out")


@click.command("library", short_help="List, export or rebuild the winnable deals.")
@click.option("--variant", type=_options.VARIANT, help="The game. Default: yukon.")
@click.option("--difficulty", type=_options.one_of(DIFFICULTIES), help="Only deals of this grade.")
@click.option("--limit", type=click.IntRange(min=0), metavar="COUNT", help="Only the first few.")
@click.option("--file", metavar="FILE", help="Read a library made with --rebuild.")
@click.option("--export", metavar="FILE", help="Write the cards to a .csv or .jsonl file, or to -.")
@_options.export_format
@click.option("--solutions", is_flag=True, help="Add winning lines to --export or --json.")
@click.option(
    "--auto-home",
    type=_options.one_of(AUTO_HOMES),
    default="classic",
    help="The setting that --solutions are for. Default: classic.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, with the cards.")
@click.option("--rebuild", is_flag=True, help="Grade and solve deals into a new file.")
@click.option("--range", "deals", metavar="FIRST..LAST", help="With --rebuild, other deals to try.")
@click.option("--out", metavar="FILE", help="With --rebuild, the file to write.")
@_options.threads
@click.pass_context
def command(ctx: click.Context, /, rebuild: bool, **options: Any) -> None:
    """List deals that can be won under every auto-home setting.

    Each line has a deal's number, its difficulty, and how often a quick player wins it without
    seeing the face-down cards.

    \b
    Examples:
      yukon library --difficulty hard --limit 10
      yukon library --variant russian --export russian.jsonl --solutions
      yukon library --rebuild --out all.json.gz
      yukon library --rebuild --range 50000..59999 --out mine.json.gz
    """
    for name in _FOR_LISTING if rebuild else _FOR_BUILDING:
        del options[name]
        if ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            flag = next(param.opts[0] for param in ctx.command.params if param.name == name)
            raise click.UsageError(f"{flag} {'does not go' if rebuild else 'goes'} with --rebuild.")
    if rebuild:
        _rebuild(**options)
    else:
        _list(**options)


def _list(
    variant: str | None,
    difficulty: str | None,
    limit: int | None,
    file: str | None,
    export: str | None,
    format: str | None,
    as_json: bool,
    solutions: bool,
    **solving: Any,
) -> None:
    from yukon import library
    from yukon._base.writing import check_destination

    if as_json:
        if format == "csv":
            raise click.UsageError("--json and --format csv ask for different things.")
        export, format = export or "-", "jsonl"
    entries = library.deals(variant or "yukon", difficulty, file=file)[:limit]
    if export is not None:
        check_destination(export, source=file)
        library.export(entries, out=export, format=format, solutions=solutions, **solving)
    elif solutions or format:
        raise click.UsageError("--solutions and --format go with --export or --json.")
    elif entries:
        click.echo("\n".join(f"{e.deal}  {e.difficulty:<6}  {e.win_rate:6.1%}" for e in entries))
    else:
        click.echo(f"No {variant or 'yukon'} deal matches.", err=True)


def _rebuild(deals: str | None, out: str | None, **options: Any) -> None:
    from collections import Counter

    from yukon import Difficulty, library
    from yukon._base.ranges import read_range
    from yukon.library._file import read

    if out is None:
        raise click.UsageError("--rebuild needs --out FILE.")
    given = {name: value for name, value in options.items() if value is not None}
    library.build(None if deals is None else read_range(deals), out=out, **given)
    for variant, shelf in read(out).items():
        counts = Counter(entry.difficulty for entry in shelf.entries)
        grades = ", ".join(f"{counts[difficulty]:,} {difficulty}" for difficulty in Difficulty)
        total = counts.total()
        click.echo(f"{variant}: {total:,} deal{'' if total == 1 else 's'} ({grades})")
