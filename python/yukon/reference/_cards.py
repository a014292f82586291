"""Cards and moves."""

from typing import Literal, NamedTuple

from yukon._base.errors import CardError, MoveError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, TWO, KING = 1, 2, 13
COLUMN_COUNT = 7


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def is_red(self) -> bool:
        return self.suit in "DH"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


# In the order in which moves are listed.
PACK = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in "CSDH")
_CARD_BY_NAME = {str(card): card for card in PACK}


class Move(NamedTuple):
    """The card taken hold of, and a column from 1 to 7 or "F". Dealing the stock has neither."""

    card: Card | None
    target: int | Literal["F"] | None

    def __str__(self) -> str:
        return f"{self.card}>{self.target}" if self.card else "deal"


DEAL = Move(None, None)


def read_card(name: object) -> Card:
    try:
        return _CARD_BY_NAME[str(name).strip().upper()]
    except KeyError:
        raise CardError(f"{name!r} is not a card: write it like AS, TD or 7H") from None


def read_move(text: str) -> Move | Card:
    """A move, or a card alone, which is a tap."""
    if text.strip().lower() == "deal":
        return DEAL
    name, arrow, target = text.strip().upper().replace("-", ">").partition(">")
    try:
        card = read_card(name)
    except CardError as error:
        raise MoveError(str(error)) from None
    if not arrow:
        return card
    if target == "F":
        return Move(card, "F")
    if target.isdecimal() and 1 <= int(target) <= COLUMN_COUNT:
        return Move(card, int(target))
    raise MoveError(f"{target!r} is not a place to move to: write a column from 1 to 7, or F")
