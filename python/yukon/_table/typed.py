"""Moves as a player types them."""

import re

from yukon._core import Card, Move, Position
from yukon._errors import IllegalMoveError, MoveError

_FILLERS = {"to", "on", "onto", "column"}
_WRITTEN_MOVE = re.compile(r"deal|\w{2,3}[>-]\w", re.IGNORECASE)


def typed_move(line: str, position: Position) -> Move | Card:
    """Reads `7h` (a tap), `7h 3`, `7h 8s`, `7h home` and `7h>3`."""
    words = [word for word in re.split(r"[\s>,-]+", line.lower()) if word and word not in _FILLERS]
    match words:
        case [card]:
            return Card(card)
        case [card, "f" | "home"]:
            return Move(f"{Card(card)}>F")
        case [card, column] if column.isdigit():
            return Move(f"{Card(card)}>{column}")
        case [card, parent] if _is_under_at_home(Card(parent), Card(card), position):
            return Move(f"{Card(card)}>F")
        case [card, parent]:
            return Move(f"{Card(card)}>{_column_ending_in(Card(parent), position)}")
    raise MoveError("a move is a card and at most one place, such as 7h, 7h 3 or 7h 8s")


def written_moves(line: str) -> list[str]:
    """The moves of a line such as `7H>3 deal AS>F`; none where it holds anything else."""
    words = line.split()
    return words if all(_WRITTEN_MOVE.fullmatch(word) for word in words) else []


def columns_taking(card: Card, position: Position) -> list[int]:
    moves = [move for move in position.legal_moves() if move.card == card]
    return [move.target for move in moves if isinstance(move.target, int)]


def _is_under_at_home(parent: Card, card: Card, position: Position) -> bool:
    return parent.suit == card.suit and parent.rank == position.foundations[card.suit]


def _column_ending_in(card: Card, position: Position) -> int:
    for column, cards in enumerate(position.columns, start=1):
        if cards[-1:] == (card,):
            return column
    raise IllegalMoveError(f"{card} is not the last card of a column")
