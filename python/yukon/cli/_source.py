"""The DEAL argument: a deal number, a file, or `-` for standard input."""

import os

import yukon
from yukon import _core
from yukon.formats._load import LIKE_A_NUMBER, read_file, read_file_board, read_file_view
from yukon.formats._source import Source


def read_source(argument: str, variant: str | None) -> Source:
    """The position that DEAL stands for, with every card known."""
    if not is_number(argument):
        return read_file(argument, variant)
    name = _core.deal_name(argument)
    return Source(yukon.deal(name, variant=variant or "yukon"), deal=name)


def read_view(argument: str, variant: str | None) -> tuple[yukon.View, str | None]:
    """What the player of DEAL has seen, and a saved game's auto-home setting."""
    if is_number(argument):
        return read_source(argument, variant).position.view(), None
    return read_file_view(argument, variant)


def read_board(
    argument: str, variant: str | None
) -> tuple[yukon.Position | yukon.View, str | None]:
    """The cards of DEAL as far as they are known, and its number."""
    read = read_source if is_number(argument) else read_file_board
    found = read(argument, variant)
    return (found.position, found.deal) if isinstance(found, Source) else (found, None)


def is_number(argument: str) -> bool:
    """A good deal number is never a file; a bad one is, where that file exists."""
    try:
        _core.deal_name(argument)
    except yukon.DealError:
        is_meant = not argument.strip() or bool(LIKE_A_NUMBER.fullmatch(argument))
        return is_meant and not os.path.exists(argument)
    return True
