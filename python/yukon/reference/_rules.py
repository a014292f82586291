"""The games as one table, and the house rules. A new game is a new row."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal

from yukon._base.errors import OptionError
from yukon.reference._cards import ACE, KING, PACK, Card


def _opposite_colour(card: Card, parent: Card) -> bool:
    return card.is_red != parent.is_red


def _same_suit(card: Card, parent: Card) -> bool:
    return card.suit == parent.suit


def _other_suit(card: Card, parent: Card) -> bool:
    return card.suit != parent.suit


def _any_suit(card: Card, parent: Card) -> bool:
    return True


@dataclass(frozen=True)
class Rules:
    """All in which the variants differ. The defaults are Yukon's."""

    name: str
    column_sizes: tuple[int, ...] = (1, 6, 7, 8, 9, 10, 11)
    face_down: tuple[int, ...] = (0, 1, 2, 3, 4, 5, 6)
    dealing: Literal["row by row", "face down first", "last cards last"] = "last cards last"
    suits_fit: Callable[[Card, Card], bool] = _opposite_colour
    both_ways: bool = False
    """Whether a card may go on a parent one rank lower, as well as on one a rank higher."""
    any_card: bool = False
    """Whether any card may start an empty column, and not only a King."""
    whole_runs: bool = False
    """Whether a suit goes home in one move, as a finished run, and not card by card."""
    take_back: bool = False
    """Whether a foundation's top card may come back to a column."""
    has_classic: bool = False
    """Whether classic auto-home sends Twos and finished runs at once. Otherwise it is safe."""

    @property
    def stock_size(self) -> int:
        return len(PACK) - sum(self.column_sizes)

    @cached_property
    def takes(self) -> dict[Card | None, list[Card]]:
        """The cards that may go on each card, and under `None` those that start a column."""
        gaps = (1, -1) if self.both_ways else (1,)
        takes: dict[Card | None, list[Card]] = {
            parent: [c for c in PACK if parent.rank - c.rank in gaps and self.suits_fit(c, parent)]
            for parent in PACK
        }
        takes[None] = [card for card in PACK if self.any_card or card.rank == KING]
        return takes

    @cached_property
    def dependants(self) -> dict[Card, set[Card]]:
        """For each card, those that could ever have a use for it in a column."""
        return {card: self._dependants_of(card) for card in PACK}

    def _dependants_of(self, card: Card) -> set[Card]:
        if self.whole_runs:
            return set()
        if not self.take_back:
            return set(self.takes[card])
        # A card may come back for a child of its own, or to let a lower card come back.
        found, pending = {card}, [card]
        while pending:
            needed = pending.pop()
            lower = [Card(needed.rank - 1, needed.suit)] if needed.rank > ACE else []
            new = {*self.takes[needed], *lower} - found
            found |= new
            pending += new
        return found - {card}


_SEVENS: dict[str, Any] = {"column_sizes": (7,) * 7, "dealing": "row by row"}
_CHINESE: dict[str, Any] = _SEVENS | {"face_down": (0, 0, 0, 3, 4, 5, 6)}
_RUNS: dict[str, Any] = {"suits_fit": _same_suit, "whole_runs": True}
_SCORPION: dict[str, Any] = _SEVENS | _RUNS | {"face_down": (3, 3, 3, 3, 0, 0, 0)}
_SCORPION_II: dict[str, Any] = _SEVENS | _RUNS | {"face_down": (3, 3, 3, 0, 0, 0, 0)}
_QUEENSLAND: dict[str, Any] = {"column_sizes": (5, 6, 7, 7, 8, 9, 10), "dealing": "face down first"}

GAMES = {
    rules.name: rules
    for rules in (
        Rules("yukon", has_classic=True),
        Rules("russian", suits_fit=_same_suit, has_classic=True),
        Rules("scorpion", **_SCORPION, has_classic=True),
        Rules("alaska", suits_fit=_same_suit, both_ways=True),
        Rules("moosehide", suits_fit=_other_suit),
        Rules("roslin", both_ways=True),
        Rules("russian-spider", **_RUNS),
        Rules("queensland", **_QUEENSLAND, suits_fit=_same_suit, any_card=True),
        Rules("brisbane", **_QUEENSLAND, suits_fit=_any_suit, any_card=True),
        Rules("odessa", (6, 8, 8, 8, 8, 8, 6), (3,) * 7, suits_fit=_same_suit),
        Rules("chinese-discipline", **_CHINESE),
        Rules("chinese-solitaire", **_CHINESE, any_card=True),
        Rules("wasp", **_SCORPION, any_card=True),
        Rules("scorpion-ii", **_SCORPION_II),
        Rules("wasp-ii", **_SCORPION_II, any_card=True),
    )
}


@cache
def rules_of(variant: str) -> Rules:
    """The rules of a game's name, with any house rules after it in any order."""
    game, *house_rules = str(variant).split("+")
    if game not in GAMES:
        raise OptionError(f"{game!r} is not a variant: the games are {', '.join(GAMES)}")
    rules = GAMES[game]
    for rule in sorted(set(house_rules)):
        rules = replace(rules, name=f"{rules.name}+{rule}", has_classic=False)
        if rule == "any-card":
            rules = replace(rules, any_card=True)
        elif rule != "take-back":
            raise OptionError(f"{rule!r} is not a house rule: write +any-card, +take-back or both")
        elif rules.whole_runs:
            raise OptionError(f"{game} cannot be played with +take-back: it sends whole runs home")
        else:
            rules = replace(rules, take_back=True)
    return rules


def check_auto_home(setting: str) -> None:
    if setting not in ("classic", "safe", "off"):
        raise OptionError(f"{setting!r} is not an auto-home setting: choose classic, safe or off")
