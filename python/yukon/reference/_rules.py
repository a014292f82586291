"""The three games, as one table."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from yukon._base.errors import OptionError
from yukon.reference._cards import KING, PACK, Card

Build = dict[Card | None, list[Card]]


@dataclass(frozen=True)
class Rules:
    column_sizes: tuple[int, ...]
    face_down: tuple[int, ...]
    takes: Build
    """The cards that may go on each card, and under `None` those that go to an empty column."""
    whole_runs: bool = False
    """Whether a suit goes home in one move, as a finished run, and not card by card."""
    stock_size: int = 0


def _build_down(suits_fit: Callable[[Card, Card], bool]) -> Build:
    takes: Build = {None: [card for card in PACK if card.rank == KING]}
    for parent in PACK:
        takes[parent] = [c for c in PACK if c.rank == parent.rank - 1 and suits_fit(c, parent)]
    return takes


_OPPOSITE_COLOUR = _build_down(lambda card, parent: card.is_red != parent.is_red)
_SAME_SUIT = _build_down(lambda card, parent: card.suit == parent.suit)
_YUKON = Rules((1, 6, 7, 8, 9, 10, 11), (0, 1, 2, 3, 4, 5, 6), _OPPOSITE_COLOUR)

RULES = {
    "yukon": _YUKON,
    "russian": replace(_YUKON, takes=_SAME_SUIT),
    "scorpion": Rules((7,) * 7, (3, 3, 3, 3, 0, 0, 0), _SAME_SUIT, whole_runs=True, stock_size=3),
}


def rules_of(variant: str) -> Rules:
    if variant not in RULES:
        raise OptionError(f"{variant!r} is not a variant: choose yukon, russian or scorpion")
    return RULES[variant]


def check_auto_home(setting: str) -> None:
    if setting not in ("classic", "safe", "off"):
        raise OptionError(f"{setting!r} is not an auto-home setting: choose classic, safe or off")
