"""Moves and counts as a player types them, at the table and to `assist`."""

import re

from yukon._core import Card, Position, View
from yukon._errors import IllegalMoveError, MoveError
from yukon.formats._moves import read_line_of_moves

_COMMENT = re.compile(r"(?<!#)#(?!#)|//")
_TWO_WORDS = re.compile(r"(?:move )?([^ ,>→-]+)(?: (?:onto|on|to) |[ ,>→-]+)([^ ,>→-]+)")


def typed_moves(line: str, board: Position | View) -> list[str]:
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
