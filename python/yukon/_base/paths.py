"""Files in messages. Every command loads this, so it imports nothing slow."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from yukon._base.errors import FileError, YukonError
from yukon._base.words import quoted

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
