"""Files in messages. Every command loads this, so it imports nothing slow."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from yukon._base.errors import FileError, OptionError, YukonError
from yukon._base.words import quoted
from yukon._core import rules

FilePath = str | os.PathLike[str]
SIZE_LIMIT = 4 * 1024 * 1024
"""The most that is read of a board, a saved game or one line of a batch."""


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Puts the file's name in front of the message of any refusal."""
    if not isinstance(path, str | os.PathLike):
        raise FileError(f"expected the path of a file, not {type(path).__name__}")
    try:
        yield
    except YukonError as error:
        raise type(error)(f"{name_of(path)}: {error}") from None


def name_of(path: FilePath) -> str:
    """A file's name for a message, with any control characters escaped."""
    name = "standard input" if path == "-" else os.fsdecode(path)
    if len(name) > 260:
        return quoted(name)
    return name if name.isprintable() and name else repr(name)


def cause_of(error: Exception) -> str:
    """The reason for a failed file operation, without its number and path."""
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]


def check_version(found: object, newest: int, line: int | None = None) -> None:
    """Refuses a stored file whose format is not one from 1 to `newest`."""
    text, subject = str(found), f"line {line}: it" if line else "it"
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise FileError(
            f"{subject} is damaged: its version must be a whole number from 1, not {quoted(text)}"
        )
    if int(text) > newest:
        raise FileError(
            f"{subject} was written by a newer yukon (format {text}; this one reads up to "
            f"{newest}): upgrade to open it"
        )


def is_newer_game(variant: object) -> bool:
    """Whether a stored name is written like a variant's, but is none that we know."""
    if not (isinstance(variant, str) and re.fullmatch("[a-z][a-z0-9+-]{0,99}", variant)):
        return False
    try:
        rules(variant)
    except OptionError:
        return True
    return False


def check_game(variant: object) -> None:
    """Refuses a stored file that holds a game or house rule of a later version."""
    if is_newer_game(variant):
        raise FileError(
            f"it was written by a newer yukon (this one has no game {variant!r}): "
            "upgrade to open it"
        )


def check_board_game(text: str) -> None:
    """As `check_game`, for the `Variant:` lines of a stored text."""
    for variant in re.findall(r"^[ \t]*Variant: *(\S+)\s*$", text, re.MULTILINE):
        check_game(variant)
