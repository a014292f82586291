"""Reading and writing lines, for scripts and screen readers."""

import io
import locale
import os
import shutil
import sys
import textwrap
from contextlib import suppress
from importlib import import_module

import click

from yukon._base.errors import FileError, MoveError

_PROMPT = "> "
_LONGEST_LINE = 100_000
QUIT_WORDS = ("q", "quit", "exit")


def is_terminal() -> bool:
    """Whether a full-screen view can be shown."""
    streams = (sys.stdin, sys.stdout)
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"


def shows_unicode() -> bool:
    """Under LC_ALL=C, Python writes UTF-8 to a terminal that has said that it shows none."""
    encodings = [getattr(sys.__stdout__, "encoding", None) or ""]
    if os.name == "posix":
        encodings.append(locale.getencoding())
    return all(name.lower().startswith("utf") for name in encodings)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_line(*, prompt: bool = True) -> str | None:
    """The next line, or None at the end of input. Only a person is shown a prompt."""
    if sys.stdin is None:
        return None
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        # A terminal has its own encoding. A script is UTF-8, whatever the locale says.
        sys.stdin.reconfigure(encoding=None if is_interactive() else "utf-8-sig", errors="replace")
    if prompt and is_terminal():
        return _edited_line()
    prompt = prompt and is_interactive()
    if prompt:
        click.echo(_PROMPT, nl=False, err=True)
    line = sys.stdin.readline(_LONGEST_LINE)
    if not line:
        if prompt:
            click.echo(err=True)
        return None
    if len(line) == _LONGEST_LINE:
        raise FileError("standard input: a line is far too long to be a move")
    return line.strip()


def _edited_line() -> str | None:
    with suppress(ImportError):  # Windows has none, and its console edits lines by itself
        import_module("readline")  # which gives `input` the arrow keys and a history
    try:
        return input(_PROMPT).strip()
    except EOFError:
        click.echo()
        return None


def say(text: str, *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    if stream and stream.isatty():
        text = wrapped(text, shutil.get_terminal_size().columns)
    if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
        stream.reconfigure(errors="backslashreplace")
    click.echo(text, err=err)


def wrapped(text: str, width: int) -> str:
    """A terminal would break a long line in the middle of a card. A list's items hang."""
    return "\n".join(
        textwrap.fill(
            line,
            width,
            subsequent_indent="    " * line.startswith(" "),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for line in text.split("\n")
    )


def undo_count(words: list[str]) -> int:
    """Reads what follows `undo`."""
    match words:
        case []:
            return 1
        case [number] if number.isdecimal() and len(number) < 10 and int(number) > 0:
            return int(number)
    raise MoveError("write 'undo', or a number of moves like 'undo 3'")
