"""Reading and writing lines, for scripts and screen readers."""

import io
import os
import re
import shutil
import sys
import textwrap
from contextlib import suppress
from importlib import import_module

import click

from yukon._base.errors import FileError, IllegalMoveError, MoveError
from yukon._core import Card, Position, View
from yukon.formats._moves import read_line_of_moves

_PROMPT = "> "
_LONGEST_LINE = 100_000
QUIT_WORDS = ("q", "quit", "exit")
_COMMENT = re.compile(r"(?<!#)#(?!#)|//")
_TWO_WORDS = re.compile(r"(?:move )?([^ ,>→-]+)(?: (?:onto|on|to) |[ ,>→-]+)([^ ,>→-]+)")


def is_terminal() -> bool:
    """Whether a full-screen view can be shown."""
    streams = (sys.stdin, sys.stdout)
    return all(stream and stream.isatty() for stream in streams) and os.getenv("TERM") != "dumb"


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_line(*, prompt: bool = True) -> str | None:
    """The next line, or None at the end of input. Only a person is shown a prompt."""
    if sys.stdin is None:
        return None
    if prompt and is_terminal():
        return _edited_line()
    prompt = prompt and is_interactive()
    if prompt:
        click.echo(_PROMPT, nl=False, err=True)
    data = sys.stdin.buffer.readline(_LONGEST_LINE)
    if not data:
        if prompt:
            click.echo(err=True)
        return None
    if len(data) == _LONGEST_LINE:
        raise FileError("standard input: a line is far too long to be a move")
    try:
        line = data.decode()  # a script is often UTF-8, whatever the locale says
    except UnicodeDecodeError:
        line = data.decode(sys.stdin.encoding, "replace")
    return line.lstrip("\ufeff").strip()


def _edited_line() -> str | None:
    with suppress(ImportError):  # Windows has none, and its console edits lines by itself
        import_module("readline")  # which gives `input` the arrow keys and a history
    try:
        return input(_PROMPT).strip()
    except UnicodeDecodeError as error:
        return error.object.decode(error.encoding, "replace").strip()
    except EOFError:
        click.echo()
        return None


def say(text: str) -> None:
    if sys.stdout and sys.stdout.isatty():
        # The terminal would break a long line in the middle of a card.
        width = shutil.get_terminal_size().columns
        text = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    click.echo(text)


def board_lines(view: View) -> str:
    """The board in its usual text, without its variant and with its columns numbered."""
    lines, count = str(view).splitlines(), len(view.columns)
    # `str` itself numbers the columns of a board that could be taken for rows.
    columns = (line.rpartition(": ")[2] for line in lines[-count:])
    return "\n".join([*lines[1:-count], *(f"{n}: {it}" for n, it in enumerate(columns, start=1))])


def moves_in(line: str, board: Position | View) -> list[str]:
    """Reads any line of a move file, and also `7h 8s`: one card onto another."""
    words = _COMMENT.split(line)[0].lower().split()
    text = " ".join(words[1:] if words[:1] == ["tap"] else words)
    if pair := _two_cards(text):
        return [_onto(*pair, board)]
    return read_line_of_moves(text)


def undo_count(words: list[str]) -> int:
    """Reads what follows `undo`."""
    match words:
        case []:
            return 1
        case [number] if number.isdecimal() and len(number) < 10 and int(number) > 0:
            return int(number)
    raise MoveError("write 'undo', or a number of moves like 'undo 3'")


def _two_cards(text: str) -> tuple[Card, Card] | None:
    try:
        found = _TWO_WORDS.fullmatch(text)
        return found and (Card(found[1]), Card(found[2]))
    except ValueError:
        return None


def _onto(card: Card, parent: Card, board: Position | View) -> str:
    if parent.suit == card.suit and parent.rank == board.foundations[card.suit]:
        return f"{card}>F"
    for column, cards in enumerate(board.columns, start=1):
        if cards[-1:] == (parent,):
            return f"{card}>{column}"
    raise IllegalMoveError(f"{parent} is not the last card of a column")
