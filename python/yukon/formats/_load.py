"""Telling the kinds of file apart."""

from yukon._core import Position
from yukon.formats._source import Source
from yukon.formats._text import FilePath, decode, naming, read_bytes


def load(path: FilePath, *, variant: str | None = None) -> Position:
    """The position in a file: a board, or a saved game of ours, PySolFC's or KPat's."""
    return read_file(path, variant).position


def read_file(path: FilePath, variant: str | None) -> Source:
    with naming(path):
        return Source(Position.parse(decode(read_bytes(path)), variant=variant))
