"""Reading and writing lines, for scripts and screen readers."""

import io
import os
import sys

import click

from yukon._core import Position

_LONGEST_LINE = 10_000


def is_terminal() -> bool:
    """Whether a full-screen view can be shown."""
    streams = (sys.stdin, sys.stdout)
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"


def is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_line(prompt: str) -> str | None:
    """The next line, or None at the end of input. Only a person is shown the prompt."""
    if sys.stdin is None:
        return None
    if is_typed():
        click.echo(prompt, nl=False)
    line = sys.stdin.buffer.readline(_LONGEST_LINE)
    if not line and is_typed():
        click.echo()
    return line.decode(sys.stdin.encoding, "replace").strip("\ufeff \t\r\n") if line else None


def say(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    click.echo(text)


def board_lines(position: Position) -> str:
    """The board as its player sees it, with numbered columns."""
    lines = str(position.view()).splitlines()[1:]
    above, columns = lines[: -len(position.columns)], lines[-len(position.columns) :]
    return "\n".join([*above, *(f"{n}: {cards}" for n, cards in enumerate(columns, start=1))])
