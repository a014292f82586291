"""How the piles of another program's saved game become a position."""

from collections.abc import Sequence
from typing import NamedTuple

from yukon._base.errors import BoardError
from yukon._core import Card, Position


class Lying(NamedTuple):
    card: Card
    face_up: bool


Pile = Sequence[Lying]


def to_position(
    variant: str, columns: Sequence[Pile], foundations: Sequence[Pile], stock: Pile = ()
) -> Position:
    """Columns and foundations come bottom card first, and the stock in the order of dealing."""
    heights: dict[str, int] = {}
    for pile in filter(None, foundations):
        suit = pile[0].card.suit
        ranks = sorted(card.rank for card, _ in pile if card.suit == suit)
        if ranks != list(range(1, len(pile) + 1)) or suit in heights:
            raise BoardError("a foundation does not hold one suit from its Ace up")
        heights[suit] = len(pile)
    face_down = [sum(not face_up for _, face_up in pile) for pile in columns]
    for number, (pile, count) in enumerate(zip(columns, face_down, strict=True), 1):
        if any(face_up for _, face_up in pile[:count]):
            raise BoardError(f"a face-down card lies on a face-up one in column {number}")
    return Position.from_columns(
        [[card for card, _ in pile] for pile in columns],
        face_down=face_down,
        variant=variant,
        foundations=heights,
        stock=[card for card, _ in stock],
    )
