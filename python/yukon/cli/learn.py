"""`yukon learn`."""

import click

from yukon.cli import _options


@click.command("learn")
@click.argument("lesson", type=int, default=1)
@_options.plain
@_options.ascii_only
def command(lesson: int, plain: bool, ascii_only: bool) -> None:
    """Short lessons on Yukon: the rules, then the traps.

    LESSON is the number of the one to begin with.

    \b
    yukon learn      from the start
    yukon learn 6    straight to the traps
    """
    from yukon._ui.table.lessons import LESSONS, lesson_pages
    from yukon.cli.replay import step_through

    if not 1 <= lesson <= len(LESSONS):
        raise click.BadParameter(f"the lessons are 1 to {len(LESSONS)}", param_hint="LESSON")
    pages = [page for number in range(1, len(LESSONS) + 1) for page in lesson_pages(number)]
    start = pages.index(lesson_pages(lesson)[0])
    step_through(pages, start, plain=plain, ascii_only=ascii_only, is_lesson=True)
