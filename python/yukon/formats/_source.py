"""What a file or a deal number brings, and how another program's piles become that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from yukon._base.errors import BoardError, DealError
from yukon._core import Card, Position, deal, deal_name

if TYPE_CHECKING:
    from yukon._game import Game


class Source(NamedTuple):
    position: Position
    """The cards as they lie now."""
    deal: str | None = None
    """The deal number, where it is known."""
    auto_home: str | None = None
    """A saved game's own setting."""
    game: Game | None = None
    """The game up to `position`, where the file has a history."""
    no_history: str = "a deal number holds only the opening cards"
    """Why `game` is None."""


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


def numbered_deal(number: int | str, variant: str) -> tuple[str, Position] | tuple[None, None]:
    """The name and cards of the deal that a save claims to be, if there is such a deal."""
    try:
        return deal_name(number), deal(number, variant=variant)
    except DealError:
        return None, None
