"""The DEAL argument: a deal number, a file, or `-` for standard input.

The readers of files are imported late, so that a command that is given a number waits for none.
"""

import os

import yukon
from yukon import _core
from yukon._game.source import LIKE_A_NUMBER, Source, dealt


def read_source(argument: str, variant: str | None) -> Source:
    """The position that DEAL stands for, with every card known."""
    if is_number(argument):
        return dealt(argument, variant)
    from yukon.formats._load import read_file

    return read_file(argument, variant)


def read_view(argument: str, variant: str | None) -> tuple[yukon.View, str | None]:
    """What the player of DEAL has seen, and a saved game's auto-home setting."""
    if is_number(argument):
        return dealt(argument, variant).position.view(), None
    from yukon.formats._load import read_file_view

    return read_file_view(argument, variant)


def read_board(
    argument: str, variant: str | None
) -> tuple[yukon.Position | yukon.View, str | None]:
    """The cards of DEAL as far as they are known, and its number."""
    if is_number(argument):
        return dealt(argument, variant)[:2]
    from yukon.formats._load import read_file_board

    found = read_file_board(argument, variant)
    return (found.position, found.deal) if isinstance(found, Source) else (found, None)


def is_number(argument: str) -> bool:
    """A good deal number is never a file; a bad one is, where that file exists."""
    try:
        _core.deal_name(argument)
    except yukon.DealError:
        is_meant = not argument.strip() or bool(LIKE_A_NUMBER.fullmatch(argument))
        return is_meant and not os.path.exists(argument)
    return True
